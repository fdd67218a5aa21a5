package dev.tunelens.internal.sections;

import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The tables that a takeaway refers to by name, so that the page can link to them. */
final class MentionedTables {

  private MentionedTables() {}

  /** A section with those that no other section has. */
  static Section of(ReportData data, List<Section> others) {
    Set<ResultTable> shown = new HashSet<>();
    for (Section section : others) {
      for (Block block : section.blocks()) {
        if (block instanceof Block.Grid grid && !grid.rows().isEmpty()) {
          shown.add(grid.rows().get(0).table());
        }
      }
    }
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.all()) {
      Map<TableSpec<?>, Set<String>> workloads = new HashMap<>();
      for (CitedTakeaway one : findings.takeaways()) {
        TableSpec<?> mentioned = AnswerBlock.FURTHER_TABLES.get(one.code());
        if (mentioned != null) {
          workloads
              .computeIfAbsent(mentioned, key -> new HashSet<>())
              .add(data.workload(one.context()));
        }
      }
      for (ResultTable table : findings.tables()) {
        Set<String> asking = workloads.get(table.spec());
        if (asking != null && !shown.contains(table)) {
          Function<Row, Scope> scope =
              asking.contains("") ? row -> Scope.ALWAYS : data::workloadScope;
          ReportData.grids(findings, table.spec(), scope, "The table " + table.name(), false)
              .stream()
              .filter(grid -> asking.contains(grid.scope().workload()))
              .forEach(blocks::add);
        }
      }
    }
    return new Section("More tables", "", blocks);
  }
}
