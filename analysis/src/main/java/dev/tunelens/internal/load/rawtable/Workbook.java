package dev.tunelens.internal.load.rawtable;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * The table in an Excel workbook: that of its largest sheet, with any sheets that have the same
 * columns. A sheet is read as the CSV that it would be saved as, so titles and totals are found
 * alike.
 */
final class Workbook {
  private static final int MOST_TEXT_BYTES = 1 << 28;

  private Workbook() {}

  private record SheetTable(String name, RawTable table, List<NoteEntry> notes) {
    long cells() {
      return table.columns().stream().mapToLong(TextColumn::count).sum();
    }

    Set<List<String>> rows() {
      return IntStream.range(0, table.size())
          .mapToObj(row -> table.columns().stream().map(column -> column.text(row)).toList())
          .collect(Collectors.toSet());
    }

    boolean hasResults() {
      return table.size() > 1
          && table.columns().stream()
              .anyMatch(c -> c.cells().filter(NumberStyle::isNumber).limit(2).count() > 1);
    }
  }

  static RawTable read(Source source, Consumer<NoteEntry> notes) throws DamagedFile {
    List<SheetTable> sheets = sheets(source);
    SheetTable main =
        sheets.stream()
            .max(Comparator.comparing(SheetTable::hasResults).thenComparingLong(SheetTable::cells))
            .orElseThrow(
                () ->
                    DamagedFile.unreadable(source.name() + ": no sheet has a table with a header"));
    List<SheetTable> alike = new ArrayList<>();
    for (SheetTable sheet : sheets) {
      if (sheet.table.names().equals(main.table.names())) {
        alike.add(sheet);
        sheet.notes.forEach(notes);
      } else if (sheet.hasResults()) {
        notes.accept(
            NoteCode.SHEET_SKIPPED
                .note(
                    "A sheet has other columns than the workbook's largest, and was not read. If it holds runs, save it as a file of its own.")
                .at(place(source, sheet.name)));
      }
    }
    for (SheetTable sheet : List.copyOf(alike)) {
      if (!sheet.equals(main) && main.rows().containsAll(sheet.rows())) {
        alike.remove(sheet);
        notes.accept(
            NoteCode.RUNS_REPEATED
                .note("A sheet only repeats rows of another, and is left out.")
                .at(place(source, sheet.name)));
      }
    }
    return alike.size() == 1
        ? main.table
        : RawTable.stack(alike.stream().map(Workbook::withName).toList());
  }

  private static RawTable withName(SheetTable sheet) {
    TextColumn name = new TextColumn("sheet");
    IntStream.range(0, sheet.table.size()).forEach(row -> name.add(row, sheet.name));
    return new RawTable(
        Stream.concat(Stream.of(name), sheet.table.columns().stream()).toList(),
        sheet.table.places());
  }

  private static String place(Source source, String sheet) {
    return "%s, sheet %s".formatted(source.name(), sheet);
  }

  private static List<SheetTable> sheets(Source source) throws DamagedFile {
    byte[] bytes = BinaryKind.content(source);
    List<SheetTable> tables = new ArrayList<>();
    try {
      WorkbookArchive archive = new WorkbookArchive(source, bytes);
      try (ReadableWorkbook book =
          new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true))) {
        for (Sheet sheet : book.getSheets().toList()) {
          List<NoteEntry> notes = new ArrayList<>();
          SheetCells cells = new SheetCells(book.isDate1904(), archive.merges(sheet.getId()));
          byte[] csv = csv(sheet, cells, source);
          Source text =
              Source.of(
                  place(source, sheet.getName()), csv.length, () -> new ByteArrayInputStream(csv));
          if (Layout.find(text).isPresent()) {
            cells
                .unsaved()
                .ifPresent(
                    cell ->
                        notes.add(
                            NoteCode.FORMULA_UNSAVED
                                .note(
                                    "Formulas have no saved result, and count as missing. Open the workbook in a spreadsheet program and save it.")
                                .at(text.name() + ", cell " + cell)));
            tables.add(
                new SheetTable(sheet.getName(), TableFile.readText(text, notes::add), notes));
          }
        }
      }
    } catch (TraceException e) {
      throw BinaryKind.tooLarge(
          source, "a sheet has too many rows or columns, or a cell of more than 1 MB");
    } catch (IOException | RuntimeException e) {
      // The library reports damage with all kinds of unchecked exceptions.
      throw DamagedFile.unreadable(source.name() + ": the workbook is cut short or damaged");
    }
    return tables;
  }

  private static byte[] csv(Sheet sheet, SheetCells cells, Source source)
      throws IOException, DamagedFile {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (Stream<Row> rows = sheet.openStream();
        CsvWriter csv = CsvWriter.builder().build(text)) {
      int line = 0;
      int width = 1;
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
        Row row = each.next();
        List<String> fields = cells.of(row);
        if (fields.isEmpty()) {
          continue;
        }
        Limits.checkRuns(row.getRowNum(), source.name());
        // Shared strings can make a sheet's text far larger than its XML.
        if (text.size() > MOST_TEXT_BYTES) {
          throw BinaryKind.tooLarge(source, "a sheet has more than 256 MB of text");
        }
        // Empty lines keep each row on the line of its number.
        while (++line < row.getRowNum()) {
          csv.writeRecord("");
        }
        width = Math.max(width, fields.size());
        fields.addAll(Collections.nCopies(width - fields.size(), ""));
        csv.writeRecord(fields);
      }
    }
    return text.toByteArray();
  }
}
