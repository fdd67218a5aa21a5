package dev.tunelens.internal.analyses.recommend;

import static dev.tunelens.testing.Trials.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.Study;
import dev.tunelens.Takeaway;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Listed;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Emit;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.Trials;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecommendTest {
  private static final Field TIME = Field.metric("time", Unit.SECONDS, Better.LOW).asHeadline();
  private static final Field ACCURACY =
      Field.metric("accuracy", Unit.NONE, Better.HIGH).asQuality().asHeadline();

  private static final Column<Double> DEPTH = named("depth");

  private final Trials trials = new Trials();

  private void run(Object depth, double accuracy, double... times) {
    for (double time : times) {
      int row =
          trials.add(
              Status.FINISHED,
              "depth",
              depth,
              "spark.executor.cores",
              4,
              "spark.executor.instances",
              2);
      trials.builder().set(row, TIME, time);
      trials.builder().set(row, ACCURACY, accuracy);
    }
  }

  private void fourDepths() {
    run(1, 0.70, 10.1, 10.2, 9.9);
    run(2, 0.91, 20.2, 19.8, 20.1);
    run(3, 0.90, 20.4, 20.0, 20.3);
    run(4, 0.95, 40.5, 39.5, 40.2);
  }

  private Findings recommend(String metrics, String... constraints) {
    Runs runs = trials.input().runs();
    AnalysisOptions options = AnalysisOptions.DEFAULT;
    for (String constraint : constraints) {
      options = options.requiring(Requirement.parse(constraint, runs));
    }
    return Recommend.of(
        new AnalysisInput(runs, options),
        metrics.isEmpty() ? List.of() : List.of(metrics.split(",", -1)));
  }

  @Test
  void aLimitMayHaveAUnit() {
    fourDepths();
    assertThat(column(recommend("accuracy", "time<=0.5min", "accuracy>=90.5%"), DEPTH))
        .containsExactly("2");
    assertThatThrownBy(() -> recommend("accuracy", "time<=5gb"))
        .hasMessageContaining("'gb' is not known as a unit of time");
  }

  @Test
  void nothingIsShippedWhenAllAreTied() {
    run(1, 0.9, 10.1, 10.6, 9.7);
    run(2, 0.9, 10.3, 9.6, 10.2);
    assertThat(said(recommend("time"), "winner")).startsWith("No configuration is a clear winner");
  }

  @Test
  void anExactTieIsNoLeadAndOneConfigurationNoChoice() {
    run(1, 0.9, 10);
    assertThat(said(recommend("accuracy"), "no-choice")).startsWith("There is nothing to choose");
    run(2, 0.9, 11);
    run(3, 0.8, 12);
    assertThat(said(recommend("accuracy"), "tied")).contains("exactly equals");
    assertThat(said(recommend("accuracy"), "untested")).contains("accuracy 0.8");
  }

  @Test
  void aSweepWithNoBaselineIsNotWonByARuinedModel() {
    // In the release, maxDepth=15 is the fastest of this sweep, with an r2 of 0.079.
    Study trees = Study.read(SharedData.path("dml/traces/MLlib/Cluster-1/DDF/GBT"));
    for (Study study : List.of(trees, trees.where("sweep", "hyper"))) {
      assertThat(
              Rows.number(
                  Rows.one(Rows.of(study.recommend()), "sweep", "hyper", "rank", "1"), "quality"))
          .isGreaterThan(0.7);
    }
  }

  @Test
  void aRunsLabelCanNameTheBaseline(@TempDir Path folder) {
    Study study =
        new TableFiles(folder).read("run_id,lr,width,loss\na,1,8,4\nb,1,16,2\nc,2,8,3\nd,2,16,1\n");
    // The best loss, 1, is half of run b's.
    assertThat(study.baseline("run_id", "b").recommend().takeaways().get(0).text())
        .contains("50% better than the baseline");
  }

  @Test
  void aShellsSessionsAreNotOneJob() {
    // Spark's own test logs hold unrelated programs, each named "Spark shell".
    Study shells =
        Study.read(SharedData.path("event-logs/apache")).where("app_name", "Spark shell");
    assertThat(shells.recommend("duration").takeaways())
        .map(Takeaway::text)
        .anyMatch(text -> text.contains("share only a default name"))
        .noneMatch(text -> text.startsWith("Ship"));
  }

  /** A column that the data name. */
  private static Column<Double> named(String name) {
    return Column.of(name, Column.Type.NUMBER, Unit.NONE, Column.Rank.ESSENTIAL);
  }

  private static List<String> column(Findings findings, Column<?> column) {
    return findings.main().rows().stream().map(row -> row.text(column)).toList();
  }

  @Test
  void theFastestThatMeetsTheConstraintWinsAndItsTieIsListed() {
    fourDepths();
    Findings found = recommend("time", "accuracy>=0.9");
    assertThat(column(found, DEPTH)).containsExactly("2", "3");
    assertThat(column(found, Listed.TIED)).containsExactly("true", "true");
    assertThat(said(found, "winner")).contains("Ship depth=2", "accuracy>=0.9");
  }

  @Test
  void theFrontLeavesOutWhatIsBeatenOnEveryMetric() {
    fourDepths();
    assertThat(column(recommend("time,accuracy"), DEPTH)).containsExactly("1", "2", "4");
    assertThat(column(recommend(""), DEPTH)).containsExactly("4", "2", "1");
  }

  @Test
  void aWinnerThatGivesUpQualitySaysSo() {
    fourDepths();
    assertThat(said(recommend("time"), "quality-given-up"))
        .contains("--require 'accuracy>=0.9405'");
  }

  @Test
  void severalRunsOfOneConfigurationCountAsTheirMeanNeverAsTheLuckiest() {
    run(1, 0.9, 5.5, 30.5, 30.0);
    run(2, 0.9, 20.5, 20.0, 19.5);
    Row top = recommend("time").main().row(0);
    assertThat(top.text(named("depth"))).isEqualTo("2");
    assertThat(top.number(named("time"))).isEqualTo(20);
    assertThat(top.number(named("time_low"))).isLessThan(20);
  }

  @Test
  void whenNothingMeetsTheConstraintTheNearestIsShownAndNothingIsEmitted() {
    fourDepths();
    Findings found = recommend("time", "accuracy>=0.99");
    assertThat(column(found, DEPTH)).containsExactly("4", "2", "3", "1");
    assertThat(column(found, Listed.RANK)).containsOnly("");
    assertThat(said(found, "nearest")).contains("depth=4", "accuracy 0.95");
    assertThatThrownBy(() -> ShippedSettings.text(found, Emit.JSON))
        .hasMessageContaining("no winner");
  }

  @Test
  void theNearestToALimitAboveANegativeBaselineIsTheHighestScore() {
    run(1, -1.0, 10.5);
    run(2, -1.4, 11.5);
    run(3, -0.6, 12.5);
    Runs runs = trials.input().runs();
    // Half as much again as -1 is -0.5, which these miss by 0.5, 0.9 and 0.1.
    AnalysisOptions options =
        AnalysisOptions.DEFAULT
            .baseline("depth", "1")
            .requiring(Requirement.parse("accuracy>=1.5*baseline", runs));
    Findings found = Recommend.of(new AnalysisInput(runs, options), List.of("time"));
    assertThat(column(found, DEPTH)).containsExactly("3", "1", "2");
  }

  @Test
  void withoutRepeatsTiesAreUnknownAndAFailedRepeatOfTheWinnerIsTold() {
    run(1, 0.9, 10.5);
    run(2, 0.9, 11.5);
    trials.add(Status.FAILED, "depth", 1, "spark.executor.cores", 4, "spark.executor.instances", 2);
    Findings found = recommend("time");
    assertThat(column(found, Listed.TIED)).containsExactly("");
    assertThat(said(found, "winner")).contains("may be luck");
    assertThat(said(found, "winner-fails")).contains("2 runs, 1 failed");
  }

  @Test
  void pricesTurnCoresAndEnergyIntoMoney() {
    run(1, 0.9, 1800);
    trials.builder().set(0, Field.metric("energy", Unit.JOULES, Better.LOW), 7.2e6);
    // 8 cores for half an hour at 0.05, and 2 kWh at 0.30.
    Runs priced = Costs.priced(trials.input().runs(), 0.05, 0.30);
    assertThat(priced.metric("cost").value(0)).isCloseTo(0.2 + 0.6, within(1e-12));
  }

  @Test
  void aPriceWithNothingToApplyItToIsRefused() {
    trials.add(1.0, "depth", 1);
    assertThatThrownBy(() -> Costs.priced(trials.input().runs(), 1, 0))
        .hasMessageContaining("core-seconds");
    assertThatThrownBy(() -> Costs.priced(trials.input().runs(), 0, 1))
        .hasMessageContaining("joules");
    assertThatThrownBy(() -> Costs.priced(trials.input().runs(), -1, 0))
        .hasMessageContaining("0 or more");
  }

  @Test
  void anUntriedCornerIsPredictedAndNeverRanked() {
    for (int i = 0; i < 64; i++) {
      int a = i % 4;
      int b = i / 4 % 4;
      int c = i / 16;
      if (a + b + c > 1) {
        trials.add(10.0 + a + b + c, "a", a, "b", b, "c", c);
      }
    }
    Findings found = recommend("loss");
    Row last = found.main().row(found.main().size() - 1);
    assertThat(last.text(Listed.BASIS)).isEqualTo("predicted");
    assertThat(last.get(Listed.RANK)).isNull();
    assertThat(last.number(named("a")) + last.number(named("b")) + last.number(named("c")))
        .isLessThan(2);
    assertThat(last.number(named("loss")))
        .isLessThan(12)
        .isStrictlyBetween(last.number(named("loss_low")), last.number(named("loss_high")));
  }

  @Test
  void noisePredictsNothing() {
    AnalysisInput noise = Trials.uniform(100, 4, 1, (x, random) -> random.nextGaussian()).input();
    assertThat(column(Recommend.of(noise, List.of()), Listed.BASIS)).containsOnly("measured");
  }

  @Test
  void aParameterMayHaveTheNameOfOneOfOurColumns() {
    trials.add(1.0, "runs", 7);
    trials.add(2.0, "runs", 8);
    Row top = recommend("loss").main().row(0);
    assertThat(List.of(top.text(named("runs")), top.text(named("runs_"))))
        .containsExactly("7", "1");
  }

  @Test
  void emittedSettingsReadBackAsTheyWere() throws Exception {
    String options = "=-Dname='é b' \"$HOME\" `x`; C:\\tmp #1";
    trials.add(
        1.0,
        "spark.driver.extraJavaOptions",
        options,
        "spark.a b",
        "4g",
        "rate",
        "1e-05",
        "warm",
        "True");
    Findings found = recommend("loss");

    Properties defaults = new Properties();
    defaults.load(new StringReader(ShippedSettings.text(found, Emit.SPARK_DEFAULTS)));
    assertThat(defaults)
        .isEqualTo(Map.of("spark.driver.extraJavaOptions", options, "spark.a b", "4g"));

    JsonNode json = new ObjectMapper().readTree(ShippedSettings.text(found, Emit.JSON));
    assertThat(json.get("rate").doubleValue()).isEqualTo(1e-5);
    assertThat(json.get("warm").booleanValue()).isTrue();
    assertThat(json.get("spark.driver.extraJavaOptions").textValue()).isEqualTo(options);

    Process shell = new ProcessBuilder("sh").start();
    try (OutputStream script = shell.getOutputStream()) {
      script.write(
          ("printf '%s\\n' " + ShippedSettings.text(found, Emit.SPARK_SUBMIT))
              .getBytes(StandardCharsets.UTF_8));
    }
    assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
        .containsExactly(
            "--conf", "spark.driver.extraJavaOptions=" + options, "--conf", "spark.a b=4g");
  }

  @Test
  void aLineBreakInAValueAddsNoSetting() throws IOException {
    trials.add(1.0, "spark.a", "1\nspark.b 2", "note", "x\nspark.c 3");
    Findings found = recommend("loss");
    Properties defaults = new Properties();
    defaults.load(new StringReader(ShippedSettings.text(found, Emit.SPARK_DEFAULTS)));
    assertThat(defaults).containsOnlyKeys("spark.a");
    assertThatThrownBy(() -> ShippedSettings.text(found, Emit.SPARK_SUBMIT))
        .hasMessageContaining("control character");
  }
}
