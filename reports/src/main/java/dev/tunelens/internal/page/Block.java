package dev.tunelens.internal.page;

import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import java.util.List;
import java.util.Map;

/** One thing in a section. */
public sealed interface Block
    permits Block.Figure,
        Block.Grid,
        Block.Title,
        Block.Prose,
        Block.Listing,
        Block.Notes,
        Block.Facts,
        AnswerBlock {
  Scope scope();

  /** A figure, drawn when it is scrolled to. */
  record Figure(Scope scope, Chart chart) implements Block {}

  /** A sortable table of some rows of a result; folded away unless {@code open}. */
  record Grid(Scope scope, String title, Findings findings, List<Row> rows, boolean open)
      implements Block {}

  /** A subheading. */
  record Title(Scope scope, String text) implements Block {}

  /** A paragraph. */
  record Prose(Scope scope, String text) implements Block {}

  /** A part of a notebook. In prose, backticks mark code. */
  record Listing(Scope scope, Kind kind, String text) implements Block {
    /** Plain text and code in turn. */
    public String[] spans() {
      return text.split("`", -1);
    }

    /** Its label is its class on the page. */
    public enum Kind implements Labelled {
      PROSE,
      CODE,
      OUTPUT,
      ERROR
    }
  }

  /** Folded notes. */
  record Notes(Scope scope, List<FoldedNote> notes) implements Block {}

  /** Names and values. */
  record Facts(Scope scope, Map<String, String> facts) implements Block {}
}
