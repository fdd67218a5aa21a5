package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Heads each section with the takeaways that it supports. A takeaway goes to the section that names
 * its code, or to the first that shows the table which it cites, or else to the first that shows
 * anything of its analysis.
 */
final class Conclusions {

  /** A takeaway and its workload, which is empty if it is about several or there is only one. */
  record Placed(Answer.Point claim, String workload) {
    CitedTakeaway takeaway() {
      return claim.takeaway();
    }

    String sweep() {
      return takeaway().context().getOrDefault(Field.SWEEP.name(), "");
    }
  }

  private final ReportData data;
  private final boolean several;
  private final List<Placed> all = new ArrayList<>();

  Conclusions(ReportData data) {
    this.data = data;
    this.several = data.workloads().stream().filter(name -> !name.isEmpty()).count() > 1;
    for (Findings findings : data.all()) {
      Set<List<Object>> ofGroups =
          findings.takeaways().stream()
              .filter(one -> !one.context().isEmpty())
              .map(Conclusions::identity)
              .collect(Collectors.toSet());
      for (CitedTakeaway one : findings.takeaways()) {
        // A group's takeaway may be there a second time, as one that speaks for everything.
        boolean copy = one.context().isEmpty() && ofGroups.contains(identity(one));
        if (one.code().topic() != Topic.OVERVIEW && !copy) {
          all.add(new Placed(new Answer.Point(one, findings), workload(findings, one)));
        }
      }
    }
    all.sort(
        Comparator.comparing((Placed one) -> one.takeaway().code().topic() != Topic.BLOCKED)
            .thenComparing(one -> one.takeaway().code().priority())
            .thenComparing(one -> AnswerBlock.isCaution(one.claim())));
  }

  private static List<Object> identity(CitedTakeaway takeaway) {
    return List.of(takeaway.code(), takeaway.table(), takeaway.rows());
  }

  private String workload(Findings findings, CitedTakeaway takeaway) {
    if (!several || !takeaway.context().isEmpty()) {
      return several ? data.workload(takeaway.context()) : "";
    }
    ResultTable table = findings.table(takeaway.table());
    List<String> cited =
        takeaway.rows().stream()
            .map(row -> data.workload(table.row(row).context()))
            .distinct()
            .toList();
    return cited.size() == 1 ? cited.get(0) : "";
  }

  /** Adds the conclusions to the sections, and a section for each topic that none shows. */
  void head(List<Section> sections) {
    List<Set<TableSpec<?>>> shown = sections.stream().map(Conclusions::tables).toList();
    Predicate<Placed> shipped = ShipSection.about(data);
    BiPredicate<Section, Placed> names =
        (section, one) ->
            !section.blocks().isEmpty()
                && (shipped.test(one)
                    ? section.id().equals(ShipSection.ID)
                    : section.codes().contains(one.takeaway().code()));
    Map<Integer, List<Placed>> homes =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    one ->
                        IntStream.range(0, sections.size())
                            .filter(i -> names.test(sections.get(i), one))
                            .findFirst()
                            .orElseGet(() -> home(one, shown))));
    List<String> metrics =
        sections.stream()
            .flatMap(section -> section.blocks().stream())
            .map(block -> block.scope().metric())
            .filter(metric -> !metric.isEmpty())
            .distinct()
            .toList();

    for (int i = 0; i < sections.size(); i++) {
      sections.set(i, head(sections.get(i), homes.getOrDefault(i, List.of()), metrics));
    }
    for (Topic topic : Topic.values()) {
      List<Placed> own =
          homes.getOrDefault(-1, List.of()).stream()
              .filter(one -> one.takeaway().code().topic() == topic)
              .toList();

      sections.add(head(new Section(topic.title(), "", List.of()), own, metrics));
    }
  }

  private static Set<TableSpec<?>> tables(Section section) {
    Set<TableSpec<?>> tables = new HashSet<>();
    for (Block block : section.blocks()) {
      if (block instanceof Block.Figure figure) {
        tables.add(figure.chart().data().spec());
      } else if (block instanceof Block.Grid grid && !grid.rows().isEmpty()) {
        tables.add(grid.rows().get(0).table().spec());
      }
    }
    return tables;
  }

  private static int home(Placed one, List<Set<TableSpec<?>>> shown) {
    Findings findings = one.claim().findings();
    return Stream.concat(
            Stream.of(findings.table(one.takeaway().table()).spec()),
            findings.analysis().tables().stream())
        .flatMap(
            table ->
                IntStream.range(0, shown.size()).filter(i -> shown.get(i).contains(table)).boxed())
        .findFirst()
        .orElse(-1);
  }

  /** The chosen workload comes first, and then what holds across workloads, with its figures. */
  private Section head(Section section, List<Placed> own, List<String> metrics) {
    List<Block> blocks = section.blocks();
    boolean byMetric = blocks.stream().anyMatch(block -> !block.scope().metric().isEmpty());
    List<Block> ofOne = new ArrayList<>();
    List<Block> across = new ArrayList<>();
    own.stream()
        .collect(Collectors.groupingBy(Placed::workload, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (workload, placed) -> {
              for (String metric : byMetric ? metrics : List.of("")) {
                conclusion(
                        new Scope(workload, metric),
                        placed,
                        metrics,
                        section.id().equals(ShipSection.ID))
                    .ifPresent((workload.isEmpty() ? across : ofOne)::add);
              }
            });
    int leading =
        ofOne.isEmpty()
            ? blocks.size()
            : (int)
                blocks.stream()
                    .takeWhile(
                        one -> one instanceof Block.Figure && one.scope().workload().isEmpty())
                    .count();
    return section.holding(
        Stream.of(ofOne, blocks.subList(leading, blocks.size()), across, blocks.subList(0, leading))
            .flatMap(List::stream)
            .toList());
  }

  /**
   * A takeaway about a metric that the picker lacks is shown under every choice.
   *
   * @param ships whether it stands beside the table of what to ship, which names the sweep
   */
  private Optional<Block> conclusion(
      Scope scope, List<Placed> placed, List<String> metrics, boolean ships) {
    List<Placed> own =
        placed.stream()
            .filter(
                one ->
                    scope.metric().isEmpty()
                        || scope.metric().equals(one.takeaway().metric())
                        || !metrics.contains(one.takeaway().metric()))
            .toList();
    if (own.isEmpty()) {
      return Optional.empty();
    }
    String sweep = own.get(0).sweep();
    List<Answer.Point> claims = new ArrayList<>();
    for (Placed one :
        own.stream().sorted(Comparator.comparing(one -> !one.sweep().equals(sweep))).toList()) {
      boolean other = !ships && !one.sweep().isEmpty() && !one.sweep().equals(sweep);
      claims.add(
          other
              ? new Answer.Point(
                  one.takeaway().introduced(one.sweep() + " sweep"), one.claim().findings())
              : one.claim());
    }
    String subject =
        Stream.of(
                several && scope.workload().isEmpty() ? "All workloads" : scope.workload(),
                ships || sweep.isEmpty() ? "" : sweep + " sweep")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" · "));
    return Optional.of(new AnswerBlock.Conclusion(scope, subject, claims));
  }
}
