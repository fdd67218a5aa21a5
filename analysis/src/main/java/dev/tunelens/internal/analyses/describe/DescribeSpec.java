package dev.tunelens.internal.analyses.describe;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;

/** The tables and the takeaway of {@code describe}. */
public interface DescribeSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec("describe", Roles.TABLE, GroupSizes.TABLE, InputFiles.TABLE);

  TakeawayCode OVERVIEW = ANALYSIS.takeaway("overview", Topic.OVERVIEW);

  /** A column of the runs, and its role. */
  interface Roles {
    TableSpec<?> TABLE = new TableSpec<>("describe");
    Column<String> COLUMN = TABLE.text("column", ESSENTIAL);
    Column<Role> ROLE = TABLE.text("role", ESSENTIAL);
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL);
    Column<String> UNIT = TABLE.text("unit", ESSENTIAL);
    Column<String> BETTER = TABLE.text("better", ESSENTIAL);
    Column<Long> LEVELS = TABLE.count("levels", ESSENTIAL);
    Column<Long> MISSING = TABLE.count("missing", ESSENTIAL);
    Column<String> VALUES = TABLE.text("values", DETAIL);
  }

  /** A group's design and size. */
  interface GroupSizes {
    TableSpec<?> TABLE = new TableSpec<>("groups");
    Column<DesignType> DESIGN = TABLE.text("design", ESSENTIAL);
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL);
    Column<Long> FINISHED = TABLE.count("finished", ESSENTIAL);
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", ESSENTIAL);
    Column<Long> PARAMETERS = TABLE.count("parameters", ESSENTIAL);
    Column<Long> REPEATS = TABLE.count("repeats", ESSENTIAL);
  }

  /** An input, and the format that it was read as. */
  interface InputFiles {
    TableSpec<?> TABLE = new TableSpec<>("inputs");
    Column<String> INPUT = TABLE.text("input", ESSENTIAL);
    Column<String> FORMAT = TABLE.text("format", ESSENTIAL);
    Column<Long> FILES = TABLE.count("files", ESSENTIAL);
    Column<Double> BYTES = TABLE.number("bytes", Unit.BYTES, ESSENTIAL);
  }
}
