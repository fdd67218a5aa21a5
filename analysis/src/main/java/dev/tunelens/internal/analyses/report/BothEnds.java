package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The best configurations under either direction, for a metric whose direction is not known. */
public final class BothEnds {
  /** The columns of the table. */
  interface Ends {
    TableSpec<MetricEnd> TABLE = new TableSpec<>("ends");
    Column<String> METRIC = TABLE.add(Column.METRIC, e -> e.metric.name());
    Column<String> END = TABLE.text("end", ESSENTIAL, e -> e.end.label() + "est");
    Column<Double> VALUE = TABLE.measure("value", ESSENTIAL, e -> e.best.mean(e.metric));
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, e -> e.describe(Integer.MAX_VALUE));
    Column<Unit> UNIT = TABLE.add(Column.UNIT, e -> e.metric.field().unit());
  }

  /** The best configuration if this end of the metric is the better one. */
  record MetricEnd(
      Group group, MetricColumn metric, Better end, Configuration best, List<LevelColumn> varied) {
    List<String> settings() {
      int row = best.rows()[0];
      return varied.stream()
          .filter(p -> !p.isMissing(row))
          .map(p -> NumberText.setting(p.name(), requireNonNull(p.level(row))))
          .toList();
    }

    String describe(int most) {
      return settings().isEmpty() ? "the only configuration" : Words.list(settings(), most);
    }
  }

  private static final int SETTINGS_NAMED = 12;

  public static final AnalysisSpec ANALYSIS = new AnalysisSpec("ends", Ends.TABLE);
  private static final TakeawayCode UNKNOWN = ANALYSIS.takeaway("direction-unknown", Topic.BLOCKED);

  private BothEnds() {}

  /** Whether the main metric has no direction in some group. */
  public static boolean applies(AnalysisInput input, List<String> names) {
    return input.groups().stream()
        .anyMatch(group -> undirected(input.about(group), names).isPresent());
  }

  private static Optional<MetricColumn> undirected(AnalysisInput input, List<String> names) {
    return input.metrics(names).stream()
        .limit(names.isEmpty() ? 1 : names.size())
        .filter(metric -> metric.field().better() == Better.UNKNOWN)
        .findFirst();
  }

  public static Findings of(AnalysisInput input, List<String> names) {
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    List<MetricEnd> ends = new ArrayList<>();
    for (Group group : builder.groups()) {
      undirected(input.about(group), names).ifPresent(metric -> ends.addAll(ends(group, metric)));
    }
    if (ends.isEmpty()) {
      throw TraceException.input("No finished run has a result. See what was read with describe.");
    }
    TableBuilder<MetricEnd> table = builder.table(Ends.TABLE);
    ends.forEach(end -> table.add(end.group.key(), end));
    return builder.findings(
        ANALYSIS, List.of(table.build()), found -> List.of(takeaway(found, ends)));
  }

  private static List<MetricEnd> ends(Group group, MetricColumn metric) {
    List<LevelColumn> varied = group.varied();
    List<Configuration> all = Configuration.of(group.measured(metric), varied);
    List<MetricEnd> ends = new ArrayList<>();
    for (Better end : all.isEmpty() ? List.<Better>of() : List.of(Better.HIGH, Better.LOW)) {
      Configuration best =
          Collections.max(all, Comparator.comparingDouble(one -> end.merit(one.mean(metric))));
      ends.add(new MetricEnd(group, metric, end, best, varied));
    }
    return ends;
  }

  private static CitedTakeaway takeaway(Findings found, List<MetricEnd> ends) {
    List<Row> rows = found.main().rows();
    Row high = rows.get(0);
    Row low = rows.get(1);
    return CitedTakeaway.citing(
        UNKNOWN,
        "Add %s or %s to say which way is better.\n%s %s, with %s. Lowest: %s, with %s.%s"
            .formatted(
                Words.flag("--maximize", high.metric()),
                Words.flag("--minimize", high.metric()),
                found.labels().size() > 1
                    ? "In " + found.label(high.context()) + ", highest:"
                    : "Highest:",
                high.shown(Ends.VALUE),
                ends.get(0).describe(SETTINGS_NAMED),
                low.shown(Ends.VALUE),
                ends.get(1).describe(SETTINGS_NAMED),
                others(ends)),
        rows);
  }

  /** Takes the two ends of each group. */
  private static String others(List<MetricEnd> ends) {
    boolean agree =
        IntStream.range(2, ends.size())
            .allMatch(at -> ends.get(at).settings().equals(ends.get(at % 2).settings()));
    return ends.size() == 2
        ? ""
        : agree
            ? " The other groups agree."
            : " Other groups differ, and the evidence on the page has each.";
  }
}
