package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits sacct's output into fields. It quotes nothing, so a CSV parser would misread it. */
final class SacctRows {
  /** Columns of free text, in the order of their likelihood to hold the delimiter. */
  private static final String[] FREE_TEXT = {
    "JobName",
    "Comment",
    "SubmitLine",
    "Constraints",
    "WorkDir",
    "AdminComment",
    "SystemComment",
    "Extra"
  };

  /** The line under the header when -P was not given. It shows the columns' widths. */
  private static final Pattern RULE = Pattern.compile("(?m)^(.*)\\R(-{2,}(?: -+)+) *$");

  /** What columns look like whose every text would otherwise be accepted. */
  private static final Map<String, String> SHAPES =
      Map.of("State", "[A-Z_]+( .*)?", "AllocTRES", "(\\S+=\\S+)?", "ReqTRES", "(\\S+=\\S+)?");

  /** The most lines that one row's free text is taken to span. */
  private static final int MOST_LINES = 200;

  private final Layout layout;
  private final List<Integer> freeText;
  private final String rule;

  /** Whether another program wrote the file again, as CSV. */
  private final boolean csv;

  private SacctRows(Layout layout, String rule, boolean csv) {
    this.csv = csv;
    this.layout = layout;
    this.rule = rule;
    this.freeText = Stream.of(FREE_TEXT).map(layout::column).filter(at -> at >= 0).toList();
  }

  /** Finds the header, in any of sacct's styles. */
  static Optional<SacctRows> of(Source file, String head) {
    Matcher rule = RULE.matcher(head);
    if (rule.find() && rule.group(1).contains("JobID")) {
      long line = head.substring(0, rule.end()).lines().count();
      return Optional.of(
          new SacctRows(
              new Layout(' ', line, cut(rule.group(1), rule.group(2)), NumberStyle.POINT, false),
              rule.group(2),
              false));
    }
    return Stream.of("JobID", "JobIDRaw", "AllocTRES", "ReqTRES")
        .flatMap(column -> Headers.find(file, List.of(column)).stream())
        .findFirst()
        .map(
            layout ->
                head.contains("\"" + layout.names().get(0) + "\"|")
                    ? new SacctRows(layout, "", true)
                    : under(layout));
  }

  static SacctRows under(Layout layout) {
    return new SacctRows(layout, "", layout.separator() != '|');
  }

  Layout layout() {
    return layout;
  }

  /** Hands on each row as a function from position to text, which is empty for −1. */
  RowErrors read(Source file, Consumer<IntFunction<String>> rows) {
    if (csv) {
      return DelimitedReader.read(file, layout, line -> rows.accept(line::text));
    }
    RowErrors errors = new RowErrors();
    try (BufferedReader lines = ShortLines.of(file)) {
      // Under -p, every line ends in a delimiter. Without a header, the first row shows it.
      Boolean trailing = null;
      long number = 0;
      boolean textMayGoOn = false;
      for (String line = lines.readLine(), next; line != null; line = next) {
        errors.reach(++number);
        next = lines.readLine();
        List<String> fields = fields(line);
        if (number < layout.headerLine() || fields.stream().allMatch(String::isEmpty)) {
          continue;
        }
        if (trailing == null || isHeader(fields)) {
          trailing =
              fields.size() > layout.names().size() && fields.get(fields.size() - 1).isEmpty();
        }
        if (number == layout.headerLine() || isHeader(fields) || line.startsWith("--")) {
          continue;
        }
        // Free text keeps its line breaks, so a row may go on in the lines below.
        if (textMayGoOn && !startsRow(line)) {
          continue;
        }
        for (int joined = 0;
            next != null && joined < MOST_LINES && endsInText(fields) && !startsRow(next);
            joined++, number++) {
          line += "\n" + next;
          fields = fields(line);
          next = lines.readLine();
        }
        try {
          accept(fields, trailing, rows);
          textMayGoOn = rule.isEmpty() && freeText.contains(layout.names().size() - 1);
        } catch (DamagedRow e) {
          errors.skip(String.valueOf(e.getMessage()));
        }
      }
    } catch (IOException e) {
      errors.cut(Words.cause(e));
    }
    return errors;
  }

  private boolean isHeader(List<String> fields) {
    return fields.size() > 1
        && IntStream.range(0, 2).allMatch(i -> layout.column(fields.get(i)) == i);
  }

  private List<String> fields(String line) {
    return rule.isEmpty()
        ? Stream.of(line.split("\\|", -1)).map(String::strip).toList()
        : cut(line, rule);
  }

  /** Whether these are too few fields for a row, and the last may be a part of free text. */
  private boolean endsInText(List<String> fields) {
    return fields.size() < layout.names().size()
        && freeText.stream().anyMatch(column -> column < fields.size());
  }

  /** Whether a line has a job's id in its column or, with no ids to go by, a row's fields. */
  private boolean startsRow(String line) {
    List<String> fields = fields(line);
    int id = layout.column("JobID", "JobIDRaw");
    return fields.size() >= layout.names().size()
        || (id >= 0
            && fields.size() > id + 1
            && freeText.stream().allMatch(column -> column > id)
            && fields.get(id).matches("\\d+([_+.].*)?"));
  }

  /** Gives surplus fields back to the free text in which they leave the rest of the row sound. */
  private void accept(List<String> fields, boolean trailing, Consumer<IntFunction<String>> rows) {
    int wanted = layout.names().size();
    int found =
        fields.size()
            - (trailing && fields.size() > wanted && fields.get(fields.size() - 1).isEmpty()
                ? 1
                : 0);
    if (found == wanted) {
      rows.accept(column -> column < 0 ? "" : fields.get(column));
      return;
    }
    DamagedRow problem =
        new DamagedRow(Words.count(found, "field") + " where there are " + wanted + " columns");
    for (int free : found > wanted ? freeText : List.<Integer>of()) {
      int after = free + 1 + found - wanted;
      List<String> row = new ArrayList<>(fields.subList(0, free));
      row.add(String.join("|", fields.subList(free, after)));
      row.addAll(fields.subList(after, found));
      try {
        if (isSound(row)) {
          rows.accept(column -> column < 0 ? "" : row.get(column));
          return;
        }
      } catch (DamagedRow e) {
        problem = e;
      }
    }
    throw problem;
  }

  private boolean isSound(List<String> row) {
    return SHAPES.entrySet().stream()
        .allMatch(
            shape -> {
              int column = layout.column(shape.getKey());
              return column < 0 || row.get(column).matches(shape.getValue());
            });
  }

  private static List<String> cut(String line, String rule) {
    List<String> fields = new ArrayList<>();
    int from = 0;
    for (String dashes : rule.split(" ", -1)) {
      fields.add(
          line.substring(
                  Math.min(from, line.length()), Math.min(from + dashes.length(), line.length()))
              .strip());
      from += dashes.length() + 1;
    }
    return fields;
  }
}
