package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.analyses.stages.AdviceList.MIB;
import static dev.tunelens.internal.analyses.stages.AdviceList.bytes;
import static dev.tunelens.internal.analyses.stages.AdviceList.size;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Advice on the stage that waited longest for one task. Its data decides the remedy. */
final class SkewAdvice {

  private static final int FEWEST_TASKS = 4;
  private static final double MEDIANS = 3;
  private static final double MEANS = 3;

  private final AdviceList list;

  SkewAdvice(AdviceList list) {
    this.list = list;
  }

  void give() {
    list.application.stages().stream()
        .filter(stage -> stage.tasks().complete() >= FEWEST_TASKS)
        .filter(
            stage ->
                hasLargePartition(stage) || (stage.tasks().skew() >= MEDIANS && !isWarmUp(stage)))
        .filter(stage -> list.isWorthwhile(gain(stage)))
        .max(Comparator.comparingDouble(this::gain))
        .ifPresent(this::give);
  }

  /** Whether its slowest task read far more than the others. */
  boolean hasUnevenData(Stage stage) {
    return hasLargePartition(stage)
        || list.detail.of(stage).slowestRead() > Math.max((double) MIB, 2 * meanRead(stage));
  }

  private boolean hasLargePartition(Stage stage) {
    long most = list.detail.of(stage).mostShuffleRead();
    return most > 100 * MIB && most > MEANS * stage.tasks().shuffleRead() / stage.tasks().count();
  }

  private static double meanRead(Stage stage) {
    return (double) (stage.tasks().input() + stage.tasks().shuffleRead()) / stage.tasks().count();
  }

  private boolean isWarmUp(Stage stage) {
    return !hasUnevenData(stage)
        && list.detail.of(stage).warmUp() >= (stage.tasks().longest() - stage.tasks().median()) / 2;
  }

  /** What a stage would gain if its slowest task were like the median one. */
  private double gain(Stage stage) {
    TaskTotals tasks = stage.tasks();
    double cores = list.application.timeline().mostCores();
    double packed = cores > 0 ? tasks.busy() / cores : 0;
    return Math.min(tasks.longest() - tasks.median(), stage.duration() - packed);
  }

  private void give(Stage stage) {
    String label = list.application.label(stage);
    StageDetail detail = list.detail.of(stage);
    double read = (double) Math.max(detail.slowestRead(), detail.mostShuffleRead());
    List<String> times =
        NumberText.inOneUnit(Unit.SECONDS, stage.tasks().longest(), stage.tasks().median());
    String evidence =
        "The slowest task of %s took %s, and the median one %s."
            .formatted(label, times.get(0), times.get(1));
    String otherwise;
    Map<SparkKey, String> settings = new LinkedHashMap<>();
    if (!hasUnevenData(stage)) {
      evidence += detail.slowestRead() > 0 ? " It read little more than the others." : "";
      otherwise = "Look for costly records, or for an executor that was slow.";
      boolean straggler = stage.tasks().longest() > 5 && stage.tasks().skew() > 10;
      if (straggler
          && !list.settings.isLocal()
          && list.detail.mostExecutors() > 1
          && !list.settings.isOn(SparkKey.SPECULATION)) {
        settings.put(SparkKey.SPECULATION, "true");
        otherwise = "That helps if its executor was slow, and not if its records were costly.";
      }
    } else {
      evidence +=
          " One task read %s, against a mean of %s.".formatted(bytes(read), bytes(meanRead(stage)));
      if (stage.tasks().shuffleRead() < stage.tasks().input()) {
        otherwise =
            "Split the largest input files, or store them in a format that Spark can split.";
      } else if (list.operators(stage).anyMatch(SkewAdvice::canBeSplit)
          && list.settings.has(SparkKey.SKEW_JOIN)
          && list.query(stage).filter(Query::isStateful).isEmpty()) {
        splitJoin(stage, read, settings);
        otherwise =
            settings.isEmpty()
                ? "Spark did not split it enough, so salt the join's hot key."
                : "Spark then splits that partition of the join.";
      } else {
        otherwise = "No setting splits one key: salt the hot key, or aggregate before the shuffle.";
      }
    }
    list.add(AdviceKind.SKEW, label, gain(stage), evidence, otherwise, settings);
  }

  private static boolean canBeSplit(Operator one) {
    return (one.name().contains("SortMergeJoin") || one.name().matches(".*Shuffled\\w*HashJoin"))
        && !one.variant().equals("FullOuter");
  }

  /** Adds what keeps adaptive execution from splitting a partition of this size. */
  private void splitJoin(Stage stage, double largest, Map<SparkKey, String> settings) {
    SettingsInForce now = list.settings;
    if (list.query(stage).filter(list::isAdaptive).isEmpty() && !now.isOn(SparkKey.ADAPTIVE)) {
      settings.put(SparkKey.ADAPTIVE, "true");
    }
    if (!now.isOn(SparkKey.SKEW_JOIN)) {
      settings.put(SparkKey.SKEW_JOIN, "true");
    }
    // The size is that of both sides, of which the threshold applies to each.
    if (now.number(SparkKey.SKEW_THRESHOLD) > largest / 2) {
      settings.put(SparkKey.SKEW_THRESHOLD, size(largest / 4));
    }
    if (now.number(SparkKey.ADVISORY_SIZE) > largest / 4) {
      settings.put(SparkKey.ADVISORY_SIZE, size(largest / 8));
    }
    if (settings.isEmpty()
        && now.has(SparkKey.FORCE_SKEW_JOIN)
        && !now.isOn(SparkKey.FORCE_SKEW_JOIN)) {
      settings.put(SparkKey.FORCE_SKEW_JOIN, "true");
    }
  }
}
