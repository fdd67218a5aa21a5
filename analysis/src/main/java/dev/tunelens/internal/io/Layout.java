package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How a delimited file is laid out, judged from its start.
 *
 * @param headerLine the line of the header, from 1; titles and comments may stand above it
 * @param plain whether the byte scanner can read it: commas, decimal points, and the header first
 */
public record Layout(
    char separator, long headerLine, List<String> names, NumberStyle numbers, boolean plain) {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int ROWS_JUDGED = 50;
  private static final int ROWS_SEARCHED = 200;
  private static final int LONGEST_HEAD = 1 << 22;

  /** Finds the header: the first row, under any separator, that has all of these columns. */
  public static Layout of(Source source, List<String> required) throws DamagedFile {
    byte[] head = head(source, Source.HEAD_BYTES);
    String text = Decoding.text(head);
    List<String> closest = List.of();
    for (char separator : SEPARATORS) {
      List<CsvRecord> rows = firstRows(text, separator, ROWS_JUDGED, failure -> {});
      for (int i = 0; i < rows.size(); i++) {
        List<String> names = clean(rows.get(i));
        List<String> found = required.stream().filter(name -> position(names, name) >= 0).toList();
        if (found.size() == required.size()) {
          return at(head, text, separator, rows.subList(i, rows.size()));
        }
        closest = found.size() > closest.size() ? found : closest;
      }
    }
    List<String> lacking = new ArrayList<>(required);
    lacking.removeAll(closest);
    throw DamagedFile.unreadable(
        source.name()
            + ": "
            + (text.isBlank() ? "it is empty" : "its header lacks " + Words.list(lacking, 5)));
  }

  /**
   * Finds the header of a table whose columns are not known. Columns with no name are kept.
   *
   * @return nothing if the text is no table, or has no header
   */
  public static Optional<Layout> find(Source source) throws DamagedFile {
    int bytes = Source.HEAD_BYTES;
    byte[] head = head(source, bytes);
    String text = Decoding.text(head);
    // A few rows of a very wide table outgrow the usual head.
    while (head.length == bytes && bytes < LONGEST_HEAD && text.lines().count() < ROWS_JUDGED) {
      bytes *= 4;
      head = head(source, bytes);
      text = Decoding.text(head);
    }
    if (text.chars().limit(512).filter(c -> c < '\t').count() > 8) {
      return Optional.empty();
    }
    String all = text;
    Layout best = null;
    double bestFit = 0;
    for (char separator : SEPARATORS) {
      if (text.indexOf(separator) < 0) {
        continue;
      }
      List<CsvRecord> rows =
          firstRows(text, separator, ROWS_SEARCHED, e -> Limits.check(e, source.name()));
      HeaderSearch search = new HeaderSearch(rows);
      int at = search.header();
      if (at >= 0 && search.fit(at) > bestFit) {
        List<String> names = new ArrayList<>(search.hasRowNames(at) ? List.of("") : List.of());
        names.addAll(clean(rows.get(at)));
        best =
            new Layout(
                separator, rows.get(at).getStartingLineNumber(), names, NumberStyle.UNSURE, false);
        bestFit = search.fit(at);
      }
    }
    return Optional.ofNullable(best).or(() -> oneColumn(all));
  }

  /** A name above a list of numbers, such as timings. */
  private static Optional<Layout> oneColumn(String text) {
    List<String> lines = text.lines().limit(ROWS_JUDGED).map(Layout::strip).toList();
    boolean list =
        lines.size() > 1
            && lines.get(0).matches("\"?\\p{L}[^,;|]{0,60}")
            && NumberStyle.isNumber(lines.get(1))
            && lines.stream()
                .skip(1)
                .allMatch(line -> NumberStyle.isNumber(line) || NumberStyle.isMissing(line));
    return list
        ? Optional.of(
            new Layout(';', 1, List.of(lines.get(0).replace("\"", "")), NumberStyle.UNSURE, false))
        : Optional.empty();
  }

  private static byte[] head(Source source, int bytes) throws DamagedFile {
    try {
      byte[] head = source.head(bytes);
      if (Source.isLfsPointer(head)) {
        throw DamagedFile.lfsPointer(source);
      }
      return head;
    } catch (IOException e) {
      throw DamagedFile.unreadable(source, e);
    }
  }

  private static Layout at(byte[] head, String text, char separator, List<CsvRecord> fromHeader) {
    CsvRecord header = fromHeader.get(0);
    List<String> names = new ArrayList<>(clean(header));
    boolean padded = names.get(names.size() - 1).isEmpty();
    while (names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    NumberStyle numbers =
        NumberStyle.of(fromHeader.stream().skip(1).flatMap(row -> clean(row).stream()));
    int firstBreak = Math.max(text.indexOf('\n'), 0);
    boolean plain =
        separator == ','
            && header.getStartingLineNumber() == 1
            && !padded
            && numbers != NumberStyle.COMMA
            && Decoding.charset(head).equals(UTF_8)
            && firstBreak > 0
            && text.lastIndexOf('\r', firstBreak - 2) < 0;
    return new Layout(
        separator, header.getStartingLineNumber(), List.copyOf(names), numbers, plain);
  }

  private static List<CsvRecord> firstRows(
      String text, char separator, int most, Consumer<CsvParseException> failed) {
    List<CsvRecord> rows = new ArrayList<>();
    try {
      parser(separator).ofCsvRecord(text).stream().limit(most).forEach(rows::add);
    } catch (CsvParseException e) {
      // The wrong separator can make nonsense of quotes. The rows before that still count.
      failed.accept(e);
    }
    return rows;
  }

  /** A parser that leaves ragged rows for its caller to judge. */
  static CsvReader.CsvReaderBuilder parser(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(separator != '\t');
  }

  /** A row's fields without stray spaces, no-break spaces among them. */
  static List<String> clean(CsvRecord row) {
    String[] fields = new String[row.getFieldCount()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = strip(row.getField(i));
    }
    return Arrays.asList(fields);
  }

  static String strip(String field) {
    int from = 0;
    int to = field.length();
    while (from < to && isSpace(field.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(field.charAt(to - 1))) {
      to--;
    }
    return field.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~')
        && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B);
  }

  /** The position of the first of these columns that is present, or −1. */
  public int column(String... aliases) {
    return Stream.of(aliases)
        .mapToInt(name -> position(names, name))
        .filter(at -> at >= 0)
        .findFirst()
        .orElse(-1);
  }

  /** Matches the exact name if it is there, and otherwise ignores case, spaces and underscores. */
  private static int position(List<String> names, String name) {
    int exact = names.indexOf(name);
    return exact >= 0 ? exact : names.stream().map(Layout::loose).toList().indexOf(loose(name));
  }

  private static String loose(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "").replace("#", "");
  }
}
