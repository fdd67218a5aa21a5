package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchSpec.NextSpace;
import dev.tunelens.internal.analyses.suggest.NextRange;
import dev.tunelens.internal.analyses.suggest.NextRuns;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Group;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A parameter's range in the next search, and the metric that it was chosen for. */
record NextSearchRange(NextRange range, String metric) {
  /** Every group's next search space. Where the trials do not justify a new one, it notes that. */
  static ResultTable table(
      Map<Group, NextRuns> goals, List<NamedSearch> searches, FindingsBuilder builder) {
    TableBuilder<NextSearchRange> table = builder.table(NextSpace.TABLE);
    List<Group> groups = List.copyOf(goals.keySet());
    List<NextRuns> all = List.copyOf(goals.values());
    List<Optional<List<NextRange>>> fitted = Parallel.map(all, NextRuns::nextSpace);
    for (int i = 0; i < all.size(); i++) {
      Group group = groups.get(i);
      NextRuns goal = all.get(i);
      if (fitted.get(i).isEmpty() && goal.objectives().size() == 1) {
        builder.note(
            group,
            NoteCode.SPACE_KEPT.note(
                "Too few trials have a feasible result, or they show no trend beyond chance, so the next search space is the old one."));
      }
      for (NextRange range : fitted.get(i).orElseGet(goal::sameSpace)) {
        if (wasSearched(searches, group, range.parameter())) {
          table.add(group.key(), new NextSearchRange(range, goal.metric().name()));
        }
      }
    }
    return table.build();
  }

  /** Whether a parameter varies within a search, and not only between a group's searches. */
  private static boolean wasSearched(List<NamedSearch> searches, Group group, String parameter) {
    return searches.stream()
        .filter(search -> search.group().equals(group))
        .flatMap(search -> search.history().varied().stream())
        .anyMatch(column -> column.name().equals(parameter));
  }
}
