package dev.tunelens.internal.findings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills a result table, row by row. Rows begin with their group's key. */
public final class SheetBuilder {
  private final String name;
  private final List<String> context;
  private final List<Heading> headings = new ArrayList<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  public SheetBuilder(String name, Collection<String> context, List<Heading> headings) {
    this.name = name;
    this.context = List.copyOf(context);
    context.forEach(column -> this.headings.add(Heading.text(column).ranked(Heading.KEY)));
    this.headings.addAll(headings);
  }

  /** Adds a row: one value for each heading. NaN and empty text are missing. */
  public void add(Map<String, String> key, @Nullable Object... values) {
    if (context.size() + values.length != headings.size()) {
      throw new IllegalArgumentException(values.length + " values for " + headings);
    }
    @Nullable Object[] row = new Object[headings.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = present(i < context.size() ? key.get(context.get(i)) : values[i - context.size()]);
    }
    rows.add(row);
  }

  private static @Nullable Object present(@Nullable Object value) {
    boolean missing =
        "".equals(value) || (value instanceof Double number && !Double.isFinite(number));
    return missing ? null : value;
  }

  public Sheet build() {
    return new Sheet(name, headings, context, rows.size(), (row, column) -> rows.get(row)[column]);
  }
}
