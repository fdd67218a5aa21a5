package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.AblationSteps;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Listed;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Winner;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Mark;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The winner among its runners-up, and what it trades away. */
final class RecommendSection {
  private static final int MOST_RANKED = 12;
  private static final int MOST_POINTS = 300;

  private RecommendSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(RecommendSpec.ANALYSIS)) {
      if (findings.overall().stream().allMatch(one -> one.code().equals(RecommendSpec.NO_CHOICE))) {
        continue;
      }

      Map<Map<String, String>, List<Row>> candidates =
          Row.group(findings.rows(Listed.CANDIDATES), Row::context);
      Map<Map<String, String>, List<Row>> settings =
          Row.group(findings.rows(Winner.TABLE), Row::context);
      for (List<Row> rows : Row.group(findings.rows(Listed.TABLE), Row::context).values()) {
        Row top = rows.get(0);
        Scope scope = data.workloadScope(top);
        List<Row> ranked = candidates.getOrDefault(top.context(), List.of());
        List<Column<Double>> metrics = filled(rows, having(top, "role", "metric"));
        if (top.get(Listed.RANK) != null && ranked.size() > 1) {
          blocks.add(new Block.Figure(scope, ranked(findings, ranked, metrics.get(0))));
        }
        List<Column<Double>> ofAnyGroup = having(top, "objective", true);
        List<Column<Double>> objectives = filled(rows, ofAnyGroup);
        List<Row> front =
            rows.stream().filter(row -> row.get(Listed.RANK) != null).limit(MOST_POINTS).toList();
        // Where studies differ in their objectives, only a row beyond the ties shows a trade.
        boolean traded =
            objectives.equals(ofAnyGroup)
                || front.stream().skip(1).anyMatch(row -> !row.is(Listed.TIED, true));
        if (objectives.size() > 1 && front.size() > 1 && traded) {
          blocks.add(new Block.Figure(scope, front(findings, front, objectives)));
        }
        String title =
            top.get(Listed.RANK) == null
                ? "Nearest to the constraints"
                : "The winner, its ties and the Pareto front";
        blocks.add(
            new Block.Grid(
                scope, ReportData.titled(title, findings, top), findings, rows, rows.size() <= 5));
        if (settings.containsKey(top.context())) {
          String own = ReportData.titled("Every setting of the winner", findings, top);
          blocks.add(new Block.Grid(scope, own, findings, settings.get(top.context()), false));
        }
      }
      blocks.addAll(
          ReportData.grids(
              findings,
              AblationSteps.TABLE,
              data::workloadScope,
              "What each of the winner's changes earns",
              false));
    }
    return new Section(
        "Candidates",
        "Configurations are ranked by the mean of their runs, never by the luckiest. One that is only predicted has no rank.",
        blocks);
  }

  /** The numeric columns that the data name, found by an attribute. */
  private static List<Column<Double>> having(Row row, String attribute, Object value) {
    return row.table().columns().stream()
        .filter(column -> value.equals(column.attributes().get(attribute)))
        .map(
            column ->
                new Column<Double>(
                    column.name(),
                    column.type(),
                    column.unit(),
                    column.rank(),
                    column.attributes()))
        .toList();
  }

  /** Those of the columns that a group has values in. The others are another study's. */
  private static List<Column<Double>> filled(List<Row> rows, List<Column<Double>> columns) {
    return columns.stream()
        .filter(column -> rows.stream().anyMatch(row -> row.get(column) != null))
        .toList();
  }

  private static Column<Double> bound(Row row, Column<Double> metric, String end) {
    List<Column<Double>> all = having(row, "bound", end);
    return all.stream()
        .filter(column -> column.name().startsWith(metric.name() + "_" + end))
        .findFirst()
        .orElse(all.get(0));
  }

  private static String standing(Row row) {
    return row.number(Listed.RANK) == 1
        ? "winner"
        : row.is(Listed.TIED, true) ? "tied with it" : "others";
  }

  private static Mark points(Plot plot, String standing, List<Row> rows) {
    return plot.points(standing, rows)
        .dots(
            standing.equals("winner")
                ? "star"
                : standing.equals("others") ? "circle-open" : "circle",
            standing.equals("winner") ? 13 : 8)
        .colour(standing.equals("others") ? Palette.INK : Palette.BLUE)
        .hover(row -> hover(plot, row));
  }

  private static List<String> hover(Plot plot, Row row) {
    List<Column<?>> columns = row.table().columns();
    List<String> lines = new ArrayList<>();
    filled(List.of(row), having(row, "role", "metric"))
        .forEach(column -> lines.add(column.name() + " " + plot.shown(row, column)));
    // The configuration, before the lost runs and the ids. Its name may have got an underscore.
    lines.add(row.shown(columns.get(columns.size() - 3)));

    return lines;
  }

  private static Chart ranked(Findings findings, List<Row> all, Column<Double> metric) {
    List<Row> rows = all.subList(0, Math.min(all.size(), MOST_RANKED));
    Column<Double> low = bound(rows.get(0), metric, "low");
    Column<Double> high = bound(rows.get(0), metric, "high");
    Plot plot = new Plot(340);
    Row.group(rows, RecommendSection::standing)
        .forEach(
            (standing, own) ->
                points(plot, standing, own).x(rows::indexOf).y(metric).whiskers("y", low, high));
    boolean trials =
        rows.stream().allMatch(row -> row.runs().size() == 1 && Level.isCount(row.runs().get(0)));
    plot.categories(
            "x",
            rows.stream().map(row -> trials ? row.runs().get(0) : row.text(Listed.RANK)).toList())
        .set("title.text", trials ? "trial, best first" : "rank");
    plot.axis("y", metric.name(), metric.unit());
    return plot.chart(
        ReportData.titled("The best configurations on " + metric.name(), findings, rows.get(0)),
        (rows.get(0).get(low) == null
                ? "Nothing was run twice, so this order may be luck."
                : "Means with " + ReportData.confidence(findings) + " intervals.")
            + " Point at one for its settings.",
        rows);
  }

  private static Chart front(Findings findings, List<Row> rows, List<Column<Double>> objectives) {
    Column<Double> across = objectives.get(1);
    Column<Double> up = objectives.get(0);
    Plot plot = new Plot(340);
    Row.group(rows, RecommendSection::standing)
        .forEach((standing, own) -> points(plot, standing, own).x(across).y(up));
    plot.axis("x", across.name(), across.unit(), ReportData.column(rows, across));
    plot.axis("y", up.name(), up.unit(), ReportData.column(rows, up));
    return plot.chart(
        ReportData.titled("What the winner trades away", findings, rows.get(0)),
        "The winner's ties, and the configurations that no other beats on all of "
            + Words.list(objectives.stream().map(Column::name).toList(), 5)
            + ".",
        rows);
  }
}
