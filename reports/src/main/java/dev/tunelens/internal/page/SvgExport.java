package dev.tunelens.internal.page;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Scratch;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Has a headless Chrome or Chromium draw figures as SVG, with the page's own script. */
final class SvgExport {
  private static final List<String> BROWSERS =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome",
          "google-chrome-stable",
          "chrome",
          "chrome.exe");
  private static final Pattern RESULT =
      Pattern.compile("<pre id=\"svgs\">([A-Za-z0-9+/=,]*+)</pre>");
  private static final int PATIENCE_MINUTES = 10;

  private SvgExport() {}

  static List<String> draw(List<NamedFigure> charts) throws IOException {
    if (charts.isEmpty()) {
      return List.of();
    }
    Path browser = find().orElseThrow(() -> new IOException("neither was found"));
    try (Scratch folder = Scratch.folder()) {
      Path scratch = folder.path();
      Path dom = scratch.resolve("dom.html");
      run(browser, page(charts, scratch), scratch.resolve("profile"), dom);
      Matcher result = RESULT.matcher(Files.readString(dom));
      List<String> encoded = result.find() ? List.of(result.group(1).split(",", -1)) : List.of();
      if (encoded.size() != charts.size()) {
        throw new IOException(browser + " drew nothing");
      }
      return encoded.stream()
          .map(svg -> new String(Base64.getDecoder().decode(svg), StandardCharsets.UTF_8))
          .toList();
    }
  }

  private static Optional<Path> find() {
    List<String> folders =
        List.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1));
    return BROWSERS.stream()
        .flatMap(
            name ->
                folders.stream()
                    .filter(folder -> !folder.isEmpty())
                    .map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Path page(List<NamedFigure> charts, Path scratch) throws IOException {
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
        Page.script() + Page.asset("export.js") + "exportAll(" + specs + ");");
    return Files.writeString(
        scratch.resolve("page.html"),
        "<!DOCTYPE html><meta charset=utf-8><body><script src=plotly.js></script><script src=draw.js></script>");
  }

  private static void run(Path browser, Path page, Path profile, Path dom) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                browser.toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile,
                "--virtual-time-budget=600000",
                "--dump-dom",
                page.toUri().toString()));
    // Chromium refuses to start as root with its sandbox on.
    if ("root".equals(System.getProperty("user.name"))) {
      command.add(1, "--no-sandbox");
    }
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
        throw new IOException(browser + " did not finish in " + PATIENCE_MINUTES + " minutes");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      process.destroyForcibly();
    }
  }
}
