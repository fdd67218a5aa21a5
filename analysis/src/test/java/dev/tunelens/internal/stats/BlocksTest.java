package dev.tunelens.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class BlocksTest {
  private static final double[] CELLS = {10, 12, 15, 20, 23, 31, 33.5};

  // X = np.c_[np.eye(3)[level], np.eye(3)[block]]
  // W = np.c_[np.eye(3), np.full((3, 3), 1 / 3)] @ np.linalg.pinv(X)
  private final Blocks incomplete =
      Blocks.fit(
              new int[] {0, 1, 2, 0, 1, 1, 2},
              List.of(new int[] {0, 1, 2}, new int[] {3, 4}, new int[] {5, 6}))
          .orElseThrow();

  @Test
  void incompleteBlocksGiveTheLeastSquaresMeans() {
    // W @ y
    assertThat(incomplete.means(CELLS))
        .containsExactly(new double[] {19.46666666666666, 22, 24.63333333333332}, within(1e-9));
    // ((y - X @ np.linalg.pinv(X) @ y) ** 2).sum() / 2
    assertThat(incomplete.residualDf()).isEqualTo(2);
    assertThat(incomplete.residualVariance(CELLS)).isCloseTo(0.133333333333333, within(1e-9));
  }

  @Test
  void aMissingRatioIsFilledInWithItsError() {
    // The blocks (a, b) and (c, missing) give the second level the mean (b + bc/a) / 2.
    double a = 1;
    double b = 3;
    double c = 100;
    double[] cells = {a, b, c};
    Blocks ratios =
        Blocks.fit(new int[] {0, 1, 0}, List.of(new int[] {0, 1}, new int[] {2}))
            .orElseThrow()
            .ofRatios(cells);
    assertThat(ratios.means(cells))
        .containsExactly(new double[] {(a + c) / 2, (b + b * c / a) / 2}, within(1e-9));
    double squaredSlopes = Math.pow(b * c / a / a, 2) + Math.pow(1 + c / a, 2) + Math.pow(b / a, 2);
    assertThat(ratios.covariance(new double[] {1, 1, 1}, List.of())[1][1])
        .isCloseTo(squaredSlopes / 4, within(1e-6));
  }

  @Test
  void theCovarianceFollowsEachCellsVariance() {
    // W @ np.diag(np.arange(1, 8)) @ W.T
    double[][] covariance = incomplete.covariance(new double[] {1, 2, 3, 4, 5, 6, 7}, List.of());
    assertThat(covariance[0])
        .containsExactly(new double[] {1.6711111111, 0.1333333333, 0.1155555556}, within(1e-9));
    assertThat(covariance[2])
        .containsExactly(new double[] {0.1155555556, 0.0222222222, 2.7822222222}, within(1e-9));
  }

  @Test
  void levelsThatNeverShareABlockCannotBeCompared() {
    assertThat(Blocks.fit(new int[] {0, 1, 2, 3}, List.of(new int[] {0, 1}, new int[] {2, 3})))
        .isEmpty();
  }
}
