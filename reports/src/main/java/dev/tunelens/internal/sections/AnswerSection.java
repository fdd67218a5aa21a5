package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppKey;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The first screen: the answer, beside the figure that shows its main finding. */
final class AnswerSection {
  private AnswerSection() {}

  /**
   * Takes the sections to choose a figure from.
   *
   * @param single whether it is the page of one verb, whose own section is its answer
   */
  static Section of(ReportData data, Answer answer, List<Section> sections, boolean single) {
    List<Answer.Point> points =
        answer.points().stream().filter(point -> !single || point.blocks()).toList();
    if (points.isEmpty()) {
      return new Section("Answer", "", List.of());
    }
    long warnings =
        FoldedNote.fold(data.all().stream().flatMap(one -> one.notes().stream()).toList()).stream()
            .filter(FoldedNote::warning)
            .count();
    List<Block.Figure> figures =
        sections.stream()
            .flatMap(section -> section.blocks().stream())
            .filter(block -> !single && block instanceof Block.Figure)
            .map(Block.Figure.class::cast)
            .toList();
    Optional<Block.Figure> figure =
        points.stream()
            .flatMap(point -> showing(data, point, figures).stream())
            .findFirst()
            .or(() -> figures.stream().findFirst());
    Block opening = new AnswerBlock.Opening(Scope.ALWAYS, points, (int) warnings, figure);
    return new Section("Answer", "", List.of(opening));
  }

  /** Of its analysis's figures, the one that has most of its groups, and then its table. */
  private static Optional<Block.Figure> showing(
      ReportData data, Answer.Point point, List<Block.Figure> figures) {
    CitedTakeaway takeaway = point.takeaway();
    ResultTable cited = point.findings().table(takeaway.table());
    List<Map<String, String>> keys =
        takeaway.rows().stream().map(row -> cited.row(row).context()).distinct().toList();
    Set<String> workloads = keys.stream().map(data::workload).collect(Collectors.toSet());
    // A winner cites the Pareto front's table too, but is best seen among its runners-up.
    boolean ships = takeaway.code().topic() == Topic.SHIP;
    return figures.stream()
        .filter(one -> point.findings().analysis().tables().contains(one.chart().data().spec()))
        .filter(one -> fits(one.scope().metric(), Set.of(takeaway.metric())))
        .filter(one -> fits(one.scope().workload(), workloads))
        .max(
            Comparator.comparing((Block.Figure one) -> isOfItsApplication(one, point))
                .thenComparingLong(one -> shared(one, keys))
                .thenComparing(one -> !ships && one.chart().data().spec().equals(cited.spec()))
                .thenComparing(one -> one.chart().data().spec().equals(PaperCells.TABLE)));
  }

  private static boolean fits(String choice, Set<String> wanted) {
    return choice.isEmpty() || wanted.contains("") || wanted.contains(choice);
  }

  private static long shared(Block.Figure figure, List<Map<String, String>> keys) {
    return figure.chart().data().rows().stream()
        .map(Row::context)
        .distinct()
        .filter(keys::contains)
        .count();
  }

  private static boolean isOfItsApplication(Block.Figure figure, Answer.Point point) {
    Row drawn = figure.chart().data().row(0);
    return drawn.table().has(AppKey.APP_ID)
        && point.evidence().stream()
            .anyMatch(
                row ->
                    row.table().has(AppKey.APP_ID)
                        && StageSection.application(row).equals(StageSection.application(drawn)));
  }
}
