package dev.tunelens.internal.analyses.search;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.search.NearTopSpec.TopShares;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.search.TopDivergence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Ranks parameters by how well they tell the best configurations from the merely good ones. */
public final class NearTop {
  /** The good configurations are so many times as many as the top ones, which they include. */
  private static final int GOOD = 4;

  private static final int FEWEST = 5;
  private static final int MOST_NAMED = 4;
  private static final int MOST_BINS = 8;

  /** A tuner samples about alike within so many good trials. */
  private static final int BLOCK = 6;

  private static final double FALSE_DISCOVERIES = 0.05;

  private final AnalysisInput input;
  private final double fraction;
  private final FindingsBuilder builder;
  private final TableBuilder<TopShare> table;

  /** One parameter's result, among the good configurations that set it. */
  record Separation(
      LevelColumn parameter, long top, long good, double divergence, double p, String best) {}

  /**
   * A separation, judged among those of all parameters.
   *
   * @param total the divergences of all parameters; NaN if none is beyond chance
   */
  record TopShare(MetricColumn metric, Separation separation, double adjustedP, double total) {
    double share() {
      return Double.isNaN(adjustedP) ? Double.NaN : separation.divergence / total;
    }

    String bestLevel() {
      return verdict() == Verdict.EFFECT ? separation.best : "";
    }

    Verdict verdict() {
      if (Double.isNaN(adjustedP)) {
        return Verdict.UNTESTED;
      }
      return adjustedP <= FALSE_DISCOVERIES ? Verdict.EFFECT : Verdict.NOISE;
    }
  }

  private NearTop(AnalysisInput input, double fraction, List<MetricColumn> metrics) {
    this.input = input;
    this.fraction = fraction;
    this.builder = new FindingsBuilder(input, metrics);
    this.table = builder.table(TopShares.TABLE);
    builder.accountFor(metrics);
    builder.option("top", fraction);
  }

  /** Takes the fraction of each group's configurations that are its top. */
  public static Findings of(AnalysisInput input, double fraction, List<String> names) {
    if (!(fraction > 0 && fraction <= 0.5)) {
      throw TraceException.usage("The top must be more than 0% and at most 50%, such as 10%.");
    }
    List<MetricColumn> metrics =
        input.groups().stream()
            .flatMap(group -> input.about(group).directedMetrics(names).stream())
            .map(MetricColumn::name)
            .distinct()
            .map(input.runs()::metric)
            .toList();
    NearTop ranking = new NearTop(input, fraction, metrics);
    for (Group group : ranking.builder.groups()) {
      input.about(group).directedMetrics(names).forEach(metric -> ranking.add(group, metric));
    }
    if (ranking.table.size() == 0) {
      throw TraceException.input(
          "No parameter varies among the finished runs. See what was read with describe.");
    }
    return ranking.builder.findings(
        NearTopSpec.ANALYSIS, List.of(ranking.table.build()), NearTop::takeaways);
  }

  private void add(Group group, MetricColumn metric) {
    Runs runs = group.runs();
    int[] order =
        RunOrder.of(runs, Vectors.filter(group.measured(metric), runs::isFeasible)).rows();
    List<LevelColumn> varied = group.varied(order);
    if (varied.isEmpty()) {
      return;
    }
    int[] place = new int[runs.size()];
    IntStream.range(0, order.length).forEach(i -> place[order[i]] = i);
    ToDoubleFunction<Configuration> loss = c -> -metric.field().better().merit(c.mean(metric));
    List<Configuration> all = Configuration.of(order, varied);
    double[] sorted = all.stream().mapToDouble(loss).sorted().toArray();
    int count = (int) Math.ceil(fraction * sorted.length - 1e-9);
    // Ties at either cut are all inside it.
    double topCut = sorted[count - 1];
    long tied = DoubleStream.of(sorted).filter(value -> value <= topCut).count();
    double goodCut = sorted[(int) Math.min(sorted.length, GOOD * tied) - 1];
    List<Configuration> good =
        all.stream()
            .filter(c -> loss.applyAsDouble(c) <= goodCut)
            .sorted(Comparator.comparingInt(c -> place[c.rows()[0]]))
            .toList();
    boolean adaptive = new SearchHistory(group, group.rows(), metric, c -> true).isAdaptive();
    if (adaptive) {
      builder.note(
          group,
          NoteCode.TOP_ADAPTIVE.note(
              "A tuner chose the trials, so the best are compared only with good ones of about their time. That finds less than a random search would."));
    }
    List<Separation> found =
        Parallel.map(
            varied,
            parameter ->
                separation(
                    parameter,
                    good.stream().filter(c -> c.code(parameter) != LevelColumn.UNSET).toList(),
                    c -> loss.applyAsDouble(c) <= topCut,
                    adaptive ? BLOCK : good.size(),
                    input.seed(group)));
    addRows(group, metric, found);
  }

  private static Separation separation(
      LevelColumn parameter,
      List<Configuration> good,
      Predicate<Configuration> isTop,
      int block,
      long seed) {
    long tops = good.stream().filter(isTop).count();
    if (Math.min(tops, good.size() - tops) < FEWEST) {
      return new Separation(parameter, tops, good.size(), 0, Double.NaN, "");
    }
    int[] codes = good.stream().mapToInt(c -> c.code(parameter)).toArray();
    int[] bins = bins(parameter, codes, (int) Math.min(MOST_BINS, 1 + Math.sqrt((double) tops)));
    boolean[] top = new boolean[codes.length];
    IntStream.range(0, top.length).forEach(i -> top[i] = isTop.test(good.get(i)));
    TopDivergence test = TopDivergence.of(bins, top, block, seed);
    List<String> best =
        IntStream.range(0, codes.length)
            .filter(i -> bins[i] == test.bestBin())
            .map(i -> codes[i])
            .distinct()
            .sorted()
            .mapToObj(code -> NumberText.level(parameter.levels().get(code)))
            .toList();
    String span = best.get(0) + (best.size() > 1 ? " to " + best.get(best.size() - 1) : "");
    return new Separation(parameter, tops, good.size(), test.divergence(), test.p(), span);
  }

  /** A bin for each value; or so many of about equal size, for more numbers than that. */
  private static int[] bins(LevelColumn parameter, int[] codes, int count) {
    List<Integer> ascending = IntStream.of(codes).sorted().boxed().toList();
    boolean few = ascending.stream().distinct().count() <= count;
    Map<Integer, Integer> bins = new HashMap<>();
    int next = count;
    for (int i = 0; i < ascending.size(); i++) {
      if (!bins.containsKey(ascending.get(i))) {
        boolean own = few || Double.isNaN(parameter.levels().get(ascending.get(i)).number());
        bins.put(ascending.get(i), own ? next++ : i * count / ascending.size());
      }
    }
    return IntStream.of(codes).map(code -> bins.getOrDefault(code, 0)).toArray();
  }

  private void addRows(Group group, MetricColumn metric, List<Separation> unsorted) {
    List<Separation> found =
        unsorted.stream().sorted(Comparator.comparingDouble(one -> -one.divergence)).toList();
    double[] ps = PValues.benjaminiHochberg(found.stream().mapToDouble(Separation::p).toArray());
    boolean signal = DoubleStream.of(ps).anyMatch(p -> p <= FALSE_DISCOVERIES);
    double total = signal ? found.stream().mapToDouble(Separation::divergence).sum() : Double.NaN;
    for (int i = 0; i < ps.length; i++) {
      table.add(group.key(), new TopShare(metric, found.get(i), ps[i], total));
    }
  }

  private static List<CitedTakeaway> takeaways(Findings findings) {
    List<Row> all = findings.main().rows();
    int groups = Row.group(all, Row::context).size();
    List<CitedTakeaway> said = new ArrayList<>();
    for (List<Row> rows : Row.group(all, row -> List.of(row.context(), row.metric())).values()) {
      Map<String, String> key = rows.get(0).context();
      CitedTakeaway own = takeaway(rows);
      said.add(
          groups > MOST_NAMED
              ? own.about(key)
              : groups > 1 ? own.introduced(findings.label(key)) : own);
    }
    return said;
  }

  private static CitedTakeaway takeaway(List<Row> rows) {
    Row widest =
        Collections.max(rows, Comparator.comparingDouble(row -> row.number(TopShares.GOOD)));
    String sets =
        "the best %s by %s from the next %s"
            .formatted(
                Words.count((long) widest.number(TopShares.TOP), "configuration"),
                widest.metric(),
                Words.number(
                    (long) (widest.number(TopShares.GOOD) - widest.number(TopShares.TOP))));
    if (rows.stream().allMatch(Verdict.UNTESTED::of)) {
      return CitedTakeaway.citing(
          NearTopSpec.UNTESTED,
          "What separates %s cannot be told: that takes %s on each side.".formatted(sets, FEWEST),
          rows);
    }
    List<Row> effects = rows.stream().filter(Verdict.EFFECT::of).toList();
    if (effects.isEmpty()) {
      return CitedTakeaway.citing(
          NearTopSpec.UNEXPLAINED,
          "No parameter separates %s by more than chance.\nMore runs or a larger top might show one."
              .formatted(sets),
          rows);
    }
    List<String> named =
        effects.stream()
            .map(
                row ->
                    "%s (best at %s)"
                        .formatted(row.text(TopShares.PARAMETER), row.text(TopShares.BEST_LEVEL)))
            .toList();
    return CitedTakeaway.citing(
        NearTopSpec.SEPARATES,
        "What separates %s: %s.".formatted(sets, Words.list(named, MOST_NAMED)),
        effects);
  }
}
