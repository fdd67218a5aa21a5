package dev.tunelens;

import static dev.tunelens.testing.Rows.having;
import static dev.tunelens.testing.Rows.number;
import static dev.tunelens.testing.Rows.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TraceTree;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected values follow from the formula in {@link TraceTree#grid}. */
class StrategiesTest {
  @TempDir Path root;

  private Study study() {
    return TraceTree.grid(root, "M").read();
  }

  @ParameterizedTest
  @CsvSource({
    "baseline,1,40",
    "hyper,3,20",
    "platform,4,20",
    "hyper-then-platform,6,10",
    "platform-then-hyper,6,10",
    "joint,12,10"
  })
  void eachStrategyFindsTheFastestInItsReachThatKeepsQuality(
      String strategy, int reach, double best) {
    var row = one(Rows.of(study().strategies("train_time")), "strategy", strategy);
    assertThat(number(row, "configurations")).isEqualTo(reach);
    assertThat(number(row, "best")).isCloseTo(best, within(1e-9));
    assertThat(number(row, "gain")).isCloseTo(1 - best / 40, within(1e-9));
    assertThat(number(row, "held_out_gain")).isCloseTo(1 - best / 40, within(1e-9));
  }

  @Test
  void aRequirementReplacesTheGuardOnQuality() {
    var rows = Rows.of(study().require("quality >= 0.85*baseline").strategies("train_time"));
    assertThat(number(one(rows, "strategy", "joint"), "best")).isCloseTo(5, within(1e-9));
  }

  @Test
  void aRequirementThatNothingMeetsIsSaid() {
    Result result = study().require("quality>0.9").strategies("train_time");
    assertThat(one(Rows.of(result), "strategy", "joint")).containsEntry("best", "");
    assertThat(result.takeaways()).extracting(Takeaway::code).containsExactly("none-eligible");
  }

  @Test
  void aBaselineThatFailsTheRequirementIsNotRecommended() {
    assertThat(
            study()
                .baseline("maxIter", 10)
                .require("quality>=0.9")
                .strategies("train_time")
                .takeaways()
                .get(0)
                .text())
        .startsWith("The baseline does not meet quality>=0.9")
        .contains("maxIter=20");
  }

  @Test
  void aRelativeBoundIsBelowANegativeBaselineToo() {
    Requirement rule = new Requirement("r2>=0.99*baseline", "r2", true, false, 0.99, true);
    assertThat(rule.holds(-0.201, -0.2)).isTrue();
    assertThat(rule.holds(-0.203, -0.2)).isFalse();
  }

  @Test
  void theUsersBaselineTakesTheRestFromTheFormats() {
    var rows = Rows.of(study().baseline("maxIter", 20.0).strategies("train_time"));
    assertThat(number(one(rows, "strategy", "baseline"), "best")).isCloseTo(20, within(1e-9));
  }

  @Test
  void theSearchCostsAllItsRuns() {
    // Three repeats of 10, 20 and 40 seconds.
    assertThat(
            number(
                one(Rows.of(study().strategies("train_time")), "strategy", "hyper"),
                "search_seconds"))
        .isCloseTo(210, within(1e-9));
  }

  @Test
  void theBudgetRunsFromTheMeanTrialToTheBest() {
    // One of three trials finds 20 s; the others leave the baseline's 40 s.
    var hyper =
        having(Rows.of(study().strategies("train_time").only("budget")), "strategy", "hyper");
    assertThat(hyper.stream().mapToDouble(row -> number(row, "expected_best")).toArray())
        .containsExactly(new double[] {100.0 / 3, 80.0 / 3, 20}, within(1e-9));
  }

  @Test
  void eachLayersImpactIsTheMedianOverTheOther() {
    var layers = Rows.of(study().strategies("train_time").only("layers"));
    assertThat(number(one(layers, "layer", "hyper"), "impact")).isCloseTo(0.75, within(1e-9));
    assertThat(number(one(layers, "layer", "platform"), "impact")).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void takeawaysSayWhatTheRowsDo() {
    assertThat(study().strategies("train_time").takeaways())
        .anyMatch(
            t ->
                t.code().equals("joint-paid")
                    && t.text().contains("by 50%")
                    && t.evidence().rowCount() == 1);
    assertThat(study().strategies("quality").takeaways())
        .extracting(Takeaway::code)
        .containsExactly("no-gain", "joint-unproven");
    assertThat(study().impact("train_time").takeaways())
        .anyMatch(
            t ->
                t.code().equals("dominant")
                    && t.text().startsWith("maxIter matters most")
                    && t.text().contains("75%"))
        .anyMatch(t -> t.code().equals("leave-alone") && t.text().contains("spark.idle"));
  }

  @Test
  void withoutABaselineItAsksForOne() {
    assertThatThrownBy(() -> study().where("maxIter", 10, 20).strategies())
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("--baseline");
  }
}
