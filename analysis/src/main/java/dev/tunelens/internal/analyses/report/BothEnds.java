package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Question;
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
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL, MetricEnd::settings);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, e -> e.metric.field().unit());
  }

  /** The best configuration if this end of the metric is the better one. */
  record MetricEnd(MetricColumn metric, Better end, Configuration best, List<LevelColumn> varied) {
    String settings() {
      int row = best.rows()[0];
      List<String> settings =
          varied.stream()
              .filter(p -> !p.isMissing(row))
              .map(p -> NumberText.setting(p.name(), requireNonNull(p.level(row))))
              .toList();
      return settings.isEmpty() ? "the only configuration" : Words.list(settings, SETTINGS_NAMED);
    }
  }

  private static final int SETTINGS_NAMED = 6;

  public static final AnalysisSpec ANALYSIS = new AnalysisSpec("ends", Ends.TABLE);
  private static final TakeawayCode UNKNOWN = ANALYSIS.takeaway("direction-unknown", Topic.BLOCKED);

  private BothEnds() {}

  /** Whether the main metric has no direction in some group. */
  public static boolean applies(Question question, List<String> names) {
    return question.groups().stream()
        .anyMatch(group -> undirected(question.about(group), names).isPresent());
  }

  private static Optional<MetricColumn> undirected(Question question, List<String> names) {
    return question.metrics(names).stream()
        .limit(names.isEmpty() ? 1 : names.size())
        .filter(metric -> metric.field().better() == Better.UNKNOWN)
        .findFirst();
  }

  public static Findings of(Question question, List<String> names) {
    FindingsBuilder builder = new FindingsBuilder(question, List.of());
    TableBuilder<MetricEnd> table = builder.table(Ends.TABLE);
    for (Group group : builder.groups()) {
      undirected(question.about(group), names).ifPresent(metric -> add(table, group, metric));
    }
    if (table.size() == 0) {
      throw TraceException.input("No finished run has a result. See what was read with describe.");
    }
    return builder.findings(ANALYSIS, List.of(table.build()), found -> List.of(takeaway(found)));
  }

  private static void add(TableBuilder<MetricEnd> table, Group group, MetricColumn metric) {
    List<LevelColumn> varied = group.varied(group.rows());
    List<Configuration> all = Configuration.of(group.measured(metric), varied);
    for (Better end : all.isEmpty() ? List.<Better>of() : List.of(Better.HIGH, Better.LOW)) {
      Configuration best =
          Collections.max(all, Comparator.comparingDouble(one -> end.merit(one.mean(metric))));
      table.add(group.key(), new MetricEnd(metric, end, best, varied));
    }
  }

  private static CitedTakeaway takeaway(Findings found) {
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
                high.text(Ends.CONFIGURATION),
                low.shown(Ends.VALUE),
                low.text(Ends.CONFIGURATION),
                others(rows)),
        rows);
  }

  /** Takes two rows for each group. */
  private static String others(List<Row> rows) {
    int groups = rows.size() / 2;
    long same =
        IntStream.range(1, groups)
            .filter(
                at ->
                    IntStream.of(0, 1)
                        .allMatch(
                            end ->
                                rows.get(2 * at + end)
                                    .text(Ends.CONFIGURATION)
                                    .equals(rows.get(end).text(Ends.CONFIGURATION))))
            .count();
    return groups == 1
        ? ""
        : same == groups - 1
            ? " The other groups agree."
            : " Other groups differ, and the evidence on the page has each.";
  }
}
