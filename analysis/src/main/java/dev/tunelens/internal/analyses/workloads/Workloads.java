package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.suggest.AllowedRange;
import dev.tunelens.internal.analyses.suggest.RankedSetting;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.analyses.workloads.Likeness.ContextLikeness;
import dev.tunelens.internal.analyses.workloads.Likeness.NearestWorkload;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Alike;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Kinship;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Reach;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Transfer;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Tried;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Draws;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ParameterColumns;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What carries over between workloads. Each is compared only with itself, so raw values are never
 * pooled.
 */
public final class Workloads {

  private static final Set<String> RATES = ColumnName.vocabulary("error err rate percent pct wer");

  private final AnalysisInput input;
  private final FindingsBuilder builder;
  private final MetricColumn metric;
  private final SharedGrid grid;
  private final boolean ratio;
  private final List<Losses> losses;

  private Workloads(AnalysisInput input, List<MetricColumn> metrics) {
    this.input = input;
    this.builder = new FindingsBuilder(input, metrics);
    this.metric = metrics.get(0);
    this.grid = SharedGrid.of(input, metric);
    this.ratio = losesByRatio(input, metric);
    this.losses =
        grid.workloads().stream().map(own -> own.losses(metric.field().better(), ratio)).toList();
  }

  /** A cost, or an error such as RMSE, has each workload's own scale. A score or a rate has not. */
  private static boolean losesByRatio(AnalysisInput input, MetricColumn metric) {
    DoubleSummaryStatistics values =
        input.groups().stream()
            .flatMapToDouble(group -> DoubleStream.of(metric.values(group.measured(metric))))
            .summaryStatistics();
    if (!metric.field().quality()) {
      // The grid leaves out costs that are not positive.
      return Draws.isCost(metric.field()) || values.getMin() > 0;
    }
    double highestRate = ColumnName.of(metric.name()).hasAny(RATES) ? 100 : 1;
    return metric.field().better() == Better.LOW
        && values.getMin() > 0
        && values.getMax() > highestRate;
  }

  public static Findings of(AnalysisInput input, List<String> names) {
    List<MetricColumn> metrics = List.of(input.directedMetrics(names).get(0));
    List<String> ranked = names.isEmpty() ? List.of(metrics.get(0).name()) : names;
    return new Workloads(input, metrics).findings(Impact.of(input, ranked), true);
  }

  /** For a report, which has the impacts already; empty if the workloads share nothing. */
  public static Optional<Findings> beside(
      AnalysisInput input, List<String> names, Findings impact) {
    if (count(input) < SharedGrid.FEWEST_WORKLOADS
        || input.metrics(names).get(0).field().better() == Better.UNKNOWN) {
      return Optional.empty();
    }
    Workloads workloads = new Workloads(input, input.metrics(names).subList(0, 1));
    return workloads.grid.isEmpty()
        ? Optional.empty()
        : Optional.of(workloads.findings(impact, false));
  }

  static long count(AnalysisInput input) {
    return input.groups().stream().map(group -> Group.workload(group.key())).distinct().count();
  }

  static String name(Group group) {
    return Group.workloadLabel(group.key(), group.label());
  }

  private Findings findings(Findings impact, boolean alone) {
    TableBuilder<ParameterReach> reach = new TableBuilder<>(Reach.TABLE, List.of());
    ParameterReach.of(impact).forEach(one -> reach.add(Map.of(), one));
    TableBuilder<NearestWorkload> alike = builder.table(Alike.TABLE);
    TableBuilder<ContextLikeness> kinship = new TableBuilder<>(Kinship.TABLE, List.of());
    if (grid.configurations().size() >= Likeness.FEWEST_CONFIGURATIONS) {
      Likeness likeness =
          new Likeness(
              grid.workloads().stream().map(SharedGrid.Workload::group).toList(), losses, ratio);
      likeness.nearest(alike, metric.name());
      likeness.kinship(kinship, metric.name(), input.options().seed);
    }
    List<PortfolioEntry> portfolio = portfolio();
    TableBuilder<RankedSetting> settings = new TableBuilder<>(NextSettings.TABLE, List.of());
    for (PortfolioEntry entry : portfolio) {
      entry.settings(input.runs()).forEach(setting -> settings.add(Map.of(), setting));
    }
    TableBuilder<TransferLoss> transfer = new TableBuilder<>(Transfer.TABLE, List.of());
    TransferLoss.of(input, grid, metric, ratio).forEach(one -> transfer.add(Map.of(), one));
    TableBuilder<AllowedRange> ranges = new TableBuilder<>(Searched.TABLE, List.of());
    grid.parameters().forEach(one -> ranges.add(Map.of(), grid.range(one, input.runs())));
    List<ResultTable> tables =
        new ArrayList<>(
            List.of(
                reach.build(),
                table(portfolio),
                transfer.build(),
                alike.build(),
                kinship.build(),
                settings.build(),
                ranges.build()));
    if (alone) {
      tables.add(impact.main());
      impact.notes().stream()
          .filter(note -> !input.runs().notes().contains(note))
          .forEach(builder::note);
    }
    Set<Map<String, String>> taken =
        grid.workloads().stream()
            .map(own -> Group.workload(own.group().key()))
            .collect(Collectors.toSet());
    builder.groups().stream()
        .filter(group -> !grid.isEmpty() && !taken.contains(Group.workload(group.key())))
        .forEach(
            group ->
                builder.note(
                    group,
                    NoteCode.WORKLOAD_UNSHARED.note(
                        "A workload has too few of the shared configurations, and is left out of the portfolio, transfer and similarity.")));
    return builder.findings(
        WorkloadsSpec.ANALYSIS, tables, found -> WorkloadsTakeaways.of(found, count(input), grid));
  }

  private Unit unit() {
    return ratio ? Unit.FRACTION : metric.field().unit();
  }

  private List<PortfolioEntry> portfolio() {
    List<Integer> chosen = grid.isEmpty() ? List.of() : Portfolio.of(losses);
    List<double[]> heldOut = Portfolio.heldOut(byWorkload(), chosen.size());
    double baselineLoss = baselineLoss();
    List<PortfolioEntry> entries = new ArrayList<>();
    for (int k = 0; k < chosen.size(); k++) {
      int run = grid.configurations().get(chosen.get(k));
      entries.add(
          new PortfolioEntry(
              grid,
              metric.name(),
              unit(),
              k + 1,
              run,
              heldOut.get(k),
              input.confidence(),
              baselineLoss));
    }
    return entries;
  }

  /**
   * Each workload's losses on its clusters. With only one workload, each cluster stands for one.
   */
  private List<List<Losses>> byWorkload() {
    Map<Map<String, String>, List<Losses>> own = new LinkedHashMap<>();
    for (int w = 0; w < losses.size(); w++) {
      own.computeIfAbsent(
              SharedGrid.onAnyCluster(grid.workloads().get(w).group().key()),
              key -> new ArrayList<>())
          .add(losses.get(w));
    }
    return own.size() > 1 ? List.copyOf(own.values()) : losses.stream().map(List::of).toList();
  }

  /** It can be held against the portfolio's only if every workload has a baseline. */
  private double baselineLoss() {
    return IntStream.range(0, losses.size())
        .mapToDouble(
            w -> {
              int baseline = grid.workloads().get(w).baseline();
              return baseline < 0 ? Double.NaN : losses.get(w).after(List.of(baseline));
            })
        .average()
        .orElse(Double.NaN);
  }

  private ResultTable table(List<PortfolioEntry> portfolio) {
    TableBuilder<PortfolioEntry> table = new TableBuilder<>(Tried.TABLE, List.of());
    ParameterColumns columns = new ParameterColumns(Tried.TABLE, input.runs(), builder);
    for (LevelColumn parameter : grid.parameters()) {
      Column<Object> column = columns.of(parameter, List.of(), Column.Rank.HIDDEN);
      table.before(
          Tried.LOSS, column, entry -> ParameterColumns.cell(column, parameter.text(entry.run())));
    }
    portfolio.forEach(entry -> table.add(Map.of(), entry));
    return table.build();
  }
}
