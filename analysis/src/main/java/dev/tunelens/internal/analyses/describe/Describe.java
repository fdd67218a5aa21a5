package dev.tunelens.internal.analyses.describe;

import dev.tunelens.internal.analyses.describe.DescribeSpec.GroupSizes;
import dev.tunelens.internal.analyses.describe.DescribeSpec.InputFiles;
import dev.tunelens.internal.analyses.describe.DescribeSpec.Roles;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What was read, and how: the columns with their roles, the groups and the inputs. */
public final class Describe {
  private Describe() {}

  public static Findings of(AnalysisInput input) {
    return of(input, List.of());
  }

  /** As it is read for an analysis of these metrics. */
  public static Findings of(AnalysisInput input, List<String> names) {
    Runs runs = input.runs();
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    builder.accountFor(List.of());
    ResultTable groups = groups(builder);
    return builder.findings(
        DescribeSpec.ANALYSIS,
        List.of(columns(runs), groups, inputs(runs)),
        List.of(overview(input, names, groups)));
  }

  private static ResultTable columns(Runs runs) {
    TableBuilder<ColumnProfile> table = new TableBuilder<>(Roles.TABLE, List.of());
    runs.columns().forEach(column -> table.add(Map.of(), new ColumnProfile(column, runs.size())));
    return table.build();
  }

  private static ResultTable groups(FindingsBuilder builder) {
    TableBuilder<GroupProfile> table = builder.table(GroupSizes.TABLE);
    builder.groups().forEach(group -> table.add(group.key(), GroupProfile.of(group)));
    return table.build();
  }

  private static ResultTable inputs(Runs runs) {
    TableBuilder<Origin> table = new TableBuilder<>(InputFiles.TABLE, List.of());
    runs.origins().forEach(origin -> table.add(Map.of(), origin));
    return table.build();
  }

  private static CitedTakeaway overview(
      AnalysisInput input, List<String> names, ResultTable groups) {
    Runs runs = input.runs();
    long pruned = IntStream.range(0, runs.size()).filter(runs::isPruned).count();
    long unfinished = IntStream.range(0, runs.size()).filter(row -> !runs.isFinished(row)).count();
    String read =
        "Read %s%s%s.\n"
            .formatted(
                Words.count(runs.size(), "run"),
                groups.size() == 1
                    ? ""
                    : " in " + Words.count(groups.size(), Findings.groupNoun(groups)),
                unfinished == 0 || runs.size() == 1
                    ? ""
                    : ", %s of them %s"
                        .formatted(
                            Words.number(unfinished),
                            pruned == unfinished ? "pruned" : "not finished"));
    return CitedTakeaway.of(
        DescribeSpec.OVERVIEW,
        read + input.reading(names),
        input.leading(names).map(MetricColumn::name).orElse(""),
        groups.name(),
        groups.rows().stream().map(Row::index).toList());
  }
}
