package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.WordLists;
import dev.tunelens.internal.stats.Descriptive;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the metrics that a user most likely wants, and settles what their names leave open. */
final class HeadlineMetrics {
  private static final Set<String> HELD_OUT = WordLists.of("headline.held-out");
  private static final Set<String> TRAINING = WordLists.of("headline.training");
  private static final Set<String> REFERENCE = WordLists.of("headline.reference");
  private static final Set<String> OBJECTIVES = WordLists.of("headline.objectives");
  private static final List<String> USUAL = WordLists.inOrder("headline.usual");
  private static final Set<String> EXTREMES = WordLists.of("headline.extremes");
  private static final Set<String> OVERALL = WordLists.of("headline.overall");

  /** No run takes this many whole seconds as a rule: over five hours. They may be milliseconds. */
  private static final double IMPLAUSIBLE_SECONDS = 20_000;

  private HeadlineMetrics() {}

  /** Marks the best score; failing that, the first metric that is not the run's own duration. */
  static void score(ColumnRoles roles) {
    List<TextColumn> best =
        Stream.<Predicate<Field>>of(
                Field::quality,
                field -> field.unit() != Unit.SECONDS && field.better() != Better.UNKNOWN,
                field -> field.unit() != Unit.SECONDS,
                field -> true)
            .flatMap(kind -> best(roles, kind).stream())
            .toList();
    // A constant never leads, but a gate must still watch it.
    best.stream().limit(1).forEach(column -> roles.change(column, Field::asHeadline));
    best.stream()
        .filter(column -> roles.profile(column).distinct > 1)
        .findFirst()
        .ifPresent(column -> roles.change(column, Field::asHeadline));
  }

  /**
   * Marks the best score and the main time; in a table with few metrics, any other cost or speed
   * too.
   */
  static void scoreAndTime(ColumnRoles roles) {
    List<TextColumn> metrics = roles.with(Role.METRIC);
    Set<TextColumn> chosen = new HashSet<>();
    best(roles, Field::quality).ifPresent(chosen::add);
    best(roles, field -> MetricNames.isTime(ColumnName.of(field.name()))).ifPresent(chosen::add);
    for (TextColumn column : metrics) {
      Field field = roles.field(column);
      ValueProfile profile = roles.profile(column);
      boolean objective = profile.name.isAny(OBJECTIVES);
      boolean cost = metrics.size() <= 3 && !field.quality() && field.better() != Better.UNKNOWN;
      if ((objective || cost) && profile.distinct > 1) {
        chosen.add(column);
      }
    }
    chosen.forEach(column -> roles.change(column, Field::asHeadline));
    if (chosen.stream().allMatch(column -> roles.profile(column).distinct < 2)) {
      score(roles);
    }
  }

  private static Optional<TextColumn> best(ColumnRoles roles, Predicate<Field> wanted) {
    List<TextColumn> metrics =
        roles.with(Role.METRIC).stream()
            .filter(
                c -> wanted.test(roles.field(c)) && !MetricNames.isSpread(ColumnName.of(c.name())))
            .toList();
    int fullest = metrics.stream().mapToInt(c -> roles.profile(c).numbers.length).max().orElse(0);
    return metrics.stream()
        .filter(column -> 2 * roles.profile(column).numbers.length > fullest)
        .min(
            Comparator.comparing((TextColumn c) -> roles.profile(c).distinct < 2)
                .thenComparing(c -> !sortsTable(roles.field(c), roles.profile(c)))
                .thenComparingInt(column -> order(roles.field(column)))
                .thenComparing(column -> isCount(roles.field(column), roles.profile(column)))
                .thenComparingInt(column -> usualOrder(roles.profile(column).name))
                .thenComparingInt(column -> roles.profile(column).name.words().size())
                .thenComparing(column -> roles.profile(column).name.joined()));
  }

  /** Of metrics that are alike otherwise, the one that people most often tune for comes first. */
  private static int usualOrder(ColumnName name) {
    return IntStream.range(0, USUAL.size())
        .filter(i -> name.has(USUAL.get(i)))
        .findFirst()
        .orElse(USUAL.size());
  }

  /** People sort their results by the score that they care for, from the best down. */
  private static boolean sortsTable(Field field, ValueProfile profile) {
    double[] merits = DoubleStream.of(profile.numbers).map(field.better()::merit).toArray();
    return field.quality()
        && profile.distinct >= 10
        && !profile.name.hasAny(TRAINING)
        && IntStream.range(1, merits.length).allMatch(i -> merits[i] <= merits[i - 1]);
  }

  /** Counts explain a result more often than they are one. */
  private static boolean isCount(Field field, ValueProfile profile) {
    return !field.quality() && !MetricNames.isTime(profile.name) && profile.isWhole();
  }

  /**
   * Validation before test before training, which tuning should not go by; scores before losses.
   */
  private static int order(Field field) {
    ColumnName name = ColumnName.of(field.name());
    if (name.hasAny(REFERENCE) || (field.quality() && !MetricNames.namesResult(field.name()))) {
      return 8;
    }
    if (!field.quality()) {
      return name.hasAny(OVERALL) || name.hasAny(HELD_OUT) ? 0 : name.hasAny(EXTREMES) ? 2 : 1;
    }
    int data = name.hasAny(HELD_OUT) ? 0 : name.has("test") ? 1 : name.hasAny(TRAINING) ? 3 : 2;
    return 2 * data + (field.better() == Better.LOW ? 1 : 0);
  }

  /** Says which times are taken for seconds, and takes that back where it is implausible. */
  static void checkTimes(ColumnRoles roles) {
    for (TextColumn column : roles.with(Role.METRIC)) {
      Field field = roles.field(column);
      ValueProfile profile = roles.profile(column);
      if (field.unit() == Unit.SECONDS
          && profile.unit == Unit.NONE
          && !MetricNames.saysSeconds(profile.name)
          && profile.numbers.length > 0) {
        boolean implausible =
            profile.isWhole() && Descriptive.median(profile.numbers) > IMPLAUSIBLE_SECONDS;
        roles.put(column, implausible ? field.withUnit(Unit.NONE) : field);
        roles.note(
            NoteCode.UNIT_ASSUMED
                .note(
                    implausible
                        ? "A time names no unit and is too large for seconds, so it is shown as a bare number."
                        : "A time names no unit, and is taken to be in seconds.")
                .at(field.name()));
      }
    }
  }
}
