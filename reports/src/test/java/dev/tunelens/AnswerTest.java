package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.report.TimelinesSpec.ResourceUse;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a report says first. */
class AnswerTest {
  private static final Path SAMPLES = SharedData.checkout().resolve("sample-traces");

  @TempDir Path root;

  private String page(Report report) throws IOException {
    return Files.readString(report.write(root.resolve("page.html").toString()));
  }

  private static String section(String page, String id) {
    int start = page.indexOf("<section id=\"" + id + "\"");
    return page.substring(start, page.indexOf("</section>", start));
  }

  private static List<String> texts(Report report) {
    return report.answer().takeaways().stream().map(Takeaway::text).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theAnswerKeepsToTheMetricThatItRanksBy(boolean timeDeclared) throws IOException {
    StringBuilder rows = new StringBuilder("dataset,depth,seed,train_time,accuracy\n");
    for (int i = 0; i < 18; i++) {
      int depth = 2 << i % 3;
      rows.append(
          "%s,%s,%s,%s,%s\n"
              .formatted(
                  i < 9 ? "a" : "b",
                  depth,
                  i / 3 % 3,
                  25.3 * depth + i / 70.0,
                  0.75 + depth / 41.0 + i / 9e3));
    }
    Study study = Study.read(Files.writeString(root.resolve("grid.csv"), rows));
    List<String> said = texts(Report.of(timeDeclared ? study.minimize("train_time") : study));
    assertThat(said.get(0)).contains("Ranked by: accuracy");
    assertThat(said)
        .anyMatch(text -> text.contains("depth matters most for accuracy"))
        .noneMatch(text -> text.contains("train_time"));
  }

  private static int words(String text) {
    return text.strip().split("\\s+").length;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mllib",
        "optuna/trials.csv",
        "optuna/pruned.db",
        "spark/event-logs",
        "spark/recompute/uncached.gz",
        "generated-cluster",
        "generated-scaling/runs.csv"
      })
  void thePageOpensOnAFigureAndAtMostFiveFindingsIn120Words(String input) throws IOException {
    Report report = Report.of(Inputs.of(SAMPLES.resolve(input).toString()));
    String page = page(report);
    String answer = section(page, "answer");
    assertThat(page.indexOf("<section")).isEqualTo(page.indexOf(answer));
    assertThat(answer).containsOnlyOnce("<figure");
    assertThat(answer.split("<li", -1).length - 1).isBetween(2, 5);
    String findings = answer.substring(answer.indexOf("<ul"), answer.indexOf("</ul>"));
    assertThat(words(findings.replaceAll("<a .*?</a>|<[^>]*>", " "))).isLessThanOrEqualTo(120);

    // The terminal says the same.
    List<Takeaway> printed = report.answer().takeaways();
    assertThat(printed).hasSize(answer.split("<li", -1).length);
    assertThat(printed.stream().mapToInt(one -> words(one.text())).sum()).isLessThanOrEqualTo(120);
    assertThat(report.digest().takeaways().stream().map(Takeaway::code))
        .containsAll(printed.stream().map(Takeaway::code).toList());
  }

  @Test
  void anUnknownDirectionComesFirstWithItsFlag() throws IOException {
    Report report = Report.of(Study.read(SharedData.path("run-tables/optuna/grid.csv")));
    assertThat(texts(report).get(1))
        .contains("--maximize value", "Highest: 21.85, with learning_rate=0.001", "Lowest: 5.755");
    assertThat(section(page(report), "answer")).containsSubsequence("--maximize", "matters most");
  }

  @Test
  void aTimelineHasTheRawSamplesOfItsRun() {
    Study study =
        Study.read(SAMPLES.resolve("mllib")).where("method", "KM").where("sweep", "joint");
    List<Row> drawn =
        InputKinds.RUNS.survey(study.input(), List.of()).stream()
            .flatMap(findings -> findings.rows(ResourceUse.TABLE).stream())
            .filter(
                row ->
                    row.is(ResourceUse.CONFIGURATION, "baseline")
                        && row.is(ResourceUse.RESOURCE, "cpu"))
            .toList();
    // The samples were recorded on one node, so nothing is averaged.
    var raw = study.samples("cpu");
    raw = raw.where(raw.stringColumn("run").isEqualTo(drawn.get(0).text(ResourceUse.RUN)));
    assertThat(drawn.stream().mapToDouble(row -> row.number(ResourceUse.VALUE)).toArray())
        .containsExactly(raw.doubleColumn("CpuUsage").asDoubleArray());
    assertThat(drawn.stream().map(row -> row.number(ResourceUse.TIME)))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aFailedApplicationComesFirstWithWhatToDo() {
    Report report = Report.of(Study.read(SharedData.path("event-logs/apache/local-1422981780767")));

    assertThat(texts(report).get(1))
        .startsWith("One job failed.")
        .endsWith("See the driver's log for the stack trace.");
  }

  @Test
  void theFailedTrialIsNamed() {
    assertThat(texts(Report.of(Study.read(SharedData.path("run-tables/optuna/failed-trial.csv")))))
        .anyMatch(text -> text.contains("failed") && text.contains("trial 6"));
  }

  @Test
  void aWorkloadHasOneChoiceOneFloorAndTheVerdictBeforeItsFigure() throws IOException {
    Report report = Report.of(Study.read(SAMPLES.resolve("mllib")).where("method", "KM"));
    assertThat(texts(report)).noneMatch(text -> text.contains("core_seconds"));
    String page = page(report);
    assertThat(section(page, "what-to-ship"))
        .containsOnlyOnce("<h3>Ship ")
        .containsOnlyOnce("quality&gt;=")
        .contains("<td>maxIter</td><td>20</td><td>5</td>", "maxIter\" : 5");
    assertThat(section(page, "strategies"))
        .containsSubsequence("<h3>Joint tuning is not shown to pay for train_time.", "<figure");
    assertThat(section(page, "resources")).containsOnlyOnce("<figure");
  }
}
