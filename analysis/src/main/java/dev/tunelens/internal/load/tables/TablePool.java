package dev.tunelens.internal.load.tables;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Copies;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.rawtable.ObjectAddresses;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Brings several tables together: parts of one experiment are pooled, and different ones kept
 * apart.
 */
final class TablePool {
  private static final Field FILE = Field.of("file", Role.LABEL);
  private static final Field TABLE = Field.of("table", Role.CONTEXT);

  private static final Pattern DOCUMENT =
      Pattern.compile("(?is).*\\.(?!(csv|tsv|tab|jsonl|ndjson|parquet|xls.|gz)$)[a-z]{1,8}");
  private static final int MOST_COLUMNS_PER_RUN = 500;

  private final RunsBuilder runs;
  private final List<TableGroup> groups = new ArrayList<>();
  private final List<RawTable> maybeEmitted = new ArrayList<>();
  private final Set<String> runIds = new HashSet<>();
  private long rows;

  /** Tables that get their roles together, so that one column has one role in all of them. */
  private record TableGroup(
      Dialect dialect, Set<String> columns, List<RawTable> tables, List<String> names) {}

  TablePool(RunsBuilder runs) {
    this.runs = runs;
  }

  /** Takes a folder's table. JSON that {@code --emit} wrote has only the others' parameters. */
  void addFromFolder(Dialect dialect, RawTable table, Source file) {
    if (dialect instanceof PlainTable && file.name().toLowerCase(Locale.ROOT).endsWith(".json")) {
      maybeEmitted.add(table);
    } else {
      add(dialect, table, file.name());
    }
  }

  void add(Dialect dialect, RawTable whole, String name) {
    RawTable table =
        dialect instanceof PlainTable
            ? TransposedTables.turn(whole, runs::note)
            : dialect.identity(whole).map(ids -> unseen(whole, ids, name)).orElse(whole);
    if (table.size() == 0) {
      return;
    }
    if (dialect instanceof OwnCsv) {
      runs.exports().add(name);
    }
    rows += table.size();
    Limits.checkRuns(rows, name + " with the files before it");
    Set<String> columns =
        table.names().stream().map(n -> n.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    // A tool's table states its roles, or shows them by the order of its own columns.
    boolean loose = dialect instanceof PlainTable;
    TableGroup group =
        groups.stream()
            .filter(
                s ->
                    s.dialect == dialect
                        && (loose ? isAlike(s.columns, columns) : s.columns.equals(columns)))
            .findFirst()
            .orElse(null);
    if (group == null) {
      group = new TableGroup(dialect, columns, new ArrayList<>(), new ArrayList<>());
      groups.add(group);
    }
    group.tables.add(table);
    group.names.add(name);
  }

  boolean isFull() {
    return rows > Limits.RUNS;
  }

  private RawTable unseen(RawTable table, TextColumn ids, String name) {
    RawTable kept = table.keep(row -> ids.text(row).isEmpty() || !runIds.contains(ids.text(row)));
    ids.cells().forEach(runIds::add);
    if (kept.size() < table.size()) {
      runs.note(Copies.REPEATED.at(name + ": " + Words.count(table.size() - kept.size(), "run")));
    }
    return kept;
  }

  /**
   * Leaves out those that set nothing but parameters of the other tables, and adds the rest.
   * Returns the former's names.
   */
  Set<String> addUnlessEmitted() {
    Set<String> emitted = new HashSet<>();
    Set<String> parameters = new HashSet<>();
    for (TableGroup group : maybeEmitted.isEmpty() ? List.<TableGroup>of() : groups) {
      ColumnRoles roles = group.dialect.assignRoles(RawTable.stack(group.tables), note -> {});
      roles.with(Role.PARAMETER).forEach(column -> parameters.add(roles.field(column).name()));
    }
    for (RawTable table : maybeEmitted) {
      if (parameters.containsAll(table.names())) {
        runs.note(
            NoteCode.RESULTS_IGNORED
                .note("A file holds settings and no results, so it is not read as runs.")
                .at(table.file()));
        emitted.add(table.file());
      } else {
        add(RunTables.PLAIN, table, table.file());
      }
    }
    maybeEmitted.clear();
    return emitted;
  }

  void finish() {
    List<ColumnRoles> assignments = new ArrayList<>();
    for (TableGroup group : List.copyOf(groups)) {
      ColumnRoles roles =
          group.dialect.assignRoles(ObjectAddresses.drop(RawTable.stack(group.tables)), runs::note);
      if (!(group.dialect instanceof PlainTable) || holdsRuns(roles)) {

        assignments.add(roles);
      } else if (groups.size() == 1 && group.names.size() == 1) {
        throw TraceException.input(
            "Cannot read %s: it is not a table of runs. %s"
                .formatted(group.names.get(0), RunFormat.KNOWN));
      } else {
        groups.remove(group);
        group.names.forEach(
            name ->
                runs.note(
                    NoteCode.FILE_SKIPPED
                        .note("A file is not a table of runs, and was skipped.")
                        .at(name)));
      }
    }
    List<Set<String>> settings =
        assignments.stream()
            .map(
                c ->
                    c.with(Role.PARAMETER).stream()
                        .map(p -> c.field(p).name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()))
            .toList();
    boolean apart = settings.stream().anyMatch(own -> overlap(own, settings.get(0)) <= 0.5);
    int files = groups.stream().mapToInt(group -> group.names.size()).sum();
    for (int i = 0; i < groups.size(); i++) {
      ColumnRoles roles = assignments.get(i);
      int first = new TableImport(roles, runs).addRuns();
      for (int row = 0; files > 1 && row < roles.table.size(); row++) {
        runs.set(first + row, runs.admit(FILE), roles.table.places().get(row).file());
        if (apart) {
          runs.set(first + row, runs.admit(TABLE), Words.list(groups.get(i).names, 1));
        }
      }
    }
    if (apart) {
      runs.note(
          NoteCode.TABLES_APART.note(
              "Tables have different parameters, so each is a group of its own."));
    } else if (files > 1 && files < runs.size()) {
      runs.note(
          NoteCode.TABLES_POOLED.note(
              "Tables with the same parameters are pooled. To keep them apart, use --by file."));
    }
  }

  /**
   * Any JSON, and much other text, can be laid out as a table. Unless named as one, it must look
   * it.
   */
  private static boolean holdsRuns(ColumnRoles roles) {
    List<TextColumn> metrics = roles.with(Role.METRIC);
    int rows = roles.table.size();
    return !DOCUMENT.matcher(roles.table.file()).matches()
        || (roles.table.columns().size() <= MOST_COLUMNS_PER_RUN * rows
            && metrics.stream()
                .anyMatch(metric -> rows > 1 || Vocabulary.isMeasured(roles.profile(metric))));
  }

  /** Whether one has the other's columns, and perhaps a few more. */
  private static boolean isAlike(Set<String> a, Set<String> b) {
    return (a.containsAll(b) || b.containsAll(a)) && overlap(a, b) > 0.5;
  }

  /** The share of the larger set that the other has too. */
  private static double overlap(Set<String> a, Set<String> b) {
    int larger = Math.max(a.size(), b.size());
    return larger == 0 ? 1 : (double) a.stream().filter(b::contains).count() / larger;
  }
}
