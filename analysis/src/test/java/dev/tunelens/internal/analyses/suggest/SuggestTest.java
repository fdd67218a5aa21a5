package dev.tunelens.internal.analyses.suggest;

import static dev.tunelens.testing.Trials.noted;
import static dev.tunelens.testing.Trials.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.analyses.suggest.SuggestSpec.Next;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.MetricRange;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;
import dev.tunelens.testing.Trials;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected values are the optima and the limits of made-up functions. */
class SuggestTest {
  private final Random random = new Random(7);
  private final Trials trials = new Trials();

  private static Findings suggest(Trials trials, int count) {
    return Suggest.of(trials.input(), List.of(), count);
  }

  private static List<Map<String, String>> runs(Findings findings) {
    return new SuggestedSettings(findings).runs();
  }

  private static double number(Map<String, String> run, String name) {
    return Double.parseDouble(run.get(name));
  }

  private static double bowl(double x, double y) {
    return Math.pow(x - 0.3, 2) + Math.pow(y - 0.7, 2);
  }

  @Test
  void findsTheBottomOfABowlAmongIdleParameters() {
    Findings findings = suggest(Trials.uniform(30, 5, 1, (x, r) -> 1 + bowl(x[0], x[1])), 5);
    Map<String, String> first = runs(findings).get(0);
    assertThat(bowl(number(first, "x1"), number(first, "x2"))).isLessThan(0.002);
    Row row = findings.main().row(0);
    assertThat(row.is(Next.REASON, Purpose.REFINE)).isTrue();
    assertThat(1.0).isBetween(row.number(Next.LOW), row.number(Next.HIGH));
    assertThat(runs(findings)).hasSize(5).doesNotHaveDuplicates();
    assertThat(said(findings, "next-repeats")).isEmpty();
  }

  @Test
  void aSlopeThatLevelsOffIsNotCarriedPastTheRuns() {
    // The least value is 0.1, and the slope above it leads to -0.2.
    Trials levelling =
        Trials.uniform(25, 2, 1, (x, r) -> Math.max(0.1 + x[0] / 50, x[0] + x[1] - 0.2));
    Row row = suggest(levelling, 1).main().row(0);
    assertThat(row.number(Next.PREDICTED)).isBetween(0.03, 0.2);
    assertThat(0.1).isBetween(row.number(Next.LOW), row.number(Next.HIGH));
    // Halfway to 0 from the fifth best, and halfway again.
    assertThat(
            new MetricRange(0, 1)
                .plausibleBest(new double[] {.1, .12, .14, .16, .2, .9}, Better.LOW))
        .isCloseTo(0.05, within(1e-12));
  }

  @Test
  void staysAsGoodWithMoreTrialsThanTheModelHolds() {
    Findings findings =
        suggest(
            Trials.uniform(1500, 3, 1, (x, r) -> bowl(x[0], x[1]) + 0.02 * r.nextGaussian()), 1);
    Map<String, String> first = runs(findings).get(0);
    assertThat(bowl(number(first, "x1"), number(first, "x2"))).isLessThan(0.01);
    // The luckiest trials lie near -0.06, and the truth at 0.
    assertThat(findings.main().row(0).number(Next.PREDICTED)).isCloseTo(0, within(0.015));
  }

  @Test
  void pureNoiseIsRarelyTakenForATrend() {
    long claims =
        IntStream.range(0, 40)
            .mapToObj(seed -> suggest(Trials.uniform(20, 4, seed, (x, r) -> r.nextGaussian()), 1))
            .filter(findings -> !said(findings, "try-next").isEmpty())
            .count();
    assertThat(claims).isLessThanOrEqualTo(3);
  }

  @Test
  void keepsToWholeNumbersListsScalesAndConditions() {
    for (int i = 0; i < 40; i++) {
      double rate = Math.pow(10, -5 + 4 * random.nextDouble());
      boolean sgd = i % 2 == 0;
      int width = 8 * (1 + random.nextInt(40));
      int row =
          trials.add(
              Math.pow(Math.log10(rate) + 3, 2) + (sgd ? 0 : 0.2),
              "rate",
              rate,
              "optimizer",
              sgd ? "sgd" : "adam",
              "width",
              width,
              "batch",
              16 << (i % 3),
              "fixed",
              "yes");
      trials.set(row, sgd ? "momentum" : "decay", random.nextDouble());
    }
    trials.add(Status.FAILED, "optimizer", "sgd");
    Findings findings = suggest(trials, 12);
    assertThat(runs(findings))
        .allSatisfy(
            run -> {
              assertThat(Integer.parseInt(run.get("width")) % 8).isZero();
              assertThat(run.get("batch")).isIn("16", "32", "64");
              assertThat(run.containsKey("momentum")).isEqualTo(run.get("optimizer").equals("sgd"));
              assertThat(run.containsKey("decay")).isEqualTo(run.get("optimizer").equals("adam"));
              assertThat(run).containsEntry("fixed", "yes");
            });
    assertThat(number(runs(findings).get(0), "rate")).isBetween(5e-4, 2e-3);
    assertThat(findings.rows(Searched.TABLE))
        .filteredOn(row -> row.text(Searched.VALUES).endsWith("log scale"))
        .map(row -> row.text(Searched.PARAMETER))
        .containsExactly("rate");
  }

  @Test
  void goesBeyondTheValuesTriedOnlyWithinADeclaredRange() {
    Map<String, SearchRange> ranges =
        Map.of(
            "x",
            SearchRange.ofReals(0, 10, false, 0.5),
            "kind",
            SearchRange.ofChoices(List.of("a", "b")));
    Trials bare = new Trials();
    for (int x = 1; x <= 6; x++) {
      bare.add(-x, "x", x + 0.5, "kind", "a", "y", x % 2);
      trials
          .builder()
          .change(trials.add(-x, "x", x + 0.5, "kind", "a"), run -> run.sampledFrom(ranges));
    }
    List<Map<String, String>> declared = runs(suggest(trials, 8));
    assertThat(number(declared.get(0), "x")).isGreaterThan(6.5);
    assertThat(declared)
        .allMatch(run -> number(run, "x") <= 10 && number(run, "x") % 0.5 == 0)
        .anyMatch(run -> run.get("kind").equals("b"));
    assertThat(runs(suggest(bare, 3))).allMatch(run -> number(run, "x") <= 6.5);
  }

  @Test
  void parametersThatAlwaysMovedTogetherStayTogether() {
    for (int i = 0; i < 15; i++) {
      trials.add(
          random.nextDouble(),
          "model",
          "m" + i % 3,
          "tokenizer",
          "t" + i % 3,
          "x",
          random.nextDouble());
    }
    assertThat(runs(suggest(trials, 10)))
        .allMatch(run -> run.get("model").charAt(1) == run.get("tokenizer").charAt(1));
  }

  @Test
  void honoursAConstraintThatCutsOffTheOptimum() {
    Field size = Field.metric("size", Unit.NONE, Better.LOW);
    for (int i = 0; i < 30; i++) {
      double x = random.nextDouble();
      double y = random.nextDouble();
      trials.builder().set(trials.add(bowl(x, y), "x", x, "y", y), size, x + 2 * y);
    }
    Runs runs = trials.input().runs();
    AnalysisOptions options = AnalysisOptions.DEFAULT.requiring(Requirement.parse("size<=1", runs));
    List<Map<String, String>> next =
        runs(Suggest.of(new AnalysisInput(runs, options), List.of("loss"), 10));
    assertThat(next).allMatch(run -> number(run, "x") + 2 * number(run, "y") <= 1);
    // The nearest point on the line is 0.7 / √5 away.
    assertThat(bowl(number(next.get(0), "x"), number(next.get(0), "y")))
        .isCloseTo(0.098, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(strings = {"failed", "pruned", "diverged", "infeasible"})
  void keepsOutOfARegionWhereRunsAreLost(String how) {
    for (int i = 0; i < 50; i++) {
      double x = random.nextDouble();
      Object[] settings = {"x", x, "y", random.nextDouble()};
      if (x < 0.6) {
        trials.add(1 - x, settings);
      } else if (how.equals("diverged")) {
        trials.add(Double.MAX_VALUE, settings);
      } else if (how.equals("infeasible")) {
        trials.builder().set(trials.add(1 - x, settings), Field.FEASIBLE, "false");
      } else {
        trials.add(how.equals("failed") ? Status.FAILED : Status.UNFINISHED, settings);
      }
    }
    assertThat(runs(suggest(trials, 5)))
        .allMatch(run -> number(run, "x") > 0.45 && number(run, "x") < 0.66);
  }

  @Test
  void repeatsALeaderThatMayBeLuckyAndNoOther() {
    Trials clear = new Trials();
    for (String kind : List.of("a", "b", "c")) {
      for (double noise : new double[] {-0.1, 0, 0.1}) {
        trials.add(Map.of("a", 1.0, "b", 1.02, "c", 3.0).get(kind) + noise, "kind", kind);
        clear.add(Map.of("a", 1.0, "b", 2.0, "c", 3.0).get(kind) + noise, "kind", kind);
      }
    }
    Findings findings = suggest(trials, 5);
    assertThat(runs(findings)).map(run -> run.get("kind")).containsExactly("a", "b");
    assertThat(findings.main().rows()).allMatch(row -> row.is(Next.REASON, Purpose.REPEAT));
    assertThatThrownBy(() -> suggest(clear, 5))
        .hasMessageContaining("Every configuration has been tried");
  }

  @Test
  void goesBetweenTheValuesOfAFinishedGrid() {
    for (double x : new double[] {0, 0.2, 0.5, 1}) {
      for (double y : new double[] {0, 0.5, 0.9}) {
        trials.add(bowl(x, y), "x", x, "y", y);
      }
    }
    Findings findings = suggest(trials, 1);
    assertThat(noted(findings)).contains("grid-refined");
    assertThat(number(runs(findings).get(0), "y")).isStrictlyBetween(0.5, 0.9);
  }

  @Test
  void anAccuracyIsNeverPredictedAboveOne() {
    for (int i = 0; i < 12; i++) {
      double x = random.nextDouble();
      int row = trials.add(Status.FINISHED, "x", x, "y", random.nextDouble());
      trials
          .builder()
          .set(row, MetricNames.field("accuracy"), Math.min(1, x + 0.2 * random.nextDouble()));
    }
    assertThat(suggest(trials, 5).main().rows())
        .allMatch(
            row ->
                row.number(Next.LOW) >= 0
                    && row.number(Next.LOW) < row.number(Next.HIGH)
                    && row.number(Next.HIGH) <= 1);
  }

  @Test
  void predictsNothingFromTooFewTrials() {
    Findings findings = suggest(Trials.uniform(3, 2, 1, (x, r) -> x[0]), 4);
    assertThat(said(findings, "next-unpredicted")).contains("the input has 3");
    assertThat(findings.main().rows()).hasSize(4).allMatch(row -> row.get(Next.PREDICTED) == null);
    assertThatThrownBy(() -> suggest(Trials.uniform(1, 2, 1, (x, r) -> x[0]), 4))
        .hasMessageContaining("No parameter varies");
  }
}
