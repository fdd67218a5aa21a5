package dev.tunelens;

import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.write.TablesawOutput;
import dev.tunelens.internal.write.Terminal;
import java.util.Map;
import tech.tablesaw.api.Table;

/** One plain sentence that a result supports. */
public final class Takeaway {
  private final Conclusion conclusion;
  private final Findings findings;

  Takeaway(Conclusion conclusion, Findings findings) {
    this.conclusion = conclusion;
    this.findings = findings;
  }

  /**
   * Names the kind of takeaway. Codes are stable, and wording is not.
   *
   * @return a code such as {@code dominant}
   */
  public String code() {
    return conclusion.code();
  }

  /**
   * Gives the takeaway.
   *
   * @return the sentence, with its numbers
   */
  public String text() {
    return conclusion.text();
  }

  /**
   * Says which runs it is about.
   *
   * @return a group's columns and values, or nothing when it speaks for all that was analysed
   */
  public Map<String, String> context() {
    return conclusion.context();
  }

  /**
   * Shows what it rests on.
   *
   * @return a copy of the rows that it cites
   */
  public Table evidence() {
    Sheet sheet = findings.sheet(conclusion.table());
    return TablesawOutput.copy(sheet.select(conclusion.rows().stream().map(sheet::row).toList()));
  }

  /** Returns the sentence, after the name of its group if it has one. */
  @Override
  public String toString() {
    return Terminal.printable(
        context().isEmpty() ? text() : findings.label(context()) + ": " + text());
  }
}
