package dev.tunelens.internal.analyses.compare;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The notes on what weakens the comparison of a metric's means. */
final class CompareCaveats {
  private CompareCaveats() {}

  static List<NoteEntry> of(MetricPair pair, double confidence) {
    List<NoteEntry> notes = new ArrayList<>(unlike(pair.sides(), pair.strata(), pair.unmatched()));
    pair.models().stream()
        .flatMap(model -> model.estimates().notes().stream())
        .distinct()
        .forEach(notes::add);
    confounded(pair.sides(), pair.field(), confidence).ifPresent(notes::add);
    return notes;
  }

  private static List<NoteEntry> unlike(GroupPair sides, List<GroupPair.Pair> pairs, int left) {
    List<NoteEntry> notes = new ArrayList<>();
    if (left > 0) {
      notes.add(
          NoteCode.CONFIGURATIONS_UNMATCHED
              .note("Runs of configurations that only one side has are left out.")
              .at(Words.count(left, "run")));
    }
    if (pairs.stream()
        .anyMatch(
            pair ->
                !sides.baseline().varied(pair.before()).isEmpty()
                    || !sides.candidate().varied(pair.after()).isEmpty())) {
      notes.add(
          NoteCode.CONFIGURATIONS_POOLED.note(
              "The sides do not share their configurations, so the averages of unlike runs are compared. Select one configuration with --where to compare like with like."));
    }
    return notes;
  }

  private static Optional<NoteEntry> confounded(GroupPair sides, Field metric, double confidence) {
    return Optional.ofNullable(metric.confounder())
        .flatMap(sides.baseline().runs()::findMetric)
        .flatMap(data -> MetricPair.of(sides, data, Set.of()))
        .filter(data -> !data.strata().isEmpty())
        .flatMap(
            data -> {
              Change change =
                  Change.ofMean(requireNonNull(MetricPair.changes(List.of(data)).get(data)));
              return Math.abs(change.relative()) > Confounder.trivial(data.field().unit())
                      && (change.real(confidence) || !change.tested())
                  ? Optional.of(
                      NoteCode.COMPARE_CONFOUNDED
                          .note(
                              "The sides were measured on different data, which may account for a change.")
                          .at(
                              "%s: %s changed by %s"
                                  .formatted(
                                      metric.name(),
                                      data.field().name(),
                                      NumberText.percent(change.relative()))))
                  : Optional.empty();
            });
  }
}
