package dev.tunelens.internal.analyses.history;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.ChangePoints;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The order of runs, and which of them are repeats of one moment: a commit, a file or a start time.
 */
final class Chronology {
  private static final Set<String> COMMITS =
      ColumnName.vocabulary("commit sha revision rev githash gitsha");
  private static final Set<String> COUNTERS =
      ColumnName.vocabulary(
          "build buildid buildnumber night nightly day date week release version run runnumber pipeline");

  private final Runs runs;
  private final Optional<LevelColumn> marker;
  private final boolean byFile;
  private final boolean timed;

  /** Each row's moment, counted from 0 in order; empty if the runs have no order. */
  private final int[] moments;

  Chronology(Runs runs) {
    this.runs = runs;
    int[] all = runs.allRows();
    timed = IntStream.of(all).allMatch(row -> Double.isFinite(runs.details(row).start()));
    marker =
        marker(name -> name.hasAny(COMMITS))
            .or(() -> timed ? Optional.empty() : marker(name -> name.isAny(COUNTERS)));
    long files = IntStream.of(all).mapToObj(row -> runs.details(row).file()).distinct().count();
    // A few files with start times are parts of one log, such as a month each.
    byFile =
        marker.isEmpty()
            && files > 1
            && (!timed || (files >= 2 * ChangePoints.SHORTEST && isEachOneSitting()));
    if (!timed && !byFile && marker.isEmpty()) {
      moments = new int[0];
      return;
    }
    Map<Object, Integer> firstRows = new LinkedHashMap<>();
    IntStream.of(all).forEach(row -> firstRows.putIfAbsent(key(row), row));
    List<Integer> order = new ArrayList<>(firstRows.values());
    order.sort(
        timed
            ? Comparator.comparingDouble(row -> runs.details(row).start())
            : marker.map(Chronology::order).orElse(Comparator.naturalOrder()));
    Map<Object, Integer> places = new HashMap<>();
    order.forEach(row -> places.put(key(row), places.size()));
    moments = IntStream.of(all).map(row -> requireNonNull(places.get(key(row)))).toArray();
  }

  private boolean isEachOneSitting() {
    return IntStream.of(runs.allRows())
        .mapToObj(runs::details)
        .collect(
            Collectors.groupingBy(
                RunDetails::file, Collectors.summarizingDouble(RunDetails::start)))
        .values()
        .stream()
        .allMatch(starts -> starts.getMax() - starts.getMin() < History.DAY);
  }

  private Optional<LevelColumn> marker(Predicate<ColumnName> named) {
    return runs.columns().stream()
        .flatMap(
            column -> column instanceof LevelColumn levels ? Stream.of(levels) : Stream.empty())
        .filter(
            column ->
                named.test(ColumnName.of(column.name()))
                    && column.distinct(runs.allRows()) > 2
                    && IntStream.range(0, runs.size()).noneMatch(column::isMissing))
        .findFirst();
  }

  /** Counts and dates have an order of their own. Hashes and versions have that of the input. */
  private static Comparator<Integer> order(LevelColumn column) {
    if (column.levels().stream()
        .allMatch(level -> level.text().matches("\\d{4}-\\d\\d-\\d\\d.*"))) {
      return Comparator.comparing(column::text);
    }
    return column.levels().stream().allMatch(level -> Level.isCount(level.text()))
        ? Comparator.comparingDouble(row -> Double.parseDouble(column.text(row)))
        : Comparator.naturalOrder();
  }

  private Object key(int row) {
    return marker.isPresent()
        ? marker.get().text(row)
        : byFile ? runs.details(row).file() : (Object) runs.details(row).start();
  }

  boolean exists() {
    return moments.length > 0;
  }

  /** Whether every series should have a result at the last moment. */
  boolean isInStep() {
    return marker.isPresent() || byFile;
  }

  int last() {
    return IntStream.of(moments).max().orElse(-1);
  }

  int moment(int row) {
    return moments[row];
  }

  boolean marks(RunColumn column) {
    return marker.filter(own -> own.name().equals(column.name())).isPresent();
  }

  /** The rows of each moment, in order. */
  List<int[]> of(int[] rows) {
    long[] keyed =
        IntStream.of(rows)
            .mapToLong(row -> (long) moments[row] << Integer.SIZE | row)
            .sorted()
            .toArray();
    List<int[]> all = new ArrayList<>();
    for (int from = 0, to = 0; from < keyed.length; from = to) {
      while (to < keyed.length && moments[(int) keyed[to]] == moments[(int) keyed[from]]) {
        to++;
      }
      int start = from;
      int[] own = new int[to - from];
      Arrays.setAll(own, at -> (int) keyed[start + at]);
      all.add(own);
    }
    return all;
  }

  /** What the user calls a moment. */
  String name(int[] rows) {
    RunDetails details = runs.details(rows[0]);
    if (marker.isPresent()) {
      return marker.get().text(rows[0]);
    }
    if (byFile && runs.findLevels(Field.APP_ID.name()).isEmpty()) {
      return details.file().replaceFirst(".*[/\\\\](?=[^/\\\\]*\\d)", "");
    }
    return details.name().isEmpty() && timed
        ? Instant.ofEpochSecond((long) details.start()).toString()
        : runs.id(rows[0]);
  }

  /** Whether a column tells series apart: its values stand side by side, or keep coming back. */
  boolean separates(LevelColumn column, List<int[]> moments) {
    int switches = 0;
    for (int at = 0; at < moments.size(); at++) {
      if (column.varies(moments.get(at))) {
        return true;
      }
      switches +=
          at > 0 && column.code(moments.get(at)[0]) != column.code(moments.get(at - 1)[0]) ? 1 : 0;
    }
    return switches
        > 2 * moments.stream().mapToInt(rows -> column.code(rows[0])).distinct().count();
  }
}
