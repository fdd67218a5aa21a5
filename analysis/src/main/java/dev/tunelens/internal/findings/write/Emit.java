package dev.tunelens.internal.findings.write;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The styles in which settings are written for another program to read. */
public enum Emit {
  SPARK_DEFAULTS,
  SPARK_SUBMIT,
  JSON;

  public static Emit named(String name) {
    return Stream.of(values())
        .filter(style -> style.label().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                TraceException.usage(
                    "Cannot emit %s. %s"
                        .formatted(
                            Words.quote(name),
                            NearMatches.hint(
                                name, Stream.of(values()).map(Emit::label).toList()))));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static boolean isShellSafe(String name, String value) {
    return !name.contains("=") && (name + value).chars().noneMatch(Character::isISOControl);
  }

  /** Whether this style can hold the settings. */
  public boolean suits(Map<String, String> settings) {
    List<String> sparks = settings.keySet().stream().filter(Emit::isSparks).toList();
    return switch (this) {
      case JSON -> true;
      case SPARK_DEFAULTS -> !sparks.isEmpty();
      case SPARK_SUBMIT ->
          !sparks.isEmpty()
              && sparks.stream()
                  .allMatch(name -> isShellSafe(name, settings.getOrDefault(name, "")));
    };
  }

  /**
   * The settings, ending in a line break.
   *
   * @param withheld those that may be private, with any part of the value that is safe to show
   */
  public String text(Map<String, String> known, Map<String, String> withheld) {
    Map<String, String> settings = new LinkedHashMap<>(known);
    if (this == JSON) {
      return json(settings);
    }
    if (Stream.concat(settings.keySet().stream(), withheld.keySet().stream())
        .noneMatch(Emit::isSparks)) {
      throw TraceException.input(
          "The winner sets no spark.* parameter, so there is nothing to hand to Spark. Emit json for its other settings.");
    }
    // None leaves a setting to Spark's default.
    settings.entrySet().removeIf(e -> isSparks(e.getKey()) && e.getValue().equals(Level.NONE));
    return this == SPARK_DEFAULTS ? properties(settings) + comments(withheld) : flags(settings);
  }

  private static boolean isSparks(String parameter) {
    return parameter.startsWith("spark.");
  }

  /** Spark reads spark-defaults.conf with java.util.Properties. */
  private static String properties(Map<String, String> settings) {
    StringBuilder own = new StringBuilder();
    StringBuilder others = new StringBuilder();
    settings.forEach(
        (name, value) -> {
          String line =
              escape(name, " =:") + " " + escape(value, "").replaceFirst("^[=:]", "\\\\$0");
          if (isSparks(name)) {
            own.append(line).append('\n');
          } else {
            others.append("# ").append(line).append('\n');
          }
        });
    return own + (others.isEmpty() ? "" : "# Not Spark's, so set these in the job:\n" + others);
  }

  private static String comments(Map<String, String> withheld) {
    StringBuilder lines = new StringBuilder();
    withheld.forEach(
        (name, part) ->
            lines.append(
                "# %s%s\n"
                    .formatted(
                        escape(name, ""),
                        part.isEmpty() ? "" : " (known: " + escape(part, "") + ")")));
    return lines.isEmpty()
        ? ""
        : "# Withheld, as the values may be private. Set these yourself:\n" + lines;
  }

  private static String escape(String text, String special) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~') {
        out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        out.append(c == '\\' || special.indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return out.toString();
  }

  private static String flags(Map<String, String> settings) {
    List<String> flags = new ArrayList<>();
    settings.forEach(
        (name, value) -> {
          if (!isSparks(name)) {
            return;
          }
          if (!isShellSafe(name, value)) {
            throw TraceException.input(
                Words.quote(name)
                    + " cannot go on a command line: it holds a control character, or its name an equals sign. Emit spark-defaults or json.");
          }
          flags.add("--conf " + Words.shellWord(name + "=" + value));
        });
    return String.join(" ", flags) + "\n";
  }

  private static String json(Map<String, String> settings) {
    return object(settings).toPrettyString().replace("\r\n", "\n") + "\n";
  }

  /** Settings with numbers and booleans as such. */
  public static ObjectNode object(Map<String, String> settings) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    settings.forEach((name, value) -> object.set(name, JsonValue.of(value)));
    return object;
  }
}
