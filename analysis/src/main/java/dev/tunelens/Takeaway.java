package dev.tunelens;

import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.write.TablesawOutput;
import dev.tunelens.internal.findings.write.Terminal;
import java.util.Map;
import tech.tablesaw.api.Table;

/** A finding that a result supports: a headline, and then its number and how sure that is. */
public final class Takeaway {
  private final CitedTakeaway takeaway;
  private final Findings findings;

  Takeaway(CitedTakeaway takeaway, Findings findings) {
    this.takeaway = takeaway;
    this.findings = findings;
  }

  /**
   * Names the kind of takeaway. Codes are stable, and wording is not.
   *
   * @return a code such as {@code dominant}
   */
  public String code() {
    return takeaway.code().name();
  }

  /**
   * Gives the takeaway.
   *
   * @return the headline and the detail
   */
  public String text() {
    return takeaway.text();
  }

  /**
   * Gives the start of the text.
   *
   * @return one short sentence that can stand alone
   */
  public String headline() {
    return takeaway.headline();
  }

  /**
   * Says which runs it is about.
   *
   * @return a group's columns and values, or nothing when it speaks for all that was analysed
   */
  public Map<String, String> context() {
    return takeaway.context();
  }

  /**
   * Shows what it rests on.
   *
   * @return a copy of the rows that it cites
   */
  public Table evidence() {
    ResultTable table = findings.table(takeaway.table());
    return TablesawOutput.copy(table.select(takeaway.rows().stream().map(table::row).toList()));
  }

  /** Returns the sentence, after the name of its group if it has one. */
  @Override
  public String toString() {
    return Terminal.printable(
        context().isEmpty() ? text() : findings.label(context()) + ": " + text());
  }
}
