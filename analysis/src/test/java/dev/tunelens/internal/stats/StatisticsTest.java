package dev.tunelens.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  @ParameterizedTest
  @CsvSource({
    "0.95,3,10,3.877",
    "0.95,8,20,4.768",
    "0.99,5,30,5.048",
    "0.95,3,1,26.98",
    "0.95,2,5,3.635",
    "0.95,10,100000,4.474"
  })
  void studentizedRangeMatchesPublishedTables(double p, int k, int df, double q) {
    // Harter (1960), "Tables of range and studentized range".
    assertThat(StudentizedRange.quantile(p, k, df)).isCloseTo(q, withinPercentage(0.1));
  }

  @Test
  void benjaminiHochbergTakesTheRunningMinimumFromTheTop() {
    // p × 3 / rank is 0.03, 0.045 and 0.04.
    double[] adjusted = PValues.benjaminiHochberg(new double[] {0.04, 0.01, Double.NaN, 0.03});
    assertThat(new double[] {adjusted[0], adjusted[1], adjusted[3]})
        .containsExactly(new double[] {0.04, 0.03, 0.04}, within(1e-12));
    assertThat(adjusted[2]).isNaN();
  }

  @Test
  void fTailHasItsClosedFormAtTwoNumeratorDegrees() {
    assertThat(PValues.ofF(3, 2, 10)).isCloseTo(Math.pow(1 + 2 * 3.0 / 10, -5), within(1e-12));
  }

  @Test
  void quantilesInterpolate() {
    assertThat(Descriptive.quantiles(new double[] {4, 1, 3, 2}, 0, 0.25, 0.5, 1))
        .containsExactly(1, 1.75, 2.5, 4);
  }

  @Test
  void expectedBestAveragesOverAllDraws() {
    // Of the six pairs from four values, three hold the best, two the second and one the third.
    assertThat(RandomSearch.expectedBest(new double[] {9, 6, 3, 0}, 2))
        .isCloseTo((27 + 12 + 3) / 6.0, within(1e-12));
  }

  @Test
  void theFrontKeepsTiesAndDropsWhatIsBeaten() {
    assertThat(
            Pareto.front(
                List.of(
                    new double[] {1, 3},
                    new double[] {2, 2},
                    new double[] {1, 2},
                    new double[] {2, 2})))
        .containsExactly(true, true, false, true);
  }
}
