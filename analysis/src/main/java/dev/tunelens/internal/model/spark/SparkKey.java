package dev.tunelens.internal.model.spark;

/**
 * The settings that advice reads or names, each with the first version of Spark that has it and its
 * default, from Spark's configuration reference.
 */
public enum SparkKey {
  EXECUTOR_MEMORY("executor.memory", 0.7, "1g"),
  /** Unset, it is unknown, as the driver's JVM may have been started apart. */
  DRIVER_MEMORY("driver.memory", 1.1, ""),
  MEMORY_FRACTION("memory.fraction", 1.6, "0.6"),
  OVERHEAD("executor.memoryOverhead", 2.3, ""),
  OVERHEAD_FACTOR("executor.memoryOverheadFactor", 3.3, ""),
  LEAST_OVERHEAD("executor.minMemoryOverhead", 4.0, "384m"),
  INSTANCES("executor.instances", 1.0, ""),
  MOST_CORES("cores.max", 0.6, ""),
  PARALLELISM("default.parallelism", 0.5, ""),
  SPECULATION("speculation", 0.6, "false"),
  SHUFFLE_SERVICE("shuffle.service.enabled", 1.2, "false"),
  DYNAMIC("dynamicAllocation.enabled", 1.2, "false"),
  FEWEST_EXECUTORS("dynamicAllocation.minExecutors", 1.2, "0"),
  IDLE_TIMEOUT("dynamicAllocation.executorIdleTimeout", 1.2, "60s"),
  CACHE_TIMEOUT("dynamicAllocation.cachedExecutorIdleTimeout", 1.4, ""),
  /** On by default from 3.4. */
  TRACKING("dynamicAllocation.shuffleTracking.enabled", 3.0, "false"),
  TRACKING_TIMEOUT("dynamicAllocation.shuffleTracking.timeout", 3.0, ""),
  SHUFFLE_PARTITIONS("sql.shuffle.partitions", 1.1, "200"),
  SPLIT_SIZE("sql.files.maxPartitionBytes", 2.0, "128m"),
  OPEN_COST("sql.files.openCostInBytes", 2.0, "4m"),
  BROADCAST("sql.autoBroadcastJoinThreshold", 1.1, "10m"),
  /** On by default from 3.2. */
  ADAPTIVE("sql.adaptive.enabled", 1.6, "false"),
  ADAPTIVE_BROADCAST("sql.adaptive.autoBroadcastJoinThreshold", 3.2, ""),
  ADVISORY_SIZE("sql.adaptive.advisoryPartitionSizeInBytes", 3.0, "64m"),
  COALESCE("sql.adaptive.coalescePartitions.enabled", 3.0, "true"),
  INITIAL_PARTITIONS("sql.adaptive.coalescePartitions.initialPartitionNum", 3.0, ""),
  SKEW_JOIN("sql.adaptive.skewJoin.enabled", 3.0, "true"),
  SKEW_THRESHOLD("sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", 3.0, "256m"),
  FORCE_SKEW_JOIN("sql.adaptive.forceOptimizeSkewedJoin", 3.3, "false");

  private final String key;
  private final double since;
  private final String unset;

  SparkKey(String key, double since, String unset) {
    this.key = "spark." + key;
    this.since = since;
    this.unset = unset;
  }

  public String key() {
    return key;
  }

  /** The first version, as 3.3. No release of Spark has a minor number above 9. */
  public double since() {
    return since;
  }

  /** The default in a version; empty if there is none, or if another setting supplies it. */
  public String unset(double version) {
    return (this == ADAPTIVE && version >= 3.2) || (this == TRACKING && version >= 3.4)
        ? "true"
        : unset;
  }
}
