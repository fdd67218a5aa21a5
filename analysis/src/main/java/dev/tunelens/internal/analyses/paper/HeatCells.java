package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.paper.PaperSpec.CellBasis;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Runs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The cells of Figures 6a, 6b and 7. Impacts follow the paper's conventions. Verdicts, which the
 * paper lacks, come from all the runs, since the baseline's copies tell most about noise.
 */
final class HeatCells {
  private final AnalysisInput input;
  private final Published published = new Published();
  private final boolean release;
  private final Runs runs;
  private final TableBuilder<HeatCell> table = new TableBuilder<>(PaperCells.TABLE, List.of());

  HeatCells(AnalysisInput input) {
    Runs all = input.runs();
    LevelColumn cluster = all.findLevels("cluster").orElseThrow();
    LevelColumn workload = all.findLevels("workload").orElseThrow();
    IntPredicate onCluster = row -> cluster.text(row).equals(Conventions.CLUSTER);
    // A copy of part of the release, kept somewhere else, has lost its cluster's name.
    IntPredicate unplaced = row -> !cluster.text(row).startsWith("Cluster-");
    IntPredicate known = row -> published.workloads().contains(workload.text(row));
    this.input = input;
    IntPredicate chosen =
        IntStream.range(0, all.size()).anyMatch(onCluster.and(known)) ? onCluster : unplaced;
    this.release =
        IntStream.range(0, all.size()).anyMatch(chosen.and(known))
            && (chosen == onCluster || cluster.levels().size() == 1);
    this.runs = release ? Conventions.keep(all, chosen) : all;
  }

  /** Whether the input holds the workloads that the paper's heat maps show. */
  boolean isRelease() {
    return release;
  }

  ResultTable build() {
    add(PaperFigure.TIME_IMPACT, "platform", "train_time");
    add(PaperFigure.THROUGHPUT_IMPACT, "platform", "inference_throughput");
    add(PaperFigure.QUALITY_IMPACT, "hyper", "quality");
    return table.build();
  }

  private void add(PaperFigure figure, String swept, String metric) {
    LevelColumn sweep = runs.findLevels(Field.SWEEP.name()).orElseThrow();
    Runs own = Conventions.keep(runs, row -> sweep.text(row).equals(swept));
    Map<List<String>, Row> pooled = impacts(own, metric, false);
    Map<List<String>, Row> ofPaper =
        own.size() == 0 ? Map.of() : impacts(Conventions.withoutCopies(own), metric, true);
    Set<String> workloads = new LinkedHashSet<>(release ? published.workloads() : List.of());
    Set<String> parameters = new LinkedHashSet<>(Conventions.parameters(swept));
    ofPaper.keySet().forEach(key -> workloads.add(key.get(0)));
    ofPaper.keySet().forEach(key -> parameters.add(key.get(1)));
    Set<String> recovered = metric.equals("train_time") ? recovered(own) : Set.of();
    for (String parameter : parameters) {
      for (String workload : workloads) {
        Row row = ofPaper.get(List.of(workload, parameter));
        ImpactClass shown = release ? published.of(figure, workload, parameter) : null;
        if (row == null && shown == null) {
          continue;
        }
        HeatCell.Recomputed recomputed = null;
        if (row != null) {
          Row tested = pooled.getOrDefault(List.of(workload, parameter), row);
          CellBasis basis = recovered.contains(workload) ? CellBasis.RECOVERED : CellBasis.MEASURED;
          String difference =
              shown == null || row.is(Impacts.CLASS, shown)
                  ? null
                  : Discrepancy.reason(
                      row.number(Impacts.IMPACT),
                      shown,
                      figure == PaperFigure.QUALITY_IMPACT,
                      lacksLevels(own, workload, row));
          recomputed = new HeatCell.Recomputed(row, tested, basis, difference);
        }
        String library =
            release || row == null ? Conventions.library(workload) : key(row, "library");
        table.add(Map.of(), new HeatCell(figure, workload, parameter, library, shown, recomputed));
      }
    }
  }

  /**
   * The paper gives a library's workloads the same levels of a platform parameter, so one that has
   * fewer than another lacks some.
   */
  private static boolean lacksLevels(Runs own, String workload, Row impact) {
    String name = impact.text(Impacts.PARAMETER);
    LevelColumn parameter = own.findLevels(name).orElse(null);
    if (parameter == null || parameter.field().layer() != Layer.PLATFORM) {
      return false;
    }
    LevelColumn workloads = own.findLevels("workload").orElseThrow();
    String library = Conventions.library(workload);
    Map<String, Long> levels = new HashMap<>();
    for (int[] rows : Partition.of(own.allRows(), List.of(workloads))) {
      if (Conventions.library(workloads.text(rows[0])).equals(library)) {
        levels.put(
            workloads.text(rows[0]),
            IntStream.of(rows).filter(own::isFinished).map(parameter::code).distinct().count());
      }
    }
    return Conventions.isPartlyReleased(library, name)
        || levels.values().stream().anyMatch(most -> most > levels.getOrDefault(workload, most));
  }

  private static String key(Row row, String context) {
    return row.context().getOrDefault(context, "");
  }

  /** The ordinary analysis, by workload and the paper's name for the parameter. */
  private Map<List<String>, Row> impacts(Runs own, String metric, boolean asMeasured) {
    Map<List<String>, Row> cells = new LinkedHashMap<>();
    if (Conventions.measured(own, metric)) {
      AnalysisInput about = new AnalysisInput(own, input.options());
      Findings impact =
          asMeasured
              ? Impact.asMeasured(about, List.of(metric))
              : Impact.of(about, List.of(metric));
      for (Row row : impact.rows(Impacts.TABLE)) {
        String workload = label(key(row, "cluster"), key(row, "workload"));
        cells.put(List.of(workload, Conventions.name(row.text(Impacts.PARAMETER))), row);
      }
    }
    return cells;
  }

  /** The workloads for which most times were recovered from samples. */
  private Set<String> recovered(Runs own) {
    LevelColumn cluster = own.findLevels("cluster").orElseThrow();
    LevelColumn workload = own.findLevels("workload").orElseThrow();
    Optional<LevelColumn> source = own.findLevels("train_time_source");
    IntPredicate sampled = row -> source.isPresent() && source.get().text(row).equals("samples");
    return Partition.of(own.allRows(), List.of(cluster, workload)).stream()
        .filter(rows -> 2 * IntStream.of(rows).filter(sampled).count() > rows.length)
        .map(rows -> label(cluster.text(rows[0]), workload.text(rows[0])))
        .collect(Collectors.toSet());
  }

  private String label(String cluster, String workload) {
    return runs.findLevels("cluster").orElseThrow().levels().size() > 1
        ? cluster + " · " + workload
        : workload;
  }
}
