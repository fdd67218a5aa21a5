package dev.tunelens.internal.findings.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.model.runs.NumberText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One table as CSV, unrounded. */
public final class CsvOutput {
  private static final Pattern FORMULA =
      Pattern.compile("\\s*[=+\\-@].*|[\\t\\r].*", Pattern.DOTALL);
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

  private CsvOutput() {}

  public static void write(ResultTable table, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(table.columns().stream().map(column -> field(column.name())).toList());
    String[] fields = new String[table.columns().size()];
    for (int i = 0; i < table.size(); i++) {
      for (int column = 0; column < fields.length; column++) {
        fields[column] = field(table.cell(i, column));
      }
      csv.writeRecord(fields);
    }
    csv.flush();
  }

  public static String text(ResultTable table) {
    StringWriter out = new StringWriter();
    try {
      write(table, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  private static String field(@Nullable Object value) {
    if (value instanceof Number number) {
      return NumberText.exact(number);
    }
    String text = Objects.toString(value, "");
    // A leading apostrophe keeps a spreadsheet from running the text as a formula.
    boolean harmless = text.isEmpty() || Character.isLetterOrDigit(text.charAt(0));
    return !harmless && FORMULA.matcher(text).matches() && !NUMBER.matcher(text).matches()
        ? "'" + text
        : text;
  }
}
