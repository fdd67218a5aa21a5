package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.paper.PaperSpec.BoxPlots;
import dev.tunelens.internal.analyses.summary.Summary;
import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The distributions of Figures 1 to 5, from the ordinary summary. */
final class Boxes {
  private static final String PER_1000 = "train_time_per_1000";
  private static final String TIME = "training time per 1,000 records";
  private static final String THROUGHPUT = "inference throughput";
  private static final List<String> PHASES = List.of("train", "inference");

  private final AnalysisInput input;

  private final Map<List<String>, Findings> summaries = new HashMap<>();

  private final TableBuilder<Box> boxes = new TableBuilder<>(BoxPlots.TABLE, List.of());

  /** A row of the summary, in its place in a figure. */
  record Box(PaperFigure figure, String panel, String category, Row summary) {}

  Boxes(AnalysisInput input) {
    this.input = new AnalysisInput(derive(input.runs()), input.options());
  }

  /** Adds the paper's own metrics: time normalised by the training set's size, and energy in Wh. */
  private static Runs derive(Runs runs) {
    List<RunColumn> columns = new ArrayList<>(runs.columns());
    Optional<MetricColumn> time = runs.findMetric("train_time");
    Optional<MetricColumn> count = runs.findMetric("train_count");
    if (time.isPresent() && count.isPresent()) {
      IntToDoubleFunction per1000 = row -> 1000 * time.get().value(row) / count.get().value(row);
      columns.add(column(runs, PER_1000, Unit.SECONDS, per1000));
    }
    for (String phase : PHASES) {
      runs.findMetric(phase + "_energy")
          .map(j -> column(runs, phase + "_energy_wh", Unit.NONE, row -> j.value(row) / 3600))
          .ifPresent(columns::add);
    }
    return runs.with(columns, List.of());
  }

  private static MetricColumn column(Runs runs, String name, Unit unit, IntToDoubleFunction value) {
    return new MetricColumn(
        Field.metric(name, unit, Better.LOW),
        IntStream.range(0, runs.size()).mapToDouble(value).toArray(),
        Map.of(),
        Map.of());
  }

  ResultTable build() {
    add(PaperFigure.APPLICATIVE, TIME, Spread.RUNS, PER_1000, "", "");
    add(PaperFigure.APPLICATIVE, "quality (score)", Spread.RUNS, "quality", "", "");
    add(PaperFigure.APPLICATIVE, THROUGHPUT, Spread.RUNS, "inference_throughput", "", "");
    byPhase(PaperFigure.PLATFORM, "task duration", Spread.SAMPLES, "task_duration");
    byPhase(PaperFigure.PLATFORM, "deserialisation time", Spread.SAMPLES, "task_deserialize_time");
    byPhase(PaperFigure.PLATFORM, "shuffle wait", Spread.SAMPLES, "task_shuffle_wait");
    byPhase(PaperFigure.SYSTEM, "energy (Wh)", Spread.RUNS, "energy_wh");
    byPhase(PaperFigure.SYSTEM, "memory in use", Spread.SAMPLES, "memory");
    byPhase(PaperFigure.SYSTEM, "CPU in use", Spread.SAMPLES, "cpu");
    byPhase(PaperFigure.SYSTEM, "network per node and second", Spread.SAMPLES, "network");
    byWorkload(PaperFigure.TRAINING, TIME, PER_1000);
    byWorkload(PaperFigure.INFERENCE, THROUGHPUT, "inference_throughput");
    return boxes.build();
  }

  private void byWorkload(PaperFigure figure, String panel, String metric) {
    for (String column : List.of("method", "dataset")) {
      add(figure, panel + ", by " + column, Spread.RUNS, metric, column, "");
    }
  }

  private void byPhase(PaperFigure figure, String panel, TableSpec<?> table, String metric) {
    PHASES.forEach(phase -> add(figure, panel, table, phase + "_" + metric, "", phase));
  }

  /** Adds a box for each library, and for each value of the column if one is named. */
  private void add(
      PaperFigure figure,
      String panel,
      TableSpec<?> table,
      String metric,
      String column,
      String category) {
    if (input.runs().findMetric(metric).isEmpty()) {
      return;
    }
    List<String> by =
        Stream.of("library", column)
            .filter(name -> input.runs().findLevels(name).isPresent())
            .toList();
    AnalysisInput grouped = new AnalysisInput(input.runs(), input.options().groupedBy(by));
    Findings summary = summaries.computeIfAbsent(by, key -> Summary.of(grouped, List.of()));
    for (Row row : summary.rows(table)) {
      if (row.is(Spread.METRIC, metric)) {

        boxes.add(
            Map.of(), new Box(figure, panel, row.context().getOrDefault(column, category), row));
      }
    }
  }
}
