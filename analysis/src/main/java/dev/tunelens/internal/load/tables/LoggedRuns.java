package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Imports the runs of one tool, as a table whose roles are stated. */
public final class LoggedRuns {
  private static final Field RUN = Field.of("run", Role.PARAMETER);

  private final RunsBuilder runs;
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, TextColumn> parameters = new LinkedHashMap<>();
  private final Map<String, TextColumn> settings = new LinkedHashMap<>();
  private final Map<Field, TextColumn> varying = new LinkedHashMap<>();
  private final Map<Field, TextColumn> subjects = new LinkedHashMap<>();
  private final Map<String, TextColumn> metrics = new LinkedHashMap<>();
  private final Map<String, TextColumn> labels = new LinkedHashMap<>();
  private final TextColumn reported = new TextColumn("status");
  private final Map<String, String> statuses = new HashMap<>();
  private final Map<String, Field> declared = new HashMap<>();
  private final Map<String, Set<String>> parametersOfFile = new HashMap<>();
  private final Map<String, Search> searches = new HashMap<>();

  /** What is kept of a run beside its cells. */
  private record Row(RunDetails details, String study, Map<String, Better> objectives) {}

  /** The objectives of a study, and up to two of its configurations. */
  private record Search(
      Map<String, Better> objectives, Set<List<Map<String, String>>> configurations) {}

  public LoggedRuns(RunsBuilder runs) {
    this.runs = runs;
  }

  /** Takes a run's cells into columns, which need far less memory than it does. */
  public void add(LoggedRun run) {
    append(run.parameters, parameters, name -> name);
    append(run.settings, settings, name -> name);
    append(run.ifVarying, varying, Field::name);
    append(run.subject, subjects, Field::name);
    append(run.metrics, metrics, name -> name);
    append(run.labels, labels, name -> name);
    reported.add(rows.size(), run.reportedStatus);
    statuses.put(run.reportedStatus, run.status);
    declared.putAll(run.declared);
    parametersOfFile
        .computeIfAbsent(run.details.file(), file -> new HashSet<>())
        .addAll(run.parameters.keySet());
    Search search =
        searches.computeIfAbsent(run.study, study -> new Search(new HashMap<>(), new HashSet<>()));
    search.objectives.putAll(run.objectives);
    if (search.configurations.size() < 2) {
      search.configurations.add(List.of(run.parameters, run.settings));
    }
    rows.add(new Row(run.details, run.study, Map.copyOf(run.objectives)));
    Limits.checkRuns(rows.size(), run.details.file());
    Limits.checkColumns(
        parameters.size() + settings.size() + metrics.size() + labels.size(), run.details.file());
  }

  private <K> void append(Map<K, ?> cells, Map<K, TextColumn> columns, Function<K, String> name) {
    cells.forEach(
        (key, cell) ->
            columns
                .computeIfAbsent(key, absent -> new TextColumn(name.apply(key)))
                .add(
                    rows.size(),
                    cell instanceof Double number && Double.isFinite(number)
                        ? Level.exact(number)
                        : cell.toString()));
  }

  /**
   * Adds the runs.
   *
   * @param tool names the runs' group where other tools' runs are read too; otherwise empty
   */
  public void finish(String tool) {
    if (rows.isEmpty()) {
      return;
    }
    boolean byFile = separateFiles();
    boolean apart = byFile || isApart();
    ColumnRoles roles = roles();
    int first = new TableImport(roles, runs).addRuns();
    for (int at = 0; at < rows.size(); at++) {
      Row row = rows.get(at);
      for (Map.Entry<String, Better> objective : row.objectives.entrySet()) {
        Field field = roles.field(requireNonNull(metrics.get(objective.getKey())));
        if (objective.getValue() != Better.UNKNOWN) {
          runs.setObjective(first + at, runs.admit(field), objective.getValue());
        }
      }
      if (apart || !tool.isEmpty()) {
        runs.set(
            first + at,
            runs.admit(Field.STUDY),
            byFile ? row.details.file() : apart ? row.study : tool);
      }
    }
  }

  private ColumnRoles roles() {
    varying.values().removeIf(column -> !varies(column));
    subjects.forEach(
        (field, column) ->
            varying.put(varies(column) ? field : Field.of(field.name(), Role.LABEL), column));
    if (parameters.isEmpty()
        && settings.isEmpty()
        && varying.keySet().stream().noneMatch(field -> field.role() == Role.PARAMETER)) {
      nameAsParameter();
    }
    List<TextColumn> all = new ArrayList<>();
    Stream.of(varying, parameters, settings, metrics, labels).forEach(m -> all.addAll(m.values()));
    List<RawTable.Place> places =
        rows.stream()
            .map(row -> new RawTable.Place(row.details.file(), row.details.line()))
            .toList();
    ColumnRoles roles = new ColumnRoles(new RawTable(all, places), runs::note);
    roles.typed = true;
    roles.detailed = true;
    roles.status(reported, word -> statuses.getOrDefault(word, ""));
    roles.details = (row, found) -> rows.get(row).details;
    varying.forEach((field, column) -> roles.put(column, field));
    parameters.forEach((name, column) -> roles.parameter(column, name));
    RoleInference inference = new RoleInference(roles);
    settings.forEach((name, column) -> inference.setting(column, name));
    labels.forEach((name, column) -> roles.label(column, name));
    assignMetrics(roles);
    return roles;
  }

  /**
   * Files that are no studies, such as two launches of a benchmark, are pooled as tables are.
   *
   * @return whether their parameters differ, so that each is a study instead
   */
  private boolean separateFiles() {
    if (parametersOfFile.size() == 1 || !searches.keySet().equals(Set.of(""))) {
      return false;
    }
    if (Set.copyOf(parametersOfFile.values()).size() > 1) {
      return true;
    }
    labels.put("file", column("file", row -> row.details.file()));
    runs.note(
        NoteCode.TABLES_POOLED.note(
            "Files with the same parameters are pooled. To keep them apart, use --by file."));
    return false;
  }

  /** Runs whose settings were not recorded may differ in anything, so they are no repeats. */
  private void nameAsParameter() {
    TextColumn names = column(RUN.name(), row -> row.details.name());
    if (varies(names)) {
      varying.put(RUN, names);
      runs.note(
          NoteCode.SETTINGS_UNRECORDED.note(
              "The files hold no settings, so runs are told apart by name. To add settings, use --join with a table that has a column 'run'."));
    }
  }

  private void assignMetrics(ColumnRoles roles) {
    Map<String, Better> objectives = new HashMap<>();
    rows.forEach(
        row ->
            row.objectives.forEach(
                (name, better) ->
                    objectives.merge(name, better, (a, b) -> a == b ? a : Better.UNKNOWN)));
    Set<String> taken = new HashSet<>();
    roles.assigned().forEach(column -> taken.add(roles.field(column).name()));
    metrics.forEach(
        (name, column) -> {
          Field field = declared.getOrDefault(name, MetricNames.field(name));
          Better better = objectives.get(name);
          boolean score =
              better != null && !declared.containsKey(name) && field.better() == Better.UNKNOWN;
          field = score ? field.asQuality() : field;
          field = better == null ? field : field.withBetter(better).asHeadline();
          roles.put(column, field.named(NameClashes.rename(name, taken::contains, runs::note)));
        });
    if (objectives.isEmpty()) {
      HeadlineMetrics.score(roles);
    }
  }

  /**
   * Whether each study is a group of its own. Where most folders hold one configuration, the
   * folders are the runs of one sweep.
   */
  private boolean isApart() {
    if (searches.size() == 1) {
      return false;
    }
    long sweeps = searches.values().stream().filter(own -> own.configurations.size() > 1).count();
    long goals =
        searches.values().stream()
            .map(Search::objectives)
            .filter(own -> !own.isEmpty())
            .distinct()
            .count();
    boolean apart = 2 * sweeps > searches.size() || goals > 1;
    if (!apart) {
      runs.note(
          NoteCode.FOLDERS_POOLED.note(
              "Runs from several folders are pooled, as most of those hold one configuration. Name a folder to read it alone."));
    }
    return apart;
  }

  private boolean varies(TextColumn column) {
    return column.count() > 0
        && (column.count() < rows.size() || column.cells().distinct().limit(2).count() > 1);
  }

  private TextColumn column(String name, Function<Row, String> cell) {
    TextColumn column = new TextColumn(name);
    for (int row = 0; row < rows.size(); row++) {
      column.add(row, cell.apply(rows.get(row)));
    }
    return column;
  }
}
