package dev.tunelens.internal.page;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Jsplot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.write.UsersTable;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/** A script as a page: its prose, code, output and figures in their order. */
public final class NotebookPage {
  private static final int MOST_ROWS = 200;

  private final List<Block> blocks = new ArrayList<>();
  private final List<String> paragraph = new ArrayList<>();
  private String title;

  public NotebookPage(String title) {
    this.title = title;
  }

  /**
   * A blank line ends a paragraph. One that starts with # is a heading, or at the top the title.
   */
  public void prose(String line) {
    if (line.isBlank() || line.startsWith("#") || line.startsWith("- ")) {
      endParagraph();
    }
    if (line.startsWith("# ") && blocks.isEmpty()) {
      title = line.substring(2);
    } else if (line.startsWith("#")) {
      add(new Block.Title(Scope.ALWAYS, line.replaceFirst("#+ *", "")));
    } else if (!line.isBlank()) {
      paragraph.add(line);
    }
  }

  private void endParagraph() {
    if (!paragraph.isEmpty()) {
      blocks.add(
          new Block.Listing(Scope.ALWAYS, Block.Listing.Kind.PROSE, String.join(" ", paragraph)));
      paragraph.clear();
    }
  }

  private void add(Block block) {
    endParagraph();
    blocks.add(block);
  }

  /** Text that follows text of its kind joins it. */
  public void text(Block.Listing.Kind kind, String text) {
    endParagraph();
    String whole = text.stripTrailing();
    if (!whole.isEmpty()) {
      if (!blocks.isEmpty()
          && blocks.get(blocks.size() - 1) instanceof Block.Listing last
          && last.kind() == kind) {
        blocks.remove(blocks.size() - 1);
        whole = last.text() + "\n" + whole;
      }
      add(new Block.Listing(Scope.ALWAYS, kind, whole));
    }
  }

  public void table(Table table) {
    Findings findings = UsersTable.findings(table.first(MOST_ROWS));
    String size =
        (table.rowCount() > MOST_ROWS ? "The first " + MOST_ROWS + " of " : "")
            + Words.count(table.rowCount(), "row");
    add(
        table.isEmpty()
            ? new Block.Prose(Scope.ALWAYS, "The table has no rows.")
            : new Block.Grid(Scope.ALWAYS, size, findings, findings.main().rows(), true));
  }

  public void figure(Figure figure) {
    add(new Block.Figure(Scope.ALWAYS, Jsplot.chart(figure)));
  }

  public void write(Writer out) {
    endParagraph();
    new Page(title, "", List.of(), "", List.of(), List.of(new Section("Notebook", "", blocks)))
        .write(out);
  }
}
