package dev.tunelens.internal.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.chart.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;

/** Has a browser draw figures as SVG, PDF or PNG, with the page's own script. */
final class FigureExport {
  /** export.js leaves a line for each figure: its width, its height and its bytes in base64. */
  private static final Pattern RESULT =
      Pattern.compile("<pre id=\"drawn\">([A-Za-z0-9+/=. \\n]*+)</pre>");

  /** An entry that PDF no longer needs, whose bytes make room, and then the page's size. */
  private static final Pattern PAGE_SIZE =
      Pattern.compile(
          "(?s)(?<=/Type /Page\n/Resources <<)/ProcSet \\[[^]]*](.*?)/MediaBox \\[0 0 [\\d.]+ ([\\d.]+)]");

  private static final double POINTS_PER_PIXEL = 0.75;

  /** 300 to the inch, as export.js draws them. */
  private static final int DOTS_PER_METRE = 11_811;

  private static final int PNG_HEADER = 33;

  private FigureExport() {}

  static List<byte[]> draw(List<NamedFigure> charts, FigureStyle style) throws IOException {
    if (charts.isEmpty()) {
      return List.of();
    }
    try (Scratch folder = Scratch.folder()) {
      Chromium browser = Chromium.in(folder.path());
      Matcher result = RESULT.matcher(browser.document(page(charts, style, folder.path())));
      List<String> lines = result.find() ? result.group(1).lines().toList() : List.of();
      if (lines.size() != charts.size()) {
        throw new IOException(browser.program() + " drew nothing");
      }
      List<byte[]> files = new ArrayList<>();
      for (String line : lines) {
        String[] parts = line.split(" ", -1);
        byte[] drawn = Base64.getDecoder().decode(parts[2]);
        files.add(
            switch (style.format()) {
              case "pdf" ->
                  pdf(browser, drawn, Double.parseDouble(parts[0]), Double.parseDouble(parts[1]));
              case "png" -> withResolution(drawn);
              default -> drawn;
            });
      }
      return files;
    }
  }

  private static Path page(List<NamedFigure> charts, FigureStyle style, Path scratch)
      throws IOException {
    try (InputStream plotly =
        new GZIPInputStream(
            new ByteArrayInputStream(Resources.bytes(Page.class, "plotly.js.gz")))) {
      Files.copy(plotly, scratch.resolve("plotly.js"));
    }
    String specs =
        charts.stream()
            .map(chart -> chart.json(JsonNodeFactory.instance.objectNode()))
            .collect(Collectors.joining(",", "[", "]"));
    Files.writeString(
        scratch.resolve("draw.js"),
        Page.script()
            + Page.asset("export.js")
            + "exportAll("
            + specs
            + ", "
            + Json.text(style.json())
            + ");");
    return Files.writeString(
        scratch.resolve("page.html"),
        "<!DOCTYPE html><meta charset=utf-8><body><script src=plotly.js></script><script src=draw.js></script>");
  }

  /**
   * The browser rounds a page's size, so the figure is printed on a larger one, which is then cut.
   */
  private static byte[] pdf(Chromium browser, byte[] svg, double width, double height)
      throws IOException {
    String page =
        "<!DOCTYPE html><meta charset=utf-8><title>Figure</title><style>@page{size:%spx %spx;margin:0}body{margin:0}svg{display:block}</style>%s"
            .formatted(Math.round(width + 3), Math.round(height + 3), new String(svg, UTF_8));
    String pdf =
        new String(
            browser.pdf(Files.writeString(browser.scratch().resolve("figure.html"), page)),
            ISO_8859_1);
    // Every change keeps the length, as the file ends in a table of offsets.
    return PAGE_SIZE
        .matcher(pdf)
        .replaceFirst(
            found -> {
              double top = Double.parseDouble(found.group(2));
              String box =
                  String.format(
                      Locale.ROOT,
                      "/MediaBox [0 %.3f %.3f %.3f]",
                      top - POINTS_PER_PIXEL * height,
                      POINTS_PER_PIXEL * width,
                      top);
              return Matcher.quoteReplacement(
                  StringUtils.rightPad(found.group(1) + box, found.group().length()));
            })
        .replaceAll("(?<=Date \\(D:)\\d{14}", "20000101000000")
        .getBytes(ISO_8859_1);
  }

  /** Adds the chunk from which LaTeX and editors take an image's size on paper. */
  private static byte[] withResolution(byte[] png) {
    byte[] chunk =
        ByteBuffer.allocate(13)
            .put("pHYs".getBytes(UTF_8))
            .putInt(DOTS_PER_METRE)
            .putInt(DOTS_PER_METRE)
            .put((byte) 1)
            .array();
    CRC32 checksum = new CRC32();
    checksum.update(chunk);
    return ByteBuffer.allocate(png.length + chunk.length + 8)
        .put(png, 0, PNG_HEADER)
        .putInt(chunk.length - 4)
        .put(chunk)
        .putInt((int) checksum.getValue())
        .put(png, PNG_HEADER, png.length - PNG_HEADER)
        .array();
  }
}
