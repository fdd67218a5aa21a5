package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sorts the settings that vary into those that make another job and those that follow the scale.
 */
final class ScalingSettings {
  private static final Set<String> OURS =
      ScalingSpec.ANALYSIS.tables().stream()
          .flatMap(table -> table.columns().stream())
          .map(Column::name)
          .collect(Collectors.toSet());

  private ScalingSettings() {}

  /** The input without the columns that the axes use, unless it is grouped by them. */
  static AnalysisInput without(
      AnalysisInput input, RunNumbers scale, List<RunNumbers> others, List<MetricColumn> kept) {
    Runs runs = input.runs();
    List<String> by = Objects.requireNonNullElse(input.options().by, List.of());
    if (by.contains(scale.name())) {
      throw TraceException.usage(
          "--by holds "
              + scale.name()
              + ", so no group would have more than one scale. Leave it out of --by.");
    }
    Set<String> used = new HashSet<>(scale.sources());
    others.forEach(axis -> used.addAll(axis.sources()));
    for (MetricColumn metric : kept) {
      if (used.contains(metric.name())) {
        throw TraceException.usage(
            metric.name()
                + " cannot be both the time and what it depends on. Name another metric with -m.");
      }
    }
    by.forEach(used::remove);
    return renameClashes(
        input, runs.columns().stream().filter(column -> !used.contains(column.name())).toList());
  }

  /**
   * The input with these columns. Those that could head a group are renamed if a table has their
   * name. That comes first here, since a job's label names its settings.
   */
  private static AnalysisInput renameClashes(AnalysisInput input, List<RunColumn> kept) {
    Runs runs = input.runs();
    List<String> by = input.options().by;
    List<LevelColumn> grouping = input.grouping();
    List<NoteEntry> notes = new ArrayList<>(runs.notes());
    Map<String, String> renamed = new HashMap<>();
    List<RunColumn> columns = new ArrayList<>(kept);
    Set<String> taken = kept.stream().map(RunColumn::name).collect(Collectors.toSet());
    for (int i = 0; i < kept.size(); i++) {
      if (kept.get(i) instanceof LevelColumn column
          && OURS.contains(column.name().toLowerCase(Locale.ROOT))
          && (grouping.contains(column)
              || (by == null
                  && column.field().role() == Role.PARAMETER
                  && column.varies(runs.allRows())))) {
        String name = NameClashes.rename(column.name(), taken::contains, notes::add);
        columns.set(i, column.withField(column.field().named(name)));
        renamed.put(column.name(), name);
      }
    }
    return new AnalysisInput(
        runs.with(columns, notes),
        by == null
            ? input.options()
            : input
                .options()
                .groupedBy(by.stream().map(key -> renamed.getOrDefault(key, key)).toList()));
  }

  /**
   * The candidates that must be told apart so that the runs at one place on the axes are repeats.
   * Those with few levels are tried first: the machine's type, and not the total memory that
   * follows from it and the scale.
   */
  static List<LevelColumn> independent(
      List<int[]> groups, List<RunNumbers> axes, List<LevelColumn> candidates) {
    List<int[]> parts = groups;
    for (RunNumbers axis : axes) {
      parts = parts.stream().flatMap(part -> axis.split(part).stream()).toList();
    }
    Set<LevelColumn> needed = new HashSet<>();
    for (LevelColumn column :
        candidates.stream().sorted(Comparator.comparing(c -> c.levels().size())).toList()) {
      if (parts.stream().anyMatch(column::varies)) {
        needed.add(column);
        parts =
            parts.stream().flatMap(part -> Partition.of(part, List.of(column)).stream()).toList();
      }
    }
    return candidates.stream().filter(needed::contains).toList();
  }

  /** Unless the user chose the groups, gives each job a group of its own. */
  static AnalysisInput oneJobPerGroup(AnalysisInput input, List<RunNumbers> axes) {
    if (input.options().by != null) {
      return input;
    }
    List<int[]> groups = input.groups().stream().map(group -> placed(group.rows(), axes)).toList();
    List<LevelColumn> settings = input.runs().levels(Role.PARAMETER);
    List<LevelColumn> keys = independent(groups, axes, settings);
    List<int[]> jobs = groups.stream().flatMap(rows -> Partition.of(rows, keys).stream()).toList();
    Stream<LevelColumn> apart =
        settings.stream()
            .filter(
                column ->
                    keys.contains(column)
                        || jobs.stream().anyMatch(job -> strays(column, job, axes)));
    List<String> by =
        Stream.concat(input.grouping().stream(), apart).map(LevelColumn::name).toList();
    return new AnalysisInput(input.runs(), input.options().groupedBy(by));
  }

  /** Whether a setting changes too seldom to be following an axis: another input on one scale. */
  private static boolean strays(LevelColumn column, int[] rows, List<RunNumbers> axes) {
    if (!column.varies(rows)) {
      return false;
    }
    long levels = IntStream.of(rows).map(column::code).distinct().count();
    return axes.stream()
        .mapToLong(axis -> axis.distinct(rows))
        .allMatch(steps -> steps == 1 || levels < steps);
  }

  /** The rows that have a positive value on every axis. */
  static int[] placed(int[] rows, List<RunNumbers> axes) {
    return IntStream.of(rows)
        .filter(row -> axes.stream().allMatch(axis -> axis.isPositive(row)))
        .toArray();
  }

  /** Says which other settings differ among the runs that one curve is fitted to. */
  static List<NoteEntry> doubts(Group group, int[] rows, List<RunNumbers> axes) {
    List<LevelColumn> varied = group.varied(rows);
    if (varied.isEmpty()) {
      return List.of();
    }
    List<LevelColumn> pooled = independent(List.of(rows), axes, varied);
    NoteEntry note =
        pooled.isEmpty()
            ? NoteCode.SCALE_CONFOUNDED.note(
                "Other settings change together with the scale, so the curve shows their effect too.")
            : NoteCode.SETTINGS_POOLED.note(
                "Runs with different settings are pooled as repeats of one scale. Add those settings to --by, or select one value with --where.");
    return List.of(
        group.own(
            note.at(
                Words.list(
                    (pooled.isEmpty() ? varied : pooled).stream().map(LevelColumn::name).toList(),
                    4))));
  }
}
