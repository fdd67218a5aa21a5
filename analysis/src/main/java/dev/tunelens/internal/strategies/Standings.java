package dev.tunelens.internal.strategies;

import static dev.tunelens.internal.findings.Heading.DETAIL;
import static dev.tunelens.internal.findings.Heading.USEFUL;
import static dev.tunelens.internal.findings.Heading.count;
import static dev.tunelens.internal.findings.Heading.fraction;
import static dev.tunelens.internal.findings.Heading.measure;
import static dev.tunelens.internal.findings.Heading.text;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Requirement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each strategy's result, and joint tuning against the better single layer. */
final class Standings {
  private static final Heading SECONDS =
      Heading.number("search_seconds", Unit.SECONDS).ranked(USEFUL);

  private final SheetBuilder strategies;
  private final SheetBuilder joint;

  Standings(Answer answer) {
    strategies =
        answer.sheet(
            "strategies",
            Heading.METRIC,
            text("strategy"),
            count("configurations").ranked(DETAIL),
            measure("best"),
            fraction("gain"),
            fraction("held_out_gain"),
            SECONDS,
            text("configuration"),
            fraction("gain_low").ranked(DETAIL),
            fraction("gain_high").ranked(DETAIL),
            text("verdict"),
            text("constraint").ranked(DETAIL),
            Heading.flag("eligible").ranked(Heading.HIDDEN),
            Heading.UNIT);
    joint =
        answer.sheet(
            "joint",
            Heading.METRIC,
            text("layer"),
            measure("layer_best").ranked(USEFUL),
            measure("best"),
            fraction("gain"),
            fraction("held_out_gain"),
            text("verdict"),
            count("layer_configurations").ranked(DETAIL),
            count("configurations").ranked(DETAIL),
            Heading.number("layer_search_seconds", Unit.SECONDS).ranked(DETAIL),
            SECONDS,
            Heading.UNIT);
  }

  /** Adds a contest. {@code borrowedFrom} names the group that lent its baseline, if one did. */
  void add(Group group, Contest contest, String borrowedFrom) {
    Space space = contest.space();
    Field metric = contest.cells().metric().field();
    HeldOut heldOut = new HeldOut(contest);

    String constraint =
        contest.rules().stream().map(Requirement::text).collect(Collectors.joining(", "));
    for (Strategy strategy : space.strategies()) {
      Space.Search search = contest.search(strategy);
      Contest.Gain gain = contest.gain(search, space.baseline());
      String configuration;
      if (search.winner() == Space.NONE) {
        configuration = "none meets the constraint";
      } else if (search.winner() == space.baseline() && !borrowedFrom.isEmpty()) {
        configuration = "the baseline of " + borrowedFrom;
      } else {
        configuration = space.spell(search.winner());
      }
      strategies.add(
          group.key(),
          metric.name(),
          strategy.label(),
          search.tried().size(),
          best(contest, search),
          gain.value(),
          heldOut.gain(strategy, Strategy.BASELINE),
          contest.seconds(search.tried()),
          configuration,
          gain.interval().low(),
          gain.interval().high(),
          gain.verdictLabel(),
          constraint,
          search.winner() != Space.NONE && !Double.isNaN(contest.merit(search.winner())),
          metric.unit().label());
    }
    if (space.strategies().containsAll(List.of(Strategy.values()))) {
      compareJoint(group, contest, heldOut);
    }
  }

  private void compareJoint(Group group, Contest contest, HeldOut heldOut) {
    Field metric = contest.cells().metric().field();
    Space.Search both = contest.search(Strategy.JOINT);
    Optional<Strategy> better =
        Stream.of(Strategy.HYPER, Strategy.PLATFORM)
            .filter(strategy -> contest.search(strategy).winner() != Space.NONE)
            .max(
                Comparator.comparingDouble(
                    strategy -> contest.merit(contest.search(strategy).winner())));
    if (better.isPresent()) {
      Space.Search single = contest.search(better.get());
      Contest.Gain gain = contest.gain(both, single.winner());
      joint.add(
          group.key(),
          metric.name(),
          better.get().label(),
          best(contest, single),
          best(contest, both),
          gain.value(),
          heldOut.gain(Strategy.JOINT, better.get()),
          gain.verdictLabel(),
          single.tried().size(),
          both.tried().size(),
          contest.seconds(single.tried()),
          contest.seconds(both.tried()),
          metric.unit().label());
    }
  }

  private static double best(Contest contest, Space.Search search) {
    return search.winner() == Space.NONE ? Double.NaN : contest.cells().mean(search.winner());
  }

  List<Sheet> build() {
    return List.of(strategies.build(), joint.build());
  }
}
