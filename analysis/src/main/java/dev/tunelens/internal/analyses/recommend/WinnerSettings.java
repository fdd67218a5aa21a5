package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Quoted;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.spark.Application;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Every setting that it takes to make a run again, as its input wrote it. */
final class WinnerSettings {

  /** The masters that Spark takes. A log's master has lost its address. */
  private static final Pattern MASTER = Pattern.compile("(?s)local.*|yarn.*|[a-z0-9]+://.+");

  private WinnerSettings() {}

  /**
   * One setting.
   *
   * @param value empty if nothing of it is known
   * @param withheld whether the value is masked or incomplete, and so must not be used
   */
  record Setting(String name, Layer layer, String value, boolean varied, boolean withheld) {}

  /** A setting, and the value that the baseline has for it, if any. */
  record ComparedSetting(Setting setting, @Nullable String baseline) {}

  /** The settings of a cell beside the baseline's. The applications are by row. */
  static List<ComparedSetting> compared(
      Recommendation found, int cell, Map<Integer, Application> applications) {
    Map<String, String> before = new HashMap<>();
    if (found.baseline().isPresent()) {
      int first = found.baseline().get().rows()[0];
      of(found.group(), first, applications.get(first))
          .forEach(setting -> before.put(setting.name(), setting.value()));
    }
    int row = found.configuration(cell).rows()[0];
    return of(found.group(), row, applications.get(row)).stream()
        .map(setting -> new ComparedSetting(setting, before.get(setting.name())))
        .toList();
  }

  /** The settings of a row, with those that its Spark application shares with all others. */
  static List<Setting> of(Group group, int row, @Nullable Application application) {
    Map<String, Setting> settings = new LinkedHashMap<>();
    Set<String> hidden = application == null ? Set.of() : Set.copyOf(application.withheld());
    for (LevelColumn parameter : group.runs().levels(Role.PARAMETER)) {
      Level level = parameter.level(row);
      String name = parameter.name();
      if (level != null) {
        // Spark refuses 4.0 for a count, and takes 1 for a fraction.
        String value = name.startsWith("spark.") ? Quoted.bare(level.text()) : level.written();
        Layer layer = requireNonNull(parameter.field().layer());
        boolean varied = parameter.varies(group.rows());
        settings.put(name, new Setting(name, layer, value, varied, withheld(name, value, hidden)));
      }
    }
    if (application != null) {
      Map<String, String> rest = new TreeMap<>(application.settings());
      hidden.forEach(name -> rest.putIfAbsent(name, ""));
      // How a run was recorded is no part of it, and fails without the recorder's folder and jar.
      rest.keySet().removeIf(name -> name.startsWith("spark.eventLog."));
      rest.computeIfPresent("spark.plugins", (name, value) -> withoutRecorder(value));
      rest.forEach(
          (name, value) ->
              settings.putIfAbsent(
                  name,
                  new Setting(name, Layer.PLATFORM, value, false, withheld(name, value, hidden))));
    }
    return List.copyOf(settings.values());
  }

  private static @Nullable String withoutRecorder(String plugins) {
    String others = plugins.replaceAll("dev\\.tunelens\\.[\\w.]+,?", "").replaceFirst(",$", "");
    return others.isEmpty() && !plugins.isEmpty() ? null : others;
  }

  private static boolean withheld(String name, String value, Set<String> hidden) {
    return hidden.contains(name)
        || Secrets.isMasked(value)
        || (name.equals("spark.master") && !MASTER.matcher(value).matches());
  }
}
