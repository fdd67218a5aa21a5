package dev.tunelens.internal.collect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What Spark does with a setting: which values it takes, when it is read, when it is ignored. */
final class SparkSettings {
  static final AllowedValues MASTERS =
      AllowedValues.matching(
          "local[N], local-cluster[WORKERS,CORES,MB], spark://…, yarn or k8s://…",
          "local(\\[(\\*|[1-9]\\d*)(, ?\\d+)?])?|local-cluster\\[[1-9]\\d*(, ?[1-9]\\d*){2}]"
              + "|yarn|(spark|k8s|mesos)://\\S+");

  private static final Pattern READ_AT_LAUNCH =
      Pattern.compile(
          "spark\\.(driver\\.(memory|extra.*|default.*|userClassPathFirst)|jars.*|files|archives"
              + "|submit\\..*|kerberos\\..*|yarn\\.dist\\..*)");
  private static final Pattern NEEDS_EXECUTORS =
      Pattern.compile(
          "spark\\.(executor\\.(instances|cores|memory|memoryOverhead.*|extraJavaOptions)"
              + "|cores\\.max|dynamicAllocation\\..*|speculation.*)");
  private static final Pattern NEEDS_NETWORK =
      Pattern.compile("spark\\.(locality\\.wait.*|shuffle\\.io\\..*|reducer\\.max.*InFlight)");

  private SparkSettings() {}

  static AllowedValues domain(String key) {
    return switch (key) {
      case "spark.submit.deployMode" ->
          AllowedValues.matching(
              "client, since the driver writes its measurements on this machine", "client");
      case "spark.executor.instances",
          "spark.executor.cores",
          "spark.cores.max",
          "spark.default.parallelism",
          "spark.sql.shuffle.partitions" ->
          AllowedValues.matching("a whole number, 1 or more", "[1-9]\\d{0,8}");
      case "spark.executor.memory", "spark.driver.memory" ->
          AllowedValues.matching("a whole size such as 512m or 4g", "(?i)[1-9]\\d*([kmgtp]b?|b)?");
      case "spark.shuffle.compress", "spark.shuffle.spill.compress", "spark.rdd.compress" ->
          AllowedValues.FLAG;
      default -> AllowedValues.ANY;
    };
  }

  /** Whether all of Spark runs on this machine. */
  static boolean isLocal(String master) {
    return master.startsWith("local");
  }

  /** The settings that a running driver cannot change. Runs that agree on them can share a JVM. */
  static Map<String, String> atLaunch(Map<String, String> platform) {
    Map<String, String> fixed = new TreeMap<>();
    platform.forEach(
        (key, value) -> {
          if (key.equals(Sweep.MASTER)) {
            fixed.put(key, isLocal(value) ? "local" : value);
          } else if (READ_AT_LAUNCH.matcher(key).matches()) {
            fixed.put(key, value);
          }
        });
    return fixed;
  }

  /** One warning for each setting that one of the sweep's masters would ignore. */
  static List<String> ignored(List<Parameter> platform) {
    List<String> warnings = new ArrayList<>();
    for (Parameter parameter : platform) {
      platform.get(0).levels().stream()
          .flatMap(
              master ->
                  whyIgnored(parameter.name(), master)
                      .map(why -> " has no effect under " + master + ": " + why)
                      .stream())
          .findFirst()
          .ifPresent(text -> warnings.add(parameter.place() + ": " + parameter.name() + text));
    }
    return warnings;
  }

  private static Optional<String> whyIgnored(String key, String master) {
    boolean standalone = master.startsWith("spark:") || master.startsWith("local-cluster");
    boolean oneJvm = isLocal(master) && !standalone;
    boolean yarn = master.equals("yarn");
    boolean kubernetes = master.startsWith("k8s:");
    if (key.matches("spark\\.(storage|shuffle)\\.memoryFraction")) {
      return Optional.of("Spark 3 and later do not read it. Use spark.memory.storageFraction.");
    }
    if (oneJvm && NEEDS_EXECUTORS.matcher(key).matches()) {
      return Optional.of(
          "tasks run inside the driver. Vary the master or spark.driver.memory, or use a cluster.");
    }
    if (oneJvm && NEEDS_NETWORK.matcher(key).matches()) {
      return Optional.of("all data is in one process. Use local-cluster or a cluster.");
    }
    if (standalone && key.equals("spark.executor.instances")) {
      return Optional.of("executors number spark.cores.max / spark.executor.cores. Set those.");
    }
    if ((yarn || kubernetes) && key.equals("spark.cores.max")) {
      return Optional.of("only standalone clusters read it. Set spark.executor.instances.");
    }
    if ((!yarn && key.startsWith("spark.yarn."))
        || (!kubernetes && key.startsWith("spark.kubernetes."))) {
      return Optional.of("it belongs to another cluster manager. Remove it.");
    }
    return Optional.empty();
  }
}
