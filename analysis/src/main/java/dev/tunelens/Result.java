package dev.tunelens;

import dev.tunelens.internal.analyses.recommend.ShippedSettings;
import dev.tunelens.internal.analyses.stages.AdvisedSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.collect.SuggestStyle;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.write.Emit;
import dev.tunelens.internal.findings.write.HandedOut;
import dev.tunelens.internal.findings.write.OutputFormat;
import dev.tunelens.internal.findings.write.TablesawOutput;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.findings.write.TextOutput;
import dev.tunelens.internal.findings.write.UsersTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tech.tablesaw.api.Table;

/** The answer of one analysis: named tables, takeaways and notes. It is immutable. */
public final class Result {
  private final Findings findings;

  /** The findings again, with the tables that are built only on request. */
  private final Supplier<Findings> whole;

  Result(Findings findings) {
    this(findings, () -> findings);
  }

  Result(Findings findings, Supplier<Findings> whole) {
    this.findings = findings;
    this.whole = whole;
  }

  /**
   * Wraps a table of your own, to print it rounded and with units, or to write it as LaTeX,
   * Markdown or CSV.
   *
   * @param table any table
   * @return a result with a copy of it, and no takeaways
   */
  public static Result of(Table table) {
    return new Result(UsersTable.findings(table));
  }

  Findings findings() {
    return findings;
  }

  /**
   * Gives the main table.
   *
   * @return a copy that the caller may change
   */
  public Table table() {
    HandedOut.from(findings.provenance().files());
    return TablesawOutput.copy(findings.main());
  }

  /**
   * Gives any table.
   *
   * @param name one of {@link #tableNames}
   * @return a copy that the caller may change
   * @throws TraceException if there is no such table
   */
  public Table table(String name) {
    return only(name).table();
  }

  /**
   * Lists the tables.
   *
   * @return their names, the main one first
   */
  public List<String> tableNames() {
    return findings.tables().stream().map(ResultTable::name).toList();
  }

  /**
   * Narrows the result, to print or write another table than the main one.
   *
   * @param name one of {@link #tableNames}
   * @return a result with that table alone, and the takeaways that cite it
   * @throws TraceException if there is no such table
   */
  public Result only(String name) {
    return new Result((findings.onRequest().contains(name) ? whole.get() : findings).only(name));
  }

  /**
   * Gives the takeaways.
   *
   * @return those about everything analysed, then those about each group
   */
  public List<Takeaway> takeaways() {
    return findings.takeaways().stream().map(takeaway -> new Takeaway(takeaway, findings)).toList();
  }

  /**
   * Gives the notes.
   *
   * @return what weakens the answer or is worth knowing about the input, warnings first
   */
  public List<Note> notes() {
    return Note.of(findings.notes());
  }

  /**
   * Writes the result to a stream, and leaves it open.
   *
   * @param out where to write
   * @param format {@code text}, {@code csv} (the main table alone), {@code json}, {@code markdown}
   *     or {@code latex}
   * @throws TraceException if the format is unknown
   * @throws IOException if the stream fails
   */
  public void write(Writer out, String format) throws IOException {
    OutputFormat.named(format).write(findings, out);
    out.flush();
  }

  /**
   * Writes the result to a file, whole or not at all.
   *
   * @param file where to write; never one of the inputs
   * @param format {@code text}, {@code csv} (the main table alone), {@code json}, {@code markdown}
   *     or {@code latex}
   * @return the file
   * @throws TraceException if the format is unknown or the file cannot be written
   */
  public Path write(String file, String format) {
    OutputFormat chosen = OutputFormat.named(format);
    return OutputFile.write(
        Path.of(file),
        Stream.concat(findings.provenance().files().stream(), HandedOut.files().stream()).toList(),
        out -> chosen.write(findings, out));
  }

  /**
   * Writes the result to a file, in the format that its ending suggests.
   *
   * @param file a name that ends in {@code .csv}, {@code .json}, {@code .md} or {@code .tex}; any
   *     other gets text
   * @return the file
   * @throws TraceException if the file cannot be written
   */
  public Path write(String file) {
    return write(file, OutputFormat.of(Path.of(file)).name());
  }

  /**
   * Formats the winner of {@link Study#recommend}, the runs of {@link Study#suggest}, or the
   * settings that {@link Study#stages()} or {@link Study#queries} advises, ready to use and safely
   * quoted.
   *
   * @param style for runs, {@code json}, {@code optuna} (Python) or {@code sweep}; for settings,
   *     {@code spark-defaults}, {@code spark-submit} (for a POSIX shell) or {@code json}
   * @return the text, ending in a line break
   * @throws TraceException unless exactly one group, or one application, has an answer
   */
  public String emit(String style) {
    return findings.analysis().tables().contains(SuggestSpec.NextSettings.TABLE)
        ? SuggestStyle.named(style).text(findings)
        : AdvisedSettings.areIn(findings)
            ? AdvisedSettings.text(findings, Emit.named(style))
            : ShippedSettings.text(findings, Emit.named(style));
  }

  /**
   * Writes the winner of {@link Study#recommend} or the runs of {@link Study#suggest} to a file,
   * whole or not at all.
   *
   * @param style as for {@link #emit(String)}
   * @param file where to write; never one of the inputs
   * @return the file
   * @throws TraceException unless exactly one group has an answer and the file can be written
   */
  public Path emit(String style, String file) {
    String text = emit(style);
    List<Path> read = new ArrayList<>(findings.provenance().files());
    read.addAll(SuggestStyle.sources(findings));
    return OutputFile.write(Path.of(file), read, out -> out.write(text));
  }

  /** Prints the takeaways, the first rows of the main table and the notes to standard output. */
  public void print() {
    System.out.print(this);
    notes()
        .forEach(
            note ->
                System.out.print(
                    Terminal.wrap(
                        note.severity().equals("warning") ? "warning: " : "note: ",
                        note.message(),
                        Terminal.width())));
    System.out.flush();
  }

  /** Returns the takeaways and the first rows of the main table, laid out for a terminal. */
  @Override
  public String toString() {
    return TextOutput.screen(Terminal.width()).text(findings);
  }
}
