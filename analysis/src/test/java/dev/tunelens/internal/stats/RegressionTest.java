package dev.tunelens.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class RegressionTest {
  @Test
  void aSlopeThatWouldBeNegativeIsZero() {
    // The free fit is 4 − x. Without x, the best constant is the mean.
    assertThat(
            NonNegativeFit.solve(new double[][] {{1, 1}, {1, 2}, {1, 3}}, new double[] {3, 2, 1}))
        .containsExactly(new double[] {2, 0}, within(1e-12));
  }

  @Test
  void theLassoSoftThresholdsOrthogonalTerms() {
    // y = 5 + 3a + 0.5b on a ±1 design, where each slope shrinks by λ and stops at 0.
    List<double[]> rows =
        List.of(
            new double[] {1, 1}, new double[] {1, -1}, new double[] {-1, 1}, new double[] {-1, -1});
    List<Lasso> fits = Lasso.path(rows, new double[] {8.5, 7.5, 2.5, 1.5}, new double[] {1, 0.25});
    assertThat(fits.get(0).predict(rows.get(0))).isCloseTo(5 + 2, within(1e-9));
    assertThat(fits.get(1).predict(rows.get(0))).isCloseTo(5 + 2.75 + 0.25, within(1e-9));
  }
}
