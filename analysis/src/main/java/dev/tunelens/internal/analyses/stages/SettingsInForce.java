package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.SettingAliases;
import dev.tunelens.internal.model.spark.SparkKey;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a setting was in one application, given its version, its deployment and its program. */
final class SettingsInForce {
  private static final Pattern VERSION = Pattern.compile("(\\d{1,3}\\.\\d).*");

  private final Application application;
  private final String master;
  private final double version;

  /** A log that names no version is taken to be from the latest. */
  SettingsInForce(ApplicationRun run) {
    this.application = run.application();
    this.master = application.settings().getOrDefault("spark.master", "");
    Matcher named =
        VERSION.matcher(
            run.group()
                .runs()
                .findLevels(Field.SPARK_VERSION.name())
                .map(column -> column.text(run.row()))
                .orElse(""));
    this.version = named.matches() ? Double.parseDouble(named.group(1)) : Double.POSITIVE_INFINITY;
  }

  /** Whether this version of Spark reads the key. */
  boolean has(SparkKey key) {
    return version >= key.since();
  }

  /** The name under which this version reads it. */
  String name(SparkKey key) {
    return key == SparkKey.OVERHEAD && !has(key) ? "spark.yarn.executor.memoryOverhead" : key.key();
  }

  /** As it was set; empty if it was not, or if this version does not read it. */
  String text(SparkKey key) {
    if (key == SparkKey.OVERHEAD && !has(key)) {
      return raw(name(key));
    }
    return has(key) ? SettingAliases.value(application.settings(), key.key()) : "";
  }

  private String raw(String key) {
    return application.settings().getOrDefault(key, "");
  }

  /** In bytes or seconds where it has a unit. NaN if it has no value, or one that was withheld. */
  double number(SparkKey key) {
    String text = text(key).isEmpty() ? key.unset(version) : text(key);
    return application.withheld().contains(name(key))
        ? Double.NaN
        : Level.setting(key.key(), text).number();
  }

  /** The heap in bytes; NaN if the log does not show it. */
  double heap(boolean driver) {
    return application.settings().isEmpty()
        ? Double.NaN
        : number(driver ? SparkKey.DRIVER_MEMORY : SparkKey.EXECUTOR_MEMORY);
  }

  boolean isOn(SparkKey key) {
    return has(key) && Boolean.parseBoolean(text(key).isEmpty() ? key.unset(version) : text(key));
  }

  /** Whether the program set it while it ran, which overrides {@code --conf}. */
  boolean isSetInProgram(SparkKey key) {
    return application.detail().setInProgram().contains(key.key());
  }

  /** Whether tasks ran in the driver, where no executor's setting has any effect. */
  boolean isLocal() {
    return master.matches("local(\\[.*)?");
  }

  /** There an application takes cores, and executors run in no container. */
  boolean isStandalone() {
    return master.matches("standalone|local-cluster.*");
  }

  /** The key that sizes an application without dynamic allocation. */
  SparkKey sizeKey() {
    return isStandalone() || master.equals("mesos") ? SparkKey.MOST_CORES : SparkKey.INSTANCES;
  }

  /** There the cluster's size and node type decide the executors, and Spark's settings do not. */
  boolean isDatabricks() {
    return application.settings().keySet().stream()
        .anyMatch(key -> key.startsWith("spark.databricks.clusterUsageTags."));
  }

  boolean isDatabricksAutoscaling() {
    return !raw("spark.databricks.clusterUsageTags.clusterMaxWorkers").isEmpty();
  }

  /** The bytes that an executor's container had beyond the heap; NaN if that is unknown. */
  double overhead() {
    if (!text(SparkKey.OVERHEAD).isEmpty()
        || application.withheld().contains(name(SparkKey.OVERHEAD))) {
      return number(SparkKey.OVERHEAD);
    }
    // Kubernetes gives Python and R four times as much, and Amazon EMR has a key of its own.
    boolean kubernetes = master.equals("k8s");
    boolean script = raw("spark.kubernetes.resource.type").matches("python|r");
    double factor =
        Stream.of(
                text(SparkKey.OVERHEAD_FACTOR),
                kubernetes ? raw("spark.kubernetes.memoryOverheadFactor") : "",
                kubernetes && script ? "0.4" : "0.1")
            .filter(text -> !text.isEmpty())
            .map(text -> Level.literal(text).number())
            .findFirst()
            .orElseThrow();
    double emr =
        kubernetes
            ? Double.NaN
            : Level.literal(raw("spark.yarn.executor.memoryOverheadFactor")).number();
    return Math.max(
        number(SparkKey.LEAST_OVERHEAD),
        (emr > factor ? emr : factor) * number(SparkKey.EXECUTOR_MEMORY));
  }

  /** The key that gives a shuffle its partitions, before adaptive execution merges any. */
  SparkKey partitionsKey(boolean adaptive) {
    return adaptive && isOn(SparkKey.COALESCE) && !text(SparkKey.INITIAL_PARTITIONS).isEmpty()
        ? SparkKey.INITIAL_PARTITIONS
        : SparkKey.SHUFFLE_PARTITIONS;
  }

  /** The key that a join's measured size is held against. */
  SparkKey broadcastKey(boolean adaptive) {
    return adaptive && !text(SparkKey.ADAPTIVE_BROADCAST).isEmpty()
        ? SparkKey.ADAPTIVE_BROADCAST
        : SparkKey.BROADCAST;
  }

  /** Whether dynamic allocation keeps the executors that hold shuffle data. */
  boolean tracksShuffles() {
    return isOn(SparkKey.TRACKING) && !isOn(SparkKey.SHUFFLE_SERVICE);
  }
}
