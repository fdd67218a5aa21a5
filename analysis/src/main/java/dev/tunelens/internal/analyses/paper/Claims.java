package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.paper.PaperSpec.ClaimTests;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.analyses.paper.PaperSpec.Support;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the paper's six claims from the data. Only what is more than noise counts for a claim. */
final class Claims {
  static final String ABSTRACT = "Abstract";

  /** Features from which a data set is wide, and training rows from which it is large. */
  private static final int WIDE = 100;

  private static final int LARGE = 1_000_000;

  /** The lead of joint tuning that counts: in a cost, and in quality. */
  private static final double COST_LEAD = 0.05;

  private static final double QUALITY_LEAD = 0.01;
  private static final Set<String> PARALLELISM =
      Set.of("EXEC_NUM", "EXEC_COR", "spark.master", "spark.default.parallelism");

  private final Runs runs;
  private final List<Row> cells;
  private final List<Row> layers;
  private final List<Row> joint;

  Claims(Runs runs, ResultTable cells, List<Row> layers, List<Row> joint) {
    this.runs = runs;
    this.cells =
        cells.rows().stream()
            .filter(row -> row.get(Verdict.COLUMN) != null && !Verdict.UNTESTED.of(row))
            .toList();
    this.layers = layers;
    this.joint = joint;
  }

  ResultTable build() {
    TableBuilder<JudgedClaim> table = new TableBuilder<>(ClaimTests.TABLE, List.of());
    Stream.of(
            parallelism(),
            compression(),
            localityWait(),
            methodOverData(),
            platformOverHyper(),
            bothLayers())
        .forEach(claim -> table.add(Map.of(), claim));
    return table.build();
  }

  private JudgedClaim compression() {
    Set<String> wide = datasets("features", WIDE);
    return inCells(
        "Observation 2",
        "Ensemble methods on wide data gain from shuffle compression",
        row ->
            row.is(PaperCells.PARAMETER, "SHF_COMPR")
                && Set.of("RFR", "GBT").contains(row.text(PaperCells.METHOD))
                && wide.contains(row.text(PaperCells.DATASET)),
        row -> row.is(PaperCells.BEST_LEVEL, "true"),
        "compression cuts training time by 10% or more",
        "ensemble workload",
        " with " + WIDE + " or more features");
  }

  private JudgedClaim localityWait() {
    Set<String> large = datasets("train_count", LARGE);
    return inCells(
        "Observation 3",
        "Training on large data is sensitive to locality wait",
        row ->
            row.is(PaperCells.PARAMETER, "LOC_WAIT")
                && large.contains(row.text(PaperCells.DATASET)),
        row -> true,
        "locality wait moves training time by 10% or more",
        "workload",
        " with a million or more training rows");
  }

  private JudgedClaim parallelism() {
    List<Row> cases =
        of(PaperFigure.TIME_IMPACT, row -> PARALLELISM.contains(row.text(PaperCells.PARAMETER)));
    Collection<List<Row>> workloads =
        Row.group(cases, row -> row.text(PaperCells.WORKLOAD)).values();
    Predicate<Row> high =
        row -> Verdict.EFFECT.of(row) && row.is(PaperCells.CLASS, ImpactClass.HIGH);
    long holds = workloads.stream().filter(own -> own.stream().anyMatch(high)).count();
    return JudgedClaim.of(
        "Observation 1",
        "Parallelism has a large impact on performance",
        holds,
        workloads.size(),
        "executors or cores move training time by 20%% or more, beyond noise, in %s of %s"
            .formatted(holds, Words.count(workloads.size(), "workload")),
        "no platform sweep with repeats varies executors or cores");
  }

  private JudgedClaim inCells(
      String source,
      String claim,
      Predicate<Row> about,
      Predicate<Row> direction,
      String finding,
      String noun,
      String having) {
    List<Row> cases = of(PaperFigure.TIME_IMPACT, about);
    long holds =
        cases.stream()
            .filter(
                row ->
                    Verdict.EFFECT.of(row)
                        && !row.is(PaperCells.CLASS, ImpactClass.LOW)
                        && direction.test(row))
            .count();
    return JudgedClaim.of(
        source,
        claim,
        holds,
        cases.size(),
        finding + ", beyond noise, in " + holds + " of " + Words.count(cases.size(), noun) + having,
        "no " + noun + having + " varies that setting");
  }

  /** Compares how often two workloads give a hyper-parameter the same class. */
  private JudgedClaim methodOverData() {
    List<Row> hyper = of(PaperFigure.QUALITY_IMPACT, row -> true);
    int[] sameMethod = agreement(hyper, PaperCells.METHOD, PaperCells.DATASET);
    int[] sameData = agreement(hyper, PaperCells.DATASET, PaperCells.METHOD);
    String claim = "Which hyper-parameters matter depends more on the method than on the data";
    if (sameMethod[1] == 0 || sameData[1] == 0) {
      String lacking = "it takes one method on several data sets, and several methods on one";
      return JudgedClaim.untestable("Observation 4", claim, lacking);
    }
    double byMethod = (double) sameMethod[0] / sameMethod[1];
    double byData = (double) sameData[0] / sameData[1];
    // Pairs share cells, so this standard error is too small if anything; hence the demand for two.
    double error =
        Math.sqrt(byMethod * (1 - byMethod) / sameMethod[1] + byData * (1 - byData) / sameData[1]);
    Support verdict = JudgedClaim.support(byMethod - byData > 2 * error, byMethod - byData > error);
    return new JudgedClaim(
        "Observation 4",
        claim,
        verdict,
        (long) sameMethod[0],
        (long) sameMethod[1],
        "a hyper-parameter has the same class in %s of %s of workloads that share a method, against %s of %s that share a data set"
            .formatted(
                NumberText.percent(byMethod),
                Words.count(sameMethod[1], "pair"),
                NumberText.percent(byData),
                sameData[1]));
  }

  /** The pairs of cells that agree, and all pairs, of one parameter that share one column only. */
  private static int[] agreement(List<Row> rows, Column<String> shared, Column<String> differing) {
    int[] counts = new int[2];
    for (List<Row> alike :
        Row.group(rows, row -> List.of(row.text(PaperCells.PARAMETER), row.text(shared)))
            .values()) {
      for (int i = 0; i < alike.size(); i++) {
        for (Row other : alike.subList(0, i)) {
          if (!other.is(differing, alike.get(i).text(differing))) {
            counts[0] += realClass(other).equals(realClass(alike.get(i))) ? 1 : 0;
            counts[1]++;
          }
        }
      }
    }
    return counts;
  }

  private JudgedClaim platformOverHyper() {
    List<Row> ofQuality = layers.stream().filter(row -> row.is(ByLayer.METRIC, "quality")).toList();
    List<List<Row>> grids =
        Row.group(ofQuality, Row::context).values().stream()
            .filter(pair -> pair.size() == 2)
            .toList();
    List<Row> larger = new ArrayList<>();
    for (List<Row> pair : grids) {
      int platform = pair.get(0).is(ByLayer.LAYER, Layer.PLATFORM) ? 0 : 1;
      if (pair.get(platform).number(ByLayer.IMPACT)
          > pair.get(1 - platform).number(ByLayer.IMPACT)) {
        larger.add(pair.get(platform));
      }
    }
    List<String> confounded =
        larger.stream()
            .filter(row -> row.is(ByLayer.CONFOUNDED, true))
            .map(row -> row.context().getOrDefault("workload", ""))
            .toList();
    String doubt =
        confounded.isEmpty()
            ? ""
            : ", and %s of those (%s) %s confounded, as the test set changes with the platform"
                .formatted(
                    confounded.size(),
                    Words.list(confounded, 4),
                    confounded.size() == 1 ? "is" : "are");
    return JudgedClaim.of(
        ABSTRACT,
        "Platform parameters affect model quality more than hyper-parameters do",
        larger.size() - confounded.size(),
        grids.size(),
        "the platform layer has the larger impact on quality in %s of %s%s"
            .formatted(larger.size(), Words.count(grids.size(), "joint grid"), doubt),
        "no sweep with scores crosses both layers");
  }

  private JudgedClaim bothLayers() {
    Predicate<Row> leads =
        row ->
            row.number(JointGain.GAIN)
                > (row.is(Column.METRIC, "quality") ? QUALITY_LEAD : COST_LEAD);
    Predicate<Row> paid = leads.and(Verdict.EFFECT::of);
    BiFunction<String, Predicate<Row>, Long> count =
        (metric, test) ->
            joint.stream().filter(row -> row.is(Column.METRIC, metric) && test.test(row)).count();
    long grids = joint.stream().map(Row::context).distinct().count();
    long holds =
        joint.stream()
            .filter(paid)
            .filter(row -> Set.of("train_time", "quality", "core_seconds").contains(row.metric()))
            .map(Row::context)
            .distinct()
            .count();
    return JudgedClaim.of(
        ABSTRACT,
        "Tuning both layers gives better quality, time and cost",
        holds,
        grids,
        "at baseline quality, joint tuning is more than 5%% faster than the better single layer in %s of %s (beyond noise in %s), saves more than 5%% of core-seconds beyond noise in %s, and adds more than 1%% of quality in %s"
            .formatted(
                count.apply("train_time", leads),
                Words.count(grids, "joint grid"),
                count.apply("train_time", paid),
                count.apply("core_seconds", paid),
                count.apply("quality", paid)),
        "no sweep crosses both layers");
  }

  private List<Row> of(PaperFigure figure, Predicate<Row> wanted) {
    return cells.stream()
        .filter(row -> row.is(PaperCells.FIGURE, figure) && wanted.test(row))
        .toList();
  }

  /** A cell's class, where anything but an effect is low. */
  private static String realClass(Row cell) {
    return Verdict.EFFECT.of(cell) ? cell.text(PaperCells.CLASS) : ImpactClass.LOW.label();
  }

  /** The data sets for which some run records at least this much. */
  private Set<String> datasets(String metric, int least) {
    LevelColumn dataset = runs.findLevels("dataset").orElseThrow();
    return runs.findMetric(metric).stream()
        .flatMap(
            size ->
                IntStream.range(0, runs.size())
                    .filter(row -> size.value(row) >= least)
                    .mapToObj(dataset::text))
        .collect(Collectors.toSet());
  }
}
