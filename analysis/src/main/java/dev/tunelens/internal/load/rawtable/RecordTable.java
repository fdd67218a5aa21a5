package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.io.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a table from records, each of which names its own columns. */
public final class RecordTable {
  private final Map<String, TextColumn> columns = new LinkedHashMap<>();
  private final List<RawTable.Place> places = new ArrayList<>();

  public void add(Map<String, String> record, RawTable.Place place) {
    record.forEach(
        (name, cell) -> {
          if (Limits.isTooLong(cell)) {
            throw Limits.tooLong(place.toString());
          }
          columns.computeIfAbsent(name, TextColumn::new).add(places.size(), cell);
        });
    places.add(place);
    Limits.checkColumns(columns.size(), place.file());
    Limits.checkRuns(places.size(), place.file());
    Limits.checkCells(places.size(), columns.size(), place.file());
  }

  public RawTable build() {
    return new RawTable(List.copyOf(columns.values()), places);
  }
}
