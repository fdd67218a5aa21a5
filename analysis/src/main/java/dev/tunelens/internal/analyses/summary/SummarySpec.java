package dev.tunelens.internal.analyses.summary;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;

/** The tables of {@code summary}. */
public interface SummarySpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("summary", Spread.RUNS, Spread.SAMPLES);

  /** A metric's distribution: over runs, and over their samples or tasks. */
  interface Spread {
    TableSpec<Summary> RUNS = new TableSpec<>("summary");
    Column<String> METRIC = RUNS.text("metric", ESSENTIAL, s -> s.metric().name());
    Column<Long> N = RUNS.count("n", ESSENTIAL, Summary::n);
    Column<Double> MEAN = RUNS.measure("mean", USEFUL, Summary::mean);
    Column<Double> MIN = RUNS.measure("min", ESSENTIAL, s -> s.quartile(0));
    Column<Double> P25 = RUNS.measure("p25", DETAIL, s -> s.quartile(1));
    Column<Double> MEDIAN = RUNS.measure("median", ESSENTIAL, s -> s.quartile(2));
    Column<Double> P75 = RUNS.measure("p75", DETAIL, s -> s.quartile(3));
    Column<Double> MAX = RUNS.measure("max", ESSENTIAL, s -> s.quartile(4));
    Column<Unit> UNIT = RUNS.add(Column.UNIT, s -> s.metric().unit());
    TableSpec<Summary> SAMPLES = RUNS.copy("samples");
  }
}
