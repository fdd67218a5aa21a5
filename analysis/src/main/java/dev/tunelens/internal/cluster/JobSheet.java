package dev.tunelens.internal.cluster;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a table about groups of jobs. A table may be grouped by one of its own columns, as the
 * tenants' table is under {@code --by tenant}; that column then stands once.
 */
public final class JobSheet {
  private final SheetBuilder rows;
  private final int[] kept;

  JobSheet(String name, List<String> by, List<Heading> headings) {
    this.kept =
        IntStream.range(0, headings.size())
            .filter(i -> !by.contains(headings.get(i).name()))
            .toArray();
    this.rows = new SheetBuilder(name, by, IntStream.of(kept).mapToObj(headings::get).toList());
  }

  public void add(Map<String, String> key, @Nullable Object... values) {
    rows.add(key, IntStream.of(kept).mapToObj(i -> values[i]).toArray());
  }

  public Sheet build() {
    return rows.build();
  }
}
