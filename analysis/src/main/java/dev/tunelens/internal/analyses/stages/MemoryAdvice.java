package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.analyses.stages.AdviceList.MIB;
import static dev.tunelens.internal.analyses.stages.AdviceList.bytes;
import static dev.tunelens.internal.analyses.stages.AdviceList.size;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.ExecutorPeaks;
import dev.tunelens.internal.model.spark.FailureCause;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Advice on the heap. A peak includes garbage, so alone it never shows a shortage. */
final class MemoryAdvice {
  private static final double MUCH_GC = 0.08;
  private static final double FULL = 0.95;
  private static final double ROOMY = 0.7;
  private static final double MARGIN = 1.2;

  /** Six heartbeats, with each of which comes a sample. */
  private static final double LEAST_SAMPLED_SECONDS = 60;

  private final AdviceList list;
  private final SparkKey key;
  private final double heap;
  private final List<ExecutorPeaks> workers;
  private final double peak;

  MemoryAdvice(AdviceList list) {
    this.list = list;
    key = list.settings.isLocal() ? SparkKey.DRIVER_MEMORY : SparkKey.EXECUTOR_MEMORY;
    heap = list.settings.heap(list.settings.isLocal());
    workers =
        list.detail.executors().stream()
            .filter(one -> one.isDriver() == list.settings.isLocal())
            .toList();
    peak =
        workers.stream()
            .mapToDouble(ExecutorPeaks::heap)
            .filter(Double::isFinite)
            .max()
            .orElse(Double.NaN);
  }

  /** What was configured against what was used, if both are known. */
  Optional<String> use() {
    long sampled = workers.stream().filter(one -> one.heap() > 0).count();
    return peak > 0 && heap > 0
        ? Optional.of(
            "The heap peaked at %s of %s%s. That includes garbage, and misses spikes between samples."
                .formatted(
                    bytes(peak),
                    bytes(heap),
                    sampled < workers.size()
                        ? ", in the %s of %s executors that were sampled"
                            .formatted(sampled, workers.size())
                        : ""))
        : Optional.empty();
  }

  void give(boolean finished) {
    List<FailureCause> failures =
        list.detail.failures().stream()
            .filter(one -> one.kind().equals(FailureCause.OUT_OF_MEMORY))
            .toList();
    double gc = list.application.gcShare();
    double gain = Math.min(gc * list.stageTime, list.application.total(TaskTotals::gcTime));
    double spilled = list.application.total(TaskTotals::diskSpill);
    if (!failures.isEmpty()) {
      outOfMemory(failures.get(0));
    } else if (gc >= MUCH_GC && list.isWorthwhile(gain)) {
      garbageCollection(gc, gain);
    } else if (peak > FULL * heap && list.has(AdviceKind.SPILL)) {
      String evidence =
          "The heap peaked at %s of %s, and tasks spilled %s."
              .formatted(bytes(peak), bytes(heap), bytes(spilled));
      more(AdviceKind.HEAP, "executors", Double.NaN, evidence, MARGIN);
    } else if (finished && spilled == 0 && list.detail.failures().isEmpty()) {
      less();
    }
  }

  private void outOfMemory(FailureCause failure) {
    String evidence =
        "Memory ran out on %s (%s)."
            .formatted(Words.count(failure.executors(), "executor"), failure.cause());
    if (!failure.cause().equals(FailureCause.OVER_CONTAINER_LIMIT)
        || list.settings.isDatabricks()) {
      more(AdviceKind.HEAP, "failures", Double.NaN, evidence, 1.5);
      return;
    }
    String outside = "That limit counts memory outside the heap, such as Python's.";
    double overhead = heap > 0 ? list.settings.overhead() : Double.NaN;
    if (list.settings.isLocal() || list.settings.isStandalone()) {
      list.add(
          AdviceKind.HEAP,
          "failures",
          Double.NaN,
          evidence,
          outside + " Spark does not set it under this master, so raise the container's own.");
    } else if (overhead > 0) {
      list.add(
          AdviceKind.HEAP,
          "failures",
          Double.NaN,
          evidence,
          outside + " The overhead in force is " + bytes(overhead) + ".",
          Map.of(SparkKey.OVERHEAD, size(2 * overhead)));
    } else {
      list.add(
          AdviceKind.HEAP,
          "failures",
          Double.NaN,
          evidence,
          raise(SparkKey.OVERHEAD) + " " + outside);
    }
  }

  private String raise(SparkKey unknown) {
    return "Raise " + list.settings.name(unknown) + ", whose value the log does not show.";
  }

  private void garbageCollection(double share, double gain) {
    // A heap with room to spare is collected while it grows, and a larger one would be too.
    if (peak < ROOMY * heap) {
      return;
    }
    String evidence =
        "Garbage collection took %s of its tasks' time, and %s."
            .formatted(
                NumberText.percent(share),
                peak > 0
                    ? "the heap peaked at " + bytes(peak) + (heap > 0 ? " of " + bytes(heap) : "")
                    : "the heap was not sampled");
    more(AdviceKind.GC, "executors", gain, evidence, share >= 0.15 ? 1.5 : MARGIN);
  }

  private void more(AdviceKind kind, String subject, double gain, String evidence, double factor) {
    if (list.settings.isDatabricks()) {
      list.add(kind, subject, gain, evidence, "Choose a node type with more memory for each core.");
    } else if (heap > 0) {
      list.add(kind, subject, gain, evidence, "", Map.of(key, size(rounded(factor * heap))));
    } else {
      list.add(kind, subject, gain, evidence, raise(key));
    }
  }

  private void less() {
    long sampled = workers.stream().filter(one -> one.heap() > 0).count();
    // Spark keeps 300 MiB, and gives execution and storage a fraction of the rest.
    double managed =
        workers.stream()
                    .mapToDouble(ExecutorPeaks::unified)
                    .filter(Double::isFinite)
                    .max()
                    .orElse(0)
                / list.settings.number(SparkKey.MEMORY_FRACTION)
            + 300 * MIB;
    double enough = rounded(Math.max(1024.0 * MIB, MARGIN * Math.max(peak, managed)));
    if (peak < ROOMY * heap
        && heap - enough >= 1024 * MIB
        && 2 * sampled > workers.size()
        && list.stageTime >= LEAST_SAMPLED_SECONDS
        && !list.settings.isLocal()
        && !list.settings.isDatabricks()) {
      list.add(
          AdviceKind.HEAP,
          "executors",
          Double.NaN,
          Double.NaN,
          "The heap peaked at %s of %s, with no spill and little garbage collection."
              .formatted(bytes(peak), bytes(heap)),
          "That frees %s for each executor and saves no time. Samples miss spikes, so try it first."
              .formatted(bytes(heap - enough)),
          Map.of(key, size(enough)));
    }
  }

  private static double rounded(double bytes) {
    double step = (bytes > 8192 * MIB ? 1024.0 : 128.0) * MIB;
    return Math.ceil(bytes / step) * step;
  }
}
