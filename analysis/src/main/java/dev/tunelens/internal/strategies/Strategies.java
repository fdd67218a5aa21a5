package dev.tunelens.internal.strategies;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Layer;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Cells;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.question.Reference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares ways of tuning in each group, on each metric. */
public final class Strategies {
  private final Question question;
  private final Answer answer;
  private final Standings standings;
  private final SheetBuilder budget;
  private final SheetBuilder layers;
  private final SheetBuilder tradeoff;

  /** A baseline, and the group that it was run in. */
  private record Anchor(Group group, Configuration baseline) {}

  private Strategies(Question question, List<MetricColumn> metrics) {
    this.question = question;
    this.answer = new Answer(question, metrics);
    this.standings = new Standings(answer);
    this.budget = Budget.sheet(answer);
    this.layers = Layers.sheet(answer);
    this.tradeoff = Tradeoff.sheet(answer);
  }

  /** Analyses the named metrics, or the headline ones. */
  public static Findings of(Question question, List<String> names) {
    List<MetricColumn> metrics = question.directedMetrics(names);
    Strategies strategies = new Strategies(question, metrics);
    strategies.answer.accountFor(metrics);
    strategies.answer.groups().forEach(group -> strategies.compare(group, metrics));
    List<Sheet> sheets = new ArrayList<>(strategies.standings.build());
    Stream.of(strategies.budget, strategies.layers, strategies.tradeoff)
        .map(SheetBuilder::build)
        .forEach(sheets::add);
    if (sheets.get(0).size() == 0) {
      throw Refusal.input(
          "Strategies need a baseline that was run and measured, and other configurations beside it. Name the baseline with --baseline PARAMETER=VALUE, for as many parameters as it takes to single it out.");
    }
    Findings tables = strategies.answer.findings(sheets, List.of());
    List<Conclusion> said = new ArrayList<>(new StrategyTakeaways(tables, metrics).conclusions());
    said.addAll(Unjudged.takeaways(tables));
    return strategies.answer.findings(sheets, said);
  }

  private List<Configuration> finished(Group group) {
    return Configuration.of(
        IntStream.of(group.rows()).filter(question.runs()::isFinished).toArray(),
        group.varied(group.rows()));
  }

  private void compare(Group group, List<MetricColumn> metrics) {
    List<LevelColumn> varied = group.varied(group.rows());
    List<Configuration> configurations = new ArrayList<>(finished(group));
    Optional<Anchor> anchor =
        Reference.find(question, group, configurations)
            .map(own -> new Anchor(group, own))
            .or(() -> borrow(group, varied));
    if (varied.isEmpty() || anchor.isEmpty()) {
      answer.note(
          group.own(
              Notice.info(
                  "baseline-missing",
                  "A group has no baseline that was run, or nothing else, so its strategies are not compared. Name one with --baseline.")));
      return;
    }
    Configuration baseline = anchor.get().baseline();
    String lender = anchor.get().group().equals(group) ? "" : anchor.get().group().label();
    if (!lender.isEmpty()) {
      configurations.add(baseline);
    }
    Space whole = new Space(configurations, configurations.indexOf(baseline), varied);
    if (!whole.isCrossed()) {
      answer.note(
          group.own(
              Notice.info(
                  "not-like-for-like",
                  "A sweep does not cross the two layers, so joint tuning cannot be judged there, and its gains are not like for like with another sweep's.")));
    }
    Tradeoff.add(tradeoff, group, whole);
    noteWastedTime(group);
    for (MetricColumn metric : metrics) {
      Cells cells = new Cells(question.runs(), configurations, metric);
      int at = cells.configurations().indexOf(baseline);
      if (at >= 0 && cells.size() > 1) {
        record(
            group,
            new Contest(question, new Space(cells.configurations(), at, varied), cells),
            lender);
      } else if (at < 0 && cells.size() > 0) {
        answer.note(
            group.own(
                Notice.info(
                        "baseline-unmeasured",
                        "A baseline has no value of a metric, so strategies are not compared on it there.")
                    .at(metric.name())));
      }
    }
  }

  private void noteWastedTime(Group group) {
    Runs runs = question.runs();
    double seconds =
        runs.time().stream()
            .flatMapToDouble(
                time ->
                    IntStream.of(group.rows())
                        .filter(row -> !runs.isFinished(row))
                        .mapToDouble(time::value))
            .filter(Double::isFinite)
            .sum();
    if (seconds > 0) {
      answer.note(
          group.own(
              Notice.info(
                      "search-cost-partial",
                      "The cost of a search leaves out the time of runs that did not finish.")
                  .at(Human.number(seconds, Unit.SECONDS))));
    }
  }

  /** A sweep of unrecorded defaults takes the baseline of another sweep of the same workload. */
  private Optional<Anchor> borrow(Group group, List<LevelColumn> varied) {
    boolean oneLayer = varied.stream().map(p -> p.field().layer()).distinct().count() == 1;
    if (!oneLayer || !question.choices().baseline().isEmpty()) {
      return Optional.empty();
    }
    Layer fixed = requireNonNull(varied.get(0).field().layer()).other();
    List<LevelColumn> shared =
        question.runs().levels(Role.PARAMETER).stream()
            .filter(p -> p.field().layer() == fixed)
            .toList();
    Configuration own = Configuration.of(group.rows(), shared).get(0);
    return answer.groups().stream()
        .filter(
            other ->
                !other.equals(group)
                    && Group.workload(other.key()).equals(Group.workload(group.key())))
        .flatMap(
            other ->
                Reference.find(question, other, finished(other))
                    .map(baseline -> new Anchor(other, baseline))
                    .stream())
        .filter(anchor -> anchor.baseline().agrees(own, shared))
        .max(Comparator.comparingInt(anchor -> anchor.baseline().rows().length));
  }

  private void record(Group group, Contest contest, String lender) {
    Stream.concat(contest.cells().notices().stream(), contest.notices().stream())
        .map(group::own)
        .forEach(answer::note);
    standings.add(group, contest, lender);
    Budget.add(budget, group, contest);
    if (contest.space().isCrossed()) {
      Layers.add(layers, group, contest, question.seed(group));
    }
  }
}
