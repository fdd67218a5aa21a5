package dev.tunelens.internal.model;

import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Notice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable table of runs, with what its loaders had to say. */
public final class Runs implements Serializable {
  /** What loaders take off a name. Users may still type it, as they see it in their file. */
  private static final Pattern FORMAT_PREFIX =
      Pattern.compile(
          "^(params?[_.]|config[/.]|metrics\\.|user_attrs_|values?_|mean_(?=test_|train_))");

  private final int size;
  private final List<Column> columns;
  private final List<Notice> notices;
  private final List<Origin> origins;
  private final @Nullable LevelColumn status;

  public Runs(
      int size, List<? extends Column> columns, List<Notice> notices, List<Origin> origins) {
    this.size = size;
    this.columns =
        columns.stream()
            .<Column>map(c -> c)
            .sorted(Comparator.comparing(c -> c.field().role()))
            .toList();
    this.notices =
        Stream.concat(
                GuessedRoles.notice(this.columns).stream(),
                notices.stream().filter(notice -> !notice.code().equals(GuessedRoles.CODE)))
            .toList();
    this.origins = List.copyOf(origins);
    this.status = levels(Role.STATUS).stream().findFirst().orElse(null);
  }

  public int size() {
    return size;
  }

  public int[] allRows() {
    return IntStream.range(0, size).toArray();
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Notice> notices() {
    return notices;
  }

  public List<Origin> origins() {
    return origins;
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
    return only(LevelColumn.class).filter(column -> column.field().role() == role).toList();
  }

  public List<MetricColumn> metrics() {
    return only(MetricColumn.class).toList();
  }

  public Optional<LevelColumn> findLevels(String name) {
    return only(LevelColumn.class).filter(column -> column.name().equals(name)).findFirst();
  }

  public Optional<MetricColumn> findMetric(String name) {
    return only(MetricColumn.class).filter(column -> column.name().equals(name)).findFirst();
  }

  Optional<Column> find(String name) {
    return spelled(name, columns);
  }

  /** The column that a user named. */
  public Column column(String name) {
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
    return leading(field -> field.quality() && field.better() != Better.UNKNOWN);
  }

  /** The time that a run took, which is what a search pays for it. */
  public Optional<MetricColumn> time() {
    return inUnit(Unit.SECONDS);
  }

  /** The first metric in a unit, headline ones before others. */
  public Optional<MetricColumn> inUnit(Unit unit) {
    return leading(field -> field.unit() == unit);
  }

  /** The same runs, with more notices. */
  public Runs noting(List<Notice> more) {
    List<Notice> all = new ArrayList<>(notices);
    all.addAll(more);
    return new Runs(size, columns, all, origins);
  }

  /** The same runs, with only these rows and these notices. */
  public Runs select(int[] rows, Predicate<Notice> relevant) {
    return new Runs(
        rows.length,
        columns.stream().map(column -> column.select(rows)).toList(),
        notices.stream().filter(relevant).toList(),
        origins);
  }

  /** The same runs, with the columns, notices and inputs of {@link RunsBuilder#beside} too. */
  public Runs plus(Runs more) {
    return new Runs(
        size,
        Stream.concat(columns.stream(), more.columns.stream()).toList(),
        Stream.concat(notices.stream(), more.notices.stream()).toList(),
        Stream.concat(origins.stream(), more.origins.stream()).toList());
  }

  /** The same runs, with these columns. */
  Runs with(List<Column> others) {
    return new Runs(size, others, notices, origins);
  }

  private Optional<MetricColumn> leading(Predicate<Field> wanted) {
    return only(MetricColumn.class)
        .filter(metric -> wanted.test(metric.field()))
        .min(Comparator.comparing(metric -> !metric.field().headline()));
  }

  private <T extends Column> Stream<T> only(Class<T> type) {
    return columns.stream().filter(type::isInstance).map(type::cast);
  }

  private static <T extends Column> T named(String name, List<T> among, String noun) {
    Optional<T> found = spelled(name, among);
    if (found.isPresent()) {
      return found.get();
    }
    List<String> names = among.stream().map(Column::name).toList();
    throw NearMatches.unknown(noun, name, names);
  }

  private static <T extends Column> Optional<T> spelled(String name, List<T> among) {
    return Stream.of(name, FORMAT_PREFIX.matcher(name).replaceFirst(""))
        .flatMap(spelling -> among.stream().filter(column -> column.name().equals(spelling)))
        .findFirst()
        .or(
            () ->
                among.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst());
  }
}
