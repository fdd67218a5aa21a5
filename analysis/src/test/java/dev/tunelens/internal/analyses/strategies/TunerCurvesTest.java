package dev.tunelens.internal.analyses.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Replayed;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.testing.Trials;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;

class TunerCurvesTest {
  /** A grid of 4 × 4, whose baseline is at 0, 0. */
  private static AnalysisInput grid(int repeats, DoubleBinaryOperator loss) {
    Trials trials = new Trials();
    for (int i = 0; i < 16 * repeats; i++) {
      trials.add(loss.applyAsDouble(i % 4, i / 4 % 4), "depth", i % 4, "spark.cores", i / 4 % 4);
    }
    return new AnalysisInput(
        trials.input().runs(),
        AnalysisOptions.DEFAULT.baseline("depth", "0").baseline("spark.cores", "0"));
  }

  private static List<Row> curve(Findings findings, Tuner tuner) {
    return findings.rows(Replayed.TABLE).stream()
        .filter(row -> row.is(Replayed.TUNER, tuner))
        .toList();
  }

  @Test
  void tunersThatMoveOneWayAtATimeMissAnInteraction() {
    // Any single change loses, and only the far corner gains.
    Findings findings =
        Strategies.withTuners(grid(2, (x, y) -> x + y == 6 ? 5 : x + y == 0 ? 10 : 11), List.of());
    for (Tuner tuner :
        List.of(Tuner.ONE_AT_A_TIME, Tuner.HYPER_THEN_PLATFORM, Tuner.PLATFORM_THEN_HYPER)) {
      assertThat(curve(findings, tuner))
          .hasSize(7)
          .allMatch(row -> row.number(Replayed.EXPECTED_BEST) == 10);
    }
    // After the baseline, k - 1 of the other 15 are drawn.
    for (Row row : curve(findings, Tuner.RANDOM)) {
      assertThat(row.number(Replayed.GAIN_SHARE))
          .isCloseTo((row.number(Replayed.TRIALS) - 1) / 15, within(0.12));
    }
  }

  @Test
  void theModelBeatsRandomSearchOnASmoothGrid() {
    Findings findings =
        Strategies.withTuners(
            grid(2, (x, y) -> 1 + Math.pow(x - 2, 2) + Math.pow(y - 1, 2)), List.of());
    assertThat(curve(findings, Tuner.BAYESIAN).get(8).number(Replayed.EXPECTED_BEST))
        .isLessThan(curve(findings, Tuner.RANDOM).get(8).number(Replayed.LOW));
    assertThat(Trials.said(findings, "tuners-replayed")).contains("a tenth");
  }

  @Test
  void aLuckyRepeatEarnsNothing() {
    Random random = new Random(3);
    Findings findings =
        Strategies.withTuners(grid(3, (x, y) -> 100 + random.nextGaussian()), List.of());
    // The least of 16 standard normal draws is -1.77 on average.
    List<Row> curve = curve(findings, Tuner.RANDOM);
    assertThat(curve.get(curve.size() - 1).number(Replayed.EXPECTED_BEST))
        .isCloseTo(100, within(0.7));
    assertThat(Trials.said(findings, "tuners-replayed")).isEmpty();
  }

  @Test
  void isComputedOnlyOnRequestAndOnlyWithRepeats() {
    assertThat(Strategies.of(grid(2, Double::sum), List.of()).onRequest())
        .containsExactly("tuners");
    assertThatThrownBy(() -> Strategies.withTuners(grid(1, Double::sum), List.of()))
        .hasMessageContaining("repeats of most");
  }
}
