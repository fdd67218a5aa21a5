package dev.tunelens.internal.model.spark;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Settings that Spark has renamed, and reads or once read under their old names too. */
public final class SettingAliases {
  /** Each old name and the current one, less "spark.". A bare number means the same under both. */
  private static final Map<String, String> CURRENT =
      """
      yarn.executor.memoryOverhead executor.memoryOverhead
      yarn.driver.memoryOverhead driver.memoryOverhead
      yarn.max.executor.failures executor.maxNumFailures
      yarn.executor.failuresValidityInterval executor.failuresValidityInterval
      files.userClassPathFirst executor.userClassPathFirst
      reducer.maxMbInFlight reducer.maxSizeInFlight
      reducer.maxReqSizeShuffleToMem network.maxRemoteBlockSizeFetchToMem
      maxRemoteBlockSizeFetchToMem network.maxRemoteBlockSizeFetchToMem
      kryoserializer.buffer.max.mb kryoserializer.buffer.max
      shuffle.file.buffer.kb shuffle.file.buffer
      io.compression.snappy.block.size io.compression.snappy.blockSize
      io.compression.lz4.block.size io.compression.lz4.blockSize
      akka.frameSize rpc.message.maxSize
      unsafe.offHeap memory.offHeap.enabled
      scheduler.listenerbus.eventqueue.size scheduler.listenerbus.eventqueue.capacity
      blacklist.enabled excludeOnFailure.enabled
      blacklist.timeout excludeOnFailure.timeout
      blacklist.killBlacklistedExecutors excludeOnFailure.killExcludedExecutors
      sql.execution.arrow.enabled sql.execution.arrow.pyspark.enabled
      sql.execution.arrow.fallback.enabled sql.execution.arrow.pyspark.fallback.enabled
      sql.adaptive.shuffle.targetPostShuffleInputSize sql.adaptive.advisoryPartitionSizeInBytes
      """
          .lines()
          .map(line -> line.split(" ", -1))
          .collect(Collectors.toMap(names -> "spark." + names[0], names -> "spark." + names[1]));

  private SettingAliases() {}

  /** The old names among these keys whose setting is there under another name too. */
  public static Set<String> mixed(Set<String> keys) {
    return CURRENT.keySet().stream()
        .filter(keys::contains)
        .filter(old -> keys.stream().filter(key -> current(key).equals(current(old))).count() > 1)
        .collect(Collectors.toSet());
  }

  /** The settings with these old names replaced. Where both are set, the current one wins. */
  public static Map<String, String> resolve(Map<String, String> settings, Set<String> old) {
    Map<String, String> resolved = new TreeMap<>();
    settings.forEach(
        (key, value) -> {
          String name = old.contains(key) ? current(key) : key;
          resolved.put(name, settings.getOrDefault(name, value));
        });
    return resolved;
  }

  /** The value of a setting, under its current name or an old one; empty if it is unset. */
  public static String value(Map<String, String> settings, String key) {
    String value = settings.get(key);
    return value != null ? value : resolve(settings, CURRENT.keySet()).getOrDefault(key, "");
  }

  private static String current(String key) {
    return CURRENT.getOrDefault(key, key);
  }
}
