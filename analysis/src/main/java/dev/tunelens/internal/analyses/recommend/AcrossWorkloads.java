package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What to ship for many workloads, as one takeaway that names the commonest choices. */
final class AcrossWorkloads {
  private static final int NAMED = 3;

  private AcrossWorkloads() {}

  static CitedTakeaway of(
      List<Recommendation> all, List<WorkloadChoice> choices, Findings findings) {
    List<Recommendation> contested =
        choices.stream().map(WorkloadChoice::sweep).filter(Recommendation::hasChoice).toList();
    if (contested.isEmpty()) {
      boolean single = all.stream().noneMatch(Recommendation::hasChoice);
      return CitedTakeaway.citing(
          single ? RecommendSpec.NO_CHOICE : RecommendSpec.NEAREST,
          single
              ? "There is nothing to choose between.\nEach of the %s has one configuration."
                  .formatted(Words.count(all.size(), findings.groupNoun()))
              : "No workload has a choice of configurations that meet the constraints.",
          findings.main().rows());
    }
    String workloads = Words.count(contested.size(), "workload");
    List<Recommendation> changing =
        contested.stream()
            .filter(one -> !one.changes(one.shipped()).isEmpty() && !one.isAllTied())
            .toList();
    return CitedTakeaway.citing(
        RecommendSpec.WINNERS,
        (changing.isEmpty()
                ? (contested.stream().allMatch(one -> one.baseline().isPresent())
                        ? "Keep the baseline in all %s.\nNo change is shown to beat it."
                        : "No configuration is a clear winner in any of %s.\n")
                    .formatted(workloads)
                : changes(changing, contested.size()))
            + " The table ship of recommend has each.",
        findings.rows(Ship.TABLE));
  }

  private static String changes(List<Recommendation> changing, int contested) {
    String workloads = Words.count(contested, "workload");
    Map.Entry<List<String>, Long> top =
        commonest(changing.stream().map(one -> one.changes(one.shipped()))).get(0);
    // Against a baseline, only changes that are shown to help are shipped.
    long clear =
        changing.stream()
            .filter(
                one ->
                    one.proven(one.shipped())
                        && (one.baseline().isPresent() || one.tied().isEmpty()))
            .count();
    boolean repeated = changing.stream().anyMatch(one -> one.means().noise().known());
    String certainty =
        !repeated
            ? " Nothing was repeated, so a single lead may be luck."
            : clear == changing.size()
                ? ""
                : " The lead is beyond noise in %s."
                    .formatted(clear == 0 ? "none" : Words.number(clear));
    if (2 * top.getValue() > contested) {
      List<Recommendation> won =
          changing.stream().filter(one -> one.changes(one.shipped()).equals(top.getKey())).toList();
      return "The best is %s, in %s.\n%s%s"
          .formatted(
              Words.list(top.getKey(), WinnerWords.SETTINGS_NAMED),
              contested == 1
                  ? "the only workload with a choice"
                  : (won.size() == contested ? "all " : Words.number(won.size()) + " of ")
                      + workloads,
              unanimous(changing, contested).orElseGet(() -> gain(won)),
              certainty);
    }
    List<String> usual =
        commonest(changing.stream().flatMap(one -> one.changes(one.shipped()).stream())).stream()
            .limit(NAMED)
            .map(setting -> setting.getKey() + " (" + setting.getValue() + ")")
            .toList();
    String commonest =
        unanimous(changing, contested).orElseGet(() -> gain(changing))
            + " Commonest: "
            + Words.list(usual, NAMED)
            + ".";
    if (repeated && 2 * clear < changing.size()) {
      return "%s of %s %s a clear winner.\n%s"
          .formatted(
              clear == 0 ? "None" : "Only " + Words.number(clear),
              workloads,
              clear > 1 ? "have" : "has",
              commonest);
    }
    return (changing.size() == contested
            ? "The best settings differ among the " + workloads
            : Words.number(changing.size())
                + " of "
                + workloads
                + (changing.size() == 1 ? " gains" : " gain")
                + " from a change")
        + ".\n"
        + commonest
        + certainty;
  }

  /** The median gain on the baseline; if there is none, on the next best configuration. */
  private static String gain(List<Recommendation> some) {
    boolean baselines = some.stream().anyMatch(one -> one.gain(one.shipped()).isPresent());
    double median =
        Descriptive.median(
            some.stream()
                .flatMap(
                    one ->
                        baselines
                            ? one.gain(one.shipped()).stream()
                            : one.selection().ranked().stream()
                                .filter(cell -> cell != one.shipped())
                                .limit(1)
                                .map(next -> one.selection().gain(one.shipped(), next)))
                .mapToDouble(Selection.Gain::value)
                .filter(Double::isFinite)
                .toArray());
    List<String> metrics = some.stream().map(one -> one.goal().first().name()).distinct().toList();
    return median > 0
        ? "The %sgain in %s is %s over the %s."
            .formatted(
                some.size() > 1 ? "median " : "",
                Words.either(metrics, NAMED),
                NumberText.percent(median),
                baselines ? "baseline" : "next best")
        : "";
  }

  private static <T> List<Map.Entry<T, Long>> commonest(Stream<T> items) {
    return items
        .collect(Collectors.groupingBy(item -> item, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
        .toList();
  }

  /**
   * With no baseline to gain on: of the settings that every winner has, the one that gains most.
   */
  private static Optional<String> unanimous(List<Recommendation> all, int contested) {
    if (all.size() < Math.max(2, contested)
        || all.stream().anyMatch(one -> one.baseline().isPresent())) {
      return Optional.empty();
    }
    Recommendation first = all.get(0);
    return first.changes(first.shipped()).stream()
        .filter(
            setting -> all.stream().allMatch(one -> one.changes(one.shipped()).contains(setting)))
        .map(
            setting ->
                Map.entry(
                    setting,
                    Descriptive.median(
                        all.stream().flatMapToDouble(one -> gainOf(setting, one)).toArray())))
        .filter(gain -> gain.getValue() > 0)
        .max(Map.Entry.comparingByValue())
        .map(
            gain ->
                "%s is in all %s winners, with a median gain in %s of %s over the best without it."
                    .formatted(
                        gain.getKey(),
                        Words.number(all.size()),
                        first.goal().first().name(),
                        NumberText.percent(gain.getValue())));
  }

  private static DoubleStream gainOf(String setting, Recommendation one) {
    return one.selection().ranked().stream()
        .filter(cell -> !one.changes(cell).contains(setting))
        .limit(1)
        .mapToDouble(cell -> one.selection().gain(one.shipped(), cell).value())
        .filter(Double::isFinite);
  }
}
