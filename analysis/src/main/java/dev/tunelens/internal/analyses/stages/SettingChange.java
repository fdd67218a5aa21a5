package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.SettingAliases;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that advice of some kind gives to a setting. */
record SettingChange(ApplicationRun run, String key, String value, AdviceKind kind) {
  /** The value that the application ran with, under any of the key's names; null if unset. */
  @Nullable String present() {
    Map<String, String> settings = run.application().settings();
    String aliased = SettingAliases.value(settings, key);
    return aliased.isEmpty() ? settings.get(key) : aliased;
  }
}
