package dev.tunelens.internal.analyses.describe;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Origin;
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
    TableSpec<ColumnProfile> TABLE = new TableSpec<>("describe");
    Column<String> COLUMN = TABLE.text("column", ESSENTIAL, c -> c.field().name());
    Column<Role> ROLE = TABLE.text("role", ESSENTIAL, c -> c.field().role());
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL, c -> c.field().layer());
    Column<String> UNIT = TABLE.text("unit", ESSENTIAL, c -> c.field().unit().label());
    Column<String> BETTER = TABLE.text("better", ESSENTIAL, c -> c.field().better().label());
    Column<Long> LEVELS = TABLE.count("levels", ESSENTIAL, ColumnProfile::levels);
    Column<Long> MISSING = TABLE.count("missing", ESSENTIAL, ColumnProfile::missing);
    Column<String> VALUES = TABLE.text("values", DETAIL, ColumnProfile::values);
  }

  /** A group's design and size. */
  interface GroupSizes {
    TableSpec<GroupProfile> TABLE = new TableSpec<>("groups");
    Column<DesignType> DESIGN = TABLE.text("design", ESSENTIAL, g -> new Design(g.group()).type());
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL, g -> g.group().rows().length);
    Column<Long> FINISHED = TABLE.count("finished", ESSENTIAL, GroupProfile::finished);
    Column<Long> CONFIGURATIONS =
        TABLE.count("configurations", ESSENTIAL, g -> g.configurations().size());
    Column<Long> PARAMETERS = TABLE.count("parameters", ESSENTIAL, g -> g.varied().size());
    Column<Long> REPEATS = TABLE.count("repeats", ESSENTIAL, GroupProfile::medianRepeats);
  }

  /** An input, and the format that it was read as. */
  interface InputFiles {
    TableSpec<Origin> TABLE = new TableSpec<>("inputs");
    Column<String> INPUT = TABLE.text("input", ESSENTIAL, Origin::name);
    Column<String> FORMAT = TABLE.text("format", ESSENTIAL, Origin::format);
    Column<Long> FILES = TABLE.count("files", ESSENTIAL, o -> Math.max(1, o.files().size()));
    Column<Double> BYTES = TABLE.number("bytes", Unit.BYTES, ESSENTIAL, o -> (double) o.bytes());
  }
}
