package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.analyses.stages.StagesSpec;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppAdvice;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppKey;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppTotals;
import dev.tunelens.internal.analyses.stages.StagesSpec.Caching;
import dev.tunelens.internal.analyses.stages.StagesSpec.CoreUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.Elasticity;
import dev.tunelens.internal.analyses.stages.StagesSpec.FailureRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.IterationRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.MemoryUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.OtherSize;
import dev.tunelens.internal.analyses.stages.StagesSpec.SettingAdvice;
import dev.tunelens.internal.analyses.stages.StagesSpec.StageRow;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where the time of Spark applications went. */
final class StageSection {
  /**
   * Figures are drawn for the applications that findings name and then the longest: so many of each
   * workload, and this many in all.
   */
  private static final int DRAWN_IN_WORKLOAD = 3;

  private static final int DRAWN_IN_ALL = 60;

  private StageSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(StagesSpec.ANALYSIS)) {
      blocks.addAll(
          ReportData.grids(findings, AppTotals.TABLE, data::workloadScope, "Applications", true));
      blocks.addAll(
          ReportData.grids(findings, FailureRow.TABLE, data::workloadScope, "Failures", true));
      blocks.addAll(
          ReportData.grids(findings, AppAdvice.TABLE, data::workloadScope, "Advice", true));
      blocks.addAll(
          ReportData.grids(
              findings, SettingAdvice.TABLE, data::workloadScope, "Settings to try", true));
      Map<TableSpec<?>, Map<String, List<Row>>> tables = new HashMap<>();
      for (ResultTable table : findings.tables()) {
        tables.put(table.spec(), Row.group(table.rows(), StageSection::application));
      }
      List<String> named =
          findings.takeaways().stream()
              .map(
                  one ->
                      new Answer.Point(one, findings)
                          .evidence().stream().map(StageSection::application).distinct().toList())
              .filter(cited -> cited.size() == 1)
              .map(cited -> cited.get(0))
              .distinct()
              .toList();
      List<Row> applications =
          findings.rows(AppTotals.TABLE).stream()
              .filter(row -> row.number(AppTotals.STAGES) > 0)
              .sorted(
                  Comparator.comparingInt(
                          (Row row) ->
                              named.contains(application(row))
                                  ? named.indexOf(application(row))
                                  : named.size())
                      .thenComparingDouble(row -> -row.number(AppTotals.STAGE_TIME)))
              .toList();
      Map<Scope, Integer> drawn = new HashMap<>();
      int room = DRAWN_IN_ALL;
      Map<Scope, Integer> left = new LinkedHashMap<>();
      for (Row row : applications) {
        Scope scope = data.workloadScope(row);
        if (room > 0 && drawn.merge(scope, 1, Integer::sum) <= DRAWN_IN_WORKLOAD) {
          room--;
          blocks.add(new Block.Title(scope, application(row)));
          draw(
              findings,
              scope,
              table ->
                  tables.getOrDefault(table, Map.of()).getOrDefault(application(row), List.of()),
              blocks);
        } else {
          left.merge(scope, 1, Integer::sum);
        }
      }
      left.forEach(
          (scope, count) ->
              blocks.add(
                  new Block.Prose(
                      scope,
                      "Not drawn: "
                          + Words.count(count, "more application")
                          + ". To see one, make a report with --where app_id=ID.")));
    }
    return new Section(
        "Stages",
        "Where each Spark application's time went. The gains in the advice are estimates from one log each, so measure a change before you keep it.",
        blocks);
  }

  private static void draw(
      Findings findings, Scope scope, Function<TableSpec<?>, List<Row>> rows, List<Block> blocks) {
    List<Row> stages = rows.apply(StageRow.TABLE);
    Stream.of(
            StageCharts.timeline(stages),
            StageCharts.cores(rows.apply(CoreUse.TABLE)),
            StageCharts.skew(stages),
            StageCharts.time(stages),
            StageCharts.spill(stages),
            StageCharts.iterations(rows.apply(IterationRow.TABLE)))
        .flatMap(Optional::stream)
        .forEach(chart -> blocks.add(new Block.Figure(scope, chart)));
    Map<String, List<Row>> grids = new LinkedHashMap<>();
    grids.put("Stages", stages);
    grids.put("Memory: configured, and sampled peaks", rows.apply(MemoryUse.TABLE));
    grids.put("The same tasks on other numbers of slots", rows.apply(OtherSize.TABLE));
    grids.put("RDDs that were computed more than once", rows.apply(Caching.TABLE));
    grids.put("The same tasks as stateless functions", rows.apply(Elasticity.TABLE));
    grids.forEach(
        (title, own) -> {
          if (!own.isEmpty()) {
            blocks.add(new Block.Grid(scope, title, findings, own, false));
          }
        });
  }

  static String application(Row row) {
    return row.text(AppKey.APP_ID)
        + (row.get(AppKey.ATTEMPT) == null ? "" : " attempt " + row.text(AppKey.ATTEMPT));
  }
}
