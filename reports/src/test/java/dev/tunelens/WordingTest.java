package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.jobs.JobsSpec;
import dev.tunelens.internal.analyses.latency.LatencySpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Jsplot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.sections.Outline;
import dev.tunelens.testing.Release;
import dev.tunelens.testing.SharedData;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;

/** Headlines and captions say what the rows that they cite hold, for every sample. */
class WordingTest {
  private static final Path SAMPLES = SharedData.checkout().resolve("sample-traces");

  /** A measured value, as against a count or a part of a name. */
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?<![\\w.-])(\\d[\\d,]*(?:\\.\\d+)?(?=%| (?:ms|s|min|h)\\b)|\\d[\\d,]*\\.\\d+(?![\\w.]\\w))");

  private static final Pattern SETTING = Pattern.compile("([\\w.]+)=([^ ,]*[^ ,.])");

  /**
   * Their details also draw on tables that they do not cite, so only their headlines are checked.
   */
  private static final Set<String> WIDER_DETAILS =
      Set.of(
          "cliff",
          "dominant",
          "gpu-time-unsuccessful",
          "slowest-query",
          "tied",
          "try-next",
          "untested",
          "winner");

  static Stream<String> samples() {
    return Stream.of(
        "ci/main.csv",
        "nightly",
        "generated-cluster",
        "generated-interconnect",
        "generated-requests",
        "generated-scaling/runs.csv",
        "generated-scaling/curves.csv",
        "mllib",
        "optuna/trials.csv",
        "optuna/pruned.db",
        "spark/MLlib",
        "spark/event-logs",
        "spark/join",
        "spark/recompute");
  }

  private static List<Findings> survey(String sample) {
    return Inputs.of(SAMPLES.resolve(sample).toString()).survey();
  }

  private static String cells(List<Row> rows) {
    return rows.stream()
        .flatMap(
            row ->
                row.table().columns().stream()
                    .map(
                        column -> column.name() + "=" + row.text(column) + " " + row.shown(column)))
        .collect(Collectors.joining(" "));
  }

  /**
   * The figures in a text that no cell rounds to, in any of the units that figures are shown in.
   */
  private static List<String> unfounded(String text, List<Row> rows, double... derived) {
    double[] values =
        Stream.<Object>concat(
                DoubleStream.of(derived).boxed(),
                rows.stream().flatMap(row -> row.table().columns().stream().map(row::get)))
            .filter(Number.class::isInstance)
            .mapToDouble(cell -> Math.abs(((Number) cell).doubleValue()))
            .flatMap(v -> DoubleStream.of(v, 100 * v, 1000 * v, v / 60, v / 3600, v / 1e9))
            .toArray();
    String cells = cells(rows);
    return FIGURE
        .matcher(text.replaceAll("95% interval|at least 80%", ""))
        .results()
        .map(MatchResult::group)
        .filter(
            figure ->
                !Pattern.compile("(?<![\\d.])" + Pattern.quote(figure) + "(?!\\.?\\d)")
                    .matcher(cells)
                    .find())
        .filter(
            figure -> {
              BigDecimal said = new BigDecimal(figure.replace(",", ""));
              return DoubleStream.of(values)
                  .noneMatch(
                      v -> Math.abs(v - said.doubleValue()) <= 0.501 * said.ulp().doubleValue());
            })
        .toList();
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aHeadlineIsOneSentenceAndAgreesWithItsRows(String sample) {
    List<Answer.Point> points =
        survey(sample).stream()
            .flatMap(
                findings ->
                    findings.takeaways().stream().map(one -> new Answer.Point(one, findings)))
            .toList();
    assertThat(points).isNotEmpty();
    for (Answer.Point point : points) {
      String headline = point.takeaway().headline();
      TakeawayCode code = point.takeaway().code();
      List<Row> rows = point.evidence();
      assertThat(headline).endsWith(".").doesNotContainPattern("\\. [A-Z]");
      assertThat(rows).as(headline).isNotEmpty();
      String checked = WIDER_DETAILS.contains(code.name()) ? headline : point.takeaway().text();
      assertThat(unfounded(checked, rows, derived(code, rows))).as(checked).isEmpty();
      if (code.equals(StrategiesSpec.JOINT_PAID) || code.equals(StrategiesSpec.JOINT_UNPROVEN)) {
        assertThat(rows.stream().anyMatch(JointGain::paid))
            .as(headline)
            .isEqualTo(headline.contains(" paid "));
      }
      if (code.equals(ImpactSpec.DOMINANT)) {
        assertThat(rows)
            .as(headline)
            .allMatch(Verdict.EFFECT::of)
            .anyMatch(row -> headline.contains(row.text(Impacts.PARAMETER)));
      }
      if (code.equals(RecommendSpec.WINNER)) {
        assertThat(SETTING.matcher(headline).results().map(MatchResult::group))
            .as(headline)
            .allMatch(cells(rows)::contains);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aCaptionAgreesWithItsFiguresRows(String sample) {
    List<Chart> charts =
        Outline.page(survey(sample), List.of(), false).sections().stream()
            .flatMap(section -> section.blocks().stream())
            .flatMap(
                block ->
                    block instanceof Block.Figure figure
                        ? Stream.of(figure.chart())
                        : Stream.empty())
            .toList();
    assertThat(charts.isEmpty())
        .as("one configuration has nothing to draw")
        .isEqualTo(sample.startsWith("ci/"));
    for (Chart chart : charts) {
      String caption =
          chart.caption().replaceAll("more than 100%|0.1% or more|rho is above 1.1", "");
      assertThat(unfounded(caption, chart.data().rows())).as(caption).isEmpty();
      if (caption.contains("Whiskers are")) {
        assertThat(chart.spec()).as(caption).contains("\"error_");
      }
      if (caption.contains("no intervals")) {
        assertThat(chart.spec()).as(caption).doesNotContain("\"error_");
      }
    }
  }

  @Test
  void thePapersCaptionOnJointTuningFollowsItsTable() {
    Result paper = Release.study().paper();
    Report report = Report.of(paper);
    Set<String> paid =
        paper.findings().rows(JointGain.TABLE).stream()
            .filter(JointGain::paid)
            .map(Row::metric)
            .collect(Collectors.toSet());
    assertThat(paid).contains("train_time").doesNotContain("quality");
    assertThat(
            report.figures().stream()
                .map(Jsplot::chart)
                .filter(chart -> chart.title().contains("both layers")))
        .hasSize(4)
        .allMatch(
            chart ->
                chart.caption().contains("nowhere shown")
                    != paid.contains(chart.data().row(0).metric()));
    assertThat(report.answer().takeaways().stream().map(Takeaway::text).limit(2))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("\"Platform parameters affect"),
            second -> assertThat(second).startsWith("\"Tuning both layers"));
  }

  @Test
  void aLayoutOverlaysOneOfOurFigures() {
    Figure figure =
        Report.of(
                Study.read(SAMPLES.resolve("mllib"))
                    .where("method", "KM")
                    .where("sweep", "joint")
                    .strategies("train_time"))
            .figures()
            .get(0);
    Chart before = Jsplot.chart(figure);
    figure.setLayout(Layout.builder().title("Mine").build());
    assertThat(Jsplot.chart(figure))
        .extracting(Chart::title, Chart::spec)
        .containsExactly(
            "Mine",
            before
                .spec()
                .replaceFirst("}$", ",\"users\":{\"title\":{\"text\":\"Mine\",\"font\":null}}}"));
    figure.setLayout(Layout.builder().xAxis(Axis.builder().title("</script>").build()).build());
    assertThat(Jsplot.chart(figure).spec())
        .contains("&lt;/script&gt;", "tickformat", "error_x")
        .doesNotContain("gain in train_time");
    assertThat(figure.asJavascript("plot")).containsOnlyOnce("</script>");
  }

  /** What a headline works out from its rows. */
  private static double[] derived(TakeawayCode code, List<Row> rows) {
    if (code.equals(JobsSpec.TIME_UNSUCCESSFUL)) {
      return new double[] {
        rows.stream()
            .filter(
                row ->
                    row.is(JobColumns.STATUS, JobStatus.KILLED)
                        || row.is(JobColumns.STATUS, JobStatus.FAILED))
            .mapToDouble(row -> row.number(JobsSpec.Breakdown.GPU_TIME_SHARE))
            .sum()
      };
    }
    if (code.equals(StrategiesSpec.SEARCH_COST)) {
      return new double[] {
        rows.stream().mapToDouble(row -> row.number(JointGain.SEARCH_SECONDS)).sum(),
        new Median()
            .evaluate(
                rows.stream()
                    .mapToDouble(
                        row ->
                            row.number(JointGain.SEARCH_SECONDS)
                                / row.number(JointGain.LAYER_SEARCH_SECONDS))
                    .toArray())
      };
    }
    return code.equals(LatencySpec.FAILURES)
        ? new double[] {
          rows.get(0).number(LatencySpec.Labels.FAILED)
              / rows.get(0).number(LatencySpec.Labels.REQUESTS)
        }
        : new double[0];
  }
}
