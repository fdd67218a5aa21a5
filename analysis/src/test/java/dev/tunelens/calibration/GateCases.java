package dev.tunelens.calibration;

import dev.tunelens.internal.analyses.compare.Compare;
import dev.tunelens.internal.analyses.compare.CompareSpec;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A gate of 5% on three repeats with 5% noise: no change, and one group that is 50% slower. */
final class GateCases {
  private static final Field TIME = Field.metric("time", Unit.SECONDS, Better.LOW).asHeadline();
  private static final Field QUERY = Field.of("query", Role.CONTEXT);
  private static final Field SEED = Field.of("seed", Role.REPEAT);

  private GateCases() {}

  static List<Case> all() {
    return List.of(
        gate("gate: 1 group", 400, 1, 0, 0),
        gate("gate: 22 groups", 200, 22, 0, 0),
        gate("gate: 99 groups", 100, 99, 0, 0),
        gate("gate: 22 groups + unequal noise", 200, 22, 0.5, 0),
        gate("gate: 1 group + shared seeds", 400, 1, 0, 0.1));
  }

  /**
   * Simulates a baseline and two candidates.
   *
   * @param unequal the deviation of the logarithm of the other groups' noise
   * @param seeds the deviation of what a seed adds on both sides
   */
  private static Case gate(String name, int trials, int groups, double unequal, double seeds) {
    return new Case(
        name,
        trials,
        (random, folder) -> {
          double[] noise = new double[groups];
          Arrays.setAll(noise, g -> 0.05 * Math.exp(g == 0 ? 0 : unequal * random.nextGaussian()));
          double[] luck = new double[3];
          Arrays.setAll(luck, seed -> seeds * random.nextGaussian());
          AnalysisInput baseline = side(random, noise, luck, 1);
          return new Outcome(
              fails(baseline, side(random, noise, luck, 1)),
              fails(baseline, side(random, noise, luck, 1.5)),
              null);
        });
  }

  private static boolean fails(AnalysisInput baseline, AnalysisInput candidate) {
    return Compare.of(baseline, candidate, List.of(), 0.05)
        .takeaways()
        .get(0)
        .code()
        .equals(CompareSpec.GATE_FAILED);
  }

  private static AnalysisInput side(
      Random random, double[] noise, double[] luck, double firstGroup) {
    RunsBuilder runs = new RunsBuilder();
    for (int group = 0; group < noise.length; group++) {
      for (int seed = 0; seed < luck.length; seed++) {
        int row = runs.add(Status.FINISHED);
        double mean = 100 * (group == 0 ? firstGroup : group);
        runs.set(row, QUERY, "q" + group);
        runs.set(row, luck[0] == 0 ? Field.REPEAT : SEED, Integer.toString(seed));
        runs.set(row, TIME, mean * Math.exp(luck[seed] + noise[group] * random.nextGaussian()));
      }
    }
    return new AnalysisInput(runs.build(), AnalysisOptions.DEFAULT);
  }
}
