package dev.tunelens.internal.sections;

import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The findings that a report is made from, and how their groups fall under the pickers. */
public final class ReportData {
  private final List<Findings> all;
  private final Map<Map<String, String>, String> workloads = new LinkedHashMap<>();

  public ReportData(List<Findings> all) {
    this.all = all;
    for (Findings findings : all) {
      findings
          .labels()
          .forEach(
              (key, label) ->
                  workloads.putIfAbsent(
                      Group.workload(key), enclosing(key).orElse(Group.workloadLabel(key, label))));
    }
  }

  /** The workload that a finer group belongs to, such as one job of a scaling analysis. */
  private Optional<String> enclosing(Map<String, String> key) {
    Map<String, String> prefix = new LinkedHashMap<>();
    for (Map.Entry<String, String> column : Group.workload(key).entrySet()) {
      prefix.put(column.getKey(), column.getValue());
      if (workloads.containsKey(prefix)) {
        return Optional.of(workloads.get(prefix));
      }
    }
    return Optional.empty();
  }

  List<Findings> all() {
    return all;
  }

  /** The findings of one analysis. */
  List<Findings> of(AnalysisSpec analysis) {
    return all.stream().filter(findings -> findings.analysis().equals(analysis)).toList();
  }

  /** A figure for each group and metric among the rows. */
  List<Block> figures(List<Row> rows, Function<List<Row>, Chart> chart) {
    return byGroupAndMetric(rows).stream()
        .<Block>map(own -> new Block.Figure(scope(own.get(0)), chart.apply(own)))
        .toList();
  }

  /** The finite values that the rows have in a column. */
  static DoubleStream column(List<Row> rows, Column<? extends Number> column) {
    return rows.stream().mapToDouble(row -> row.number(column)).filter(Double::isFinite);
  }

  /** A table as one grid for each scope that its rows fall under. */
  static List<Block.Grid> grids(
      Findings findings,
      TableSpec<?> table,
      Function<Row, Scope> scope,
      String title,
      boolean open) {
    return Row.group(findings.rows(table), scope).entrySet().stream()
        .map(own -> new Block.Grid(own.getKey(), title, findings, own.getValue(), open))
        .toList();
  }

  List<String> workloads() {
    return workloads.values().stream().distinct().toList();
  }

  /** The name of a group's workload; empty for no group. */
  String workload(Map<String, String> key) {
    return key.isEmpty() ? "" : workloads.getOrDefault(Group.workload(key), "");
  }

  /** Shows for the row's workload and metric. */
  Scope scope(Row row) {
    return new Scope(workload(row.context()), row.metric());
  }

  /** Shows for the row's workload, whatever the metric. */
  Scope workloadScope(Row row) {
    return new Scope(workload(row.context()), "");
  }

  /** Shows for the row's metric, whatever the workload. */
  static Scope metricScope(Row row) {
    return new Scope("", row.metric());
  }

  /** The rows of each group and metric. */
  static Collection<List<Row>> byGroupAndMetric(List<Row> rows) {
    return Row.group(rows, ReportData::groupAndMetric).values();
  }

  static List<Object> groupAndMetric(Row row) {
    return List.of(row.context(), row.metric());
  }

  /** hyper, platform or joint; empty where the runs are not told apart by sweep. */
  static String sweep(Row row) {
    return row.context().getOrDefault(Field.SWEEP.name(), "");
  }

  /** A figure's title, followed by the group that it shows. */
  static String titled(String title, Findings findings, Row row) {
    return row.context().isEmpty() ? title : title + ": " + findings.label(row.context());
  }

  /** "95%". */
  static String confidence(Findings findings) {
    return NumberText.digits(100 * findings.runOptions().confidence, 4) + "%";
  }

  /** The name of a group's workload, for a crowded axis. */
  String brief(Map<String, String> key) {
    return key.isEmpty() ? "all runs" : workload(key).replaceFirst("^Cluster-(?=\\d+ · )", "C");
  }
}
