package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.search.Pruner;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchTest {
  private static final String HEADER = "number,value,params_x,params_y,params_idle,state\n";

  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  /** Optuna's export of a random search over the unit cube. */
  private String random(String name, int trials, long seed, ToDoubleFunction<double[]> loss)
      throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder text = new StringBuilder(HEADER);
    for (int i = 0; i < trials; i++) {
      double[] x = random.doubles(3).toArray();
      text.append(
          "%s,%s,%s,%s,%s,COMPLETE\n".formatted(i, loss.applyAsDouble(x), x[0], x[1], x[2]));
    }
    return file(name, text.toString());
  }

  private static double bowl(double[] x) {
    return Math.pow(x[0] - 0.3, 2) + Math.pow(x[1] - 0.6, 2);
  }

  private static Study minimizing(String... files) {
    return Study.read(files).minimize("value");
  }

  private static List<Map<String, String>> rows(Result result, String table) {
    return Rows.of(result.only(table));
  }

  private static String said(Result result) {
    return result.takeaways().toString();
  }

  @Test
  void progressCountsThePrunedTrialsTimeAndNotItsValue() throws IOException {
    String file =
        file(
            "trials.csv",
            """
            number,value,duration,params_x,state
            2,0.1,0 days 00:00:01,0.3,PRUNED
            0,0.9,0 days 00:00:10,0.1,COMPLETE
            1,,0 days 00:00:02,0.2,FAIL
            3,0.5,0 days 00:00:10,0.4,COMPLETE
            4,0.5,0 days 00:00:10,0.5,COMPLETE
            """);
    Result result = minimizing(file).search("value");
    assertThat(Rows.of(result).get(0))
        .containsAllEntriesOf(
            Map.of("trials", "5", "finished", "3", "pruned", "1", "failed", "1", "best_trial", "3"))
        .containsEntry("verdict", "unknown");
    assertThat(rows(result, "progress").stream().map(row -> number(row, "seconds")))
        .containsExactly(10.0, 12.0, 13.0, 23.0, 33.0);
    assertThat(rows(result, "progress").stream().map(row -> number(row, "best")))
        .containsExactly(0.9, 0.9, 0.9, 0.5, 0.5);
    assertThat(Rows.codes(result.notes())).contains("curves-missing", "space-kept");
  }

  @Test
  void aFileSortedByItsScoreHasNoProgress() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    String lines =
        IntStream.range(0, 30)
            .mapToObj(i -> random.nextDouble() + "," + (1 + i * 0.013))
            .collect(Collectors.joining("\n", "learning_rate,loss\n", "\n"));
    Result result = Study.read(file("sorted.csv", lines)).search();
    assertThat(rows(result, "progress")).isEmpty();
    assertThat(Rows.of(result).get(0)).containsEntry("verdict", "unknown");
    assertThat(said(result)).contains("order of the trials is not known");
  }

  @Test
  void stopsAtTheBottomOfABowlAndContinuesWhileTheBestAreFarApart() throws IOException {
    Result flat = minimizing(random("flat.csv", 1000, 1, x -> 1 + bowl(x))).search();
    assertThat(Rows.of(flat).get(0)).containsEntry("verdict", "stop");
    // The logarithm has no least value, so more trials always stand to gain.
    Result steep = minimizing(random("steep.csv", 40, 1, x -> Math.log(bowl(x)))).search();
    assertThat(Rows.of(steep).get(0)).containsEntry("verdict", "continue");
  }

  @Test
  void seedsOfATunerArePooledAndComparedAtTheSmallerBudget() throws IOException {
    List<String> files = new ArrayList<>();
    for (int seed = 0; seed < 3; seed++) {
      files.add(random("good-" + seed + ".csv", 30, seed, SearchTest::bowl));
      files.add(random("poor-" + seed + ".csv", 40, 10 + seed, x -> 1 + bowl(x)));
    }
    Result result = minimizing(files.toArray(String[]::new)).search();
    assertThat(Rows.of(result)).hasSize(6);
    Map<String, String> pair = Rows.one(rows(result, "tuners"), "search", "good", "other", "poor");
    assertThat(pair).containsEntry("budget", "30").containsEntry("verdict", "better");
    assertThat(-1.0).isBetween(number(pair, "difference_low"), number(pair, "difference_high"));
  }

  @Test
  void oneTableMayHoldSeveralSearchesWhoseNumbersStartAgain() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder("tuner,seed,trial,learning_rate,loss\n");
    for (int i = 0; i < 2 * 3 * 12; i++) {
      double x = random.nextDouble();
      text.append(
          "%s,%s,%s,%s,%s\n"
              .formatted(
                  i < 36 ? "tpe" : "random", i / 12 % 3, i % 12, x, x * x + (i < 36 ? 0 : 1)));
    }
    Study study = Study.read(file("all.csv", text.toString()));
    for (Study grouped : List.of(study, study.by("tuner"), study.by("tuner", "seed"))) {
      Result result = grouped.search();
      assertThat(Rows.having(Rows.of(result), "trials", "12")).hasSize(6);
      assertThat(Rows.one(rows(result, "tuners"), "search", "random", "other", "tpe"))
          .containsEntry("basis", "seeds")
          .containsEntry("verdict", "worse");
    }
    Study unnamed = Study.read(file("unnamed.csv", text.toString().replace("tuner,", "kernel,")));
    assertThat(said(unnamed.search().only("search"))).doesNotContain("Stop", "Continue");
    assertThat(rows(unnamed.search(), "progress")).isEmpty();
  }

  @Test
  void theIntervalOverSeedsIsWelchs() throws IOException {
    // The bests are 1, 2, 3 and 5, 6, 7. Their standard error is √(2/3), and t(4) is 2.7764.
    StringBuilder text = new StringBuilder("tuner,seed,trial,learning_rate,loss\n");
    for (int i = 0; i < 2 * 3 * 12; i++) {
      int best = (i < 36 ? 1 : 5) + i / 12 % 3;
      text.append(
          "%s,%s,%s,%s,%s\n"
              .formatted(
                  i < 36 ? "a" : "b",
                  i / 12 % 3,
                  i % 12,
                  0.0137 * (1 + i * 29 % 72),
                  best + 0.37 * (i * 5 % 12)));
    }
    Map<String, String> pair =
        rows(Study.read(file("all.csv", text.toString())).search(), "tuners").get(0);
    assertThat(number(pair, "difference_high") - number(pair, "difference_low"))
        .isCloseTo(2 * 2.7764 * Math.sqrt(2.0 / 3), within(1e-3));
  }

  @Test
  void oneSearchEachCannotTellAdaptiveTunersApart() throws IOException {
    List<String> files = new ArrayList<>();
    for (double rate : new double[] {0.7, 0.9}) {
      files.add(
          file(
              rate < 0.8 ? "fast.csv" : "slow.csv",
              IntStream.range(0, 25)
                  .mapToObj(i -> "%s,%2$s,%2$s,0,0,COMPLETE\n".formatted(i, Math.pow(rate, i)))
                  .collect(Collectors.joining("", HEADER, ""))));
    }
    Result result = minimizing(files.toArray(String[]::new)).search();
    assertThat(rows(result, "tuners").get(0)).containsEntry("verdict", "untested");
    assertThat(said(result)).contains("One search each cannot tell");
  }

  @Test
  void theNextSpaceNarrowsWidensAndFixes() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder(HEADER);
    for (int i = 0; i < 50; i++) {
      double[] x = random.doubles(3, 2, 4).toArray();
      double loss = 4 * Math.pow(x[0] - 3, 2) - 2 * x[1];
      text.append("%s,%s,%s,%s,%s,COMPLETE\n".formatted(i, loss, x[0], x[1], x[2]));
    }
    List<Map<String, String>> space =
        rows(minimizing(file("edge.csv", text.toString())).search(), "space");
    Map<String, String> x = Rows.one(space, "parameter", "x", "action", "narrow");
    assertThat(3.0).isBetween(number(x, "low"), number(x, "high"));
    assertThat(number(Rows.one(space, "parameter", "y", "action", "widen"), "high"))
        .isGreaterThan(4);
    assertThat(Rows.one(space, "parameter", "idle")).containsEntry("action", "fix");
  }

  @Test
  void noiseLeavesTheSpaceAsItWas() throws IOException {
    Random noise = new Random(1);
    Result result = minimizing(random("noise.csv", 40, 1, x -> noise.nextGaussian())).search();
    assertThat(rows(result, "space")).hasSize(3).allMatch(row -> row.get("action").equals("keep"));
  }

  @Test
  void prunersStopEachTrialWhereOptunaDoes() throws IOException {
    JsonNode expected =
        new ObjectMapper().readTree(SharedData.path("curves/expected-pruning.json").toFile());
    Study study = Study.read(SharedData.path("curves/digits-curves.db"));
    Runs runs = study.input().runs();
    List<Pruner.Reports> reports = new ArrayList<>();
    for (int row : RunOrder.of(runs, runs.allRows()).rows()) {
      Curve curve = runs.curves(row).get(0);
      reports.add(
          new Pruner.Reports(
              IntStream.range(0, curve.size()).mapToDouble(curve::step).toArray(),
              IntStream.range(0, curve.size()).mapToDouble(i -> -curve.value(i)).toArray(),
              true));
    }
    for (Pruner pruner : Pruner.values()) {
      JsonNode steps = expected.get(pruner.name().toLowerCase(Locale.ROOT)).get("steps_by_trial");
      assertThat(IntStream.of(pruner.replay(reports)).map(stop -> stop == 0 ? 27 : stop).toArray())
          .isEqualTo(new ObjectMapper().convertValue(steps, int[].class));
    }
    assertThat(rows(study.search(), "pruning"))
        .hasSize(3)
        .allSatisfy(
            row -> {
              for (String column : List.of("steps", "stopped", "best", "best_trial")) {
                assertThat(number(row, column))
                    .isEqualTo(expected.get(row.get("policy")).get(column).asDouble());
              }
            });
  }

  @Test
  void theMedianRuleRepeatsWhatOptunaDidInTheSample() {
    Result result =
        Study.read(SharedData.checkout().resolve("sample-traces/optuna/pruned.db"))
            .where("study", "tpe")
            .search();
    List<Map<String, String>> policies = rows(result, "pruning");
    assertThat(Rows.one(policies, "policy", "none"))
        .containsEntry("steps", "600")
        .containsEntry("best", "");
    assertThat(Rows.one(policies, "policy", "median"))
        .containsEntry("steps", Rows.one(policies, "policy", "recorded").get("steps"))
        .containsEntry("cut", "0");
    assertThat(Rows.codes(result.notes())).contains("curves-cut");
  }

  @Test
  void compareShowsTheBestsOfTwoSearchesAndPointsToSearch() {
    Path data = SharedData.path("faults/statistics");
    Study random = Study.read(data.resolve("cond_random.csv")).maximize("value");
    Study tpe = Study.read(data.resolve("cond_tpe.csv")).maximize("value");
    Result result = random.compare(tpe, "value");
    assertThat(Rows.of(result).get(0)).containsEntry("verdict", "untested");
    assertThat(number(Rows.of(result).get(0), "candidate")).isCloseTo(0.9683, within(1e-4));
    assertThat(said(result)).contains("at trial 22", "at trial 52", "to search");
  }

  @Test
  void aBetterMeanDoesNotCarryAWorseBestThroughTheGate() throws IOException {
    Study wide = minimizing(random("wide.csv", 40, 1, x -> 1 + 9 * x[0]));
    Study greedy = minimizing(random("greedy.csv", 40, 2, x -> 3 + x[0]));
    assertThat(wide.compare(greedy, 0.05, "value").takeaways().get(0).code())
        .isEqualTo("gate-failed");
    assertThat(greedy.compare(wide, 0.05, "value").takeaways().get(0).code())
        .isEqualTo("gate-failed");
  }

  @Test
  void nearTheTopASettingThatOnlyRuinsRunsDoesNotCount() throws IOException {
    Study study = minimizing(random("ruin.csv", 200, 1, x -> (x[0] > 0.6 ? 100 : 0) + x[1]));
    List<Map<String, String>> rows = Rows.of(study.impactNearTop(0.1));
    assertThat(Rows.having(rows, "verdict", "effect")).containsExactly(rows.get(0));
    assertThat(rows.get(0)).containsEntry("parameter", "y");
    assertThat(Rows.of(study.impactNearTop(0.01)))
        .allMatch(row -> row.get("verdict").equals("untested"));
    assertThatThrownBy(() -> study.impactNearTop(10)).hasMessageContaining("at most 50%");
  }
}
