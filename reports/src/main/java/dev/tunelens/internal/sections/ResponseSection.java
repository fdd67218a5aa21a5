package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Levels;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.findings.write.Abbreviations;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Each parameter's response curve: the metric at each of its levels. */
final class ResponseSection {
  private static final int MOST_PANELS = 16;
  private static final int LONGEST_TICK = 14;

  /** Up to this many levels get a tick each, at even spacing. */
  private static final int MOST_TICKS = 9;

  /** Python's "&lt;class '" and a package, before a class's name; and the "'&gt;" after it. */
  private static final Pattern AROUND_CLASS =
      Pattern.compile("^(<class ')?([a-z]\\w*\\.){2,}(?=[A-Z])|^<class '|'>$");

  private ResponseSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(ImpactSpec.ANALYSIS)) {
      Map<List<Object>, Row> impacts = new HashMap<>();
      findings.rows(Impacts.TABLE).forEach(row -> impacts.put(key(row, Impacts.PARAMETER), row));
      Set<Map<String, String>> scattered =
          findings.rows(Impacts.TABLE).stream()
              .filter(
                  row ->
                      row.is(Impacts.DESIGN, DesignType.SCATTERED)
                          && row.get(Impacts.EXPLAINED) != null)
              .map(Row::context)
              .collect(Collectors.toSet());
      blocks.addAll(
          data.figures(
              findings.rows(Levels.TABLE),
              rows -> curves(findings, rows, impacts, scattered.contains(rows.get(0).context()))));
    }
    return new Section("Response curves", "", blocks);
  }

  private static List<Object> key(Row row, Column<String> parameter) {
    return List.of(row.context(), row.metric(), row.text(parameter));
  }

  private static Chart curves(
      Findings findings, List<Row> rows, Map<List<Object>, Row> impacts, boolean modelled) {
    Collection<List<Row>> all = Row.group(rows, row -> row.text(Levels.PARAMETER)).values();
    List<List<Row>> curves = all.stream().limit(MOST_PANELS).toList();
    Plot plot = new Plot(0).panels(curves.size());
    for (int i = 0; i < curves.size(); i++) {
      List<Row> curve = curves.get(i);
      // With the table of levels alone, there are no verdicts.
      Row impact = impacts.get(key(curve.get(0), Levels.PARAMETER));
      String verdict = impact == null ? "" : impact.text(Impacts.VERDICT);
      boolean effect = impact != null && Verdict.EFFECT.of(impact);
      boolean confounded = impact != null && Verdict.CONFOUNDED.of(impact);
      String colour = effect ? Palette.BLUE : confounded ? Palette.RED : Palette.GREY;
      boolean ordered = curve.stream().allMatch(row -> row.get(Levels.POSITION) != null);
      // A range of sampled values goes by its median, which must be drawn where it lies.
      boolean spaced =
          ordered
              && (curve.size() > MOST_TICKS
                  || (modelled
                      && curve.size() > 2
                      && curve.stream().allMatch(ResponseSection::isPlain)));
      String x = "x" + Plot.panel(i);
      String y = "y" + Plot.panel(i);
      (ordered ? plot.line(verdict, curve) : plot.points(verdict, curve))
          .x(row -> spaced ? row.number(Levels.POSITION) : curve.indexOf(row))
          .y(Levels.MEAN)
          .dots(effect ? "circle" : confounded ? "x" : "circle-open", spaced ? 4 : 7)
          .on(x, y)
          .colour(colour)
          .dash(effect ? "solid" : "dot")
          .whiskers("y", Levels.MEAN_LOW, Levels.MEAN_HIGH)
          .hover(row -> hover(plot, row));
      String parameter = curve.get(0).text(Levels.PARAMETER);
      if (spaced) {
        DoubleSummaryStatistics range =
            ReportData.column(curve, Levels.POSITION).summaryStatistics();
        Node axis =
            curve.get(0).is(Levels.LOG_SCALE, true)
                ? plot.logAxis(x, parameter, Unit.NONE, range)
                : plot.axis(x, parameter, Unit.NONE);
        // A panel has room for about four labels.
        if (curve.get(0).is(Levels.LOG_SCALE, true) && range.getMax() > 100 * range.getMin()) {
          axis.set("dtick", 1);
        }
        axis.set("exponentformat", "e");
      } else {
        plot.categories(x, ticks(curve)).set("title.text", Plot.label(parameter));
      }
      Node scale = plot.axis(y, rows.get(0).metric(), rows.get(0).unit());
      if (i > 0) {
        scale.set("matches", "y");
      }
    }
    return plot.chart(
        ReportData.titled(rows.get(0).metric() + " at each level", findings, rows.get(0)),
        (modelled
                ? "Partial dependence: the model's mean when one parameter is set and the others stay as they were run"
                : "Means")
            + (plot.hasWhiskers() ? ", with " + ReportData.confidence(findings) + " intervals" : "")
            + ", on one scale, largest impact first."
            + (all.size() > MOST_PANELS
                ? " The first " + MOST_PANELS + " of " + all.size() + " parameters are drawn."
                : ""),
        rows);
  }

  private static List<String> hover(Plot plot, Row row) {
    String mean =
        plot.withInterval(row, Levels.MEAN, Levels.MEAN_LOW, Levels.MEAN_HIGH, row.unit());
    return List.of(
        row.text(Levels.PARAMETER) + " = " + row.text(Levels.LEVEL),
        mean + ", " + Words.count((long) row.number(Levels.RUNS), "run"));
  }

  private static boolean isPlain(Row row) {
    return Level.literal(row.text(Levels.LEVEL)).isPlainNumber();
  }

  private static List<String> ticks(List<Row> curve) {
    List<String> names = curve.stream().map(row -> bare(row.text(Levels.LEVEL))).toList();
    Map<String, String> cut = Abbreviations.of(names, LONGEST_TICK);
    return names.stream().map(name -> cut.getOrDefault(name, name)).toList();
  }

  private static String bare(String level) {
    return Terminal.printable(AROUND_CLASS.matcher(level).replaceAll(""));
  }

  /** A class name without its package, and anything else cut to fit under a small panel. */
  static String brief(String level) {
    return Terminal.shorten(bare(level), LONGEST_TICK);
  }
}
