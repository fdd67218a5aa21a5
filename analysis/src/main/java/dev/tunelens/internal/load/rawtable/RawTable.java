package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Curve;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows of text under column names, which may repeat.
 *
 * @param places where each row was read
 */
public record RawTable(List<TextColumn> columns, List<Place> places) {
  /**
   * Where a row was read.
   *
   * @param line 0 when the row has no line of its own
   * @param curves those that were read with the row, and that stay with it
   */
  public record Place(String file, long line, List<Curve> curves) {
    public Place(String file, long line) {
      this(file, line, List.of());
    }

    @Override
    public String toString() {
      return line == 0 ? file : file + ", line " + line;
    }
  }

  public int size() {
    return places.size();
  }

  /** The file that the first row came from. */
  public String file() {
    return places.isEmpty() ? "" : places.get(0).file();
  }

  public List<String> names() {
    return columns.stream().map(TextColumn::name).toList();
  }

  /** The first column with one of these names, ignoring case and separators. */
  public Optional<TextColumn> find(String... names) {
    for (String name : names) {
      String wanted = ColumnName.of(name).joined();
      for (TextColumn column : columns) {
        if (column.name().equals(name) || ColumnName.of(column.name()).joined().equals(wanted)) {
          return Optional.of(column);
        }
      }
    }
    return Optional.empty();
  }

  /** How many of these columns it has. */
  public long count(String... names) {
    return Stream.of(names).filter(name -> find(name).isPresent()).count();
  }

  /** Whether the whole name of any column matches. */
  public boolean has(Pattern name) {
    return columns.stream().anyMatch(column -> name.matcher(column.name()).matches());
  }

  /** The table with these curves for each row. */
  public RawTable withCurves(IntFunction<List<Curve>> curves) {
    return new RawTable(
        columns,
        IntStream.range(0, size())
            .mapToObj(
                row -> new Place(places.get(row).file(), places.get(row).line(), curves.apply(row)))
            .toList());
  }

  /** The table with only the wanted rows. */
  public RawTable keep(IntPredicate wanted) {
    int[] moved = new int[size()];
    List<Place> kept = new ArrayList<>();
    for (int row = 0; row < size(); row++) {
      moved[row] = wanted.test(row) ? kept.size() : -1;
      if (moved[row] >= 0) {
        kept.add(places.get(row));
      }
    }
    if (kept.size() == size()) {
      return this;
    }
    List<TextColumn> narrowed = new ArrayList<>();
    for (TextColumn column : columns) {
      TextColumn own = new TextColumn(column.name());
      for (int i = 0; i < column.count(); i++) {
        if (moved[column.row(i)] >= 0) {
          own.add(moved[column.row(i)], column.typed(i));
        }
      }
      narrowed.add(own);
    }
    return new RawTable(narrowed, kept);
  }

  /** The rows of all the tables. Columns are matched by name, in whatever letter case. */
  public static RawTable stack(List<RawTable> tables) {
    if (tables.size() == 1) {
      return tables.get(0);
    }
    Map<List<Object>, TextColumn> columns = new LinkedHashMap<>();
    List<Place> places = new ArrayList<>();
    for (RawTable table : tables) {
      Map<String, Integer> seen = new HashMap<>();
      for (TextColumn column : table.columns) {
        String name = column.name().toLowerCase(Locale.ROOT);
        TextColumn all =
            columns.computeIfAbsent(
                List.of(name, seen.merge(name, 1, Integer::sum)),
                key -> new TextColumn(column.name()));
        for (int i = 0; i < column.count(); i++) {
          all.add(places.size() + column.row(i), column.typed(i));
        }
      }
      places.addAll(table.places);
      Limits.checkColumns(columns.size(), table.file() + " with the files before it");
    }
    return new RawTable(List.copyOf(columns.values()), places);
  }
}
