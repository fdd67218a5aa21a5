package dev.tunelens.internal.load.input;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds runs that were read twice, in whatever formats. They would pass for repeats with no noise.
 * Repeats can tie, so equal values are not enough: it takes a whole file of them, or one start
 * time.
 */
public final class Copies {
  public static final NoteEntry REPEATED =
      NoteCode.RUNS_REPEATED.note("Runs that the input holds more than once are counted once.");

  /** Columns that say where a run was read, or are in every run. */
  private static final Set<String> NOT_COMPARED = Set.of("file", "table", "status");

  /** Files match by chance less than once in a million, past the first two digits of each value. */
  private static final int TELLING_DIGITS = 6;

  private static final int LEAST_VALUES = 3;
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T]([\\d:]+)(?:\\.(\\d*?)0*)?(?:Z|\\+00:00)?$");

  private final Runs runs;
  private final List<RunColumn> columns;
  private final MetricColumn key;
  private final Map<String, List<Integer>> files = new LinkedHashMap<>();
  private final Map<Double, List<Integer>> byKey = new HashMap<>();

  /** The rows that are copies. */
  final BitSet rows = new BitSet();

  /** Warnings of rows that may be copies, and are kept. */
  final List<NoteEntry> doubts = new ArrayList<>();

  /** The files that hold nothing else. */
  final List<String> wholeFiles = new ArrayList<>();

  /**
   * Takes runs that have a metric, and the names of the files that {@code runs} may have written.
   */
  Copies(Runs runs, Set<String> exports) {
    this.runs = runs;
    this.columns = runs.columns().stream().filter(c -> !NOT_COMPARED.contains(c.name())).toList();
    int[] all = runs.allRows();
    for (int row : all) {
      files.computeIfAbsent(file(row), name -> new ArrayList<>()).add(row);
    }
    this.key = files.size() > 1 ? fullest(runs, all) : runs.metrics().get(0);
    if (files.size() > 1) {
      for (int row : all) {
        byKey.computeIfAbsent(key.value(row), value -> new ArrayList<>()).add(row);
      }
      // Of two that are alike, the export goes, or else the later one.
      List<String> names = new ArrayList<>(files.keySet());
      Collections.reverse(names);
      names.sort(Comparator.comparing(name -> !exports.contains(name)));
      names.forEach(name -> checkFile(name, exports.contains(name)));
    }
    checkRuns();
    files.forEach(this::checkIdentical);
  }

  /** The metric that most runs have, by which a run's possible copies are looked up. */
  private static MetricColumn fullest(Runs runs, int[] all) {
    Map<MetricColumn, Long> counts = new LinkedHashMap<>();
    for (MetricColumn metric : runs.metrics()) {
      counts.put(metric, IntStream.of(all).filter(row -> !metric.isMissing(row)).count());
    }
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private String file(int row) {
    return runs.details(row).file();
  }

  /** A file is a copy if another holds all its runs. An export may come from several. */
  private void checkFile(String name, boolean export) {
    List<Integer> own = requireNonNull(files.get(name));
    if (name.isEmpty() || !isTelling(own)) {
      return;
    }
    int first = own.get(0);
    boolean copy =
        export
            ? allMatch(own, row -> !file(row).equals(name))
            : alike(first).stream()
                .filter(row -> !file(row).equals(name) && agree(first, row))
                .map(this::file)
                .distinct()
                .anyMatch(other -> allMatch(own, row -> file(row).equals(other)));
    if (copy) {
      wholeFiles.add(name);
      own.forEach(rows::set);
    }
  }

  /** Whether the runs have values enough that another file is unlikely to tie with all of them. */
  private boolean isTelling(List<Integer> own) {
    int values = 0;
    int digits = 0;
    List<MetricColumn> metrics = runs.metrics();
    for (int row : own) {
      for (MetricColumn metric : metrics) {
        if (Double.isFinite(metric.value(row))) {
          values++;
          digits += tellingDigits(metric.value(row));
        }
      }
      if (values >= LEAST_VALUES && (digits >= TELLING_DIGITS || files.size() == 2)) {
        return true;
      }
    }
    return values >= 4 * TELLING_DIGITS;
  }

  /** A fraction such as 29/30 has many digits, and few possible values. */
  private static int tellingDigits(double value) {
    return Math.min(3, Math.max(0, digits(value) - 2));
  }

  private static int digits(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().precision();
  }

  private List<Integer> alike(int row) {
    return requireNonNull(byKey.get(key.value(row)));
  }

  /** Whether each of these runs has a twin of its own, among the others that are kept. */
  private boolean allMatch(List<Integer> own, IntPredicate among) {
    Map<Double, Deque<Integer>> free = new HashMap<>();
    for (int row : own) {
      Iterator<Integer> others =
          free.computeIfAbsent(key.value(row), value -> new ArrayDeque<>(alike(row))).iterator();
      boolean found = false;
      while (!found && others.hasNext()) {
        int other = others.next();
        boolean usable = !rows.get(other) && among.test(other);
        found = usable && agree(row, other);
        if (found || !usable) {
          others.remove();
        }
      }
      if (!found) {
        return false;
      }
    }
    return true;
  }

  /** Finds single runs: equal, and begun at one time of day or read from one line. */
  private void checkRuns() {
    Map<List<Object>, Integer> seen = new HashMap<>();
    boolean several = files.size() > 1 || runs.origins().size() > 1;
    for (int row = rows.nextClearBit(0); row < runs.size(); row = rows.nextClearBit(row + 1)) {
      RunDetails run = runs.details(row);
      boolean timed = Double.isFinite(run.start()) && run.start() % 86_400 != 0;
      if (!key.isMissing(row) && (timed || (several && run.line() > 0))) {
        Object place = timed ? run.start() : run.file() + ":" + run.line();
        Integer earlier = seen.putIfAbsent(List.of(place, key.value(row)), row);
        // Within one file, runs that were launched together may tie on a round number.
        if (earlier != null && agree(row, earlier) && (several || digits(key.value(row)) > 3)) {
          rows.set(row);
        }
      }
    }
  }

  /**
   * Rows that are equal in every column may be repeats of a deterministic program, so they stay.
   */
  private void checkIdentical(String file, List<Integer> own) {
    Set<Long> seen = new HashSet<>();
    List<Integer> again =
        own.stream().filter(row -> !rows.get(row) && !seen.add(hash(row))).toList();
    if (2 * again.size() >= own.size() && isTelling(again)) {
      doubts.add(
          NoteCode.RUNS_IDENTICAL
              .note(
                  "Rows repeat earlier ones in every column, and count as repeats with no noise. If they are copies, delete them; if not, add a column that numbers the repeats.")
              .at(
                  "%s, such as %s of %s"
                      .formatted(Words.count(again.size(), "run"), runs.id(again.get(0)), file)));
    }
  }

  private long hash(int row) {
    long hash = 0;
    for (RunColumn column : columns) {
      hash =
          hash * 1_000_003
              + (column instanceof LevelColumn levels
                  ? levels.code(row)
                  : Double.hashCode(((MetricColumn) column).value(row)));
    }
    return hash;
  }

  /** Whether two runs differ in nothing that both have, which is most of what one of them has. */
  private boolean agree(int one, int other) {
    int shared = 0;
    int onlyOne = 0;
    int onlyOther = 0;
    for (RunColumn column : columns) {
      if (column.isMissing(one) || column.isMissing(other)) {
        onlyOne += column.isMissing(one) ? 0 : 1;
        onlyOther += column.isMissing(other) ? 0 : 1;
      } else if (isSame(column, one, other)) {
        shared++;
      } else {
        return false;
      }
    }
    return shared > Math.min(onlyOne, onlyOther);
  }

  private static boolean isSame(RunColumn column, int one, int other) {
    if (column instanceof LevelColumn levels) {
      return levels.code(one) == levels.code(other)
          || meaning(levels.text(one)).equals(meaning(levels.text(other)));
    }
    return ((MetricColumn) column).value(one) == ((MetricColumn) column).value(other);
  }

  /** Formats write one time in several ways. */
  private static String meaning(String text) {
    return Level.setting("", TIME.matcher(text).replaceFirst("$1 $2.$3")).key();
  }
}
