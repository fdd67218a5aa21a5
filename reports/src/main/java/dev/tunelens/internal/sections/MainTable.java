package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.describe.DescribeSpec;
import dev.tunelens.internal.analyses.report.CoordinatesSpec;
import dev.tunelens.internal.analyses.report.TimelinesSpec;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** On the page of one verb, its main table is the answer, and is never folded away. */
final class MainTable {
  private MainTable() {}

  static void feature(Findings findings, List<Section> sections) {
    // In a report this table is in the appendix, so it has no section among the results.
    boolean leads = findings.main().spec().equals(DescribeSpec.ANALYSIS.tables().get(0));
    sections.replaceAll(
        section ->
            section.holding(
                section.blocks().stream()
                    .filter(block -> !(leads && isMain(block)))
                    .map(MainTable::opened)
                    .toList()));
    if (leads) {
      Block grid =
          new Block.Grid(
              Scope.ALWAYS, "Columns and their roles", findings, findings.main().rows(), true);
      sections.add(0, new Section("Columns", "", List.of(grid)));
    }
  }

  /** A section with the main table, for findings of which no section shows a table. */
  static Optional<Section> unlessShown(
      Findings findings, List<Section> results, List<Section> appendix) {
    boolean shown =
        Stream.concat(results.stream(), appendix.stream())
            .flatMap(section -> section.blocks().stream())
            .anyMatch(
                block ->
                    block instanceof Block.Grid grid
                        && grid.findings().analysis().equals(findings.analysis()));
    // Coordinates and timelines are of no use as tables.
    if (shown
        || findings.analysis().equals(CoordinatesSpec.ANALYSIS)
        || findings.analysis().equals(TimelinesSpec.ANALYSIS)
        || !findings.main().isShown()
        || findings.main().size() == 0) {
      return Optional.empty();
    }
    String name = findings.main().name();
    Block grid =
        new Block.Grid(Scope.ALWAYS, "The table " + name, findings, findings.main().rows(), true);
    return Optional.of(new Section(Words.capitalized(name), "", List.of(grid)));
  }

  private static boolean isMain(Block block) {
    return block instanceof Block.Grid grid
        && !grid.rows().isEmpty()
        && grid.rows().get(0).table().equals(grid.findings().main());
  }

  private static Block opened(Block block) {
    return block instanceof Block.Grid grid && isMain(grid)
        ? new Block.Grid(grid.scope(), grid.title(), grid.findings(), grid.rows(), true)
        : block;
  }
}
