package dev.tunelens.internal.analyses.stages;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppKey;
import dev.tunelens.internal.analyses.stages.StagesSpec.SettingAdvice;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Emit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Formats the settings that the advice names, for Spark to read. Keys and values are our own. */
public final class AdvisedSettings {
  private AdvisedSettings() {}

  public static boolean areIn(Findings findings) {
    return findings.tables().stream().anyMatch(table -> table.spec().equals(SettingAdvice.TABLE))
        && findings.tables().size() > 1;
  }

  /** The text, ending in a line break. It is valid, and empty of settings, if none is advised. */
  public static String text(Findings findings, Emit style) {
    long count =
        findings.tables().stream()
            .filter(table -> table.has(AppKey.APP_ID) && table.has(AppKey.ATTEMPT))
            .flatMap(table -> table.rows().stream())
            .map(row -> List.of(row.context(), row.text(AppKey.APP_ID), row.text(AppKey.ATTEMPT)))
            .distinct()
            .count();
    if (count > 1) {
      throw TraceException.usage(
          "There are %s, each with its own advice. Name one log, or select one with --where app_id=ID."
              .formatted(Words.count(count, "application")));
    }
    List<Row> rows = findings.rows(SettingAdvice.TABLE);
    Map<String, String> settings = new LinkedHashMap<>();
    rows.forEach(
        row -> settings.put(row.text(SettingAdvice.SETTING), row.text(SettingAdvice.VALUE)));
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    settings.forEach(json::put);
    return switch (style) {
      case JSON -> json.toPrettyString().replace("\r\n", "\n") + "\n";
      case SPARK_SUBMIT ->
          settings.entrySet().stream()
              .map(one -> "--conf " + one.getKey() + "=" + one.getValue())
              .collect(Collectors.joining(" ", "", "\n"));
      case SPARK_DEFAULTS ->
          rows.isEmpty()
              ? "# No setting is advised.\n"
              : rows.stream().map(AdvisedSettings::commented).collect(Collectors.joining());
    };
  }

  private static String commented(Row row) {
    return "# %s; was %s\n"
            .formatted(
                row.text(SettingAdvice.KIND),
                row.get(SettingAdvice.PRESENT) == null ? "unset" : row.text(SettingAdvice.PRESENT))
        + row.text(SettingAdvice.SETTING)
        + " "
        + row.text(SettingAdvice.VALUE)
        + "\n";
  }
}
