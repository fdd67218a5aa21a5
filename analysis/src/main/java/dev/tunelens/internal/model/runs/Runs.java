package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.Unit;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable table of runs, with the notes of its loaders. */
public final class Runs implements Serializable {
  /** What loaders take off a name. Users may still type it, as they see it in their file. */
  private static final Pattern FORMAT_PREFIX =
      Pattern.compile(
          "^(params?[_.]|config[/.]|metrics\\.|user_attrs_|values?_|mean_(?=test_|train_))");

  private final int size;
  private final List<RunColumn> columns;
  private final List<MetricColumn> metrics;
  private final Map<Role, List<LevelColumn>> levelsByRole;
  private final Map<String, LevelColumn> levelsByName = new HashMap<>();
  private final List<NoteEntry> notes;
  private final List<Origin> origins;
  private final List<RunDetails> details;
  private final @Nullable MetricColumn time;
  private final @Nullable LevelColumn status;
  private final @Nullable LevelColumn feasible;
  private final @Nullable LevelColumn history;

  Runs(
      List<RunDetails> details,
      List<? extends RunColumn> columns,
      List<NoteEntry> notes,
      List<Origin> origins) {
    this.size = details.size();
    this.details = details;
    this.columns =
        columns.stream()
            .<RunColumn>map(c -> c)
            .sorted(Comparator.comparing(c -> c.field().role()))
            .toList();
    this.metrics = only(MetricColumn.class).toList();
    this.levelsByRole =
        only(LevelColumn.class)
            .collect(Collectors.groupingBy(c -> c.field().role(), Collectors.toUnmodifiableList()));
    only(LevelColumn.class).forEach(column -> levelsByName.putIfAbsent(column.name(), column));
    this.notes =
        Stream.concat(
                GuessedRoles.note(this.columns).stream(),
                notes.stream().filter(note -> !NoteCode.ROLES_GUESSED.marks(note)))
            .toList();
    this.origins = List.copyOf(origins);
    this.time = inUnit(Unit.SECONDS).orElse(null);
    this.status = levels(Role.STATUS).stream().findFirst().orElse(null);
    this.feasible = label(Field.FEASIBLE);
    this.history = label(History.FIELD);
  }

  private @Nullable LevelColumn label(Field field) {
    return findLevels(field.name()).filter(c -> c.field().role() == Role.LABEL).orElse(null);
  }

  public int size() {
    return size;
  }

  public int[] allRows() {
    return IntStream.range(0, size).toArray();
  }

  public List<RunColumn> columns() {
    return columns;
  }

  public List<NoteEntry> notes() {
    return notes;
  }

  public List<Origin> origins() {
    return origins;
  }

  public RunDetails details(int row) {
    return details.get(row);
  }

  /** What to call a run: its trial number, run id or path, else its line. Studies may share ids. */
  public String id(int row) {
    RunDetails run = details.get(row);
    if (!run.name().isEmpty()) {
      return run.name();
    }
    return run.line() > 0
        ? "line " + run.line()
        : run.file().isEmpty() ? "run " + (row + 1) : run.file();
  }

  /** A run's curves, with the one that {@link History} keeps as a label. */
  public List<Curve> curves(int row) {
    List<Curve> own = details.get(row).curves();
    return history == null || history.isMissing(row)
        ? own
        : Stream.concat(History.curve(history.text(row)).stream(), own.stream()).toList();
  }

  public Optional<Curve> curve(int row, String name) {
    return curves(row).stream().filter(curve -> curve.name().equals(name)).findFirst();
  }

  /** The names of the curves that any of the rows has. */
  public List<String> curveNames(int[] rows) {
    return IntStream.of(rows)
        .mapToObj(this::curves)
        .flatMap(List::stream)
        .map(Curve::name)
        .distinct()
        .toList();
  }

  /** All that a parameter was sampled from in these rows, if their format says. */
  public Optional<SearchRange> range(LevelColumn parameter, int[] rows) {
    List<SearchRange> ranges =
        IntStream.of(rows)
            .mapToObj(row -> details.get(row).ranges().get(parameter.name()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    boolean alike = ranges.stream().map(SearchRange::isCategorical).distinct().count() == 1;
    return alike ? ranges.stream().reduce(SearchRange::union) : Optional.empty();
  }

  /** Whether a run met its tool's own constraints. It did if there were none. */
  public boolean isFeasible(int row) {
    return feasible == null || !feasible.text(row).equalsIgnoreCase("false");
  }

  public boolean isFinished(int row) {
    return status == null || status.text(row).equals(Status.FINISHED);
  }

  /** Whether a run ended in failure. One that was stopped early or is still going did not. */
  public boolean isFailed(int row) {
    return status != null && status.text(row).equals(Status.FAILED);
  }

  /** Whether a run failed, or finished with no finite value of the metric. */
  public boolean isFailed(int row, MetricColumn metric) {
    return isFailed(row) || (isFinished(row) && !Double.isFinite(metric.value(row)));
  }

  /** The columns that have a role other than metric. */
  public List<LevelColumn> levels(Role role) {
    return levelsByRole.getOrDefault(role, List.of());
  }

  public List<MetricColumn> metrics() {
    return metrics;
  }

  public Optional<LevelColumn> findLevels(String name) {
    return Optional.ofNullable(levelsByName.get(name));
  }

  public Optional<MetricColumn> findMetric(String name) {
    return metrics.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** Whether a column has this name, in any case. */
  public boolean has(String name) {
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }

  Optional<RunColumn> find(String name) {
    return lookUp(name, columns);
  }

  /** The column that a user named. */
  public RunColumn column(String name) {
    return named(name, columns, "column");
  }

  /** The metric that a user named. */
  public MetricColumn metric(String name) {
    return named(name, metrics(), "metric");
  }

  /** The parameter that a user named. */
  public LevelColumn parameter(String name) {
    return named(name, levels(Role.PARAMETER), "parameter");
  }

  /** The score that tuning for anything else must not give up. */
  public Optional<MetricColumn> quality() {
    return firstMetric(field -> field.quality() && field.better() != Better.UNKNOWN);
  }

  /** The time that a run took, which is what a search pays for it. */
  public Optional<MetricColumn> time() {
    return Optional.ofNullable(time);
  }

  /** The first metric in a unit, headline ones before others. */
  public Optional<MetricColumn> inUnit(Unit unit) {
    return firstMetric(field -> field.unit() == unit);
  }

  /** The same runs, with more notes. */
  public Runs noting(List<NoteEntry> more) {
    List<NoteEntry> all = new ArrayList<>(notes);
    all.addAll(more);
    return new Runs(details, columns, all, origins);
  }

  /** The same runs, with only these rows and these notes. */
  public Runs select(int[] rows, Predicate<NoteEntry> relevant) {
    return new Runs(
        IntStream.of(rows).mapToObj(details::get).toList(),
        among(rows).columns.stream().map(column -> column.select(rows)).toList(),
        notes.stream().filter(relevant).toList(),
        origins);
  }

  /** The same runs, with the columns, notes and inputs of {@link RunsBuilder#beside} too. */
  public Runs plus(Runs more) {
    return new Runs(
        details,
        Stream.concat(columns.stream(), more.columns.stream()).toList(),
        Stream.concat(notes.stream(), more.notes.stream()).toList(),
        Stream.concat(origins.stream(), more.origins.stream()).toList());
  }

  /** The same runs, with these columns. */
  public Runs with(List<? extends RunColumn> others) {
    return with(others, notes);
  }

  /** The same runs, with these columns and notes. */
  public Runs with(List<? extends RunColumn> otherColumns, List<NoteEntry> otherNotes) {
    return new Runs(details, otherColumns, otherNotes, origins);
  }

  Runs withoutStarts() {
    return new Runs(
        details.stream().map(run -> run.startedAt(Double.NaN)).toList(), columns, notes, origins);
  }

  /** The same runs, as read from these inputs. */
  public Runs from(List<Origin> others) {
    return new Runs(details, columns, notes, others);
  }

  /**
   * The same runs in the same rows, with the objectives and directions that the studies of some
   * rows declare. One store may maximise {@code value} in one study and minimise it in the next.
   */
  public Runs among(int[] rows) {
    if (metrics().stream().noneMatch(metric -> metric.isObjectiveIn(rows))) {
      return this;
    }
    return with(
        columns.stream()
            .map(c -> c instanceof MetricColumn metric ? metric.among(rows) : c)
            .toList());
  }

  /** Whether a pruner or a scheduler ended the run early. */
  public boolean isPruned(int row) {
    return !isFinished(row) && details(row).status().equals(Status.PRUNED);
  }

  /** Whether the run is still going, or waits to. */
  public boolean isRunning(int row) {
    return !isFinished(row) && details(row).status().equals(Status.RUNNING);
  }

  private Optional<MetricColumn> firstMetric(Predicate<Field> wanted) {
    return metrics.stream()
        .filter(metric -> wanted.test(metric.field()))
        .min(Comparator.comparing(metric -> !metric.field().headline()));
  }

  private <T extends RunColumn> Stream<T> only(Class<T> type) {
    return columns.stream().filter(type::isInstance).map(type::cast);
  }

  private static <T extends RunColumn> T named(String name, List<T> among, String noun) {
    return lookUp(name, among)
        .orElseThrow(
            () -> NearMatches.unknown(noun, name, among.stream().map(RunColumn::name).toList()));
  }

  private static <T extends RunColumn> Optional<T> lookUp(String name, List<T> among) {
    return Stream.of(name, FORMAT_PREFIX.matcher(name).replaceFirst(""))
        .flatMap(spelling -> among.stream().filter(column -> column.name().equals(spelling)))
        .findFirst()
        .or(
            () ->
                among.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst());
  }
}
