package dev.tunelens.internal.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads any delimited file through FastCSV, and accounts for every row. */
public final class DelimitedReader {
  private static final Pattern UNFINISHED_NUMBER =
      Pattern.compile("[+-]?\\d+(\\.|\\.\\d+[eE][+-]?)");

  private final Layout layout;
  private final int leastFields;
  private final Consumer<Line> rows;
  private final Line line;
  private final RowErrors errors;

  /** The length of the shortest value in the last column, so far. */
  private int shortestLast = Integer.MAX_VALUE;

  private String previousLast = "";
  private double leastLast = Double.POSITIVE_INFINITY;
  private @Nullable ObjLongConsumer<List<String>> texts;

  DelimitedReader(Layout layout, int leastFields, Consumer<Line> rows, RowErrors errors) {
    this.layout = layout;
    this.leastFields = leastFields;
    this.rows = rows;
    this.errors = errors;
    this.line = new Line(layout);
  }

  /** Hands each row to {@code rows}, which may throw {@link DamagedRow}. */
  public static RowErrors read(Source source, Layout layout, Consumer<Line> rows) {
    return read(source, layout, layout.names().size(), rows);
  }

  /** As above, for a file whose rows may leave out fields after the first {@code leastFields}. */
  public static RowErrors read(Source source, Layout layout, int leastFields, Consumer<Line> rows) {
    RowErrors errors = new RowErrors();
    new DelimitedReader(layout, leastFields, rows, errors).readAll(source);
    return errors;
  }

  /**
   * Hands the text of each row, with its line, to {@code rows}. This is for users' own tables: it
   * refuses what is beyond the {@link Limits}, and passes over comments among the rows.
   */
  public static RowErrors readText(
      Source source, Layout layout, ObjLongConsumer<List<String>> rows) {
    Limits.checkColumns(HeaderSearch.extent(layout.names()), source.name());
    RowErrors errors = new RowErrors();
    DelimitedReader reader =
        new DelimitedReader(layout, HeaderSearch.extent(layout.names()), line -> {}, errors);
    reader.texts = rows;
    reader.readAll(source);
    return errors;
  }

  private void readAll(Source source) {
    try (EndTrackingReader text = new EndTrackingReader(Decoding.reader(source));
        CsvReader<CsvRecord> csv =
            Layout.parser(layout.separator()).allowUnclosedQuote(texts == null).ofCsvRecord(text)) {
      Iterator<CsvRecord> records = csv.iterator();
      while (records.hasNext()) {
        CsvRecord row = records.next();
        errors.reach(row.getStartingLineNumber());
        if (texts != null && row.getFields().stream().anyMatch(Limits::isTooLong)) {
          throw Limits.tooLong(source.name() + ", line " + errors.line());
        }
        if (row.getStartingLineNumber() > layout.headerLine()) {
          boolean unterminated = isLast(records, row) && !text.endsLine();
          if (!(unterminated && text.failure != null)) {
            acceptRecord(row, unterminated);
          }
        }
      }
      if (text.failure != null) {
        errors.cut(Words.cause(text.failure));
      }
    } catch (IOException e) {
      errors.cut(Words.cause(e));
    } catch (CsvParseException e) {
      if (texts != null) {
        Limits.check(e, source.name() + ", after line " + errors.line());
      }
      errors.cut("what follows is not valid CSV, perhaps for a quote that is never closed");
    }
  }

  private void acceptRecord(CsvRecord record, boolean unterminated) {
    // A stray quote and the next one make one cell of all the rows between them, and valid CSV.
    for (String field : record.getFields()) {
      if (field.indexOf('\n') >= 0 && spansRows(field)) {
        errors.skip(
            "quotes enclose "
                + Words.count(field.lines().count(), "line")
                + " that look like rows; remove them if they are stray");
        return;
      }
    }
    accept(Layout.clean(record), unterminated);
  }

  /** Whether its lines are the end of one row, whole rows, and the start of another. */
  private boolean spansRows(String field) {
    int[] marks =
        field.lines().mapToInt(own -> StringUtils.countMatches(own, layout.separator())).toArray();
    int inRow = layout.names().size() - 1;
    return marks.length > 1
        && marks[0] + marks[marks.length - 1] == inRow
        && Arrays.stream(marks, 1, marks.length - 1).allMatch(count -> count == inRow)
        && !field.startsWith("[")
        && Stream.of(StringUtils.split(field, layout.separator() + "\r\n"))
            .anyMatch(NumberStyle::isNumber);
  }

  /**
   * Many whole files lack a last line break, so only a value shorter than all above is doubted: the
   * start of a word, or a number that has lost a digit, its fraction or its exponent.
   */
  private boolean looksCut(String last) {
    if (errors.line() <= layout.headerLine() + 2
        || last.isEmpty()
        || last.length() >= shortestLast) {
      return false;
    }
    if (!NumberStyle.isPlain(last)) {
      return previousLast.startsWith(last);
    }
    return last.matches("-?\\d+")
        ? Double.isFinite(leastLast)
            && Math.abs(Double.parseDouble(last)) < leastLast / (previousLast.contains(".") ? 2 : 5)
        : previousLast.contains("e-")
            && !last.contains("e")
            && Math.abs(Double.parseDouble(last)) >= 1;
  }

  /** Looks ahead. If the next row cannot be parsed, this one is still handed on. */
  private boolean isLast(Iterator<CsvRecord> records, CsvRecord row) {
    try {
      return !records.hasNext();
    } catch (CsvParseException e) {
      accept(Layout.clean(row), false);
      throw e;
    }
  }

  /**
   * Judges one row, and hands it on if it is sound.
   *
   * @param unterminated whether it is the last, and has no line break after it
   */
  void accept(List<String> fields, boolean unterminated) {
    int wanted = layout.names().size();
    if (isEmptyFrom(0, fields) || isHeader(fields) || isComment(fields)) {
      return;
    }
    String problem = null;
    if (fields.size() < leastFields || !isEmptyFrom(wanted, fields)) {
      problem = Words.count(fields.size(), "field") + " where the header has " + wanted;
    } else if (unterminated && UNFINISHED_NUMBER.matcher(fields.get(fields.size() - 1)).matches()) {
      problem = "it ends inside a number";
    } else if (unterminated && looksCut(fields.get(fields.size() - 1))) {
      problem =
          "its last value, %s, looks cut beside those above; if it is whole, end the file with a line break"
              .formatted(Words.quote(fields.get(fields.size() - 1)));
    } else if (texts != null) {
      previousLast = fields.get(fields.size() - 1);
      shortestLast =
          previousLast.isEmpty() ? shortestLast : Math.min(shortestLast, previousLast.length());
      if (NumberStyle.isPlain(previousLast)) {
        leastLast = Math.min(leastLast, Math.abs(NumberStyle.POINT.parse(previousLast)));
      }
      texts.accept(fields, errors.line());
    } else {
      line.fill(fields);
      try {
        rows.accept(line);
      } catch (DamagedRow e) {
        problem = String.valueOf(e.getMessage());
      }
    }
    if (problem != null && unterminated) {
      errors.cut(problem);
    } else if (problem != null) {
      errors.skip(problem);
    }
  }

  /** A row that starts with # is data if it has a row's shape: a name may start that way. */
  private boolean isComment(List<String> fields) {
    return texts != null
        && fields.get(0).startsWith("#")
        && (HeaderSearch.extent(fields) == 1
            || (fields.size() != layout.names().size()
                && fields.stream().noneMatch(NumberStyle::isNumber)));
  }

  private static boolean isEmptyFrom(int first, List<String> fields) {
    for (int i = first; i < fields.size(); i++) {
      if (!fields.get(i).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Files that were joined end to end repeat their header. */
  private boolean isHeader(List<String> fields) {
    return fields.size() >= layout.names().size()
        && fields.subList(0, layout.names().size()).equals(layout.names());
  }

  /** Remembers how the text ended. A failure ends it too, so that the rows before it are kept. */
  private static final class EndTrackingReader extends Reader {
    private final Reader in;
    private char last = '\n';
    @Nullable IOException failure;

    EndTrackingReader(Reader in) {
      this.in = in;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
      try {
        int n = failure == null ? in.read(buffer, offset, length) : -1;
        last = n > 0 ? buffer[offset + n - 1] : last;
        return n;
      } catch (IOException e) {
        failure = e;
        return -1;
      }
    }

    boolean endsLine() {
      return last == '\n' || last == '\r';
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
