package dev.tunelens.internal.analyses.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.LayerBasis;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.testing.Trials;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScatteredStrategiesTest {
  @Test
  void aRandomSearchCannotJudgeOneLayerButAModelSizesEach() {
    Trials trials = new Trials();
    Random random = new Random(1);
    trials.add(17, "rate", 0.5, "spark.memory.fraction", 0.5);
    for (int i = 0; i < 200; i++) {
      double[] x = random.doubles(2).toArray();
      trials.add(10 + 2 * x[0] + 12 * x[1], "rate", x[0], "spark.memory.fraction", x[1]);
    }
    AnalysisOptions options = AnalysisOptions.DEFAULT.baseline("rate", "0.5");
    Findings found = Strategies.of(new AnalysisInput(trials.input().runs(), options), List.of());
    assertThat(found.main().rows())
        .extracting(r -> r.text(Gains.STRATEGY))
        .containsExactly("baseline", "joint");
    assertThat(found.table("joint").size()).isZero();
    assertThat(Trials.said(found, "strategies-unjudged"))
        .contains("cannot judge hyper or platform");
    // With the other layer at its middle, the loss spans 16 to 18, and 11 to 23.
    ResultTable layers = found.table("layers");
    assertThat(layers.row(0).number(ByLayer.IMPACT)).isCloseTo(2.0 / 18, within(0.04));
    assertThat(layers.row(1).number(ByLayer.IMPACT)).isCloseTo(12.0 / 23, within(0.04));
    assertThat(layers.rows()).allMatch(row -> row.is(ByLayer.BASIS, LayerBasis.PREDICTED));
  }
}
