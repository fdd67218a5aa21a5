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

  private static final double[] X = {1, 2, 3, 4, 5, 6, 7, 8};

  @Test
  void aSlopeIsTestedAsInOrdinaryLeastSquares() {
    // r = scipy.stats.linregress(x, y); (r.slope / r.stderr) ** 2, r.pvalue
    AddedTerms slope =
        new AddedTerms(
            new double[] {2.1, 2.9, 4.4, 4.1, 6.3, 5.8, 8.9, 7.7},
            Projection.onMean(8),
            List.of(X));
    assertThat(slope.t()).isCloseTo(Math.sqrt(48.65792610250271), within(1e-9));
    assertThat(slope.p(List.of())).isCloseTo(0.00043160567588531104, within(1e-12));
  }

  @Test
  void theRobustStatisticCountsWhenItIsSmaller() {
    // With c = x - x.mean() and linregress's residuals e: (c @ y) ** 2 / ((c*e) @ (c*e) * 8 / 6).
    // The usual F is 6.2456.
    assertThat(
            new AddedTerms(
                    new double[] {1, 4, 3.9, 4.1, 4, 4.2, 9, 5}, Projection.onMean(8), List.of(X))
                .t())
        .isCloseTo(Math.sqrt(4.587056606906127), within(1e-9));
  }

  @Test
  void aColumnThatRepeatsAnEarlierOneExplainsNothing() {
    assertThat(
            new AddedTerms(
                    new double[] {4, 4, 1, 7, 2, 8, 5, 5},
                    Projection.onMean(8).plus(List.of(X)),
                    List.of(new double[] {3, 5, 7, 9, 11, 13, 15, 17}))
                .p(List.of()))
        .isEqualTo(1);
  }
}
