package dev.tunelens.internal.analyses.scaling;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Short names for groups that were split into jobs by many settings. */
final class JobNames {
  /** With more settings than this, a job is named only by those in which it is unusual. */
  private static final int MOST_NAMED = 5;

  private JobNames() {}

  /** The groups of {@code split}, named within those of {@code whole}, which they refine. */
  static List<Group> of(AnalysisInput whole, AnalysisInput split) {
    List<String> outer = whole.grouping().stream().map(LevelColumn::name).toList();
    List<LevelColumn> added = split.grouping().subList(outer.size(), split.grouping().size());
    if (outer.isEmpty() && added.size() <= MOST_NAMED) {
      return split.groups();
    }
    Map<List<String>, List<Group>> jobs =
        split.groups().stream()
            .collect(Collectors.groupingBy(job -> outer.stream().map(job.key()::get).toList()));
    List<Group> named = new ArrayList<>();
    for (Group group : whole.groups()) {
      List<LevelColumn> varied =
          added.stream().filter(column -> column.varies(group.rows())).toList();
      int usual = usual(group.rows(), varied);
      for (Group job : requireNonNull(jobs.get(List.copyOf(group.key().values())))) {
        int row = job.rows()[0];
        List<String> settings =
            varied.stream()
                .filter(
                    column -> varied.size() <= MOST_NAMED || column.code(row) != column.code(usual))
                .map(
                    column ->
                        column.name() + (column.isMissing(row) ? " unset" : "=" + column.text(row)))
                .toList();
        named.add(
            job.named(
                Stream.concat(
                        Stream.of(group.label()),
                        settings.isEmpty() && !varied.isEmpty()
                            ? Stream.of("the usual settings")
                            : settings.stream())
                    .collect(Collectors.joining(" · "))));
      }
    }
    return named;
  }

  /** A row of the job with the most runs. */
  private static int usual(int[] rows, List<LevelColumn> columns) {
    return Collections.max(Partition.of(rows, columns), Comparator.comparingInt(job -> job.length))[
        0];
  }
}
