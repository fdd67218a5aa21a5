package dev.tunelens.internal.analyses.compare;

import static dev.tunelens.testing.Trials.noted;
import static dev.tunelens.testing.Trials.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.Trials;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegressionGateTest {
  private static final Field QUERY = Field.of("query", Role.CONTEXT);
  private static final Field CASE = Field.parameter("size", Layer.HYPER);
  private static final Field SEED = Field.of("seed", Role.REPEAT);

  /** A row of losses for each query or case, under the seeds 0, 1 and so on. NaN is a crash. */
  private static AnalysisInput side(Field parts, double[]... losses) {
    Trials trials = new Trials();
    for (int part = 0; part < losses.length; part++) {
      for (int seed = 0; seed < losses[part].length; seed++) {
        double loss = losses[part][seed];
        int row = Double.isNaN(loss) ? trials.add(Status.FAILED) : trials.add(loss);
        trials.builder().set(row, parts, "q" + part);
        trials.builder().set(row, SEED, Integer.toString(seed));
      }
    }
    return trials.input();
  }

  private static Findings gate(Field parts, double[][] before, double[][] after) {
    return Compare.of(side(parts, before), side(parts, after), List.of(), 0.05);
  }

  private static Findings gate(double[] before, double... after) {
    return gate(QUERY, new double[][] {before}, new double[][] {after});
  }

  private static boolean fails(Findings found) {
    return found.takeaways().get(0).code().equals(CompareSpec.GATE_FAILED);
  }

  private static double[][] draw(Random random, int parts, int repeats, double mean, double noise) {
    double[][] values = new double[parts][repeats];
    for (double[] own : values) {
      Arrays.setAll(own, i -> mean + noise * random.nextGaussian());
    }
    return values;
  }

  @Test
  void aStragglerDoesNotExcuseItself() {
    Findings found = gate(new double[] {50, 51, 49}, 80, 82, 700);
    assertThat(found.main().row(0).text(Changes.VERDICT)).isEqualTo("worse");
    assertThat(said(found, "gate-failed")).contains("It checked loss (low is better)");
  }

  @Test
  void noiseThatLeavesRoomForALossIsAWarning() {
    assertThat(noted(gate(new double[] {80, 100, 120}, 125, 95, 100))).contains("gate-undecided");
    assertThat(noted(gate(new double[] {100, 101, 99}, 99, 101, 100)))
        .containsOnly("direction-assumed");
  }

  @Test
  void sharedSeedsShowALossThatTheirSpreadHides() {
    assertThat(fails(gate(new double[] {80, 90, 100, 110, 120}, 88, 99, 110, 121, 132))).isTrue();
    assertThat(noted(gate(new double[] {80, 100, 120}, 80.5, 100, 119)))
        .containsOnly("direction-assumed");
  }

  @Test
  void oneSlowConfigurationIsNotAveragedAway() {
    Random random = new Random(3);
    double[][] after = draw(random, 30, 3, 100, 2);
    after[7] = new double[] {150, 151, 149};
    assertThat(said(gate(CASE, draw(random, 30, 3, 100, 2), after), "gate-failed"))
        .contains("with size=q7");
  }

  @ParameterizedTest
  @CsvSource({"0.8 0.81 0.79, 0.4 0.41 0.39", "0.8 0.8 0.8, 0.4 0.4 0.4", "1 1 1, 0 0 0"})
  void aResultTakenForAParameterFailsUnlessTheMetricsWereNamed(String before, String after) {
    Function<String, AnalysisInput> side =
        values -> {
          Trials trials = new Trials();
          for (String value : values.split(" ", -1)) {
            Field guess = Field.parameter("hits", Layer.HYPER).withGuessed(true);
            trials.builder().set(trials.add(1.0), guess, value);
          }
          return trials.input();
        };
    Findings found = Compare.of(side.apply(before), side.apply(after), List.of(), 0.05);
    assertThat(found.main().row(1).is(Changes.GATE_REASON, Gate.Reason.UNEXPLAINED)).isTrue();
    assertThat(said(found, "gate-failed")).contains("hits moved", "--maximize");
    found = Compare.of(side.apply(before), side.apply(after), List.of("loss"), 0.05);
    assertThat(said(found, "gate-passed")).contains("did not check hits, which moved");
  }

  @Test
  void aSettingThatWasChangedIsNoResult(@TempDir Path before, @TempDir Path after) {
    Study main = new TableFiles(before).read("batch_size,seed,loss\n32,0,1.0\n32,1,1.01\n");
    Study branch = new TableFiles(after).read("batch_size,seed,loss\n64,0,1.0\n64,1,1.01\n");
    assertThat(main.compare(branch, 0.05).takeaways().get(0).code()).isEqualTo("gate-passed");
  }
}
