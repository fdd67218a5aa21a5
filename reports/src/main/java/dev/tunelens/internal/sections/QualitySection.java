package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.describe.DescribeSpec.GroupSizes;
import dev.tunelens.internal.analyses.describe.DescribeSpec.Roles;
import dev.tunelens.internal.analyses.impact.ImpactSpec.RunNoise;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What was wrong with the input, how noisy it is, and how it was read. */
final class QualitySection {
  private static final List<Map.Entry<TableSpec<?>, String>> TABLES =
      List.of(
          Map.entry(RunNoise.TABLE, "Run-to-run noise"),
          Map.entry(GroupSizes.TABLE, "Runs and design of each group"),
          Map.entry(Roles.TABLE, "Columns and their roles"));

  private QualitySection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    List<FoldedNote> notes =
        FoldedNote.fold(
            data.all().stream()
                .flatMap(findings -> findings.notes().stream())
                .filter(note -> !NoteCode.REPLAY_ASSUMPTION.marks(note))
                .toList());
    if (!data.all().isEmpty()) {
      blocks.add(
          notes.isEmpty()
              ? new Block.Prose(Scope.ALWAYS, "Nothing was wrong with the input.")
              : new Block.Notes(Scope.ALWAYS, notes));
    }
    for (Map.Entry<TableSpec<?>, String> table : TABLES) {
      for (Findings findings : data.all()) {
        List<Row> rows = findings.rows(table.getKey());
        if (!rows.isEmpty()) {
          blocks.add(new Block.Grid(Scope.ALWAYS, table.getValue(), findings, rows, false));
        }
      }
    }
    return new Section("Data quality", "", blocks);
  }
}
