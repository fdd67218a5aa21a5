package dev.tunelens.internal.spark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.TaskInfo;
import org.jspecify.annotations.Nullable;

/** A task's row, in sparkMeasure's columns and units: every duration is in milliseconds. */
final class TaskColumns {
  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final Map<String, Function<TaskInfo, Object>> INFO = new LinkedHashMap<>();
  private static final Map<String, ToLongBiFunction<TaskInfo, TaskMetrics>> METRICS =
      new LinkedHashMap<>();

  static {
    INFO.put("index", TaskInfo::taskId);
    INFO.put("launchTime", TaskInfo::launchTime);
    INFO.put("finishTime", TaskInfo::finishTime);
    INFO.put("duration", TaskColumns::duration);
    INFO.put("executorId", TaskInfo::executorId);
    INFO.put("host", TaskInfo::host);
    INFO.put("taskLocality", task -> task.taskLocality().id());
    INFO.put("speculative", TaskInfo::speculative);
    INFO.put("gettingResultTime", TaskColumns::fetching);
    INFO.put("successful", TaskInfo::successful);

    METRICS.put("schedulerDelay", TaskColumns::schedulerDelay);
    METRICS.put("executorRunTime", (t, m) -> m.executorRunTime());
    METRICS.put("executorCpuTime", (t, m) -> m.executorCpuTime() / NANOS_PER_MILLI);
    METRICS.put("executorDeserializeTime", (t, m) -> m.executorDeserializeTime());
    METRICS.put(
        "executorDeserializeCpuTime", (t, m) -> m.executorDeserializeCpuTime() / NANOS_PER_MILLI);
    METRICS.put("resultSerializationTime", (t, m) -> m.resultSerializationTime());
    METRICS.put("jvmGCTime", (t, m) -> m.jvmGCTime());
    METRICS.put("resultSize", (t, m) -> m.resultSize());
    METRICS.put("diskBytesSpilled", (t, m) -> m.diskBytesSpilled());
    METRICS.put("memoryBytesSpilled", (t, m) -> m.memoryBytesSpilled());
    METRICS.put("peakExecutionMemory", (t, m) -> m.peakExecutionMemory());
    METRICS.put("recordsRead", (t, m) -> m.inputMetrics().recordsRead());
    METRICS.put("bytesRead", (t, m) -> m.inputMetrics().bytesRead());
    METRICS.put("recordsWritten", (t, m) -> m.outputMetrics().recordsWritten());
    METRICS.put("bytesWritten", (t, m) -> m.outputMetrics().bytesWritten());
    METRICS.put("shuffleFetchWaitTime", (t, m) -> m.shuffleReadMetrics().fetchWaitTime());
    METRICS.put("shuffleTotalBytesRead", (t, m) -> m.shuffleReadMetrics().totalBytesRead());
    METRICS.put("shuffleTotalBlocksFetched", (t, m) -> m.shuffleReadMetrics().totalBlocksFetched());
    METRICS.put("shuffleLocalBlocksFetched", (t, m) -> m.shuffleReadMetrics().localBlocksFetched());
    METRICS.put(
        "shuffleRemoteBlocksFetched", (t, m) -> m.shuffleReadMetrics().remoteBlocksFetched());
    METRICS.put(
        "shuffleWriteTime", (t, m) -> m.shuffleWriteMetrics().writeTime() / NANOS_PER_MILLI);
    METRICS.put("shuffleBytesWritten", (t, m) -> m.shuffleWriteMetrics().bytesWritten());
    METRICS.put("shuffleRecordsWritten", (t, m) -> m.shuffleWriteMetrics().recordsWritten());
  }

  private TaskColumns() {}

  static List<String> names() {
    List<String> names = new ArrayList<>(INFO.keySet());
    names.addAll(METRICS.keySet());
    return names;
  }

  /** A task that failed may have no metrics. */
  static List<Object> values(TaskInfo task, @Nullable TaskMetrics metrics) {
    List<Object> values = new ArrayList<>();
    INFO.values().forEach(column -> values.add(column.apply(task)));
    METRICS
        .values()
        .forEach(column -> values.add(metrics == null ? "" : column.applyAsLong(task, metrics)));
    return values;
  }

  private static long duration(TaskInfo task) {
    return task.finishTime() - task.launchTime();
  }

  /** Spark keeps the instant at which fetching the result began. */
  private static long fetching(TaskInfo task) {
    return task.gettingResultTime() == 0 ? 0 : task.finishTime() - task.gettingResultTime();
  }

  private static long schedulerDelay(TaskInfo task, TaskMetrics metrics) {
    long working =
        metrics.executorRunTime()
            + metrics.executorDeserializeTime()
            + metrics.resultSerializationTime();
    return Math.max(0, duration(task) - working - fetching(task));
  }
}
