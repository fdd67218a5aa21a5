package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.ColumnName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the table in a delimited, JSON, Parquet or Excel file. */
public final class TableFile {
  public static final NoteEntry TOTALS_SKIPPED =
      NoteCode.TOTALS_SKIPPED.note("Rows of totals or means are not runs, and were left out.");

  /** What MLflow, spreadsheets and our own CSV put before text that looks like a formula. */
  private static final Pattern GUARDED = Pattern.compile("'\\s*[-+=@].*|'\\d[^']*", Pattern.DOTALL);

  /** #DIV/0!, #NAME? and their like, in any language. */
  private static final Pattern FORMULA_ERROR = Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0_]+[!?]");

  private static final Pattern RULE = Pattern.compile(":?-+:?|={3,}|");
  private static final Set<String> TOTALS =
      ColumnName.vocabulary("total totals grandtotal sum average avg mean median");

  private TableFile() {}

  /** Whether the file starts as a table does. */
  public static boolean recognizes(Source source) {
    try {
      return BinaryKind.of(source) != BinaryKind.NONE
          || isJson(source)
          || Layout.find(source).isPresent();
    } catch (DamagedFile e) {
      return false;
    }
  }

  /** The file's table, with a note for each row that is not in it. */
  public static RawTable read(Source source, Consumer<NoteEntry> notes) throws DamagedFile {
    return switch (BinaryKind.of(source)) {
      case PARQUET -> ParquetTable.read(source);
      case WORKBOOK -> Workbook.read(source, notes);
      case OLD_OR_ENCRYPTED_WORKBOOK ->
          throw new DamagedFile(
              NoteCode.FILE_SKIPPED,
              "A workbook is encrypted, or in the format of Excel 2003, and was skipped. Save it as .xlsx or CSV, without a password.",
              source.name());
      case NONE -> readText(source, notes);
    };
  }

  static RawTable readText(Source source, Consumer<NoteEntry> notes) throws DamagedFile {
    if (isJson(source)) {
      return NumberMarks.settle(JsonTable.read(source, notes), false);
    }
    Layout layout =
        Layout.find(source)
            .orElseThrow(
                () -> DamagedFile.unreadable(source.name() + ": it is not a table with a header"));
    List<TextColumn> columns = layout.names().stream().map(n -> new TextColumn(bare(n))).toList();
    List<RawTable.Place> places = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    RowErrors rowErrors =
        DelimitedReader.readText(
            source,
            layout,
            (fields, line) -> {
              if (!fields.stream().allMatch(field -> RULE.matcher(field).matches())) {
                for (int i = 0; i < Math.min(fields.size(), columns.size()); i++) {
                  String cell = fields.get(i);
                  if (cell.startsWith("#") && FORMULA_ERROR.matcher(cell).matches()) {
                    errors.add(
                        "line %s: %s %s".formatted(line, columns.get(i).name(), Words.quote(cell)));
                  } else {
                    columns.get(i).add(places.size(), bare(cell));
                  }
                }
                places.add(new RawTable.Place(source.name(), line));
                Limits.checkRuns(places.size(), source.name());
                Limits.checkCells(places.size(), columns.size(), source.name());
              }
            });
    rowErrors.notes(source).forEach(notes);
    if (!errors.isEmpty()) {
      notes.accept(
          NoteCode.FORMULA_ERRORS
              .note(
                  "Cells hold a spreadsheet's error, and count as missing. Fix their formulas to have them counted.")
              .at(
                  source.name()
                      + ", "
                      + errors.get(0)
                      + (errors.size() > 1 ? ", and " + (errors.size() - 1) + " more" : "")));
    }
    RawTable table = withoutTotals(SecondHeader.join(new RawTable(columns, places)), notes);
    return NumberMarks.settle(
        new RawTable(named(table), table.places()), layout.separator() != ',');
  }

  private static boolean isJson(Source source) throws DamagedFile {
    try {
      return JsonText.begins(Decoding.text(source.head()));
    } catch (IOException e) {
      throw DamagedFile.unreadable(source, e);
    }
  }

  private static String bare(String written) {
    String cell = Cells.narrow(written);
    return cell.startsWith("'") && GUARDED.matcher(cell).matches()
        ? cell.substring(1).strip()
        : cell;
  }

  /** Drops pandas's index and the padding of spreadsheets, and names what else has no name. */
  private static List<TextColumn> named(RawTable table) {
    List<TextColumn> columns = new ArrayList<>();
    for (int at = 0; at < table.columns().size(); at++) {
      TextColumn column = table.columns().get(at);
      String name = column.name();
      if (name.isEmpty() || name.startsWith("Unnamed: ") || name.equals("#")) {
        if (column.count() == 0
            || (columns.isEmpty() && column.cells().allMatch(c -> c.matches("\\d+")))) {
          continue;
        }
        name = "unnamed_" + (at + 1);
      } else if (at == 0 && name.startsWith("#")) {
        name = name.substring(1).strip();
      }
      columns.add(column.named(name));
    }
    return columns;
  }

  /** A spreadsheet's closing "Total" or "Mean" row would pass for a run. */
  private static RawTable withoutTotals(RawTable table, Consumer<NoteEntry> notes) {
    int end = table.size();
    while (end > 2 && table.size() - end < 4 && isTotal(table, end - 1)) {
      end--;
      notes.accept(TOTALS_SKIPPED.at(table.places().get(end).toString()));
    }
    int rows = end;
    return table.keep(row -> row < rows);
  }

  private static boolean isTotal(RawTable table, int row) {
    TextColumn lead =
        table.columns().stream().filter(c -> !c.text(row).isEmpty()).findFirst().orElse(null);
    if (lead == null || !ColumnName.of(lead.text(row)).isAny(TOTALS)) {
      return false;
    }
    // "mean" is also a kind of pooling: a row that is as full as the others may be a run.
    boolean amongNumbers = NumberStyle.isNumber(lead.text(0)) && NumberStyle.isNumber(lead.text(1));
    boolean gaps =
        table.columns().stream()
            .anyMatch(
                c ->
                    c.count() >= table.size() - 4 && !c.text(0).isEmpty() && c.text(row).isEmpty());
    boolean once = lead.cells().filter(lead.text(row)::equals).count() == 1;
    return once
        && (amongNumbers
            || (gaps && Character.isUpperCase(lead.text(row).charAt(0)))
            || ColumnName.of(lead.text(row)).has("total"));
  }
}
