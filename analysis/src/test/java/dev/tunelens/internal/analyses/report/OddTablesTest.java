package dev.tunelens.internal.analyses.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.TraceException;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.compare.Compare;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.testing.Trials;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OddTablesTest {
  private static final List<Function<Random, Object>> PARAMETERS =
      List.of(
          Random::nextDouble,
          r -> r.nextInt(3),
          r -> r.nextInt(40),
          r -> "name" + r.nextInt(1000),
          r -> r.nextInt(4) == 0 ? "None" : Math.exp(10 * r.nextGaussian()),
          r -> r.nextBoolean() ? "" : r.nextInt(9) + "g",
          r -> r.nextInt(20) == 0 ? "rare" : "",
          r -> r.nextInt(30) == 0 ? "1e999" : -r.nextInt(4),
          r -> 7);

  private static final List<ToDoubleFunction<Random>> METRICS =
      List.of(
          Random::nextGaussian,
          r -> 0,
          r -> r.nextInt(2),
          r -> r.nextInt(30) == 0 ? 1 : 0,
          r -> Math.exp(20 * r.nextGaussian()),
          r -> r.nextInt(9) == 0 ? 1e300 : r.nextDouble(),
          r -> 1e-200 * r.nextDouble(),
          r -> r.nextInt(3) == 0 ? Double.NaN : -r.nextDouble(),
          r -> r.nextInt(5) == 0 ? Double.POSITIVE_INFINITY : 1);

  private static AnalysisInput table(long seed) {
    Random random = new Random(seed);
    int[] kinds = random.ints(1 + random.nextInt(4), 0, PARAMETERS.size()).toArray();
    ToDoubleFunction<Random> metric = METRICS.get(random.nextInt(METRICS.size()));
    Trials trials = new Trials();
    int repeats = 1 + random.nextInt(2);
    double weight = random.nextInt(2);
    for (int i = random.nextInt(45); i >= 0; i--) {
      List<Object> values =
          IntStream.of(kinds).mapToObj(k -> PARAMETERS.get(k).apply(random)).toList();
      double signal = weight * (values.get(0).toString().hashCode() & 1);
      for (int repeat = 0; repeat < repeats; repeat++) {
        int row = trials.add(signal + metric.applyAsDouble(random));
        trials.builder().set(row, Field.BASELINE, Boolean.toString(i == 0));
        for (int p = 0; p < kinds.length; p++) {
          trials.set(row, (p % 2 == 0 ? "p" : "spark.p") + p, values.get(p));
        }
      }
    }
    return trials.input();
  }

  @Property(tries = 200, seed = "1")
  void everyAnalysisAnswersOrRefusesAndNoSentenceHasAHole(@ForAll long seed) {
    List<Findings> all = new ArrayList<>(InputKinds.RUNS.survey(table(seed), List.of()));
    try {
      all.add(Compare.of(table(seed), table(seed + 1), List.of(), 0.05));
    } catch (TraceException refusal) {
      assertThat(refusal.getMessage()).containsAnyOf("no finished runs", "no metrics");
    }
    for (Findings findings : all) {
      assertThat(findings.takeaways().stream().map(c -> c.text()))
          .filteredOn(text -> text.matches(".*(NaN|  | \\.|\\(\\)).*"))
          .isEmpty();
      if (findings.main().name().equals("impact")) {
        assertThat(findings.main().rows()).allMatch(row -> row.number(Impacts.IMPACT) >= 0);
      }
    }
  }
}
