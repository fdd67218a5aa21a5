package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.paper.PaperSpec;
import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Page;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the sections of a report in order. */
public final class Outline {
  private static final List<Function<ReportData, Section>> RESULTS =
      List.of(
          HistorySection::of,
          ShipSection::of,
          PaperSections::claims,
          PaperSections::boxes,
          PaperSections::heatMaps,
          PaperSections::strategies,
          CompareSection::of,
          StrategySection::of,
          ImpactSection::of,
          CarrySection::of,
          ProgressSection::of,
          RecommendSection::of,
          SuggestSection::of,
          ShareSection::of,
          ResponseSection::of,
          CoordinatesSection::of,
          FailureSection::of,
          ScalingSection::of,
          TimelineSection::of,
          DistributionSection::of,
          StageSection::of,
          QuerySection::of,
          RunSection::of,
          LatencySection::of,
          InterconnectSections::collectives,
          InterconnectSections::topology,
          ClusterSections::gpuTime,
          ClusterSections::waiting,
          ClusterSections::failures,
          ClusterSections::utilization,
          ReplaySection::of);

  private static final List<Function<ReportData, Section>> APPENDIX =
      List.of(QualitySection::of, ProvenanceSection::of);

  private Outline() {}

  /**
   * The page for these findings, with the user's own figures after the results.
   *
   * @param single whether it is the page of one verb
   */
  public static Page page(List<Findings> findings, List<Chart> own, boolean single) {
    ReportData data = new ReportData(findings);
    List<Section> sections = new ArrayList<>(Parallel.map(RESULTS, section -> section.apply(data)));
    sections.add(
        new Section(
            "Figures",
            "",
            own.stream().<Block>map(chart -> new Block.Figure(Scope.ALWAYS, chart)).toList()));
    List<Section> appendix = APPENDIX.stream().map(section -> section.apply(data)).toList();
    findings.forEach(
        one -> MainTable.unlessShown(one, sections, appendix).ifPresent(sections::add));
    boolean paper = !data.of(PaperSpec.ANALYSIS).isEmpty();
    Answer answer = Answer.of(findings);
    Conclusions conclusions = new Conclusions(data);
    Section opening = AnswerSection.of(data, answer, sections, single && !paper);
    conclusions.head(sections);
    sections.addAll(0, List.of(opening, OverviewSection.of(data)));
    sections.add(
        MentionedTables.of(data, Stream.concat(sections.stream(), appendix.stream()).toList()));
    sections.addAll(appendix);
    String verb = single ? findings.get(0).main().name() : "report";
    if (single && !paper) {
      MainTable.feature(findings.get(0), sections);
    }
    sections.removeIf(section -> section.blocks().isEmpty());

    List<Scope> scopes =
        sections.stream().flatMap(section -> section.blocks().stream()).map(Block::scope).toList();
    Map<String, Long> weights =
        scopes.stream().collect(Collectors.groupingBy(Scope::workload, Collectors.counting()));
    List<String> workloads =
        data.workloads().stream()
            .filter(name -> !name.isEmpty() && weights.containsKey(name))
            .toList();
    // Open on the workload of the answer's figure, or else on the one with the most to show.
    String first =
        sections.stream()
            .flatMap(section -> section.blocks().stream())
            .flatMap(
                block ->
                    block instanceof AnswerBlock.Opening top
                        ? top.figure().stream()
                        : Stream.empty())
            .map(figure -> figure.scope().workload())
            .filter(workloads::contains)
            .findFirst()
            .or(() -> workloads.stream().max(Comparator.comparing(weights::get)))
            .orElse("");
    return new Page(
        paper ? "Djebrouni et al. (Middleware 2023), recomputed" : "tunelens " + verb,
        subtitle(findings, answer.overview().map(point -> point.takeaway().text()).orElse("")),
        workloads,
        first,
        metrics(findings, scopes),
        sections);
  }

  /** The metrics that blocks depend on, in the order in which they were asked for. */
  private static List<String> metrics(List<Findings> findings, List<Scope> scopes) {
    Set<String> used =
        scopes.stream()
            .map(Scope::metric)
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Stream<String> asked = findings.stream().flatMap(one -> one.runOptions().metrics.stream());
    return Stream.concat(asked, used.stream()).filter(used::contains).distinct().toList();
  }

  private static String subtitle(List<Findings> findings, String overview) {
    List<String> inputs =
        findings.stream()
            .flatMap(f -> f.provenance().inputs().stream())
            .map(Origin::name)
            .distinct()
            .toList();
    return inputs.isEmpty() ? "" : (overview + " From " + Words.list(inputs, 3)).strip();
  }
}
