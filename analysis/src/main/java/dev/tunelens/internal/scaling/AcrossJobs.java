package dev.tunelens.internal.scaling;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What the tables of {@code scaling} say of many jobs together. */
final class AcrossJobs {
  private final Axis scale;
  private final Collection<List<Row>> predictions;

  /** Takes the main table's rows for each job. */
  AcrossJobs(Axis scale, Collection<List<Row>> predictions) {
    this.scale = scale;
    this.predictions = predictions;
  }

  /** Sums up the rows of {@code sizing} for one metric. */
  List<Conclusion> sumUp(List<Row> sizing) {
    String metric = sizing.get(0).text("metric");
    String of = " of " + Words.count(sizing.size(), "group");
    List<Row> firsts =
        predictions.stream()
            .map(rows -> rows.get(0))
            .filter(row -> row.is("metric", metric))
            .toList();
    long beaten =
        firsts.stream()
            .filter(row -> row.number("backtest_error") < row.number("naive_error"))
            .count();
    List<Conclusion> said = new ArrayList<>();
    said.add(
        Conclusion.citing(
            2 * beaten > firsts.size() ? "backtest" : "naive-unbeaten",
            "On runs that it had not seen, the "
                + firsts.get(0).text("model")
                + " model missed "
                + metric
                + " by a median of "
                + Human.percent(median(firsts, "backtest_error"))
                + ", and reusing the nearest measured time by "
                + Human.percent(median(firsts, "naive_error"))
                + ". It beat that naive guess in "
                + beaten
                + of
                + ".",
            firsts));
    if (sizing.get(0).get("deadline") != null) {
      List<Row> met = having(sizing, "cheapest");
      String limit =
          "The deadline of " + Human.number(sizing.get(0).number("deadline"), sizing.get(0).unit());
      said.add(
          met.isEmpty()
              ? Conclusion.citing("deadline-missed", limit + " is met in none" + of + ".", sizing)
              : Conclusion.citing(
                  "deadline",
                  limit
                      + " is met in "
                      + met.size()
                      + of
                      + ", most cheaply at "
                      + range(met, "cheapest")
                      + ". The table sizing has each.",
                  met));
    }
    List<Row> knees = having(sizing, "knee");
    String worthwhile = Human.percent(Job.WORTHWHILE) + " of " + metric;
    said.add(
        knees.isEmpty()
            ? Conclusion.citing(
                "still-pays",
                "In every group, doubling the largest measured "
                    + scale.name()
                    + " is predicted to save at least "
                    + worthwhile
                    + ".",
                sizing)
            : Conclusion.citing(
                "knee",
                "More stops paying in "
                    + knees.size()
                    + of
                    + ", at "
                    + range(knees, "knee")
                    + ": from there, doubling saves under "
                    + worthwhile
                    + ".",
                knees));
    List<Row> cliffs = having(sizing, "cliff_to");
    if (!cliffs.isEmpty()) {
      said.add(
          Conclusion.citing(
              "cliff",
              "In "
                  + cliffs.size()
                  + of
                  + " there is a cliff below "
                  + range(cliffs, "cliff_to")
                  + ": the step up gains far more than it adds, as when the data starts to fit in memory.",
              cliffs));
    }
    return said;
  }

  private static List<Row> having(List<Row> rows, String column) {
    return rows.stream().filter(row -> row.get(column) != null).toList();
  }

  private static double median(List<Row> rows, String column) {
    return Descriptive.median(rows.stream().mapToDouble(row -> row.number(column)).toArray());
  }

  private String range(List<Row> rows, String column) {
    double[] values = rows.stream().mapToDouble(row -> row.number(column)).sorted().toArray();
    double most = values[values.length - 1];
    return scale.spell(values[0]) + (most == values[0] ? "" : " to " + Human.exact(most));
  }
}
