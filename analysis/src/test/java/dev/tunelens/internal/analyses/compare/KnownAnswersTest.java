package dev.tunelens.internal.analyses.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people keep them, each made from a formula that gives its answer. */
class KnownAnswersTest {
  @TempDir Path folder;
  private final Random random = new Random(1);

  private Study read(String header, int rows, IntFunction<String> line) {
    return new TableFiles(folder).read(header, rows, line);
  }

  private double noisy(double value) {
    return value * (1 + 0.002 * random.nextGaussian());
  }

  private static Map<String, String> row(Result impact, String parameter) {
    return Rows.one(Rows.of(impact), "parameter", parameter);
  }

  @Test
  void aMissingLargeCellDoesNotShrinkARatio() {
    // One codec takes 1.4 times as long at every size, and the other lacks the largest.
    Study study =
        read(
            "codec,depth,seed,train_time",
            21,
            i ->
                "%s,%s,%s,%s"
                    .formatted(
                        i % 7 < 4 ? "a" : "b",
                        1 + i % 7 % 4,
                        i / 7,
                        noisy((i % 7 < 4 ? 1.4 : 1) * Math.pow(5, i % 7 % 4))));
    assertThat(Rows.number(row(study.impact(), "codec"), "impact"))
        .isCloseTo(1 - 1 / 1.4, within(0.01));
  }

  @Test
  void aConditionalParameterIsComparedWhereItIsSet() {
    List<String> settings = List.of("adam,", "sgd,0", "sgd,0.9");
    double[] losses = {0.3, 0.5, 0.4};
    Study study =
        read(
            "optimizer,momentum,depth,seed,val_loss",
            27,
            i ->
                "%s,%s,%s,%s"
                    .formatted(settings.get(i % 3), 2 + i / 3 % 3, i / 9, noisy(losses[i % 3])));
    Map<String, String> momentum = row(study.impact(), "momentum");
    assertThat(momentum).containsEntry("verdict", "effect").containsEntry("best_level", "0.9");
    assertThat(Rows.number(momentum, "impact")).isCloseTo(1 - 0.4 / 0.5, within(0.01));
  }

  @Test
  void oneTrialThatASamplerRepeatsDoesNotTieTheOthers() {
    Study study =
        read(
            "number,width,depth,accuracy",
            41,
            i -> "%s,%s,%s,%s".formatted(i, 10 + i % 40, 2 + i % 4, noisy(0.7 + i % 40 / 150.0)));
    assertThat(Rows.of(study.recommend()))
        .isNotEmpty()
        .noneMatch(row -> row.get("tied").equals("true"));
  }

  @Test
  void aPlannedSweepKeepsTheNoiseOfItsOneRepeat() {
    Study study =
        read(
            "threads,train_time",
            13,
            i -> "%s,%s".formatted(1 + i % 12, noisy(100.0 / (1 + i % 12))));
    assertThat(row(study.impact(), "threads")).containsEntry("verdict", "effect");
  }

  @Test
  void workloadsThatAllRespondAlikeAreOneFamily() {
    // Two pairs, which differ only slightly in one configuration.
    Study study =
        read(
            "workload,cores,train_time",
            32,
            i ->
                "w%s,%s,%s"
                    .formatted(
                        i / 8,
                        1 + i % 8,
                        noisy((i % 8 == 3 && i < 16 ? 110.0 : 100.0) / (1 + i % 8))));
    assertThat(study.workloads().table("similar").longColumn("family").asList())
        .containsExactly(1L, 1L, 1L, 1L);
  }

  @Test
  void oppositeWorkloadsAreNotChainedIntoOneFamily() {
    // Neighbours' responses are 30 degrees apart, and the first and the last 150.
    Study study =
        read(
            "workload,cores,train_time",
            144,
            i ->
                "w%s,%s,%s"
                    .formatted(
                        i / 24,
                        1 + i % 24,
                        noisy(
                            100
                                + 10
                                    * Math.cos(
                                        Math.toRadians(
                                            15 * (i % 24) + 30 * Math.floor(i / 24.0))))));
    List<Long> families = study.workloads().table("similar").longColumn("family").asList();
    assertThat(families.get(0)).isNotEqualTo(families.get(5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/MM/yyyy", "M/d/yyyy", "dd-MM-yyyy"})
  void aDayPastTheTwelfthTellsTheOrderOfDates(String pattern) {
    Study study =
        read(
            "date,train_time",
            30,
            i ->
                LocalDate.of(2026, 3, 30).minusDays(i).format(DateTimeFormatter.ofPattern(pattern))
                    + ","
                    + noisy(i < 10 ? 130 : 100));
    Map<String, String> step = Rows.one(Rows.of(study.history()));
    assertThat(step).containsEntry("position", "20");
    assertThat(Rows.number(step, "change")).isCloseTo(0.3, within(0.01));
  }

  @Test
  void beforeIsTheBaselineWhereverItsRowsStand() {
    Study study =
        read(
            "variant,seed,train_time",
            10,
            i -> "%s,%s,%s".formatted(i < 5 ? "after" : "Before", i % 5, noisy(i < 5 ? 80 : 100)));
    assertThat(Rows.number(Rows.one(Rows.of(study.compareTwo(Double.NaN))), "change"))
        .isCloseTo(-0.2, within(0.01));
  }
}
