package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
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

  private final List<LoggedRun> logged;
  private final RunsBuilder runs;

  public LoggedRuns(List<LoggedRun> logged, RunsBuilder runs) {
    this.logged = logged;
    this.runs = runs;
  }

  /**
   * Adds the runs.
   *
   * @param tool names the runs' group where other tools' runs are read too; otherwise empty
   */
  public void addAll(String tool) {
    if (logged.isEmpty()) {
      return;
    }
    boolean apart = separateFiles() || isApart();
    Map<String, TextColumn> parameters = columns(run -> run.parameters, name -> name);
    Map<String, TextColumn> settings = columns(run -> run.settings, name -> name);
    Map<Field, TextColumn> varying = columns(run -> run.ifVarying, Field::name);
    varying.values().removeIf(column -> !varies(column));
    columns(run -> run.subject, Field::name)
        .forEach(
            (field, column) ->
                varying.put(varies(column) ? field : Field.of(field.name(), Role.LABEL), column));
    if (parameters.isEmpty()
        && settings.isEmpty()
        && varying.keySet().stream().noneMatch(field -> field.role() == Role.PARAMETER)) {
      nameAsParameter(varying);
    }
    Map<String, TextColumn> metrics = columns(run -> run.metrics, name -> name);
    Map<String, TextColumn> labels = columns(run -> run.labels, name -> name);
    TextColumn status = column("status", run -> run.reportedStatus);
    List<TextColumn> all = new ArrayList<>();
    Stream.of(varying, parameters, settings, metrics, labels).forEach(m -> all.addAll(m.values()));
    Limits.checkColumns(all.size(), logged.get(0).details.file());
    List<RawTable.Place> places =
        logged.stream()
            .map(run -> new RawTable.Place(run.details.file(), run.details.line()))
            .toList();

    ColumnRoles roles = new ColumnRoles(new RawTable(all, places), runs::note);
    roles.typed = true;
    Map<String, String> statuses = new HashMap<>();
    logged.forEach(run -> statuses.put(run.reportedStatus, run.status));
    roles.status(status, word -> statuses.getOrDefault(word, ""));
    roles.details = (row, found) -> logged.get(row).details;
    varying.forEach((field, column) -> roles.put(column, field));
    parameters.forEach((name, column) -> roles.parameter(column, name));
    RoleInference inference = new RoleInference(roles);
    settings.forEach((name, column) -> inference.setting(column, name));
    labels.forEach((name, column) -> roles.label(column, name));
    assignMetrics(roles, metrics);

    int first = new TableImport(roles, runs).addRuns();

    for (int row = 0; row < logged.size(); row++) {
      LoggedRun run = logged.get(row);
      for (Map.Entry<String, Better> objective : run.objectives.entrySet()) {
        Field field = roles.field(requireNonNull(metrics.get(objective.getKey())));
        if (objective.getValue() != Better.UNKNOWN) {
          runs.setObjective(first + row, runs.admit(field), objective.getValue());
        }
      }
      if (apart || !tool.isEmpty()) {
        runs.set(first + row, runs.admit(Field.STUDY), apart ? run.study : tool);
      }
    }
  }

  /**
   * Files that are no studies, such as two launches of a benchmark, are pooled as tables are.
   *
   * @return whether their parameters differ, so that each has been made a study instead
   */
  private boolean separateFiles() {
    Map<String, Set<String>> parameters = new HashMap<>();
    for (LoggedRun run : logged) {
      parameters
          .computeIfAbsent(run.details.file(), file -> new HashSet<>())
          .addAll(run.parameters.keySet());
    }
    if (parameters.size() == 1 || logged.stream().anyMatch(run -> !run.study.isEmpty())) {
      return false;
    }
    if (Set.copyOf(parameters.values()).size() > 1) {
      logged.forEach(run -> run.study = run.details.file());
      return true;
    }
    logged.forEach(run -> run.labels.put("file", run.details.file()));
    runs.note(
        NoteEntry.info(
            "tables-pooled",
            "Files with the same parameters are pooled. To keep them apart, use --by file."));
    return false;
  }

  /** Runs whose settings were not recorded may differ in anything, so they are no repeats. */
  private void nameAsParameter(Map<Field, TextColumn> columns) {
    TextColumn names = column(RUN.name(), run -> run.details.name());
    if (varies(names)) {
      columns.put(RUN, names);
      runs.note(
          NoteEntry.info(
              "settings-unrecorded",
              "The files hold no settings, so runs are told apart by name. To add settings, use --join with a table that has a column 'run'."));
    }
  }

  private void assignMetrics(ColumnRoles roles, Map<String, TextColumn> metrics) {
    Map<String, Field> declared = new HashMap<>();
    Map<String, Better> objectives = new HashMap<>();
    for (LoggedRun run : logged) {
      declared.putAll(run.declared);
      run.objectives.forEach(
          (name, better) -> objectives.merge(name, better, (a, b) -> a == b ? a : Better.UNKNOWN));
    }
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
    Map<String, Set<List<Map<String, String>>>> configurations = new HashMap<>();
    Map<String, Map<String, Better>> objectives = new HashMap<>();
    for (LoggedRun run : logged) {
      configurations
          .computeIfAbsent(run.study, study -> new HashSet<>())
          .add(List.of(run.parameters, run.settings));
      if (!run.objectives.isEmpty()) {
        objectives.computeIfAbsent(run.study, study -> new HashMap<>()).putAll(run.objectives);
      }
    }
    if (configurations.size() == 1) {
      return false;
    }
    long sweeps = configurations.values().stream().filter(own -> own.size() > 1).count();
    boolean apart =
        2 * sweeps > configurations.size() || Set.copyOf(objectives.values()).size() > 1;
    if (!apart) {
      runs.note(
          NoteEntry.info(
              "folders-pooled",
              "Runs from several folders are pooled, as most of those hold one configuration. Name a folder to read it alone."));
    }
    return apart;
  }

  private boolean varies(TextColumn column) {
    return column.count() > 0
        && (column.count() < logged.size() || column.cells().distinct().limit(2).count() > 1);
  }

  private TextColumn column(String name, Function<LoggedRun, String> cell) {
    TextColumn column = new TextColumn(name);
    for (int row = 0; row < logged.size(); row++) {
      column.add(row, cell.apply(logged.get(row)));
    }
    return column;
  }

  private <K> Map<K, TextColumn> columns(
      Function<LoggedRun, Map<K, ?>> cells, Function<K, String> name) {
    Map<K, TextColumn> columns = new LinkedHashMap<>();
    for (int row = 0; row < logged.size(); row++) {
      for (Map.Entry<K, ?> cell : cells.apply(logged.get(row)).entrySet()) {
        columns
            .computeIfAbsent(cell.getKey(), key -> new TextColumn(name.apply(key)))
            .add(row, cell.getValue().toString());
      }
    }
    return columns;
  }
}
