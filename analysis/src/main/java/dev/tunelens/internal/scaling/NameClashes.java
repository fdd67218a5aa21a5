package dev.tunelens.internal.scaling;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Column;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.Name;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.RunsBuilder;
import dev.tunelens.internal.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Renames the columns that could head a group and that a table of {@code scaling} also has. */
final class NameClashes {
  private static final Set<String> OURS =
      Set.of(
          ("model scale predicted predicted_low predicted_high backtest_error naive_error speedup"
                  + " efficiency cost measured runs size largest knee doubling_saves cliff_from"
                  + " cliff_to cliff_speedup deadline cheapest cheapest_sure trials weight term"
                  + " coefficient variance_removed question contender iterations iteration_time"
                  + " target curve iteration time best")
              .split(" ", -1));

  private NameClashes() {}

  static Question settled(Question question) {
    Runs runs = question.runs();
    List<String> by =
        new ArrayList<>(Objects.requireNonNullElse(question.choices().by(), List.of()));
    List<Notice> notices = new ArrayList<>(runs.notices());
    List<Column> columns = new ArrayList<>();
    Set<String> taken = runs.columns().stream().map(Column::name).collect(Collectors.toSet());
    for (Column column : runs.columns()) {
      String name = column.name();
      if (column instanceof LevelColumn levels
          && OURS.contains(name.toLowerCase(Locale.ROOT))
          && mayGroup(question, levels)) {
        Field renamed = levels.field().named(Name.free(name, taken::contains));
        columns.add(levels.withField(renamed));
        by.replaceAll(key -> key.equals(name) ? renamed.name() : key);
        notices.add(RunsBuilder.renamed(levels.field(), renamed));
      } else {
        columns.add(column);
      }
    }
    return new Question(
        new Runs(runs.size(), columns, notices, runs.origins()),
        question.choices().by() == null ? question.choices() : question.choices().withBy(by));
  }

  private static boolean mayGroup(Question question, LevelColumn column) {
    return question.grouping().contains(column)
        || (question.choices().by() == null
            && column.field().role() == Role.PARAMETER
            && column.varies(question.runs().allRows()));
  }
}
