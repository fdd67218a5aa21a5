package dev.tunelens.internal.collect;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;

/** The table of {@code collect --dry-run}: a row for each run, in the order of execution. */
public interface PlanSpec {
  TableSpec<String> TABLE = new TableSpec<>("plan");
  Column<String> RUN = TABLE.text("run", ESSENTIAL, run -> run);
  AnalysisSpec ANALYSIS = new AnalysisSpec("collect", TABLE);
}
