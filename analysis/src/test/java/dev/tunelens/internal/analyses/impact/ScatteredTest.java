package dev.tunelens.internal.analyses.impact;

import static dev.tunelens.testing.Trials.effects;
import static dev.tunelens.testing.Trials.noted;
import static dev.tunelens.testing.Trials.row;
import static dev.tunelens.testing.Trials.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Levels;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.findings.write.OutputFormat;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.testing.Trials;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScatteredTest {
  private static long seedsWith(int seeds, IntFunction<Trials> search, Predicate<Findings> wanted) {
    return IntStream.range(0, seeds).mapToObj(search).map(Trials::impact).filter(wanted).count();
  }

  @Test
  void ishigamisSharesAreFoundAmongNineIdleInputs() {
    Findings found = Trials.uniform(1000, 12, 1, (x, random) -> Trials.ishigami(x)).impact();
    // The closed forms for a = 7 and b = 0.1.
    double[] firstOrder = Arrays.copyOf(new double[] {0.3139, 0.4424}, 12);
    double[] total = Arrays.copyOf(new double[] {0.5576, 0.4424, 0.2437}, 12);
    for (int i = 0; i < 12; i++) {
      Row row = row(found.main(), "x" + (i + 1));
      assertThat(row.number(Impacts.SHARE)).isCloseTo(firstOrder[i], within(0.05));
      assertThat(row.number(Impacts.TOTAL_SHARE)).isCloseTo(total[i], within(0.06));
    }
    assertThat(effects(found.main())).startsWith("x2", "x1", "x3");
    List<Row> pairs = found.rows(Interactions.TABLE).stream().filter(Verdict.EFFECT::of).toList();
    assertThat(pairs).hasSize(1);
    assertThat(pairs.get(0).number(Interactions.SHARE)).isCloseTo(0.2437, within(0.06));
    assertThat(said(found, "interaction")).contains("x1 and x3", "x3 does little by itself");
    assertThat(said(found, "leave-alone")).doesNotContain("x3");
  }

  @ParameterizedTest
  @CsvSource({"50, 12, 100", "1000, 12, 20", "15, 3, 100"})
  void pureNoiseSeldomShowsAnEffect(int runs, int parameters, int seeds) {
    long alarms =
        seedsWith(
            seeds,
            seed -> Trials.uniform(runs, parameters, seed, (x, random) -> random.nextGaussian()),
            found -> !effects(found.main()).isEmpty());
    assertThat(alarms).isLessThanOrEqualTo(seeds / 20);
  }

  @Test
  void noSignalLeavesSharesEmptyAndSaysWhatCouldBeMissed() {
    Findings found = Trials.uniform(200, 4, 3, (x, random) -> 10 + random.nextGaussian()).impact();
    assertThat(found.main().rows())
        .allMatch(r -> r.get(Impacts.SHARE) == null && r.get(Impacts.BEST_LEVEL) == null);
    assertThat(said(found, "no-effect"))
        .contains("No parameter is shown", "could have been missed");
  }

  @Test
  void thirtyTrialsShowAStrongParameterAndItsIntervalCoversTheTruth() {
    // The line explains 80% of the variance. The outer fifths of x1 average 0.1 and 0.9.
    double truth = 0.8 * 7 / (20 + 0.9 * 7);
    long found =
        seedsWith(
            40,
            seed ->
                Trials.uniform(30, 8, seed, (x, random) -> 20 + 7 * x[0] + random.nextGaussian()),
            findings -> {
              Row top = row(findings.main(), "x1");
              return Verdict.EFFECT.of(top)
                  && top.number(Impacts.IMPACT_LOW) < truth
                  && truth < top.number(Impacts.IMPACT_HIGH);
            });
    assertThat(found).isGreaterThanOrEqualTo(36);
  }

  @Test
  void effectsThatAddUpShowNoInteraction() {
    long alarms =
        seedsWith(
            10,
            seed ->
                Trials.uniform(
                    150, 4, seed, (x, r) -> 3 * x[0] + 2 * x[1] + 0.1 * r.nextGaussian()),
            found -> !effects(found.table("interactions")).isEmpty());
    assertThat(alarms).isLessThanOrEqualTo(1);
  }

  @Test
  void aDominantParameterThatExistsOnlyForOneOptimizerIsFirstWithItsCondition() {
    Trials trials = new Trials();
    Random random = new Random(1);
    for (int i = 0; i < 150; i++) {
      String optimizer = List.of("adam", "rmsprop", "sgd").get(random.nextInt(3));
      double momentum = random.nextDouble();
      boolean sgd = optimizer.equals("sgd");
      double loss = 5 + (sgd ? 6 * momentum : 0) + 0.1 * random.nextGaussian();
      trials.add(
          loss,
          "optimizer",
          optimizer,
          "decay",
          random.nextDouble(),
          "momentum",
          sgd ? momentum : "");
    }
    Findings found = trials.impact();
    assertThat(effects(found.main())).startsWith("momentum", "optimizer");
    assertThat(row(found.main(), "decay").number(Impacts.TOTAL_SHARE)).isLessThan(0.01);
    assertThat(found.main().row(0).text(Impacts.REASON))
        .isEqualTo("set only when optimizer is sgd");
    assertThat(said(found, "conditional")).contains("momentum", "optimizer is sgd");
    assertThat(found.rows(Levels.TABLE)).noneMatch(level -> level.is(Levels.LEVEL, "(unset)"));
  }

  @Test
  void aParameterOfAFurtherLayerIsConditionalOnTheNumberOfLayers() {
    Trials trials = new Trials();
    Random random = new Random(2);
    for (int i = 0; i < 120; i++) {
      int layers = 1 + random.nextInt(4);
      double width = random.nextDouble();
      trials.add(
          1 + (layers >= 3 ? width : 0.5) + 0.02 * random.nextGaussian(),
          "layers",
          layers,
          "width_2",
          layers >= 2 ? random.nextDouble() : "",
          "width_3",
          layers >= 3 ? width : "",
          "drop_3",
          layers >= 3 ? random.nextDouble() : "");
    }
    ResultTable impact = trials.impact().main();
    assertThat(effects(impact)).startsWith("width_3").doesNotContain("drop_3", "width_2");
    assertThat(row(impact, "drop_3").text(Impacts.REASON)).isEqualTo("set only when layers >= 3");
  }

  @Test
  void aRangeThatWasWidenedMidwayStaysIn() {
    Trials trials = new Trials();
    Random random = new Random(3);
    for (int i = 0; i < 80; i++) {
      double x = random.nextDouble() * (i < 40 ? 1 : 10);
      trials.add(1 + x + 0.1 * random.nextGaussian(), "x", x, "y", random.nextDouble());
    }
    Row top = trials.impact().main().row(0);
    assertThat(
            List.of(top.text(Impacts.PARAMETER), top.text(Verdict.COLUMN), top.text(Impacts.RUNS)))
        .containsExactly("x", "effect", "80");
  }

  @Test
  void aConstantMetricIsSaidToBeSo() {
    Findings found = Trials.uniform(40, 3, 1, (x, random) -> 0.1 + x[0] - x[0]).impact();
    assertThat(found.main().rows())
        .hasSize(3)
        .allMatch(r -> r.number(Impacts.IMPACT) == 0 && Verdict.NOISE.of(r));
    assertThat(said(found, "no-effect")).isEqualTo("No parameter changes loss at all.");
  }

  @Test
  void aConstantParameterIsNamedAndNotRanked() {
    Trials trials = Trials.uniform(40, 2, 1, (x, random) -> x[0]);
    IntStream.range(0, 40).forEach(row -> trials.set(row, "epochs", 5));
    Findings found = trials.impact();
    assertThat(found.main().rows()).hasSize(2);
    assertThat(found.notes())
        .anyMatch(n -> n.code().equals("parameter-constant") && n.place().contains("epochs"));
  }

  @Test
  void oneRunGivesAPlainStatement() {
    Findings found = Trials.uniform(1, 3, 1, (x, random) -> x[0]).impact();
    assertThat(found.main().size()).isZero();
    assertThat(said(found, "nothing-to-rank")).contains("Only one run");
  }

  @Test
  void aHandfulOfRunsIsUntested() {
    Findings found = Trials.uniform(7, 3, 1, (x, random) -> 1 + x[0]).impact();
    assertThat(found.main().rows()).hasSize(3).allMatch(Verdict.UNTESTED::of);
    assertThat(said(found, "untested")).contains("too few");
  }

  @Test
  void noneIsALevel() {
    Trials trials = new Trials();
    Random random = new Random(4);
    for (int i = 0; i < 60; i++) {
      String depth = List.of("2", "4", "8", "None").get(i % 4);
      trials.add(
          (depth.equals("None") ? 1 : 2) + 0.1 * random.nextGaussian(),
          "depth",
          depth,
          "x",
          random.nextDouble());
    }
    Row top = trials.impact().main().row(0);
    assertThat(top.text(Impacts.BEST_LEVEL)).isEqualTo("None");
    assertThat(top.number(Impacts.IMPACT)).isCloseTo(0.5, within(0.05));
  }

  @Test
  void theSameCallGivesTheSameBytesOnAnyNumberOfThreads() throws Exception {
    Trials trials = Trials.uniform(200, 5, 1, (x, random) -> Trials.ishigami(x));
    List<String> outputs = new ArrayList<>();
    for (int threads : new int[] {1, 5}) {
      ForkJoinPool pool = new ForkJoinPool(threads);
      StringWriter out = new StringWriter();
      OutputFormat.JSON.write(pool.submit(trials::impact).get(), out);
      pool.shutdown();
      outputs.add(out.toString());
    }
    assertThat(outputs.get(0)).contains("total_share").isEqualTo(outputs.get(1));
  }

  @Test
  void aLogSampledRateNeedsNoHint() {
    Trials trials = new Trials();
    Random random = new Random(5);
    for (int i = 0; i < 150; i++) {
      double exponent = -5 + 4 * random.nextDouble();
      trials.add(
          1 + Math.pow(exponent + 3.5, 2),
          "rate",
          Math.pow(10, exponent),
          "x",
          random.nextDouble());
    }
    double best = Double.parseDouble(row(trials.impact().main(), "rate").text(Impacts.BEST_LEVEL));
    assertThat(Math.log10(best)).isCloseTo(-3.5, within(0.35));
  }

  @Test
  void repeatsOfAConfigurationAreNotHeldOutFromEachOther() {
    Trials trials = new Trials();
    Random random = new Random(6);
    for (int i = 0; i < 40; i++) {
      double luck = random.nextGaussian();
      Object[] settings = {"x", random.nextDouble(), "y", random.nextDouble()};
      IntStream.range(0, 5).forEach(r -> trials.add(luck + 0.01 * random.nextGaussian(), settings));
    }
    Row top = trials.impact().main().row(0);
    assertThat(top.number(Impacts.EXPLAINED)).isLessThan(0.2);
    assertThat(top.number(Impacts.RUNS)).isEqualTo(200);
  }

  @Test
  void aFewDivergedRunsDoNotHideAParameter() {
    Findings found =
        Trials.uniform(100, 5, 2, (x, random) -> random.nextInt(25) == 0 ? 1e9 : 1 + x[2]).impact();
    assertThat(effects(found.main())).containsExactly("x3");
    assertThat(found.main().row(0).text(Impacts.PARAMETER)).isEqualTo("x3");
    assertThat(noted(found)).containsAnyOf("outliers-clipped", "metric-logarithmic");
  }

  @Test
  void sampledParametersAreOneOnlyIfTheyRiseOrFallTogether() {
    Trials trials = new Trials();
    Random random = new Random(7);
    for (int i = 0; i < 30; i++) {
      double x = random.nextDouble();
      trials.add(1 + x, "drop", x, "keep", 1 - x, "other", random.nextDouble());
    }
    assertThat(trials.impact().main().rows())
        .extracting(row -> row.text(Impacts.PARAMETER))
        .containsExactly("drop + keep", "other");
  }

  @Test
  void dependentParametersAreNotedAndAConfounderCountsOnlyWhereItFollowsTheLevels() {
    Field size = Field.metric("test_count", Unit.COUNT, Better.UNKNOWN);
    Field score =
        Field.metric("score", Unit.NONE, Better.HIGH).asHeadline().confoundedBy(size.name());
    Trials trials = new Trials();
    Random random = new Random(8);
    for (int i = 0; i < 120; i++) {
      double[] x = random.doubles(3).toArray();
      int row =
          trials.add(Status.FINISHED, "cores", x[0], "depth", x[1], "echo", x[1] + 0.5 * x[2]);
      trials.builder().set(row, score, 1 + x[0] + x[1] + 0.05 * random.nextGaussian());
      trials.builder().set(row, size, Math.rint(100 + 50 * x[0]));
    }
    Findings found = trials.impact();
    assertThat(row(found.main(), "cores").text(Verdict.COLUMN)).isEqualTo("confounded");
    assertThat(effects(found.main())).containsExactly("depth");
    assertThat(noted(found)).contains("parameters-dependent");
  }

  @Test
  void besideACliffTheBestLevelOfALesserParameterIsStillRight() {
    Findings found =
        Trials.uniform(
                150,
                2,
                1,
                (x, r) -> x[0] > 0.85 ? 2.5 : 1 + Math.pow(x[1] - 0.5, 2) + 0.02 * r.nextGaussian())
            .impact();
    assertThat(Double.parseDouble(row(found.main(), "x2").text(Impacts.BEST_LEVEL)))
        .isCloseTo(0.5, within(0.15));
  }
}
