package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.WordList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Folds a table with a row for each epoch or step into runs with curves. */
final class StepRows {
  private static final WordList STEPS = new WordList("steps.steps");

  private static final WordList ROUNDS = new WordList("steps.rounds");

  private static final WordList SCHEDULED = new WordList("steps.scheduled");

  private final ColumnRoles roles;
  private final TextColumn step;
  private final List<TextColumn> scheduled;
  private final double[] steps;

  /** Each run's rows, and each row's run. */
  private final List<List<Integer>> runs = new ArrayList<>();

  private final int[] runOf;

  private StepRows(ColumnRoles roles, TextColumn step, List<TextColumn> scheduled) {
    this.roles = roles;
    this.step = step;
    this.scheduled = scheduled;
    this.steps = numbers(step);
    this.runOf = new int[steps.length];
    List<TextColumn> keys =
        roles.assigned().stream()
            .filter(c -> c != step && !scheduled.contains(c) && isKey(c))
            .toList();
    Map<List<String>, Integer> lastRow = new HashMap<>();
    for (int row = 0; row < steps.length; row++) {
      List<String> key = new ArrayList<>(List.of(roles.table.places().get(row).file()));
      for (TextColumn column : keys) {
        key.add(column.text(row));
      }
      Integer last = lastRow.put(key, row);
      if (last != null && steps[row] > steps[last]) {
        runOf[row] = runOf[last];
      } else {
        runOf[row] = runs.size();
        runs.add(new ArrayList<>());
      }
      runs.get(runOf[row]).add(row);
    }
  }

  /** The roles of the table with a row for each run; the same roles if it has that already. */
  static ColumnRoles fold(ColumnRoles roles) {
    for (TextColumn column : roles.assigned()) {
      ValueProfile profile = roles.profile(column);
      boolean named = STEPS.isWhole(profile.name);
      boolean round = ROUNDS.isWhole(profile.name);
      if (!roles.field(column).guessed()
          || column.count() < roles.table.size()
          || profile.numbers.length < profile.values.size()
          || !(named || round || mayCountSteps(roles, profile))) {
        continue;
      }
      StepRows rows = new StepRows(roles, column, List.of());
      if (named && !rows.countsUp()) {
        rows =
            new StepRows(
                roles,
                column,
                roles.with(Role.PARAMETER).stream()
                    .filter(c -> roles.profile(c).numeric && SCHEDULED.isIn(roles.profile(c).name))
                    .toList());
      }
      if (rows.countsUp()) {
        long progressing = rows.progressing();
        int length = roles.table.size() / rows.runs.size();
        boolean lengthy = length >= 20 || (length >= 10 && progressing >= 3);
        if (named || (progressing > 0 && (round ? length >= 5 : lengthy && rows.runs.size() > 1))) {
          return rows.folded(named || round);
        }
        if (round && progressing == 0 && !profile.isUnique() && roles.with(Role.REPEAT).isEmpty()) {
          roles.put(column, Field.of(column.name(), Role.REPEAT).withGuessed(true));
        }
      }
    }
    return roles;
  }

  private static boolean mayCountSteps(ColumnRoles roles, ValueProfile column) {
    return roles.field(column.column).role() == Role.PARAMETER
        && !Vocabulary.isChosen(column)
        && column.countsUp(10);
  }

  private boolean isKey(TextColumn column) {
    Role role = roles.field(column).role();
    ValueProfile profile = roles.profile(column);
    boolean name =
        profile.isDiscrete()
            && column.count() == roles.table.size()
            && !profile.isDates()
            && !profile.isFlags();
    return role == Role.LABEL ? name : role != Role.METRIC;
  }

  /** Whether nearly all runs start at one step and go on in equal strides, for long enough. */
  private boolean countsUp() {
    List<Integer> longest =
        runs.stream().reduce((a, b) -> b.size() > a.size() ? b : a).orElse(List.of());
    if (longest.size() < 3
        || 2.5 * runs.size() > steps.length
        || IntStream.range(0, steps.length).anyMatch(row -> !Double.isFinite(steps[row]))) {
      return false;
    }
    double first = steps[longest.get(0)];
    double stride = steps[longest.get(2)] - steps[longest.get(1)];
    long alike = runs.stream().filter(run -> steps[run.get(0)] == first).count();
    long even =
        IntStream.range(1, longest.size())
            .filter(i -> steps[longest.get(i)] - steps[longest.get(i - 1)] == stride)
            .count();
    // Epochs of 10, 20 and 30 are a setting that was tried.
    boolean counted =
        first <= 1 && (first == 0 || stride == 1) && even >= 0.7 * (longest.size() - 1);
    boolean logged = longest.size() >= 8 && even >= 0.7 * longest.size();
    return (counted && alike >= 0.8 * runs.size())
        || (logged
            && runs.stream().allMatch(run -> steps[run.get(0)] <= 4 * Math.max(first, stride)));
  }

  private long progressing() {
    return roles.with(Role.METRIC).stream()
        .filter(metric -> metric != step && Trend.of(runOf, numbers(metric)).isClear())
        .count();
  }

  private double[] numbers(TextColumn column) {
    return IntStream.range(0, roles.table.size())
        .mapToDouble(row -> MetricCell.number(column.text(row)))
        .toArray();
  }

  private ColumnRoles folded(boolean named) {
    for (TextColumn column : roles.assigned()) {
      if (column == step || (scheduled.contains(column) && changesInRuns(column))) {
        new RoleInference(roles).metric(column);
        roles.settle(column);
      }
    }
    List<TextColumn> curves = roles.with(Role.METRIC).stream().filter(c -> c != step).toList();
    List<RawTable.Place> places = new ArrayList<>();
    for (List<Integer> run : runs) {
      RawTable.Place first = roles.table.places().get(run.get(0));
      places.add(
          new RawTable.Place(
              first.file(),
              first.line(),
              curves.stream().flatMap(c -> curve(c, run).stream()).toList()));
    }
    ColumnRoles folded =
        roles.movedTo(
            new RawTable(roles.table.columns().stream().map(this::summarised).toList(), places));
    String counts =
        "%s: %s in %s"
            .formatted(
                step.name(), Words.count(steps.length, "row"), Words.count(runs.size(), "run"));
    folded.note(
        named
            ? NoteCode.STEPS_FOLDED
                .note("Rows are steps of runs, and each run is judged by its last step.")
                .at(counts)
            : NoteCode.STEPS_UNSURE
                .note(
                    "Rows look like steps of runs, and each run is judged by its last step. If the column is a setting, put params. before its name; if not, name it step.")
                .at(counts));
    return folded;
  }

  private boolean changesInRuns(TextColumn column) {
    return runs.stream().anyMatch(run -> run.stream().map(column::text).distinct().count() > 1);
  }

  private Optional<Curve> curve(TextColumn column, List<Integer> run) {
    Curve.Builder points = Curve.named(roles.field(column).name());
    run.stream()
        .filter(row -> !column.text(row).isEmpty())
        .forEach(row -> points.add(steps[row], MetricCell.number(column.text(row))));
    return Optional.of(points.build()).filter(curve -> curve.size() > 0);
  }

  /** A label keeps its first value, such as the start time, and the rest their last. */
  private TextColumn summarised(TextColumn column) {
    boolean label = roles.with(Role.LABEL).contains(column);
    TextColumn cells = new TextColumn(column.name());
    for (int run = 0; run < runs.size(); run++) {
      cells.add(
          run,
          runs.get(run).stream()
              .map(column::text)
              .filter(cell -> !cell.isEmpty())
              .reduce((a, b) -> label ? a : b)
              .orElse(""));
    }
    return cells;
  }
}
