package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.AblationSteps;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the groups' takeaways together, so that each workload gets one line on what to ship. */
final class WinnerTakeaways {
  private static final int IN_FULL = 3;

  private WinnerTakeaways() {}

  static List<CitedTakeaway> of(
      Question question,
      List<Recommendation> all,
      List<WorkloadChoice> choices,
      Findings findings) {
    Map<Map<String, String>, List<Row>> groups = Row.group(findings.main().rows(), Row::context);
    Map<Map<String, String>, List<Row>> steps =
        Row.group(findings.rows(AblationSteps.TABLE), Row::context);
    Map<Map<String, String>, WorkloadChoice> spanning = new HashMap<>();
    choices.stream()
        .filter(WorkloadChoice::spansSweeps)
        .forEach(c -> spanning.put(c.workload(), c));
    long answers =
        all.stream().filter(one -> !spanning.containsKey(Group.workload(one.group().key()))).count()
            + spanning.size();
    boolean inFull = answers <= IN_FULL && all.stream().anyMatch(Recommendation::hasChoice);
    List<CitedTakeaway> overall = new ArrayList<>();
    List<CitedTakeaway> each = new ArrayList<>();
    for (Recommendation one : all) {
      Group group = one.group();
      List<Row> rows = requireNonNull(groups.get(group.key()));
      WorkloadChoice choice = spanning.get(Group.workload(group.key()));
      List<CitedTakeaway> own =
          new RecommendTakeaways(question.about(group), one, rows, choice == null).apply();
      if (one.shipped() == one.selection().winner()) {
        explained(steps.getOrDefault(group.key(), List.of())).ifPresent(own::add);
      }
      PeakElsewhere.of(one, rows).ifPresent(own::add);
      if (all.size() == 1) {
        return own;
      }
      if (choice == null) {
        own.stream()
            .filter(c -> inFull)
            .forEach(c -> overall.add(c.introduced("In " + group.label() + ", ")));
      } else if (choice.sweep().equals(one)) {
        CitedTakeaway line = ship(choice, findings.rows(Ship.TABLE).get(choices.indexOf(choice)));
        if (inFull) {
          overall.add(line);

          own.stream().skip(1).forEach(overall::add);
        } else {
          each.add(line.about(group.key()));
        }
      }
      own.forEach(c -> each.add(c.about(group.key())));
    }
    if (overall.isEmpty()) {
      overall.add(tally(all, choices, findings));
    }
    overall.addAll(each);
    return overall;
  }

  private static CitedTakeaway ship(WorkloadChoice choice, Row row) {
    Recommendation sweep = choice.sweep();
    List<String> apart = choice.apart().stream().map(one -> one.group().label()).toList();
    String text =
        "%s That is from %s%s. %s%s"
            .formatted(
                WinnerBrief.inFull(sweep),
                sweep.group().label(),
                choice.compared().size() == 1
                    ? ""
                    : ", the best of the workload's " + choice.compared().size() + " sweeps",
                sweep.namesRuns(sweep.shipped()),
                apart.isEmpty()
                    ? ""
                    : " It cannot be compared with " + Words.either(apart, 3) + ".");
    String caveat =
        apart.isEmpty()
            ? ""
            : " " + Words.count(apart.size(), "other sweep") + " could not be compared.";
    return CitedTakeaway.citing(RecommendSpec.WINNER, text, List.of(row))
        .briefly(WinnerBrief.shipping(sweep) + caveat);
  }

  /** Said when some of the winner's changes earn its gain, and a model finds the others idle. */
  private static Optional<CitedTakeaway> explained(List<Row> steps) {
    List<Row> earning =
        steps.stream()
            .filter(row -> Verdict.EFFECT.of(row) && row.number(AblationSteps.GAIN) > 0)
            .toList();
    List<Row> idle =
        steps.stream()
            .filter(
                row ->
                    Verdict.NOISE.of(row)
                        && row.is(AblationSteps.BASIS, RecommendSpec.RowBasis.PREDICTED))
            .toList();
    if (earning.isEmpty() || idle.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        CitedTakeaway.citing(
            RecommendSpec.GAIN_EXPLAINED,
            "The gain on the baseline comes from %s. A model sees none from %s, but no run tried the winner without that change."
                .formatted(Words.list(parameters(earning), 4), Words.either(parameters(idle), 4)),
            steps));
  }

  private static List<String> parameters(List<Row> steps) {
    return steps.stream().map(row -> row.text(AblationSteps.PARAMETER)).toList();
  }

  private static CitedTakeaway tally(
      List<Recommendation> all, List<WorkloadChoice> choices, Findings findings) {
    String groups = Words.count(all.size(), findings.groupNoun());
    List<Recommendation> contested = all.stream().filter(Recommendation::hasChoice).toList();
    if (contested.isEmpty()) {
      return CitedTakeaway.citing(
          RecommendSpec.NO_CHOICE,
          "There is nothing to choose between: each of the %s has one configuration."
              .formatted(groups),
          findings.main().rows());
    }
    long won = contested.stream().filter(one -> one.hasWinner()).count();
    long tied = contested.stream().filter(one -> !one.tied().isEmpty()).count();
    long workloads = all.stream().map(one -> Group.workload(one.group().key())).distinct().count();
    long shipped =
        choices.stream()
            .filter(one -> one.sweep().hasChoice() && one.sweep().proven(one.candidate()))
            .count();
    int alone = all.size() - contested.size();
    return CitedTakeaway.citing(
            RecommendSpec.WINNERS,
            "There is a winner on %s in %s of %s%s%s. The ship table has one configuration for each workload; select one to see how sure it is."
                .formatted(
                    Words.either(
                        all.stream().map(one -> one.goal().first().name()).distinct().toList(), 3),
                    won,
                    groups,
                    tied == 0 ? "" : ", but in " + tied + " it is tied with others",
                    alone == 0 ? "" : "; in " + alone + " there is only one configuration"),
            findings.main().rows())
        .briefly(
            "There is a change to ship for %s of %s. The page has a row for each, as does recommend --table ship."
                .formatted(shipped, Words.count(workloads, "workload")));
  }
}
