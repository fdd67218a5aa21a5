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
import java.util.stream.Collectors;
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
        contested.stream().filter(one -> !one.changes(one.shipped()).isEmpty()).toList();
    return CitedTakeaway.citing(
        RecommendSpec.WINNERS,
        (changing.isEmpty()
                ? "Keep the baseline in all %s.\nNo change is shown to beat it."
                    .formatted(workloads)
                : changes(changing, contested.size()))
            + " The ship table has each.",
        findings.rows(Ship.TABLE));
  }

  private static String changes(List<Recommendation> changing, int contested) {
    String workloads = Words.count(contested, "workload");
    Map.Entry<String, Long> top =
        commonest(
                changing.stream()
                    .map(one -> Words.list(one.changes(one.shipped()), WinnerWords.SETTINGS_NAMED)))
            .get(0);
    long proven = changing.stream().filter(one -> one.proven(one.shipped())).count();
    String certainty =
        changing.stream().noneMatch(one -> one.means().noise().known())
            ? " Nothing was repeated, so a single lead may be luck."
            : proven == changing.size()
                ? ""
                : " The lead is beyond noise in %s.".formatted(proven == 0 ? "none" : proven);
    if (2 * top.getValue() > contested) {
      List<Recommendation> won =
          changing.stream()
              .filter(
                  one ->
                      Words.list(one.changes(one.shipped()), WinnerWords.SETTINGS_NAMED)
                          .equals(top.getKey()))
              .toList();
      return "The best is %s, in %s.\n%s%s"
          .formatted(
              top.getKey(),
              contested == 1
                  ? "the only workload with a choice"
                  : (won.size() == contested ? "all " : won.size() + " of ") + workloads,
              gain(won),
              certainty);
    }
    List<String> usual =
        commonest(changing.stream().flatMap(one -> one.changes(one.shipped()).stream())).stream()
            .limit(NAMED)
            .map(setting -> setting.getKey() + " (" + setting.getValue() + ")")
            .toList();
    return "%s.\n%s Commonest: %s.%s"
        .formatted(
            changing.size() == contested
                ? "The best settings differ among the " + workloads
                : changing.size() + " of " + workloads + " gain from a change",
            gain(changing),
            Words.list(usual, NAMED),
            certainty);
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
        ? "The median gain in %s is %s, on the %s."
            .formatted(
                Words.either(metrics, NAMED),
                NumberText.percent(median),
                baselines ? "baseline" : "next best")
        : "";
  }

  private static List<Map.Entry<String, Long>> commonest(Stream<String> items) {
    return items
        .collect(Collectors.groupingBy(item -> item, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .toList();
  }
}
