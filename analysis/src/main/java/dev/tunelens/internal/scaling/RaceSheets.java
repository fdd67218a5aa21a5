package dev.tunelens.internal.scaling;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.convergence.Curve;
import dev.tunelens.internal.convergence.Progress;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The tables of {@code scaling} that follow from convergence curves. */
final class RaceSheets {
  static final String SOONEST = "time to target";
  static final String FURTHEST = "best by deadline";

  /** Each curve is listed with about this many points, which is enough to draw it. */
  private static final int POINTS = 60;

  private static final Heading ALGORITHM = Heading.text("contender");
  private static final Heading SCALE = Heading.number("scale", Unit.NONE);

  /** One contender's answer at one scale. Lower is better, and NaN is none. */
  private record Entry(
      Contender who,
      double scale,
      Progress.Method method,
      double level,
      double value,
      double low,
      double high,
      double iterations) {}

  private final Answer answer;
  private final String objective;
  private final Unit unit;
  private final List<Double> asked;
  private final SheetBuilder main;
  private final SheetBuilder backtest;
  private final SheetBuilder convergence;

  RaceSheets(Answer answer, String objective, Unit unit, List<Double> asked) {
    this.answer = answer;
    this.objective = objective;
    this.unit = unit;
    this.asked = asked;
    main =
        answer.sheet(
            "scaling",
            Heading.METRIC,
            Heading.text("question").ranked(Heading.KEY),
            ALGORITHM.ranked(Heading.KEY),
            Heading.text("model").ranked(Heading.DETAIL),
            SCALE,
            Heading.measure("predicted"),
            Heading.measure("predicted_low"),
            Heading.measure("predicted_high"),
            Heading.fraction("backtest_error").ranked(Heading.USEFUL),
            Heading.fraction("naive_error").ranked(Heading.DETAIL),
            Heading.text("basis"),
            Heading.count("rank").ranked(Heading.USEFUL),
            Heading.flag("tied").ranked(Heading.DETAIL),
            Heading.number("iterations", Unit.COUNT).ranked(Heading.USEFUL),
            Heading.number("iteration_time", unit).ranked(Heading.DETAIL),
            Heading.number("target", Unit.NONE).ranked(Heading.HIDDEN),
            Heading.number("deadline", unit).ranked(Heading.HIDDEN),
            Heading.UNIT);
    backtest =
        answer.sheet(
            "backtest",
            Heading.METRIC,
            ALGORITHM,
            Heading.text("model"),
            Heading.fraction("backtest_error"),
            Heading.count("trials"),
            Heading.number("target", Unit.NONE));
    convergence =
        answer.sheet(
            "convergence",
            Heading.METRIC,
            ALGORITHM,
            SCALE,
            Heading.count("curve"),
            Heading.number("iteration", Unit.COUNT),
            Heading.number("time", unit),
            Heading.number("best", Unit.NONE));
  }

  /**
   * Adds a group's answers.
   *
   * @param sign 1 if the objective is better low, and −1 if high
   * @param level the target times the sign; backtests use it even if it is not asked about
   */
  void add(
      Group group,
      List<Contender> field,
      double sign,
      double level,
      boolean soonest,
      double deadline) {
    List<Entry> toTarget = new ArrayList<>();
    List<Entry> byDeadline = new ArrayList<>();
    for (Contender who : field) {
      Progress.Method method = who.method(level);
      for (double scale : scales(group, who)) {
        toTarget.add(toTarget(who, method, level, scale));
        if (!Double.isNaN(deadline)) {
          byDeadline.add(byDeadline(who, level, deadline, scale));
        }
      }
      test(group, who, sign, level);
      list(group, who, sign);
    }
    if (soonest) {
      toTarget.forEach(entry -> row(group, SOONEST, entry, toTarget, 1, sign * level, Double.NaN));
    }
    byDeadline.forEach(
        entry -> row(group, FURTHEST, entry, byDeadline, sign, Double.NaN, deadline));
  }

  private List<Double> scales(Group group, Contender who) {
    Set<Double> all = new TreeSet<>(who.progress().scales());
    all.addAll(asked);
    List<Double> answered = all.stream().filter(who::canAnswer).toList();
    if (answered.size() < all.size() || !who.progress().canPredict()) {
      answer.note(
          group.own(
              Notice.info(
                      "scales-too-few",
                      "Predictions and intervals need curves at "
                          + Progress.LEAST_SCALES
                          + " or more distinct scales, and times at 2. Only what was measured is compared.")
                  .at(who.name())));
    }
    List<String> far =
        answered.stream()
            .filter(scale -> who.basis(scale).equals("far"))
            .map(Human::exact)
            .toList();
    if (!far.isEmpty()) {
      answer.note(group.own(Scales.far().at("scale " + Words.list(far, 4))));
    }
    return answered;
  }

  private static Entry toTarget(Contender who, Progress.Method method, double level, double scale) {
    double iterations = who.iterations(method, level, scale);
    double time = Double.isFinite(iterations) ? iterations * who.pace(scale) : Double.NaN;
    double doubt = who.doubt(method, level, scale);
    return new Entry(who, scale, method, level, time, time / doubt, time * doubt, iterations);
  }

  private static Entry byDeadline(Contender who, double fallback, double deadline, double scale) {
    // A method is judged at about the level that the deadline allows, since its error varies.
    double rough = who.best(Progress.Method.INTERPOLATED, deadline, scale);
    boolean testable =
        !Double.isNaN(rough) && who.progress().misses(Progress.Method.NAIVE, rough).length > 1;
    double level = testable ? rough : fallback;
    Progress.Method method = who.method(level);
    double doubt = who.doubt(method, level, scale);
    boolean bounded = !Double.isNaN(doubt);
    return new Entry(
        who,
        scale,
        method,
        level,
        who.best(method, deadline, scale),
        bounded ? who.best(method, deadline * doubt, scale) : Double.NaN,
        bounded ? who.best(method, deadline / doubt, scale) : Double.NaN,
        Math.floor(deadline / who.pace(scale)));
  }

  private void row(
      Group group,
      String question,
      Entry entry,
      List<Entry> all,
      double sign,
      double target,
      double deadline) {
    Contender who = entry.who();
    boolean answered = !Double.isNaN(entry.value());
    long ahead = all.stream().filter(other -> other.value() < entry.value()).count();
    Entry first = Collections.min(all, Comparator.comparingDouble(Entry::value));
    double leader =
        first.high() > first.value() && !first.who().basis(first.scale()).equals("far")
            ? first.high()
            : first.value();
    main.add(
        group.key(),
        objective,
        question,
        who.name(),
        who.reads(entry.scale()) ? "measured" : entry.method().label(),
        entry.scale(),
        sign * entry.value(),
        answered ? sign * (sign > 0 ? entry.low() : entry.high()) : Double.NaN,
        answered ? sign * (sign > 0 ? entry.high() : entry.low()) : Double.NaN,
        who.progress().error(entry.method(), entry.level()),
        who.progress().error(Progress.Method.NAIVE, entry.level()),
        who.basis(entry.scale()),
        answered ? ahead + 1 : null,
        answered
            && (ahead == 0 || (entry.low() <= leader && !who.basis(entry.scale()).equals("far"))),
        Math.rint(entry.iterations()),
        who.pace(entry.scale()),
        target,
        deadline,
        question.equals(SOONEST) ? unit.label() : null);
  }

  private void test(Group group, Contender who, double sign, double level) {
    Progress progress = who.progress();
    for (Progress.Method method : Progress.Method.values()) {
      int trials = progress.misses(method, level).length;
      if (trials > 0) {
        backtest.add(
            group.key(),
            objective,
            who.name(),
            method.label(),
            progress.error(method, level),
            trials,
            sign * level);
      }
    }
    if (progress.error(progress.better(level), level)
        >= progress.error(Progress.Method.NAIVE, level)) {
      answer.note(
          group.own(
              Notice.info(
                      "naive-unbeaten",
                      "No model beats the naive guess, which reuses the iterations of the nearest measured scale.")
                  .at(who.name())));
    }
  }

  private void list(Group group, Contender who, double sign) {
    int number = 0;
    for (Curve curve : who.progress().curves()) {
      number++;
      double pace = who.pace(curve.scale());
      int count = Math.min(POINTS, curve.points());
      int previous = -1;
      for (int k = 0; k < count; k++) {
        // Denser at the start, where a curve falls fastest.
        int point =
            Math.max(
                previous + 1,
                (int) Math.round((curve.points() - 1) * Math.pow(k / (count - 1.0), 2)));
        convergence.add(
            group.key(),
            objective,
            who.name(),
            curve.scale(),
            number,
            curve.iteration(point),
            curve.iteration(point) * pace,
            sign * curve.value(point));
        previous = point;
      }
    }
  }

  List<Sheet> build() {
    return List.of(main.build(), backtest.build(), convergence.build());
  }
}
