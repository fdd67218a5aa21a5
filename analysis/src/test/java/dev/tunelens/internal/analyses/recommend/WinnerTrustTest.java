package dev.tunelens.internal.analyses.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.Takeaway;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.Trials;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must not win, what a win is worth, and which changes earn it. */
class WinnerTrustTest {
  @TempDir Path folder;

  private Study read(String header, int rows, IntFunction<String> line) {
    return new TableFiles(folder)
        .read(
            header
                + "\n"
                + IntStream.range(0, rows).mapToObj(line).collect(Collectors.joining("\n"))
                + "\n");
  }

  private static String says(Result result) {
    return result.takeaways().stream().map(Takeaway::text).collect(Collectors.joining(" "));
  }

  private static List<Map<String, String>> rows(Result result, String table) {
    return Rows.of(result.only(table));
  }

  @Test
  void aSettingThatCrashesLosesEvenWhereItsOwnRepeatsWereLucky() {
    // The codec zstd is faster, and fails in one run of three, except at the depth 7.
    Study study =
        read(
            "codec,depth,status,train_time",
            16 * 2 * 3,
            i -> {
              boolean zstd = i >= 48;
              int depth = i / 3 % 16;
              boolean fails = zstd && i % 3 == 0 && depth != 7;
              return "%s,%s,%s"
                  .formatted(
                      zstd ? "zstd" : "lz4",
                      depth,
                      fails ? "failed," : "finished," + ((zstd ? 80.5 : 100.5) + i % 3));
            });
    assertThat(Rows.of(study.recommend()).get(0)).containsEntry("codec", "lz4");
    assertThat(says(study.recommend())).contains("failed, were stopped or diverged");
  }

  @Test
  void onlyTheLargestBudgetOfSuccessiveHalvingIsRanked() {
    // Of 27 settings the best 9 get 3 epochs, and the best 3 get 9, where all overfit.
    Study study =
        read(
            "lr,epochs,val_loss",
            39,
            i -> {
              int setting = i < 27 ? i : i < 36 ? i - 27 : i - 36;
              return "%s,%s,%s"
                  .formatted(
                      0.01 * (setting + 1),
                      i < 27 ? 1 : i < 36 ? 3 : 9,
                      (i < 27 ? 1 : i < 36 ? 0.4 : 0.5) + 0.01 * setting);
            });
    assertThat(rows(study.recommend(), "candidates"))
        .hasSize(3)
        .allMatch(row -> row.get("epochs").equals("9"));
  }

  @Test
  void groupsOfOneRunHaveNoWinner() {
    Result result =
        read("dataset,depth,loss", 6, i -> "d" + i % 2 + "," + i % 2 + "," + (i + 0.5))
            .by("dataset")
            .recommend();
    assertThat(result.takeaways()).map(Takeaway::code).containsOnly("no-choice");
  }

  @Test
  void aPredictionStaysPossibleAndMovesOnlyWhatMatters() {
    Study search =
        Study.read(SharedData.path("faults/statistics/mlp_random.csv")).maximize("value");
    assertThat(Rows.of(search.recommend())).allMatch(row -> row.get("basis").equals("measured"));
  }

  @Test
  void theAblationMakesTheMostUsefulChangeFirst() {
    // From 100 s, cores save 30 and the depth 10; the codec saves next to nothing.
    Study study =
        read(
                "depth,cores,codec,repeat,train_time",
                8 * 3,
                i -> {
                  int depth = i / 3 % 2;
                  int cores = i / 6 % 2;
                  double time = 100 - 10 * depth - 30 * cores - (i < 12 ? 0 : 0.1);
                  return "%s,%s,c%s,%s,%s"
                      .formatted(depth, cores, i / 12, i % 3, time + 0.5 * ((i + i / 3) % 3 - 1));
                })
            .baseline("depth", "0")
            .baseline("cores", "0")
            .baseline("codec", "c0");
    List<Map<String, String>> steps = rows(study.recommend("train_time"), "ablation");
    assertThat(steps)
        .map(row -> row.get("parameter") + " " + row.get("verdict"))
        .containsExactly("cores effect", "depth effect", "codec noise");
    assertThat(Rows.number(steps.get(0), "gain")).isCloseTo(0.3, within(1e-9));
    assertThat(Rows.number(steps.get(1), "share")).isCloseTo(10 / 40.1, within(1e-9));
  }

  @Test
  void theAblationOfARandomSearchIsPredicted() {
    Trials trials =
        Trials.uniform(150, 3, 1, (x, random) -> 1 + 4 * x[0] + 0.05 * random.nextGaussian());
    trials.builder().set(trials.add(4.6, "x1", 0.9, "x2", 0.5, "x3", 0.5), Field.BASELINE, "true");
    List<Row> steps =
        Recommend.of(trials.input(), List.of()).rows(RecommendSpec.AblationSteps.TABLE);
    assertThat(steps).map(Verdict.EFFECT::of).containsExactly(true, false, false);
    assertThat(steps.get(0).text(RecommendSpec.AblationSteps.PARAMETER)).isEqualTo("x1");
    assertThat(steps.get(0).number(RecommendSpec.AblationSteps.SHARE)).isCloseTo(1, within(0.1));
  }

  @Test
  void aWorkloadGetsOneConfigurationAndOneFloor() {
    Study trees = Study.read(SharedData.path("dml/traces/MLlib/Cluster-1/DDF/GBT"));
    Result result = trees.recommend();
    assertThat(rows(result, "ship"))
        .singleElement()
        .satisfies(row -> assertThat(row.get("constraints")).isEqualTo("quality>=0.1176"));
    assertThat(Rows.of(trees.strategies("train_time")))
        .allMatch(row -> row.get("constraint").equals("quality>=0.1176"));
    assertThat(result.emit("json")).startsWith("{");
  }

  @Test
  void theWinnersTrialIsNamed() {
    assertThat(
            says(
                read(
                        "number,value_loss,params_x,state",
                        5,
                        i -> i + "," + Math.abs(i - 3) + "," + i + ",COMPLETE")
                    .recommend()))
        .contains("x=3. Its loss is 0 (trial 3).");
  }

  @Test
  void workloadsInWhichAllTieCountForNoWinner() {
    // Only in w0 does k matter, and there 3 is best.
    Study study =
        read(
            "workload,k,accuracy",
            15,
            i -> "w%s,%s,%s".formatted(i / 3, 1 + i % 3, i < 3 ? 0.5 + 0.1 * i : 0.8));
    assertThat(study.recommend().takeaways().get(0).text())
        .startsWith("1 of 5 workloads gains")
        .contains("k=3")
        .doesNotContain("k=1");
  }

  @Test
  void winnersThatDifferOnlyInTheirSeventhSettingAreNotOne() {
    Study study =
        read(
                "workload,a,b,c,d,e,f,g,accuracy",
                10,
                i ->
                    "w"
                        + i / 2
                        + (i % 2 == 0 ? ",0,0,0,0,0,0,9,0.5" : ",1,1,1,1,1,1," + i / 2 + ",0.9"))
            .parameter("a", "b", "c", "d", "e", "f", "g");
    assertThat(study.recommend().takeaways().get(0).text()).startsWith("The best settings differ");
  }

  @Test
  void aSettingThatEveryWinnerHasIsNamedWithItsGain() {
    Study study =
        read(
            "workload,unroll,lto,time",
            16,
            i ->
                "w%s,%s,%s,%s"
                    .formatted(
                        i / 4,
                        i % 2 == 0 ? "on" : "off",
                        i % 4 < 2 ? "on" : "off",
                        (1.5 + Math.floor(i / 4.0))
                            * (i % 2 == 0 ? 0.7 : 1)
                            * (i % 4 < 2 ? 0.99 : 1)));
    assertThat(study.recommend().takeaways().get(0).text())
        .contains("unroll=on is in all 4 winners", "30%");
  }
}
