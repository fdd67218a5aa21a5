package dev.tunelens.internal.model.spark;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What is kept of an event log beyond its totals. Times are seconds from the application's start.
 *
 * @param recorded false if only totals were read or saved, so that what is absent is unknown
 * @param stages by {@link #key}
 * @param cores the executors' cores from each instant at which they changed
 * @param setInProgram the keys of the settings that the program changed while it ran
 * @param cached whether it cached any data
 */
public record Detail(
    boolean recorded,
    List<Query> queries,
    Map<String, StageDetail> stages,
    List<ExecutorPeaks> executors,
    List<FailureCause> failures,
    List<CoreCount> cores,
    List<String> setInProgram,
    boolean cached,
    boolean exitedWithError)
    implements Serializable {
  public static final Detail NONE =
      new Detail(
          false, List.of(), Map.of(), List.of(), List.of(), List.of(), List.of(), false, false);

  /** So many executors, with so many cores in all, from this time on. */
  public record CoreCount(double time, int executors, int cores) implements Serializable {}

  public Detail {
    queries = List.copyOf(queries);
    stages = new LinkedHashMap<>(stages);
    stages.values().forEach(Objects::requireNonNull);
    executors = List.copyOf(executors);
    failures = List.copyOf(failures);
    cores = List.copyOf(cores);
    setInProgram = List.copyOf(setInProgram);
  }

  public static String key(int stage, int attempt) {
    return stage + "." + attempt;
  }

  public StageDetail of(Stage stage) {
    return stages.getOrDefault(key(stage.id(), stage.attempt()), StageDetail.NONE);
  }

  /** The executors and their cores at an instant. */
  public CoreCount at(double time) {
    int low = 0;
    for (int high = cores.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (cores.get(middle).time() <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? new CoreCount(0, 0, 0) : cores.get(low - 1);
  }

  /** The most executors at one time. */
  public int mostExecutors() {
    return cores.stream().mapToInt(CoreCount::executors).max().orElse(0);
  }
}
