package dev.tunelens.internal.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The one model, against statsmodels and on tables whose truth is known. */
class EstimatesTest {
  @TempDir Path folder;
  private final Random random = new Random(3);

  private Study study(String name, String header, int rows, IntFunction<String> line)
      throws IOException {
    List<String> lines =
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line)).toList();
    return Study.read(Files.write(folder.resolve(name), lines).toString());
  }

  private static Map<String, String> row(Result result, String parameter) {
    return Rows.one(Rows.of(result), "parameter", parameter);
  }

  @Test
  void crossedBlocksAreFittedAsByStatsmodels() throws IOException {
    double[] times = {
      91.5, 71.4, 82.9, 84.6, 92.9, 99.4, 109.4, 103.4, 125.1, 110.5, 110.2, 115.0, 133.9, 118.5,
      144.5, 155.0, 142.5, 148.1
    };
    String hosts = "aaaabbccdabbccdddd";
    RunsBuilder builder = new RunsBuilder();
    Field time = Field.metric("time", Unit.SECONDS, Better.LOW);
    for (int i = 0; i < times.length; i++) {
      int row = builder.add(Status.FINISHED);
      builder.set(row, Field.parameter("side", Layer.HYPER), "s" + i / 9);
      builder.set(row, Field.of("host", Role.LABEL), hosts.substring(i, i + 1));
      builder.set(row, Field.of("seed", Role.REPEAT), "" + i % 3);
      builder.set(row, time, times[i]);
    }
    Runs runs = builder.build();
    Estimates fit =
        Estimates.ofSides(
            runs,
            Configuration.of(runs.allRows(), runs.levels(Role.PARAMETER)),
            runs.metric("time"),
            false);
    // mixedlm("log(time) ~ side", groups=1, re_formula="0",
    //   vc_formula={"host": "0 + C(host)", "seed": "0 + C(seed)"}).fit(reml=True)
    assertThat(fit.scaledMean(1) - fit.scaledMean(0)).isCloseTo(0.18494, within(1e-4));
    assertThat(fit.noise().variance()).isCloseTo(0.0015333, withinPercentage(1));
    // The generalised least-squares error at those variances.
    assertThat(Math.sqrt(fit.varianceOfDifference(0, 1))).isCloseTo(0.02106, withinPercentage(1));
    assertThat(fit.measured(0)).isCloseTo(860.6 / 9, within(1e-9));
  }

  @Test
  void withAHostForEachConfigurationTheErrorIsThatBetweenThem() throws IOException {
    double[] times = {
      105.7, 105.9, 110.3, 109.2, 99.4, 100.8, 119.9, 121.4, 115.5, 116.8, 126.6, 127.3, 85.3, 83.6,
      90.7, 91.1, 96.3, 97.4
    };
    Result result =
        study(
                "runs.csv",
                "depth,width,host,train_time",
                18,
                i -> "%s,%s,vm-%s,%s".formatted(i / 6, i / 2 % 3, i / 2, times[i]))
            .impact();
    // anova_lm(ols("log(time) ~ C(depth) + C(width)", means of the hosts)) has p = 0.0108388 for
    // depth, which gets four fifths of the level and is one of two parameters.
    assertThat(Rows.number(row(result, "depth"), "p_adjusted"))
        .isCloseTo(0.0108388 / 0.8 * 2, within(1e-5));
    assertThat(row(result, "depth")).containsEntry("verdict", "effect");
    assertThat(row(result, "width")).containsEntry("verdict", "noise");
  }

  @ParameterizedTest
  @CsvSource({"1, false", "1.25, true"})
  void aGrowingJobIsNotBlamedOnASetting(double factor, boolean effect) throws IOException {
    Result result =
        study(
                "runs.csv",
                "spark.shuffle.file.buffer,repeat,duration,started",
                30,
                i ->
                    "%s,%s,%s,%s"
                        .formatted(
                            i < 15 ? "32k" : "64k",
                            i % 15,
                            (16 + 0.45 * i)
                                * (i < 15 ? 1 : factor)
                                * Math.exp(0.02 * random.nextGaussian()),
                            Instant.ofEpochSecond(1_700_000_000 + 86_400L * i)))
            .impact();
    assertThat(Rows.of(result).get(0).get("verdict").equals("effect")).isEqualTo(effect);
  }

  @Test
  void aRunAtItsFirstEpochIsNamedAndLeftOut() throws IOException {
    double[] scores = {0.902, 0.9295, 0.899, 0.9327, 0.904, 0.43};
    Result result =
        study(
                "runs.csv",
                "lr,seed,val_acc",
                6,
                i -> (i % 2 == 0 ? "0.1," : "0.01,") + i / 2 + "," + scores[i])
            .recommend();
    assertThat(Rows.number(Rows.of(result).get(0), "val_acc")).isCloseTo(0.9311, within(1e-9));
    Rows.assertNoted(result.notes(), "outliers-left-out", "0.43 (line 7)");
  }

  @Test
  void aSearchWhoseScoresFellLaterKeepsItsBestTrialAsRecorded() throws IOException {
    // Depth 9 is the best, and comes up again twice before every score falls by 0.02, and once
    // after.
    int[] depths = {1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 8, 9};
    Result result =
        study(
                "runs.csv",
                "number,value,params_depth,state",
                depths.length,
                i ->
                    "%s,%s,%s,COMPLETE"
                        .formatted(
                            i, (i < 12 ? 900 + depths[i] : 880 + depths[i]) / 1000.0, depths[i]))
            .maximize("value")
            .recommend();
    assertThat(Rows.of(result).get(0)).containsEntry("depth", "9").containsEntry("value", "0.909");
  }

  @Test
  void optunasStatesCountAlikeAsNumbersAndAsWords() throws IOException {
    double[] x = random.doubles(60).toArray();
    List<List<Map<String, String>>> results = new ArrayList<>();
    for (List<String> states : List.of(List.of("1", "2"), List.of("COMPLETE", "PRUNED"))) {
      results.add(
          Rows.of(
              study(
                      "runs.csv",
                      "number,value,params_x,state",
                      60,
                      i ->
                          "%s,%s,%s,%s"
                              .formatted(
                                  i,
                                  (x[i] > 0.6 ? 0.8 : 0.5) + 0.02 * Math.sin(i),
                                  x[i],
                                  states.get(x[i] > 0.6 ? 1 : 0)))
                  .minimize("value")
                  .impact()));
    }
    assertThat(results.get(0)).isEqualTo(results.get(1));
    assertThat(results.get(0).get(0))
        .containsEntry("verdict", "effect")
        .containsEntry("runs", "60");
  }

  @Test
  void theGateTakesJmhsForksAsRepeatsOfEachBenchmark() throws IOException {
    List<Study> sides = new ArrayList<>();
    for (double slower : new double[] {1, 1.25}) {
      List<String> results = new ArrayList<>();
      for (int b = 0; b < 20; b++) {
        double mean = Math.pow(2, b) * (b == 3 ? slower : 1);
        double[] forks =
            DoubleStream.generate(() -> mean * Math.exp(0.03 * random.nextGaussian()))
                .limit(5)
                .toArray();
        results.add(
            "{'benchmark': 'a.B.b%s', 'mode': 'avgt', 'primaryMetric': {'score': %s, 'scoreUnit': 'ns/op', 'rawData': %s}}"
                .formatted(
                    b,
                    Descriptive.mean(forks),
                    DoubleStream.of(forks).mapToObj(List::of).toList()));
      }
      sides.add(
          Study.read(
              Files.writeString(
                  folder.resolve(slower + ".json"), results.toString().replace('\'', '"'))));
    }
    List<Map<String, String>> rows = Rows.of(sides.get(0).compare(sides.get(1), 0.05));
    assertThat(rows).hasSize(20).allMatch(row -> row.get("baseline_runs").equals("5"));
    assertThat(Rows.one(rows, "gate", "failed"))
        .containsEntry("benchmark", "a.B.b3")
        .containsEntry("gate_reason", "worse");
  }

  @Test
  void aStragglerCannotHideAsAnOutlierFromTheGate() throws IOException {
    Study before = study("a.csv", "repeat,train_time", 6, i -> i + "," + (100 + i % 3) / 10.0);
    Study after =
        study("b.csv", "repeat,train_time", 6, i -> i + "," + (i == 4 ? 900 : 100 + i % 3) / 10.0);
    assertThat(Rows.of(before.compare(after, 0.05)).get(0))
        .containsEntry("gate", "failed")
        .containsEntry("gate_reason", "undecided");
  }

  @ParameterizedTest
  @CsvSource({"0.002, did not pay", "0.06, is not shown to pay"})
  void jointTuningDidNotPayOnlyIfAWorthwhileGainIsRuledOut(double noise, String words)
      throws IOException {
    Study grid =
        study(
                "runs.csv",
                "depth,spark.executor.cores,train_time",
                12,
                i ->
                    "%s,%s,%s"
                        .formatted(
                            i / 6,
                            1 + i / 3 % 2,
                            (i / 3 % 2 == 0 ? 100 : 60) * (1 + noise * (i % 3 - 1))
                                - (i < 6 ? 0 : 0.01)))
            .baseline("depth", "0")
            .baseline("spark.executor.cores", "1");
    assertThat(grid.strategies().takeaways())
        .anyMatch(one -> one.text().startsWith("Joint tuning " + words));
    // The change of depth gains 0.01 s, which noise hides.
    assertThat(grid.recommend().emit("json"))
        .contains("\"depth\" : 0", "\"spark.executor.cores\" : 2");
  }

  @Test
  void aColdFirstRepeatIsNoDrift() throws IOException {
    Result result =
        study(
                "runs.csv",
                "threads,batch_size,started_at,train_time",
                36,
                i ->
                    "%s,%s,%s,%s"
                        .formatted(
                            1 << (i / 9),
                            32 << (i / 3 % 3),
                            Instant.ofEpochSecond(1_700_000_000 + 120L * i),
                            100
                                * Math.pow(0.8, Math.floorDiv(i, 9))
                                * (i % 3 == 0 ? 1.1 : 1)
                                * Math.exp(0.01 * random.nextGaussian())))
            .impact();
    assertThat(row(result, "threads")).containsEntry("verdict", "effect");
    assertThat(Rows.number(row(result, "threads"), "impact")).isCloseTo(1 - 0.512, within(0.03));
    assertThat(row(result, "batch_size").get("verdict")).isNotEqualTo("effect");
  }

  @Test
  void stragglersThatFollowASettingCountAgainstIt() throws IOException {
    Result result =
        study(
                "runs.csv",
                "spark.speculation,depth,train_time",
                40,
                i ->
                    "%s,%s,%s"
                        .formatted(
                            i < 20,
                            i / 5 % 4,
                            (i < 20 ? 108 : i % 5 == 0 ? 250 : 100)
                                * Math.exp(0.01 * random.nextGaussian())))
            .recommend();
    assertThat(Rows.of(result).get(0)).containsEntry("spark.speculation", "true");
  }

  @Test
  void oneRunElsewhereLeavesAHostForEachConfiguration() throws IOException {
    double[] hosts = {1.05, 0.9, 1.1, 0.95, 1.12, 1, 1.1, 0.97, 0.9};
    Result result =
        study(
                "runs.csv",
                "depth,width,host,train_time",
                18,
                i ->
                    "%s,%s,vm-%s,%s"
                        .formatted(
                            i / 6,
                            i / 2 % 3,
                            i == 17 ? 9 : i / 2,
                            100 * hosts[i / 2] * Math.exp(0.002 * random.nextGaussian())))
            .impact();
    assertThat(Rows.of(result)).allMatch(row -> row.get("verdict").equals("noise"));
  }

  @Test
  void theGateAdjustsForNoOutcomeAndPassesAFileAgainstItself() throws IOException {
    Study before =
        study(
            "a.csv",
            "comment,train_time",
            10,
            i -> (i < 1 ? "spilled," : "ok,") + (i < 1 ? 520 : 100 + random.nextGaussian()));
    Study after =
        study(
            "b.csv",
            "comment,train_time",
            10,
            i ->
                (i < 8 ? "spilled," : "ok,")
                    + (i < 8 ? 520 : 100) * Math.exp(0.01 * random.nextGaussian()));
    assertThat(Rows.of(before.compare(after, 0.05)).get(0)).containsEntry("gate", "failed");
    assertThat(Rows.of(before.compare(before, 0.05)).get(0)).containsEntry("gate", "passed");
  }
}
