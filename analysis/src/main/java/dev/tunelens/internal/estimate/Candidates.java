package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The configurations of one group that a winner is chosen among, and what decides between them. */
public final class Candidates {
  /** In place of a cell. */
  public static final int NONE = -1;

  private final AnalysisInput input;
  private final Goal goal;
  private final List<NoteEntry> notes = new ArrayList<>();
  private final Group group;
  private final Optional<BaselineSearch.Baseline> found;
  private final Estimates estimates;
  private final int baseline;
  private final Constraints constraints;
  private final Reliability reliability;
  private final List<double[]> merits;
  private final List<Integer> order;
  private final BitSet eligible = new BitSet();
  private final Supplier<Confounder> confounder;
  private final Supplier<PossibleRange> range;

  public Candidates(AnalysisInput input, Group whole, Goal goal) {
    this.input = input;
    this.goal = goal;
    this.group =
        Budgets.find(whole, goal.first())
            .map(budget -> atLargest(whole, budget, goal.first(), notes))
            .orElse(whole);
    this.found = BaselineSearch.ownOrBorrowed(input, group);
    List<Configuration> all = new ArrayList<>(group.finished());
    if (lender().isPresent() && group.measured(goal.first()).length > 0) {
      all.add(found.orElseThrow().configuration());
      notes.add(
          NoteCode.BASELINE_BORROWED.note(
              "A sweep has no baseline, so its gains go by that of the workload's other sweep."));
    }
    this.estimates = input.means(all, goal.first());
    List<Configuration> measured = estimates.configurations();
    this.baseline = reference().map(estimates::cellOf).orElse(NONE);
    this.constraints = new Constraints(input, goal, group, reference(), measured);
    this.reliability = new Reliability(input.runs(), group, estimates);
    this.merits = IntStream.range(0, measured.size()).mapToObj(this::roundedMerits).toList();
    // An exact tie goes to the baseline: changing a setting needs a reason.
    this.order =
        IntStream.range(0, measured.size())
            .boxed()
            .sorted(
                Comparator.comparing(reliability::unreliable)
                    .thenComparing(merits::get, (a, b) -> Arrays.compare(b, a))
                    .thenComparing(cell -> cell != baseline))
            .toList();
    order.forEach(cell -> eligible.set(cell, constraints.admit(measured.get(cell))));
    this.confounder = Memo.once(() -> new Confounder(input.runs(), goal.first(), measured));
    this.range = Memo.once(() -> PossibleRange.of(goal.first(), measured));
    notes.addAll(estimates.notes());
  }

  /** Successive halving scores a configuration at several budgets, and only the last one counts. */
  private static Group atLargest(
      Group group, LevelColumn budget, MetricColumn metric, List<NoteEntry> notes) {
    int largest = IntStream.of(group.measured(metric)).map(budget::code).max().orElseThrow();
    notes.add(
        NoteCode.LARGEST_BUDGET
            .note(
                "Only the best runs went on to larger budgets, so those at the largest are ranked.")
            .at(budget.name() + "=" + budget.levels().get(largest).text()));
    return group.only(Vectors.filter(group.rows(), row -> budget.code(row) == largest));
  }

  /** Rounded, so that the order of a sum cannot break a tie. */
  private double[] roundedMerits(int cell) {
    return goal.objectives().stream()
        .mapToDouble(
            metric ->
                metric
                    .field()
                    .better()
                    .merit(
                        metric.equals(goal.first())
                            ? estimates.mean(cell)
                            : configuration(cell).mean(metric)))
        .map(
            merit ->
                Double.isNaN(merit)
                    ? -Double.MAX_VALUE
                    : Double.longBitsToDouble(
                        (Double.doubleToLongBits(merit + 0.0) + 2048) & ~4095L))
        .toArray();
  }

  public Selection selection() {
    return new Selection(this, order.stream().filter(eligible::get).toList(), input.confidence());
  }

  /** Every cell, eligible or not: the reliable first, and then by the objectives in turn. */
  public List<Integer> order() {
    return order;
  }

  public boolean isEligible(int cell) {
    return eligible.get(cell);
  }

  /** A cell's objectives, signed so that more is better. Do not change them. */
  public double[] merits(int cell) {
    return merits.get(cell);
  }

  public Configuration configuration(int cell) {
    return estimates.configurations().get(cell);
  }

  /** The baseline's cell; {@link #NONE} if there is none, or it has no value. */
  public int baseline() {
    return baseline;
  }

  /** The baseline, with or without a value. */
  public Optional<Configuration> reference() {
    return found.map(BaselineSearch.Baseline::configuration);
  }

  /** The sweep that the baseline was run in, if that is another. */
  public Optional<Group> lender() {
    return found
        .map(BaselineSearch.Baseline::sweep)
        .filter(sweep -> !sweep.key().equals(group.key()));
  }

  /**
   * What else differs between two cells and may explain their difference, as a clause; or empty.
   */
  public String confounder(int a, int b) {
    List<Configuration> both = List.of(configuration(a), configuration(b));
    return confounder.get().varies(both)
        ? confounder.get().explain(both)
        : estimates.confounder(a, b);
  }

  /** The values that the first objective can take. */
  public PossibleRange range() {
    return range.get();
  }

  /** The runs that count: those at the largest budget. */
  public Group group() {
    return group;
  }

  public Goal goal() {
    return goal;
  }

  /** Of the first objective. */
  public Estimates estimates() {
    return estimates;
  }

  public Constraints constraints() {
    return constraints;
  }

  public Reliability reliability() {
    return reliability;
  }

  public List<NoteEntry> notes() {
    return notes;
  }
}
