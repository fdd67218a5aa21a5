package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.analyses.stages.AdviceList.MIB;
import static dev.tunelens.internal.analyses.stages.AdviceList.bytes;
import static dev.tunelens.internal.analyses.stages.AdviceList.seconds;
import static dev.tunelens.internal.analyses.stages.AdviceList.size;
import static dev.tunelens.internal.base.Words.capitalized;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.spark.CoreTimeline;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Advice on spill, and on too few or too many partitions. It names a key only if that set them. */
final class PartitionAdvice {

  private static final double TINY_SECONDS = 0.5;
  private static final int MANY_TASKS = 5000;

  /** The part of a task's run time that is taken not to depend on its data. */
  private static final double FIXED_SECONDS = 0.02;

  private final AdviceList list;
  private final List<Stage> stages;

  PartitionAdvice(AdviceList list) {
    this.list = list;
    this.stages =
        Stage.inOrder(list.application.stages()).stream()
            .filter(stage -> stage.tasks().complete() > 0)
            .toList();
  }

  void give(SkewAdvice skew) {
    largest(
        stage -> stage.tasks().diskSpill() > 0 && !skew.hasUnevenData(stage),
        Stage::duration,
        this::spill);
    if (list.slots > 0) {
      largest(this::hasTooFew, this::gainFromMore, this::tooFew);
      largest(this::hasTooMany, this::gainFromFewer, this::tooMany);
    }
  }

  /** Of the stages with a problem, advises on those of the key that has most to gain. */
  private void largest(
      Predicate<Stage> problem, ToDoubleFunction<Stage> gain, Consumer<List<Stage>> advise) {
    ToDoubleFunction<List<Stage>> sum = own -> own.stream().mapToDouble(gain).sum();
    stages.stream()
        .filter(problem)
        .collect(Collectors.groupingBy(this::group, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .max(Comparator.comparingDouble(sum))
        .filter(
            own ->
                list.isWorthwhile(sum.applyAsDouble(own))
                    || own.stream()
                        .anyMatch(
                            stage ->
                                stage.tasks().complete() > MANY_TASKS
                                    && hasTooMany(stage)
                                    && gain.applyAsDouble(stage) >= 1))
        .ifPresent(advise);
  }

  private String group(Stage stage) {
    return key(stage).map(SparkKey::key).orElse("at " + stage.name());
  }

  /** The setting that gave the stage its number of tasks; none if the program or its input did. */
  private Optional<SparkKey> key(Stage stage) {
    TaskTotals tasks = stage.tasks();
    if (list.detail.of(stage).query() < 0) {
      return Optional.of(SparkKey.PARALLELISM)
          .filter(
              key ->
                  tasks.complete() == list.settings.number(key)
                      && tasks.input() <= tasks.shuffleRead());
    }
    if (isStateful(stage)) {
      return Optional.empty();
    }
    if (tasks.shuffleRead() > tasks.input()) {
      boolean adaptive = list.query(stage).filter(list::isAdaptive).isPresent();
      for (SparkKey key :
          List.of(
              list.settings.partitionsKey(adaptive),
              list.settings.partitionsKey(list.settings.isOn(SparkKey.ADAPTIVE)))) {
        if (tasks.complete() == list.settings.number(key)) {
          return Optional.of(key);
        }
      }
      boolean coalesced =
          adaptive
              && list.operators(stage)
                  .anyMatch(
                      one ->
                          one.isShuffle()
                              && one.stages().get(0) != stage.id()
                              && one.metric("number of partitions") > tasks.complete());
      return Optional.of(SparkKey.ADVISORY_SIZE).filter(key -> coalesced);
    }
    return Optional.of(SparkKey.SPLIT_SIZE)
        .filter(
            key ->
                list.settings.has(key)
                    && list.operators(stage)
                        .anyMatch(one -> !Double.isNaN(PlanAdvice.filesRead(one))));
  }

  /**
   * Whether it follows a shuffle in a stream that keeps state, whose partitions are the
   * checkpoint's.
   */
  private boolean isStateful(Stage stage) {
    return stage.tasks().shuffleRead() > stage.tasks().input()
        && list.query(stage).filter(Query::isStateful).isPresent();
  }

  private static String newCheckpoint(long partitions) {
    return "A stateful query keeps the number of partitions that its checkpoint has. So start it from a new checkpoint, which loses its state, with %s set to %s."
        .formatted(SparkKey.SHUFFLE_PARTITIONS.key(), partitions);
  }

  private static boolean isCount(SparkKey key) {
    return key != SparkKey.ADVISORY_SIZE && key != SparkKey.SPLIT_SIZE;
  }

  private static double read(Stage stage) {
    return (double) (stage.tasks().input() + stage.tasks().shuffleRead());
  }

  private void spill(List<Stage> own) {
    double factor = own.stream().mapToDouble(this::timesTooLarge).max().orElse(2);
    double spilled = own.stream().mapToDouble(stage -> (double) stage.tasks().diskSpill()).sum();
    String evidence =
        "The tasks of %s spilled %s to disk, and took %s."
            .formatted(list.label(own), bytes(spilled), seconds(Stage.covered(own)));
    more(AdviceKind.SPILL, own, factor, Double.NaN, evidence);
  }

  /** At least 2, and enough for a task's data to fit in what it held and to fill the slots. */
  private double timesTooLarge(Stage stage) {
    TaskTotals tasks = stage.tasks();
    double unheld = tasks.memorySpill() / (tasks.complete() * tasks.peakMemory());
    return Math.max(
        Double.isFinite(unheld) ? Math.min(16, Math.ceil(1.5 * (1 + unheld))) : 2,
        Math.ceil(2.0 * list.slots / tasks.complete()));
  }

  private boolean hasTooFew(Stage stage) {
    TaskTotals tasks = stage.tasks();
    return 2 * tasks.complete() <= list.slots
        && tasks.median() - list.detail.of(stage).warmUp() >= 1
        && read(stage) / tasks.complete() >= 16 * MIB
        && gainFromMore(stage) >= stage.duration() / 4;
  }

  /** The share of the cores that nothing used meanwhile, of the time that its tasks ran. */
  private double gainFromMore(Stage stage) {
    CoreTimeline timeline = list.application.timeline();
    double held = 0;
    double busy = 0;
    int last = Math.min(timeline.allocated().size() - 1, (int) (stage.end() / timeline.step()));
    for (int i = Math.max(0, (int) (stage.start() / timeline.step())); i <= last; i++) {
      held += timeline.allocated().get(i);
      busy += timeline.busy().get(i);
    }
    double idle = Math.min(1 - busy / held, 1 - (double) stage.tasks().complete() / list.slots);
    return held > 0 ? Math.max(0, idle) * stage.tasks().longest() : 0;
  }

  private void tooFew(List<Stage> own) {
    Stage longest = Collections.max(own, Comparator.comparingDouble(Stage::duration));
    long tasks = longest.tasks().complete();
    String evidence =
        "%s ran as %s on %s, reading %s in %s."
            .formatted(
                capitalized(list.label(own)),
                Words.count(tasks, "task"),
                Words.count(list.slots, "slot"),
                bytes(own.stream().mapToDouble(PartitionAdvice::read).sum()),
                seconds(Stage.covered(own)));
    more(
        AdviceKind.TOO_FEW_PARTITIONS,
        own,
        Math.ceil(2.0 * list.slots / tasks),
        own.stream().mapToDouble(this::gainFromMore).sum(),
        evidence);
  }

  /** Advises so many times as many partitions. */
  private void more(AdviceKind kind, List<Stage> own, double factor, double gain, String evidence) {
    Stage longest = Collections.max(own, Comparator.comparingDouble(Stage::duration));
    SparkKey key = key(longest).orElse(null);
    long target = (long) (factor * longest.tasks().complete());
    String subject = list.label(own);
    if (key == null) {
      String single =
          longest.tasks().complete() == 1 ? ", or give a window or aggregate a key" : "";
      list.add(
          kind,
          subject,
          gain,
          evidence,
          isStateful(longest)
              ? newCheckpoint(target)
              : "The program decides their number: repartition to %s%s.".formatted(target, single));
    } else if (isCount(key)) {
      list.add(kind, subject, gain, evidence, "", Map.of(key, Long.toString(target)));
    } else {
      double half = list.settings.number(key) / 2;
      double each = read(longest) / target;
      list.add(
          kind,
          subject,
          gain,
          evidence,
          key == SparkKey.ADVISORY_SIZE
              ? "Adaptive execution then merges fewer partitions."
              : "That has no effect on files that cannot be split, such as gzip.",
          Map.of(key, size(half < each ? half : each)));
    }
  }

  private boolean hasTooMany(Stage stage) {
    TaskTotals tasks = stage.tasks();
    return tasks.median() < TINY_SECONDS
        && tasks.complete() >= Math.max(100, 4 * enough(stage))
        && tasks.diskSpill() == 0
        // The advice on small files covers those.
        && list.operators(stage).noneMatch(PlanAdvice::readsSmallFiles)
        && (tasks.complete() > MANY_TASKS || gainFromFewer(stage) >= stage.duration() / 10);
  }

  /** Two tasks for each slot, and none of over 64 MiB or, as far as can be told, 2 s. */
  private long enough(Stage stage) {
    TaskTotals tasks = stage.tasks();
    double data = Math.max(read(stage), (double) tasks.shuffleWrite()) / (64 * MIB);
    double work =
        (tasks.runTime() - tasks.complete() * Math.min(FIXED_SECONDS, tasks.median())) / 2;
    return (long)
        Math.ceil(
            Math.max(2.0 * list.slots, Math.max(data, Math.min(work, (double) tasks.complete()))));
  }

  /** The fixed costs of the tasks that would go: launching them, and the start of their run. */
  private double gainFromFewer(Stage stage) {
    TaskTotals tasks = stage.tasks();
    StageDetail detail = list.detail.of(stage);
    int[] millis = IntStream.of(detail.taskMillis()).sorted().toArray();
    double held = millis.length == 0 ? tasks.median() : millis[millis.length / 2] / 1e3;
    double fixed = Math.max(0, held - tasks.median()) + Math.min(FIXED_SECONDS, tasks.median());
    double gone = (double) Math.max(0, tasks.complete() - enough(stage));
    return Math.min(
        gone * fixed / list.slots, (stage.duration() - detail.warmUp()) * gone / tasks.complete());
  }

  private void tooMany(List<Stage> own) {
    Stage longest = Collections.max(own, Comparator.comparingDouble(Stage::duration));
    Optional<SparkKey> key = key(longest);
    TaskTotals tasks = longest.tasks();
    String evidence =
        "%s ran %s on %s, typically for %s%s."
            .formatted(
                capitalized(list.label(own)),
                Words.count(
                    own.stream().mapToLong(stage -> stage.tasks().complete()).sum(), "task"),
                Words.count(list.slots, "slot"),
                seconds(tasks.median()),
                read(longest) > 0
                    ? " and " + bytes(read(longest) / tasks.complete()) + " each"
                    : " each");
    double gain = own.stream().mapToDouble(this::gainFromFewer).sum();
    // One key serves all stages, so it must suit the largest.
    List<Stage> sharing = stages.stream().filter(stage -> key(stage).equals(key)).toList();
    long shared = sharing.stream().mapToLong(this::enough).max().orElse(0);
    if (key.filter(PartitionAdvice::isCount).isPresent()
        && 2 * shared <= tasks.complete()
        && sharing.stream().allMatch(stage -> stage.tasks().diskSpill() == 0)
        && !list.isAdvised(key.get())) {
      list.add(
          AdviceKind.TOO_MANY_PARTITIONS,
          list.label(own),
          gain,
          evidence,
          "",
          Map.of(key.get(), Long.toString(shared)));
    } else {
      long target = own.stream().mapToLong(this::enough).max().orElse(0);
      list.add(
          AdviceKind.TOO_MANY_PARTITIONS,
          list.label(own),
          gain,
          evidence,
          isStateful(longest)
              ? newCheckpoint(target)
              : "In the program, coalesce the input of %s to %s partitions."
                  .formatted(list.label(own), target));
    }
  }
}
