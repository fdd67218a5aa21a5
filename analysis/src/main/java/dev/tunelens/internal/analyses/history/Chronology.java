package dev.tunelens.internal.analyses.history;

import dev.tunelens.TraceException;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.ChangePoints;
import dev.tunelens.internal.stats.Descriptive;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The order of runs, and which of them are repeats of one moment: a commit, a file or a start time.
 */
final class Chronology {
  private static final Set<String> COMMITS =
      ColumnName.vocabulary("commit sha revision rev githash gitsha");
  private static final Set<String> COUNTERS =
      ColumnName.vocabulary(
          "build buildid buildnumber night nightly day date week release version run runnumber pipeline");

  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern COUNTED =
      Pattern.compile("[v#]?\\d+(\\.\\d+)*|\\d{4}-\\d\\d-\\d\\d.*");

  /** A file's name in which a hash comes before any other number. */
  private static final Pattern HASH =
      Pattern.compile("(^|[/\\\\])[^/\\\\\\d]*[0-9a-f]{7,40}\\b[^/\\\\]*$");

  private final Runs runs;
  private final Optional<LevelColumn> marker;
  private final boolean byFile;
  private final boolean timed;

  /** Each row's moment, counted from 0 in order; empty if the runs have no order. */
  private final int[] moments;

  /** A row of the last moment. */
  private final int last;

  Chronology(Runs runs) {
    this.runs = runs;
    int[] all = runs.allRows();
    timed = IntStream.of(all).allMatch(row -> Double.isFinite(runs.details(row).start()));
    marker =
        marker(name -> name.hasAny(COMMITS))
            .or(() -> timed ? Optional.empty() : marker(name -> name.isAny(COUNTERS)));
    List<String> files =
        IntStream.of(all).mapToObj(row -> runs.details(row).file()).distinct().toList();
    // A few files with start times are parts of one log, such as a month each.
    byFile =
        marker.isEmpty()
            && files.size() > 1
            && (!timed || (files.size() >= 2 * ChangePoints.SHORTEST && isEachOneSitting()));
    List<String> names = IntStream.of(all).mapToObj(this::key).distinct().toList();
    // Counts, versions and dates have an order of their own, and commits that of the input.
    boolean counted = marker.isPresent() && names.stream().allMatch(COUNTED.asMatchPredicate());
    boolean listed = files.size() > 1 && files.equals(files.stream().sorted().toList());
    boolean hashed =
        listed
            && files.stream().allMatch(HASH.asPredicate())
            && files.stream().map(name -> DIGITS.matcher(name).replaceAll("")).distinct().count()
                > 1;
    if (!timed && !counted && (hashed || (marker.isEmpty() && !byFile))) {
      moments = new int[0];
      last = -1;
      return;
    }
    if (!timed
        && names.stream()
            .anyMatch(
                name ->
                    marker.isPresent()
                        && name.matches(
                            "\\d\\d?[/.-]\\d\\d?[/.-]\\d{4}.*|\\d\\d?/\\d\\d?/\\d\\d"))) {
      throw TraceException.input(
          "The dates in %s may have the day or the month first, so they give no order. Write them as 2026-01-31."
              .formatted(marker.orElseThrow().name()));
    }
    Map<String, String> sortKeys = new HashMap<>();
    Comparator<Integer> order =
        timed
            ? Comparator.comparingDouble(row -> runs.details(row).start())
            : Comparator.comparing(
                row ->
                    sortKeys.computeIfAbsent(
                        counted ? key(row) : listed ? runs.details(row).file() : "",
                        Chronology::padded));
    moments = new int[all.length];
    Map<String, Integer> previous = new HashMap<>();
    int count = 0;
    for (int row : IntStream.of(all).boxed().sorted(order).toList()) {
      Integer before = previous.put(key(row), row);
      // A commit that is run again on another night is another moment.
      moments[row] =
          before == null
                  || runs.details(row).start() - runs.details(before).start() > RunHistory.DAY / 2
              ? count++
              : moments[before];
    }
    last =
        IntStream.of(all).boxed().max(Comparator.comparingInt(row -> moments[row])).orElseThrow();
  }

  /** So that 9 sorts before 10. */
  private static String padded(String name) {
    return DIGITS.matcher(name).replaceAll(digits -> StringUtils.leftPad(digits.group(), 20, '0'));
  }

  private boolean isEachOneSitting() {
    return IntStream.of(runs.allRows())
        .mapToObj(runs::details)
        .collect(
            Collectors.groupingBy(
                RunDetails::file, Collectors.summarizingDouble(RunDetails::start)))
        .values()
        .stream()
        .allMatch(starts -> starts.getMax() - starts.getMin() < RunHistory.DAY);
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

  private String key(int row) {
    return marker.isPresent()
        ? marker.get().text(row)
        : byFile ? runs.details(row).file() : Double.toString(runs.details(row).start());
  }

  boolean exists() {
    return moments.length > 0;
  }

  /** A moment's name in a sentence, where a bare number would be unclear: "build 17". */
  String inWords(String name) {
    return marker
        .filter(own -> Level.isCount(name))
        .map(own -> own.name() + " " + name)
        .orElse(name);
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

  /** Whether a commit, a build or the like names the moments, and no mere count of runs. */
  boolean isOfBuilds() {
    return marker
        .filter(column -> !ColumnName.of(column.name()).hasAny(Set.of("run", "version", "day")))
        .isPresent();
  }

  /** Whether a series has missed a turn, as other series have run since. */
  boolean isOverdue(List<int[]> series) {
    int n = series.size();
    int latest = series.get(n - 1)[0];
    if (marker.isPresent() || byFile || n < 2) {
      return moments[latest] < moments[last];
    }
    double gap =
        Descriptive.median(
            IntStream.range(1, n)
                .mapToDouble(
                    at ->
                        runs.details(series.get(at)[0]).start()
                            - runs.details(series.get(at - 1)[0]).start())
                .toArray());
    return runs.details(last).start() - runs.details(latest).start() >= 0.99 * gap;
  }
}
