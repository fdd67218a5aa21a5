package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads configuration.csv: the Spark settings of each platformId, local to its folder. */
final class PlatformSettings {
  static final String EXECUTORS = "spark.executor.instances";
  static final String EXECUTOR_CORES = "spark.executor.cores";
  private static final String ALL_CORES = "spark.cores.max";
  private static final String MASTER = "spark.master";

  private PlatformSettings() {}

  /** The settings that are set, by id. */
  static Map<String, Map<String, String>> read(Source file, List<NoteEntry> notes)
      throws DamagedFile {
    Layout layout = Layout.of(file, List.of("platformId"));
    int idColumn = layout.column("platformId");
    Map<String, Map<String, String>> byId = new LinkedHashMap<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              Map<String, String> settings = new LinkedHashMap<>();
              for (int i = 0; i < layout.names().size(); i++) {
                String name = layout.names().get(i);
                if (i != idColumn && !name.isEmpty() && !isUnset(line.text(i))) {
                  settings.put(canonicalName(name), line.setting(i));
                }
              }
              Map<String, String> earlier =
                  byId.putIfAbsent(RunKey.id(line.setting(idColumn)), settings);
              if (earlier != null && !earlier.equals(settings)) {
                throw new DamagedRow("an earlier row gives this platformId other settings");
              }
            });
    notes.addAll(errors.notes(file));
    byId.replaceAll((id, settings) -> derive(settings));
    return byId;
  }

  /** "none" is a real value for some keys, such as a codec. */
  private static boolean isUnset(String text) {
    return NumberStyle.isMissing(text) && !text.equalsIgnoreCase("none");
  }

  private static String canonicalName(String name) {
    return Stream.of(EXECUTORS, EXECUTOR_CORES, ALL_CORES, MASTER)
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElse(name);
  }

  /** On a standalone cluster the executor count is set through spark.cores.max. */
  private static Map<String, String> derive(Map<String, String> given) {
    Map<String, String> settings = new LinkedHashMap<>();
    double executors = Math.floor(number(given, ALL_CORES) / number(given, EXECUTOR_CORES));
    if (Double.isFinite(executors)) {
      settings.put(EXECUTORS, Long.toString((long) executors));
    }
    given.forEach(settings::putIfAbsent);
    if (Double.isFinite(executors)) {
      settings.remove(ALL_CORES);
    }
    // A master's address is no parameter, but local[N] is how a single machine sets parallelism.
    if (!given.getOrDefault(MASTER, "").startsWith("local")) {
      settings.remove(MASTER);
    }
    return settings;
  }

  /** The cores that these settings ask for, or NaN. */
  static double cores(Map<String, String> settings) {
    double cores = number(settings, EXECUTORS) * number(settings, EXECUTOR_CORES);
    return Double.isNaN(cores) ? number(settings, ALL_CORES) : cores;
  }

  private static double number(Map<String, String> settings, String key) {
    return Level.setting(key, settings.getOrDefault(key, "")).number();
  }
}
