package dev.tunelens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.report.TablePoints;
import dev.tunelens.internal.chart.Jsplot;
import dev.tunelens.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;

/** Tables and figures for a paper. */
class PrintTest {
  private static final String HOSTILE = "[a]_b & 5% #1 $x$ {y} ~^\\input{z} <--> λ≥2 κ中";

  private static final Table TIMES =
      Table.create(
          StringColumn.create("codec", "lz4", "lz4", "lz4", "zstd", "zstd", "zstd"),
          DoubleColumn.create("wall", 9, 10, 11, 18, 20, 22));

  @TempDir Path folder;

  private String run(String program, String... arguments) throws Exception {
    Optional<File> found = Browser.onPath(program);
    SharedData.require(found.isPresent(), program + " is not on the PATH");
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(found.get().toString()), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private String save(Figure figure, String name, String size) {
    SharedData.require(Browser.onPath("chromium").isPresent(), "Chromium is not on the PATH");
    return Report.save(figure, folder.resolve(name).toString(), size).toString();
  }

  @Test
  void aTwoColumnPaperTakesAnExportedTableAndFigure() throws Exception {
    Study study =
        Study.read(SharedData.checkout().resolve("sample-traces/mllib"))
            .where("method=KM")
            .where("sweep=joint");
    Result strategies = study.strategies("train_time");
    strategies.write(folder.resolve("gains.tex").toString());
    Result.of(
            Table.create(
                StringColumn.create("(name)", HOSTILE, "*b"),
                DoubleColumn.create("x", -1.23456789, 2)))
        .write(folder.resolve("own.tex").toString());
    Figure figure = Report.of(strategies).figures().get(0);
    figure.setLayout(Layout.builder().title("My title").build());
    save(figure, "gains.pdf", "3.3x2.2in");

    assertThat(run("pdfinfo", "gains.pdf"))
        .contains("237.6 x 158.4 pts")
        .containsPattern("Pages: +1\\n")
        .doesNotContain("Error");
    assertThat(run("pdftotext", "gains.pdf", "-"))
        .contains("My title", "gain in train_time", "joint")
        .doesNotContain("Whiskers");
    assertThat(run("pdfimages", "-list", "gains.pdf")).hasLineCount(2);

    Files.writeString(
        folder.resolve("paper.tex"),
        """
        \\documentclass[twocolumn]{article}
        \\usepackage{booktabs,graphicx}
        \\begin{document}
        \\newsavebox\\drawn\\sbox\\drawn{\\includegraphics{gains}}
        \\typeout{size: \\the\\wd\\drawn, \\the\\ht\\drawn}
        \\usebox\\drawn\\par\\input{own}
        \\begin{table*}\\input{gains}\\end{table*}
        \\end{document}
        """);
    // TeX has 72.27 points to the inch.
    assertThat(run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"))
        .containsPattern("size: 238\\.[45]\\d*pt, 15(8\\.9|9\\.0)\\d*pt");
    assertThat(run("pdftotext", "-layout", "paper.pdf", "-"))
        .contains("My title", "hyper-then-platform", "& 5% #1 $x$ {y}", "\\input{z} <-->", "1.235");
  }

  @Test
  void aUsersFigureKeepsItsSizeAndAPngHas300DotsToTheInch() throws IOException {
    Figure figure = Report.figure(TIMES, "codec", "wall");
    var png = ImageIO.read(new File(save(figure, "a.png", "3x2in")));
    assertThat(List.of(png.getWidth(), png.getHeight())).containsExactly(900, 600);
    figure.setLayout(Layout.builder().title("</svg>").width(336).height(220).build());
    Report.of().add(figure).writeFigures(folder.toString());
    assertThat(folder.resolve("svg.svg"))
        .content()
        .contains("width=\"336\" height=\"220\"", "&lt;/svg&gt;")
        .doesNotContain("Means of");
    assertThatThrownBy(() -> Report.save(figure, "a.eps")).hasMessageContaining("svg, pdf or png");
    assertThatThrownBy(() -> Report.save(figure, "a.pdf", "3x2")).hasMessageContaining("3.3x2.2in");
  }

  @Test
  void repeatsGiveStudentsInterval() {
    List<dev.tunelens.internal.findings.Row> bars =
        Jsplot.chart(Report.figure(TIMES, "codec", "wall")).data().rows();
    // With two degrees of freedom t is 4.303, and the deviations are 1 and 2.
    assertThat(bars.get(0).number(TablePoints.HIGH))
        .isCloseTo(10 + 4.303 / Math.sqrt(3), within(1e-3));
    assertThat(bars.get(1).number(TablePoints.LOW))
        .isCloseTo(20 - 2 * 4.303 / Math.sqrt(3), within(1e-3));
    assertThatThrownBy(() -> Report.figure(TIMES, "wall", "codec"))
        .hasMessageContaining("y comes second");
  }
}
