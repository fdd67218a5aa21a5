package dev.tunelens.internal.analyses.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated sweeps, whose true effects are known. Every draw is seeded. */
class ImpactTest {
  private static final Field TIME = Field.metric("time", Unit.SECONDS, Better.LOW);
  private static final Field SCORE = Field.metric("score", Unit.NONE, Better.HIGH).asQuality();
  private static final int STUDIES = 400;

  /** 5% and two standard errors of a share among this many studies. */
  private static final double ABOUT_5_PERCENT = 0.05 + 2 * Math.sqrt(0.05 * 0.95 / STUDIES);

  /** A centre, and three other levels for each of six parameters. */
  private static List<int[]> oneFactor() {
    List<int[]> all = new ArrayList<>(List.of(new int[6]));
    for (int i = 0; i < 18; i++) {
      int[] levels = new int[6];
      levels[i / 3] = 1 + i % 3;
      all.add(levels);
    }
    return all;
  }

  /** 4 × 3 × 2. */
  private static List<int[]> grid() {
    return IntStream.range(0, 24).mapToObj(i -> new int[] {i % 4, i / 4 % 3, i / 12}).toList();
  }

  private static List<int[]> design(String name) {
    return switch (name) {
      case "one-factor" -> oneFactor();
      case "grid" -> grid();
      default -> grid().stream().filter(c -> c[0] + c[1] + c[2] != 5).toList();
    };
  }

  private static Findings analyse(
      List<int[]> design, int repeats, Field metric, ToDoubleFunction<int[]> value) {
    RunsBuilder runs = new RunsBuilder();
    for (int[] levels : design) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        int row = runs.add(Status.FINISHED);
        for (int p = 0; p < levels.length; p++) {
          runs.set(row, Field.parameter("p" + p, Layer.HYPER), Integer.toString(levels[p]));
        }
        runs.set(row, metric, value.applyAsDouble(levels));
      }
    }
    return Impact.of(new AnalysisInput(runs.build(), AnalysisOptions.DEFAULT), List.of());
  }

  private static Row row(Findings findings, String parameter) {
    return findings.main().rows().stream()
        .filter(row -> row.is(Impacts.PARAMETER, parameter))
        .findFirst()
        .orElseThrow();
  }

  private static double falseAlarms(Supplier<Findings> study) {
    return (double)
            Stream.generate(study)
                .limit(STUDIES)
                .filter(f -> f.main().rows().stream().anyMatch(Verdict.EFFECT::of))
                .count()
        / STUDIES;
  }

  @ParameterizedTest
  @CsvSource({"one-factor,3", "one-factor,2", "grid,3", "holes,3", "grid,1"})
  void noiseIsSeldomCalledAnEffect(String design, int repeats) {
    Random random = new Random(1);
    assertThat(
            falseAlarms(
                () ->
                    analyse(
                        design(design),
                        repeats,
                        TIME,
                        c -> 100 * Math.exp(0.1 * random.nextGaussian()))))
        .isLessThan(ABOUT_5_PERCENT);
    assertThat(
            falseAlarms(
                () ->
                    analyse(
                        design(design), repeats, SCORE, c -> 0.8 + 0.01 * random.nextGaussian())))
        .isLessThan(ABOUT_5_PERCENT);
  }

  @Test
  void stragglersAndRoundingAreSeldomCalledEffects() {
    Random random = new Random(2);
    assertThat(
            falseAlarms(
                () ->
                    analyse(
                        oneFactor(),
                        3,
                        TIME,
                        c -> (100 + random.nextGaussian()) * (random.nextInt(30) == 0 ? 2 : 1))))
        .isLessThan(ABOUT_5_PERCENT);
    assertThat(
            falseAlarms(
                () ->
                    analyse(
                        oneFactor(), 3, TIME, c -> Math.rint(9.2 + 0.2 * random.nextGaussian()))))
        .isLessThan(ABOUT_5_PERCENT);
  }

  @ParameterizedTest
  @CsvSource({"one-factor,true", "one-factor,false", "grid,true", "holes,true"})
  void aPlantedEffectIsFoundAndIntervalsCoverTheTruth(String design, boolean multiplicative) {
    Random random = new Random(3);
    int found = 0;
    int covered = 0;
    int idleCovered = 0;
    for (int i = 0; i < STUDIES; i++) {
      // The means run from 100 down to 70, so the true impact is 0.3.
      Findings findings =
          analyse(
              design(design),
              3,
              multiplicative ? TIME : SCORE,
              c ->
                  multiplicative
                      ? (100 - 10 * c[0]) * Math.exp(0.05 * random.nextGaussian())
                      : 100 - 10 * c[0] + 4 * random.nextGaussian());
      Row planted = row(findings, "p0");
      found += Verdict.EFFECT.of(planted) ? 1 : 0;
      covered +=
          planted.number(Impacts.IMPACT_LOW) <= 0.3 && 0.3 <= planted.number(Impacts.IMPACT_HIGH)
              ? 1
              : 0;
      idleCovered += row(findings, "p2").number(Impacts.IMPACT_LOW) == 0 ? 1 : 0;
    }
    assertThat((double) found / STUDIES).isGreaterThan(0.97);
    assertThat((double) covered / STUDIES).isGreaterThan(1 - ABOUT_5_PERCENT);
    assertThat((double) idleCovered / STUDIES).isGreaterThan(1 - ABOUT_5_PERCENT);
  }

  @Test
  void sharesOfAGridAreThoseOfItsAnova() {
    // With x and y at ±1, 2x + xy has variance 4 + 1, and y acts through the interaction alone.
    List<int[]> square =
        IntStream.range(0, 4).mapToObj(i -> new int[] {2 * (i % 2) - 1, 2 * (i / 2) - 1}).toList();
    Findings findings = analyse(square, 2, SCORE, c -> 10 + 2 * c[0] + c[0] * c[1]);
    assertThat(row(findings, "p0").number(Impacts.SHARE)).isCloseTo(0.8, within(1e-9));
    assertThat(row(findings, "p0").number(Impacts.TOTAL_SHARE)).isCloseTo(1, within(1e-9));
    assertThat(row(findings, "p1").number(Impacts.TOTAL_SHARE)).isCloseTo(0.2, within(1e-9));
    assertThat(row(findings, "p1").text(Verdict.COLUMN)).isEqualTo("effect");
    assertThat(findings.rows(Interactions.TABLE).get(0).number(Interactions.SHARE))
        .isCloseTo(0.2, within(1e-9));
  }

  @Test
  void aParameterThatActsThroughAnInteractionIsNotLeftAlone() {
    List<int[]> square =
        IntStream.range(0, 4).mapToObj(i -> new int[] {2 * (i % 2) - 1, 2 * (i / 2) - 1}).toList();
    assertThat(analyse(square, 2, SCORE, c -> 10 + 2 * c[0] + c[0] * c[1]).takeaways())
        .extracting(takeaway -> takeaway.code().name())
        .contains("interaction")
        .doesNotContain("leave-alone");
  }

  @Test
  void aParameterWithALevelThatAlwaysFailsIsNotLeftAlone() {
    assertThat(analyse(grid(), 3, SCORE, c -> c[1] == 2 ? Double.NaN : 1 + c[0]).takeaways())
        .filteredOn(c -> c.code().equals(ImpactSpec.LEAVE_ALONE))
        .singleElement()
        .extracting(CitedTakeaway::text)
        .asString()
        .contains("p2")
        .doesNotContain("p1");
  }

  @Test
  void missingCellsDoNotLeakOneParameterIntoAnother() {
    Findings findings = analyse(design("holes"), 2, SCORE, c -> 1 + c[0] * c[1]);
    assertThat(row(findings, "p2").text(Impacts.DESIGN)).isEqualTo("grid");
    assertThat(row(findings, "p2").text(Verdict.COLUMN)).isEqualTo("noise");
    assertThat(row(findings, "p2").number(Impacts.IMPACT)).isZero();
  }

  @Test
  void roundingErrorIsNoEffectAndLeavesNoShares() {
    Findings findings = analyse(oneFactor(), 3, SCORE, c -> 0.9 + 1e-13 * c[0]);
    assertThat(findings.main().rows())
        .allMatch(
            row ->
                Verdict.NOISE.of(row)
                    && row.get(Impacts.SHARE) == null
                    && row.get(Impacts.BEST_LEVEL) == null);
  }

  @Test
  void identicalRepeatsMakeAnyDifferenceAnEffectWithANote() {
    Findings findings = analyse(oneFactor(), 3, SCORE, c -> 0.9 + 1e-6 * c[0]);
    assertThat(row(findings, "p0").text(Verdict.COLUMN)).isEqualTo("effect");
    assertThat(findings.notes()).extracting(NoteEntry::code).contains("repeats-identical");
  }

  @Test
  void withoutRepeatsNothingIsClaimed() {
    assertThat(analyse(oneFactor(), 1, TIME, c -> 100.5 - 10 * c[0]).main().rows())
        .allMatch(row -> Verdict.UNTESTED.of(row) && row.get(Impacts.IMPACT_LOW) == null);
  }

  @Test
  void parametersThatMoveTogetherAreOne() {
    Findings findings = analyse(List.of(new int[] {1, 5}, new int[] {2, 7}), 2, SCORE, c -> c[0]);
    assertThat(findings.main().rows())
        .extracting(row -> row.text(Impacts.PARAMETER))
        .containsExactly("p0 + p1");
  }
}
