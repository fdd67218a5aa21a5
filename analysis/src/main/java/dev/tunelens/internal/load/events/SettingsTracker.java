package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.model.runs.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Follows an application's settings. One that the program changed has its last value. */
final class SettingsTracker {
  /** What Spark and its hosts attach to a job to describe it, and nobody set. */
  private static final Pattern JOB_BOOKKEEPING =
      Pattern.compile(
          "spark\\.(rdd\\.scope|jobGroup|streaming\\.internal|checkpoint|connect|databricks\\.(?!delta|io|photon|optimizer|adaptive))");

  private static final Memo<String, Boolean> IS_BOOKKEEPING =
      new Memo<>(key -> JOB_BOOKKEEPING.matcher(key).lookingAt());

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> changed = new TreeSet<>();
  private final Map<Integer, Double> cpusOfProfile = new HashMap<>();
  private double cpusSet = Double.NaN;
  private boolean queriesListChanges;

  void environment(JsonNode event) {
    for (Map.Entry<String, JsonNode> setting : event.path("Spark Properties").properties()) {
      if (!changed.contains(setting.getKey())) {
        values.put(setting.getKey(), setting.getValue().asText());
      }
    }
    cpusSet = Level.literal(values.getOrDefault("spark.task.cpus", "").strip()).number();
  }

  void query(JsonNode event) {
    for (Map.Entry<String, JsonNode> setting : event.path("modifiedConfigs").properties()) {
      queriesListChanges = true;
      change(setting);
    }
  }

  /** Before Spark 3.3, what a program set is only in the properties of its queries' jobs. */
  void job(JsonNode event) {
    JsonNode properties = event.path("Properties");
    boolean session = !queriesListChanges && properties.has("spark.sql.execution.id");
    for (Map.Entry<String, JsonNode> property : properties.properties()) {
      String key = property.getKey();
      boolean setting =
          (session || (!queriesListChanges && key.startsWith("spark.sql.")))
              && !IS_BOOKKEEPING.of(key)
              // Old versions redact the environment, but not these.
              && !values.getOrDefault(key, "").contains("(redacted)");
      if (setting || key.startsWith(AppSettings.TAG)) {
        change(property);
      }
    }
  }

  private void change(Map.Entry<String, JsonNode> setting) {
    String value = setting.getValue().asText();
    if (!value.equals(values.put(setting.getKey(), value))) {
      changed.add(setting.getKey());
    }
  }

  /** The keys that the program gave another value than its environment has, sorted. */
  Set<String> setInProgram() {
    return changed;
  }

  void resourceProfile(JsonNode event) {
    double cpus = event.path("Task Resource Requests").path("cpus").path("Amount").asDouble();
    if (cpus > 0) {
      cpusOfProfile.put(event.path("Resource Profile Id").asInt(), cpus);
    }
  }

  /** The cores that a task holds under this resource profile, of which 0 is the default one. */
  double taskCpus(int profile) {
    double usual = cpusSet > 0 ? cpusSet : cpusOfProfile.getOrDefault(0, 1.0);
    return profile == 0 ? usual : cpusOfProfile.getOrDefault(profile, usual);
  }

  Map<String, String> values() {
    return values;
  }
}
