package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Alike;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Extent;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Kinship;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Reach;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Transfer;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * What carries over between workloads. Each is compared only with itself, so raw values are never
 * pooled.
 */
public final class Workloads {
  /** Beyond this many workloads, the winners of only so many are tried on the others. */
  private static final int MOST_SOURCES = 100;

  private static final double NEARLY_ALL = 0.8;

  private final Question question;
  private final FindingsBuilder builder;
  private final MetricColumn metric;
  private final SharedGrid grid;
  private final boolean ratio;
  private final List<Losses> losses;

  private Workloads(Question question, List<MetricColumn> metrics) {
    this.question = question;
    this.builder = new FindingsBuilder(question, metrics);
    this.metric = metrics.get(0);
    this.grid = SharedGrid.of(question, metric);
    this.ratio =
        !metric.field().quality()
            && grid.workloads().stream()
                .flatMap(own -> own.values().stream())
                .flatMapToDouble(DoubleStream::of)
                .allMatch(value -> value > 0);
    this.losses =
        grid.workloads().stream()
            .map(own -> new Losses(own.values(), own.failed(), metric.field().better(), ratio))
            .toList();
  }

  public static Findings of(Question question, List<String> names) {
    List<MetricColumn> metrics = List.of(question.directedMetrics(names).get(0));
    List<String> ranked = names.isEmpty() ? List.of(metrics.get(0).name()) : names;
    return new Workloads(question, metrics).findings(Impact.of(question, ranked), true);
  }

  /** For a report, which has the impacts already; empty if the workloads share nothing. */
  public static Optional<Findings> beside(Question question, List<String> names, Findings impact) {
    if (count(question) < SharedGrid.FEWEST_WORKLOADS
        || question.metrics(names).get(0).field().better() == Better.UNKNOWN) {
      return Optional.empty();
    }
    Workloads workloads = new Workloads(question, question.metrics(names).subList(0, 1));
    return workloads.grid.isEmpty()
        ? Optional.empty()
        : Optional.of(workloads.findings(impact, false));
  }

  static long count(Question question) {
    return question.groups().stream().map(group -> Group.workload(group.key())).distinct().count();
  }

  static String name(Group group) {
    return Group.workloadLabel(group.key(), group.label());
  }

  private Findings findings(Findings impact, boolean alone) {
    List<ResultTable> tables = new ArrayList<>(List.of(reach(impact)));
    TableBuilder<?> alike = builder.table(Alike.TABLE);
    TableBuilder<?> kinship = new TableBuilder<>(Kinship.TABLE, List.of());
    if (grid.configurations().size() >= Likeness.FEWEST_CONFIGURATIONS) {
      Likeness likeness =
          new Likeness(
              grid.workloads().stream().map(SharedGrid.Workload::group).toList(), losses, ratio);
      likeness.nearest(alike, metric.name());
      likeness.kinship(kinship, metric.name(), question.options().seed);
    }
    List<ResultTable> portfolio =
        new PortfolioTables(question, builder, grid, metric, unit()).build(losses);
    tables.addAll(List.of(portfolio.get(0), transfer(), alike.build(), kinship.build()));
    tables.addAll(portfolio.subList(1, portfolio.size()));
    if (alone) {
      tables.add(impact.main());
      impact.notes().stream()
          .filter(note -> !question.runs().notes().contains(note))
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
        WorkloadsSpec.ANALYSIS,
        tables,
        found -> WorkloadsTakeaways.of(found, count(question), grid));
  }

  private Unit unit() {
    return ratio ? Unit.FRACTION : metric.field().unit();
  }

  /** A workload counts once, with the largest impact that any of its sweeps shows. */
  private static ResultTable reach(Findings impact) {
    TableBuilder<?> table = new TableBuilder<>(Reach.TABLE, List.of());
    Comparator<Row> strength =
        Comparator.comparing(Verdict.EFFECT::of)
            .thenComparingDouble(row -> row.number(Impacts.IMPACT));
    for (List<Row> rows : Row.group(impact.main().rows(), Row::metric).values()) {
      Map<String, Long> leads =
          strongest(rows, strength).stream()
              .filter(Verdict.EFFECT::of)
              .collect(
                  Collectors.groupingBy(row -> row.text(Impacts.PARAMETER), Collectors.counting()));
      Row.group(rows, row -> row.text(Impacts.PARAMETER)).values().stream()
          .map(own -> strongest(own, strength))
          .sorted(
              Comparator.comparingLong((List<Row> own) -> -large(own))
                  .thenComparingDouble(own -> -median(own)))
          .forEach(
              own ->
                  table
                      .row(Map.of())
                      .copy(own.get(0), Reach.METRIC, Reach.PARAMETER, Reach.LAYER)
                      .set(Reach.WORKLOADS, own.size())
                      .set(Reach.EFFECTS, own.stream().filter(Verdict.EFFECT::of).count())
                      .set(Reach.LEADS, leads.getOrDefault(own.get(0).text(Impacts.PARAMETER), 0L))
                      .set(Reach.MEDIAN_IMPACT, median(own))
                      .set(Reach.LARGE, large(own))
                      .set(Reach.MATTERS, extent(own)));
    }
    return table.build();
  }

  private static List<Row> strongest(List<Row> rows, Comparator<Row> strength) {
    return Row.group(rows, row -> Group.workload(row.context())).values().stream()
        .map(own -> Collections.max(own, strength))
        .toList();
  }

  private static long large(List<Row> rows) {
    return rows.stream()
        .filter(row -> Verdict.EFFECT.of(row) && !row.is(Impacts.CLASS, ImpactClass.LOW))
        .count();
  }

  private static double median(List<Row> rows) {
    return Descriptive.median(
        rows.stream().mapToDouble(row -> row.number(Impacts.IMPACT)).toArray());
  }

  private static Extent extent(List<Row> rows) {
    long tested =
        rows.stream().filter(row -> Verdict.EFFECT.of(row) || Verdict.NOISE.of(row)).count();
    if (large(rows) > 0) {
      return rows.size() >= SharedGrid.FEWEST_WORKLOADS && large(rows) >= NEARLY_ALL * rows.size()
          ? Extent.EVERYWHERE
          : Extent.SOME;
    }
    return tested >= Math.max(SharedGrid.FEWEST_WORKLOADS, NEARLY_ALL * rows.size())
        ? Extent.NOWHERE
        : Extent.UNTESTED;
  }

  private ResultTable transfer() {
    TableBuilder<?> table = new TableBuilder<>(Transfer.TABLE, List.of());
    List<Group> groups = grid.workloads().stream().map(SharedGrid.Workload::group).toList();
    List<String> names = groups.stream().map(Workloads::name).toList();
    List<Map<String, String>> anywhere =
        groups.stream().<Map<String, String>>map(group -> new HashMap<>(group.key())).toList();
    anywhere.forEach(key -> key.remove("cluster"));
    for (int from = 0; from < groups.size(); from += 1 + (groups.size() - 1) / MOST_SOURCES) {
      List<Integer> winner = List.of(losses.get(from).winner());
      for (int to = 0; to < groups.size(); to++) {
        if (to != from) {
          table
              .row(Map.of())
              .set(Transfer.METRIC, metric.name())
              .set(Transfer.FROM, names.get(from))
              .set(Transfer.TO, names.get(to))
              .set(Transfer.LOSS, losses.get(to).after(winner))
              .set(
                  Transfer.CLUSTERS,
                  !anywhere.get(to).isEmpty() && anywhere.get(from).equals(anywhere.get(to)))
              .set(Transfer.UNIT, unit());
        }
      }
    }
    return table.build();
  }
}
