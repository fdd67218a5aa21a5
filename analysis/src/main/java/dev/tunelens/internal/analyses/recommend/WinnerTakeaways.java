package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.AblationSteps;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;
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
      AnalysisInput input,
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
          new RecommendTakeaways(input.about(group), one, rows, choice == null).apply();
      if (one.shipped() == one.selection().winner()) {
        explained(steps.getOrDefault(group.key(), List.of())).ifPresent(own::add);
      }
      PeakElsewhere.of(one, rows).ifPresent(own::add);
      if (all.size() == 1) {
        return own;
      }
      if (choice == null) {
        own.stream().filter(c -> inFull).forEach(c -> overall.add(c.introduced(group.label())));
      } else if (choice.sweep().equals(one)) {
        CitedTakeaway line = ship(choice, findings.rows(Ship.TABLE).get(choices.indexOf(choice)));
        if (inFull) {
          overall.add(
              answers > 1
                  ? line.introduced(Group.workloadLabel(group.key(), group.label()))
                  : line);

          own.stream().skip(1).forEach(overall::add);
        } else {
          each.add(line.about(group.key()));
        }
      }
      own.forEach(c -> each.add(c.about(group.key())));
    }
    if (overall.isEmpty()) {
      overall.add(AcrossWorkloads.of(all, choices, findings));
    }
    overall.addAll(each);
    return overall;
  }

  private static CitedTakeaway ship(WorkloadChoice choice, Row row) {
    List<String> apart =
        choice.apart().stream().map(one -> one.group().key().get(Field.SWEEP.name())).toList();
    String caveat =
        apart.isEmpty()
            ? ""
            : " The %s sweep could not be compared.".formatted(Words.list(apart, 3));
    return CitedTakeaway.citing(
        RecommendSpec.WINNER, WinnerWords.shipping(choice.sweep()) + caveat, List.of(row));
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
            "The gain on the baseline comes from %s.\nA model sees none from %s, but no run tried the winner without that change."
                .formatted(Words.list(parameters(earning), 4), Words.either(parameters(idle), 4)),
            steps));
  }

  private static List<String> parameters(List<Row> steps) {
    return steps.stream().map(row -> row.text(AblationSteps.PARAMETER)).toList();
  }
}
