package dev.tunelens.internal.analyses.paper;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.impact.Impact;
import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.strategies.Strategies;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Recomputes the paper's figures with the ordinary analyses, and judges its claims. */
public final class Paper {
  private static final List<String> CONTEXT =
      List.of("cluster", "dataset", "method", "workload", "sweep", "baseline", "platform_id");

  private Paper() {}

  public static Findings of(AnalysisInput input) {
    if (!CONTEXT.stream().allMatch(name -> input.runs().findLevels(name).isPresent())) {
      throw TraceException.input(
          "The paper's figures need trace folders in its layout, LIBRARY/CLUSTER/DATASET/METHOD/SWEEP. For other runs, use report.");
    }
    if (input.options().by != null) {
      throw TraceException.usage(
          "The paper's figures have their own groups, so they take no --by.");
    }
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    HeatCells heat = new HeatCells(input);
    ResultTable cells = heat.build();
    if (!heat.isRelease()) {
      builder.note(
          NoteCode.NOT_THE_RELEASE.note(
              "The input holds none of the workloads in the paper's heat maps, so nothing is compared with the published values."));
    }
    ResultTable boxes = new Boxes(input).build();
    Findings figures = builder.findings(PaperSpec.ANALYSIS, List.of(cells, boxes), List.of());
    Stream.of(PaperFigure.values())
        .filter(figure -> figure.rows(figures).isEmpty())
        .forEach(figure -> builder.note(figure.missing()));
    List<ResultTable> compared = strategies(input, builder);
    ResultTable claims =
        new Claims(
                input.runs(), cells, rows(compared, ByLayer.TABLE), rows(compared, JointGain.TABLE))
            .build();
    List<ResultTable> tables = new ArrayList<>(List.of(cells, claims, boxes));
    tables.addAll(compared);
    List<CitedTakeaway> takeaways = PaperTakeaways.of(cells, claims);
    if (Conventions.measured(input.runs(), "quality")) {
      confounded(input, tables, takeaways);
    }
    return builder.findings(PaperSpec.ANALYSIS, tables, takeaways);
  }

  /** The comparison of strategies, in the sweeps that cross both layers. */
  private static List<ResultTable> strategies(AnalysisInput input, FindingsBuilder builder) {
    LevelColumn sweep = input.runs().findLevels(Field.SWEEP.name()).orElseThrow();
    Runs joint = Conventions.keep(input.runs(), row -> sweep.text(row).equals("joint"));
    try {
      Findings findings =
          Strategies.of(
              new AnalysisInput(joint, input.options()),
              present(joint, "train_time", "quality", "core_seconds", "train_energy"));
      findings.notes().forEach(builder::note);
      return findings.tables().stream()
          .filter(table -> PaperSpec.ANALYSIS.tables().contains(table.spec()))
          .toList();
    } catch (TraceException none) {
      builder.note(
          NoteCode.FIGURE_MISSING.note(
              "Tuning strategies cannot be compared: the input has no joint sweep with its baseline."));
      return List.of();
    }
  }

  /** Adds what the paper's figures leave out: where quality moved because the test set did. */
  private static void confounded(
      AnalysisInput input, List<ResultTable> tables, List<CitedTakeaway> takeaways) {

    Findings impact = Impact.of(input, List.of("quality"));
    ResultTable all = impact.main();
    ResultTable table =
        all.select(
                all.rows().stream()
                    .filter(Verdict.CONFOUNDED::of)
                    .sorted(Comparator.comparingDouble(row -> -row.number(Impacts.IMPACT)))
                    .toList())
            .as(PaperSpec.CONFOUNDED_IMPACTS);
    tables.add(table);
    if (table.size() > 0) {
      impact.overall().stream()
          .filter(c -> c.code().equals(ImpactSpec.CONFOUNDED))
          .forEach(
              c ->
                  takeaways.add(
                      CitedTakeaway.citing(PaperSpec.CONFOUNDED, c.lines(), table.rows())));
    }
  }

  private static List<String> present(Runs runs, String... metrics) {
    return Stream.of(metrics).filter(name -> runs.findMetric(name).isPresent()).toList();
  }

  private static List<Row> rows(List<ResultTable> tables, TableSpec<?> spec) {
    return tables.stream()
        .filter(table -> table.spec().equals(spec))
        .flatMap(table -> table.rows().stream())
        .toList();
  }
}
