package dev.tunelens.internal.analyses.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Emit;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The runs of a {@code suggest} result, for another program to read. */
public final class SuggestedSettings {
  private final List<Map<String, String>> runs = new ArrayList<>();
  private final Set<String> withheld = new TreeSet<>();
  private final Findings findings;

  /** Refuses a result that is not whole, or is about several groups. */
  public SuggestedSettings(Findings findings) {
    this.findings = findings;
    if (findings.tables().size() == 1) {
      throw TraceException.usage("Only the whole result of suggest or workloads has runs to emit.");
    }
    List<String> groups =
        Row.group(findings.rows(NextSettings.TABLE), Row::context).keySet().stream()
            .map(findings::label)
            .toList();
    if (groups.size() > 1) {
      throw TraceException.usage(
          "There are suggestions for each of %s (%s). Select one with --where."
              .formatted(Words.count(groups.size(), findings.groupNoun()), Words.list(groups, 3)));
    }
    if (groups.isEmpty()) {
      throw TraceException.input("There are no runs to emit. Without --emit, the answer says why.");
    }
    for (Row row : findings.rows(NextSettings.TABLE)) {
      while (runs.size() < row.number(NextSettings.RANK)) {
        runs.add(new LinkedHashMap<>());
      }
      if (Secrets.isMasked(row.text(NextSettings.VALUE))) {
        withheld.add(row.text(NextSettings.PARAMETER));
      } else {
        runs.get((int) row.number(NextSettings.RANK) - 1)
            .put(row.text(NextSettings.PARAMETER), row.text(NextSettings.VALUE));
      }
    }
  }

  /**
   * A comment for Python or YAML that names the settings which hold secrets; empty if none does.
   */
  public String withheldComment() {
    return withheld.isEmpty()
        ? ""
        : withheld.stream()
            .map(SuggestedSettings::literal)
            .collect(Collectors.joining(", ", "# Withheld, so set these yourself: ", "\n"));
  }

  /** Each run's settings, by parameter. */
  public List<Map<String, String>> runs() {
    return runs;
  }

  /** The key of the group that the runs are for. */
  public Map<String, String> context() {
    return findings.rows(NextSettings.TABLE).get(0).context();
  }

  /** An array with an object for each run. */
  public String json() {
    return runs.stream()
        .map(run -> "  " + Emit.object(run))
        .collect(Collectors.joining(",\n", "[\n", "\n]\n"));
  }

  /** A Python script that enqueues the runs in an Optuna study. */
  public String optuna() {
    StringBuilder script = new StringBuilder(Resources.text(SuggestedSettings.class, "enqueue.py"));
    String trials =
        runs.stream()
            .map(run -> "    " + python(Emit.object(run)) + ",\n")
            .collect(Collectors.joining("", "TRIALS = [\n", "]"));
    String study = context().getOrDefault(Field.STUDY.name(), "");
    // From the end, so that no user's text is searched for a mark.
    fill(
        script, "STUDY_NAME = None", "STUDY_NAME = " + (study.isEmpty() ? "None" : literal(study)));
    fill(
        script,
        "STORAGE = None",
        "STORAGE = " + storage().map(SuggestedSettings::literal).orElse("None"));
    fill(script, "TRIALS = []", withheldComment() + trials);
    return script.toString();
  }

  /** The URL of the input, if that is one SQLite file of Optuna's. */
  private Optional<String> storage() {
    List<Path> files = findings.provenance().files();
    if (findings.provenance().inputs().stream().mapToInt(Origin::count).sum() != 1
        || !findings.provenance().inputs().get(0).format().equals("optuna")
        || !findings.analysis().equals(SuggestSpec.ANALYSIS)
        || files.isEmpty()
        || !Files.isRegularFile(files.get(0))) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(files.get(0))) {
      return new String(in.readNBytes(13), StandardCharsets.US_ASCII).equals("SQLite format")
          ? Optional.of("sqlite:///" + files.get(0).toRealPath())
          : Optional.empty();
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private static void fill(StringBuilder script, String mark, String text) {
    int at = script.indexOf(mark);
    script.replace(at, at + mark.length(), text);
  }

  private static String python(JsonNode value) {
    if (value.isArray()) {
      return value
          .valueStream()
          .map(SuggestedSettings::python)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(entry -> literal(entry.getKey()) + ": " + python(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.isBoolean()) {
      return value.asBoolean() ? "True" : "False";
    }
    return value.isNull()
        ? Level.NONE
        : value.isNumber() ? value.asText() : literal(value.asText());
  }

  /** A quoted string in ASCII, as both Python and YAML read it. */
  public static String literal(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                c >= ' ' && c <= '~'
                    ? (c == '"' || c == '\\' ? "\\" : "") + (char) c
                    : String.format(Locale.ROOT, c > 0xffff ? "\\U%08x" : "\\u%04x", c))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
