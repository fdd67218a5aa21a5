package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Ray Tune's {@code get_dataframe()}, or its trials' {@code result.json}. */
final class RayTune implements Dialect {
  private static final Pattern CONFIG = Pattern.compile("(?is)config[/.](.+)");
  private static final Set<String> BOOKKEEPING =
      ColumnName.vocabulary(
          """
          time_this_iter_s time_since_restore iterations_since_restore
          timesteps_since_restore warmup_time should_checkpoint pid node_ip timestamp
          """);

  @Override
  public String name() {
    return "ray";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return table.has(CONFIG)
        && table.count("trial_id", "training_iteration", "time_total_s", "logdir") >= 2;
  }

  @Override
  public ColumnRoles assignRoles(RawTable reports, Consumer<NoteEntry> notes) {
    RawTable table = lastReports(reports, notes);
    ColumnRoles roles = new ColumnRoles(table, notes);
    RoleInference guess = new RoleInference(roles);
    List<String> scheduled = new ArrayList<>();
    roles.each(
        CONFIG,
        (column, name) -> {
          if (changesWithinTrials(
              reports, reports.columns().get(table.columns().indexOf(column)))) {
            scheduled.add(name);
            roles.label(column, name);
          } else {
            guess.setting(column, name);
          }
        });
    if (!scheduled.isEmpty()) {
      notes.accept(
          NoteCode.SETTINGS_SCHEDULED
              .note(
                  "Settings changed within each trial, as in population-based training, so their last values are not ranked. To repeat a trial, replay its schedule.")
              .at(Words.list(scheduled, 5)));
    }
    table.find("done").ifPresent(done -> status(roles, done));
    BOOKKEEPING.forEach(name -> table.find(name).filter(roles::isOpen).ifPresent(roles::drop));
    roles.labels(
        "trial_id",
        "experiment_id",
        "experiment_tag",
        "date",
        "hostname",
        "logdir",
        "checkpoint_dir_name");
    roles.open().forEach(column -> roles.metric(column, column.name()));
    HeadlineMetrics.score(roles);
    roles.details = RayReports.details(reports, roles);
    TextColumn iterations = table.find("training_iteration").orElse(null);
    if (iterations != null && roles.profile(iterations).distinct > 1) {
      notes.accept(
          NoteCode.BUDGETS_DIFFER
              .note(
                  "Trials ran for different numbers of iterations, as a scheduler that stops weak ones early has it. The last values of those that finished are compared; for all at equal budgets, use --by training_iteration --ignore status.")
              .at(table.file()));
    }
    if (iterations != null) {
      RayEndings.amend(roles, iterations);
    }
    roles.fail(RayReports.crashed(table));
    if (iterations != null && !roles.isOpen(iterations)) {
      roles.label(iterations, iterations.name());
    }
    return roles;
  }

  /** A function that returns never reports done, so a table with none done says nothing. */
  private static void status(ColumnRoles roles, TextColumn done) {
    if (done.cells().anyMatch(RayEndings::isDone)) {
      roles.status(done, cell -> RayEndings.isDone(cell) ? Status.FINISHED : Status.UNFINISHED);
    } else {
      roles.label(done, done.name());
      roles.note(
          NoteCode.STATUS_UNRECORDED
              .note("No trial is marked as done, so all that have a result count as finished.")
              .at(roles.table.file()));
    }
  }

  private static boolean changesWithinTrials(RawTable reports, TextColumn setting) {
    TextColumn ids = reports.find("trial_id").orElse(new TextColumn(""));
    Map<String, String> first = new HashMap<>();
    return IntStream.range(0, setting.count())
        .filter(i -> !ids.text(setting.row(i)).isEmpty())
        .anyMatch(
            i ->
                !first
                    .computeIfAbsent(ids.text(setting.row(i)), id -> setting.cell(i))
                    .equals(setting.cell(i)));
  }

  private static RawTable lastReports(RawTable table, Consumer<NoteEntry> notes) {
    TextColumn ids = table.find("trial_id").orElse(new TextColumn(""));
    Map<String, Integer> last = new HashMap<>();
    IntStream.range(0, ids.count()).forEach(i -> last.put(ids.cell(i), ids.row(i)));
    RawTable kept = table.keep(row -> last.getOrDefault(ids.text(row), row) == row);
    if (kept.size() < table.size()) {
      notes.accept(
          NoteCode.LAST_REPORT_TAKEN.note(
              "Trials report more than once. The last report of each is its result."));
    }
    return kept;
  }
}
