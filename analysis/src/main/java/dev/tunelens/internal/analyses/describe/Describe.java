package dev.tunelens.internal.analyses.describe;

import dev.tunelens.internal.analyses.describe.DescribeSpec.GroupSizes;
import dev.tunelens.internal.analyses.describe.DescribeSpec.InputFiles;
import dev.tunelens.internal.analyses.describe.DescribeSpec.Roles;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What was read, and how: the columns with their roles, the groups and the inputs. */
public final class Describe {
  private Describe() {}

  public static Findings of(Question question) {
    return of(question, List.of());
  }

  /** As it is read for an analysis of these metrics. */
  public static Findings of(Question question, List<String> names) {
    Runs runs = question.runs();
    FindingsBuilder builder = new FindingsBuilder(question, List.of());
    builder.accountFor(List.of());
    ResultTable groups = groups(builder, runs);
    return builder.findings(
        DescribeSpec.ANALYSIS,
        List.of(columns(runs), groups, inputs(runs)),
        List.of(overview(question, names, groups)));
  }

  private static ResultTable columns(Runs runs) {
    TableBuilder<?> table = new TableBuilder<>(Roles.TABLE, List.of());
    for (RunColumn column : runs.columns()) {
      Field field = column.field();

      long missing = IntStream.range(0, runs.size()).filter(column::isMissing).count();
      Long levels = column instanceof LevelColumn own ? Long.valueOf(own.levels().size()) : null;
      table
          .row(Map.of())
          .set(Roles.COLUMN, field.name())
          .set(Roles.ROLE, field.role())
          .set(Roles.LAYER, field.layer())
          .set(Roles.UNIT, field.unit().label())
          .set(Roles.BETTER, field.better().label())
          .set(Roles.LEVELS, levels)
          .set(Roles.MISSING, missing)
          .set(Roles.VALUES, values(column, runs.size()));
    }
    return table.build();
  }

  private static String values(RunColumn column, int size) {
    if (column instanceof LevelColumn own) {
      List<Level> levels = own.levels();
      boolean range =
          levels.size() > 3 && levels.stream().allMatch(level -> !Double.isNaN(level.number()));
      return range
          ? levels.get(0).text() + " to " + levels.get(levels.size() - 1).text()
          : Words.list(levels.stream().map(Level::text).toList(), 3);
    }
    MetricColumn metric = (MetricColumn) column;
    double[] finite =
        IntStream.range(0, size).mapToDouble(metric::value).filter(Double::isFinite).toArray();
    return DoubleStream.of(Descriptive.quantiles(finite, 0, 1))
        .mapToObj(end -> NumberText.number(end, column.field().unit()))
        .distinct()
        .collect(Collectors.joining(" to "));
  }

  private static ResultTable groups(FindingsBuilder builder, Runs runs) {
    TableBuilder<?> table = builder.table(GroupSizes.TABLE);
    for (Group group : builder.groups()) {
      List<LevelColumn> varied = group.varied(group.rows());
      double[] repeats =
          Configuration.of(group.rows(), varied).stream()
              .mapToDouble(c -> c.rows().length)
              .toArray();
      long finished = IntStream.of(group.rows()).filter(runs::isFinished).count();
      table
          .row(group.key())
          .set(GroupSizes.DESIGN, new Design(group).type())
          .set(GroupSizes.RUNS, group.rows().length)
          .set(GroupSizes.FINISHED, finished)
          .set(GroupSizes.CONFIGURATIONS, repeats.length)
          .set(GroupSizes.PARAMETERS, varied.size())
          .set(GroupSizes.REPEATS, (long) Descriptive.median(repeats));
    }
    return table.build();
  }

  private static ResultTable inputs(Runs runs) {
    TableBuilder<?> table = new TableBuilder<>(InputFiles.TABLE, List.of());
    for (Origin origin : runs.origins()) {
      table
          .row(Map.of())
          .set(InputFiles.INPUT, origin.name())
          .set(InputFiles.FORMAT, origin.format())
          .set(InputFiles.FILES, Math.max(1, origin.files().size()))
          .set(InputFiles.BYTES, (double) origin.bytes());
    }
    return table.build();
  }

  private static CitedTakeaway overview(Question question, List<String> names, ResultTable groups) {
    Runs runs = question.runs();
    long pruned = IntStream.range(0, runs.size()).filter(runs::isPruned).count();
    long unfinished = IntStream.range(0, runs.size()).filter(row -> !runs.isFinished(row)).count();
    String read =
        "Read %s%s%s.\n"
            .formatted(
                Words.count(runs.size(), "run"),
                groups.size() == 1
                    ? ""
                    : " in " + Words.count(groups.size(), Findings.groupNoun(groups)),
                unfinished == 0
                    ? ""
                    : ", %s of them %s"
                        .formatted(
                            Words.number(unfinished),
                            pruned == unfinished ? "pruned" : "not finished"));
    return CitedTakeaway.citing(
        DescribeSpec.OVERVIEW, read + question.reading(names), groups.rows());
  }
}
