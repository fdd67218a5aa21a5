package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.WordLists;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds each row's identity and start time among a table's labels. */
final class RowDetails {
  /** From the most telling. Those of the first list may count the runs as they were made. */
  private static final List<String> COUNTERS =
      List.of(
          "number",
          "trial",
          "trialnumber",
          "trialindex",
          "trialno",
          "trialid",
          "run",
          "runnumber",
          "runno",
          "runid",
          "id");

  private static final List<String> NAMES = List.of("uuid", "runuuid", "runname", "name", "logdir");
  private static final Set<String> START = WordLists.of("time.start");
  private static final Set<String> CLOCK = WordLists.of("time.clock");
  private static final Set<String> EDITED = WordLists.of("time.edited");

  /** In 1973. A smaller number counts from somewhere other than 1970. */
  private static final double EARLIEST = 1e8;

  private static final Times TIMES = new Times(ZoneOffset.UTC);

  private final RawTable table;
  private final @Nullable TextColumn id;
  private final boolean counted;

  /** As in JSON that is all on one line. */
  private final boolean linesRepeat;

  private final double @Nullable [] starts;
  private final Set<String> curves;

  RowDetails(ColumnRoles roles) {
    this.table = roles.table;
    List<TextColumn> labels = roles.with(Role.LABEL);
    TextColumn counter = identifying(labels, COUNTERS);
    this.id = counter != null ? counter : identifying(labels, NAMES);
    this.counted = counter != null && counter.cells().allMatch(Level::isCount);
    List<RawTable.Place> places = table.places();
    this.linesRepeat =
        IntStream.range(1, places.size())
            .anyMatch(
                row ->
                    places.get(row).line() == places.get(row - 1).line()
                        && places.get(row).file().equals(places.get(row - 1).file()));
    this.starts =
        labels.stream()
            .filter(column -> isTime(roles.profile(column)))
            .sorted(Comparator.comparing(c -> !ColumnName.of(c.name()).hasAny(START)))
            .map(this::instants)
            .filter(times -> times.length > 0)
            .findFirst()
            .orElse(null);
    // What every run reports just once is a result, and no curve.
    this.curves =
        table.places().stream()
            .flatMap(place -> place.curves().stream())
            .filter(curve -> curve.size() > 1)
            .map(Curve::name)
            .collect(Collectors.toSet());
  }

  RunDetails of(int row) {
    RawTable.Place place = table.places().get(row);
    String name = id == null ? "" : id.text(row);
    RunDetails details = RunDetails.NONE.readAt(place.file(), place.line()).named(name);
    if (linesRepeat) {
      details =
          details
              .readAt(place.file(), row + 1L)
              .named(name.isEmpty() ? "record " + (row + 1) : name);
    }
    if (counted) {
      details = details.numbered(Long.parseLong(name));
    }
    if (starts != null) {
      details = details.startedAt(starts[row]);
    }
    return curves.isEmpty()
        ? details
        : details.withCurves(
            place.curves().stream().filter(curve -> curves.contains(curve.name())).toList());
  }

  private @Nullable TextColumn identifying(List<TextColumn> labels, List<String> names) {
    return names.stream()
        .flatMap(name -> labels.stream().filter(c -> ColumnName.of(c.name()).joined().equals(name)))
        .filter(this::isUniqueInEachFile)
        .findFirst()
        .orElse(null);
  }

  private boolean isUniqueInEachFile(TextColumn column) {
    Set<String> seen = new HashSet<>();
    return column.count() == table.size()
        && IntStream.range(0, table.size())
            .allMatch(
                row -> {
                  List<RawTable.Place> places = table.places();
                  if (row > 0 && !places.get(row).file().equals(places.get(row - 1).file())) {
                    seen.clear();
                  }
                  return seen.add(column.cell(row));
                });
  }

  private static boolean isTime(ValueProfile column) {
    return !column.name.hasAny(EDITED)
        && (column.isDates() || column.name.hasAny(START) || column.name.hasAny(CLOCK));
  }

  /** Each row's time; none at all unless every cell that is filled is a time. */
  private double[] instants(TextColumn column) {
    double[] times = new double[table.size()];
    boolean any = false;
    UnaryOperator<String> ordered =
        Times.yearFirst(IntStream.range(0, times.length).mapToObj(column::text));
    try {
      for (int row = 0; row < times.length; row++) {
        times[row] =
            TIMES.instant(column.name(), ordered.apply(column.text(row)), NumberStyle.UNSURE);
        any |= times[row] >= EARLIEST;
        if (times[row] < EARLIEST) {
          return new double[0];
        }
      }
    } catch (DamagedRow e) {
      return new double[0];
    }
    return any ? times : new double[0];
  }
}
