package dev.tunelens.internal.strategies;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Confounder;
import dev.tunelens.internal.stats.Pareto;
import java.util.List;
import java.util.stream.IntStream;

/** Every configuration's quality against its time, and the Pareto front among them. */
final class Tradeoff {
  private Tradeoff() {}

  static SheetBuilder sheet(Answer answer) {
    return answer.sheet(
        "tradeoff",
        Heading.text("strategy"),
        Heading.count("runs"),
        Heading.number("time", Unit.SECONDS),
        Heading.number("score", Unit.NONE),
        Heading.flag("pareto"),
        Heading.flag("confounded"),
        Heading.text("time_metric").ranked(Heading.HIDDEN),
        Heading.text("score_metric").ranked(Heading.HIDDEN),
        Heading.text("configuration"));
  }

  static void add(SheetBuilder sheet, Group group, Space space) {
    Runs runs = group.runs();
    if (runs.time().isEmpty() || runs.quality().isEmpty()) {
      return;
    }
    MetricColumn time = runs.time().get();
    MetricColumn quality = runs.quality().get();
    List<Integer> measured =
        IntStream.range(0, space.size())
            .filter(i -> Double.isFinite(space.get(i).mean(time) + space.get(i).mean(quality)))
            .boxed()
            .toList();
    List<Configuration> points = measured.stream().map(space::get).toList();
    boolean[] front =
        Pareto.front(
            points.stream()
                .map(
                    c ->
                        new double[] {
                          -c.mean(time), quality.field().better().merit(c.mean(quality))
                        })
                .toList());
    Confounder testSet = new Confounder(runs, quality, points);

    for (int i = 0; i < points.size(); i++) {
      Configuration point = points.get(i);
      sheet.add(
          group.key(),
          space.reach(measured.get(i)).label(),
          point.rows().length,
          point.mean(time),
          point.mean(quality),
          front[i],
          testSet.varies(List.of(space.get(space.baseline()), point)),
          time.name(),
          quality.name(),
          space.spell(measured.get(i)));
    }
  }
}
