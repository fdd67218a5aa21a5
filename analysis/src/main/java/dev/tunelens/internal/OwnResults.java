package dev.tunelens.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.report.CoordinatesSpec;
import dev.tunelens.internal.analyses.report.TimelinesSpec;
import dev.tunelens.internal.analyses.runs.RunsSpec;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the results that tunelens wrote into a folder from being read as that folder's data. They
 * are known by their content, so it does not matter how they got there. The CSV of {@code runs} is
 * data, and is read.
 */
public final class OwnResults {
  private static final NoteEntry IGNORED =
      NoteCode.RESULTS_IGNORED.note("Results that tunelens wrote are not read as data.");

  /** The first table's name, in the JSON of any verb. */
  private static final Pattern JSON =
      Pattern.compile("\\{\"schema_version\":\\d+,\"tables\":\\{\"(\\w+)\"");

  private OwnResults() {}

  /** The input without those files. A file that is named itself is always read. */
  public static Input leaveOut(Input input) {
    if (!input.isFolder()) {
      return input;
    }
    List<List<String>> headers = headers();
    boolean amongOthers =
        input.files().stream()
            .anyMatch(file -> !file.name().matches("(?is).*\\.(json|html?|md|txt)"));
    Set<Source> ours =
        input.files().stream()
            .filter(file -> isOurs(file, headers, amongOthers))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    if (!ours.isEmpty() && ours.size() == input.files().size()) {
      throw TraceException.input(
          "Cannot read "
              + input.name()
              + ": it holds only results that tunelens wrote. Name the folder that they came from.");
    }
    return input.without(
        ours::contains, ours.stream().map(file -> IGNORED.at(file.name())).toList());
  }

  /** A saved study is data only in a folder of JSON files alone. */
  private static boolean isOurs(Source file, List<List<String>> headers, boolean amongOthers) {
    if (!file.name().matches("(?is).*\\.(csv|json)")) {
      return false;
    }
    try (InputStream in = file.openStored()) {
      String head = new String(in.readNBytes(1 << 13), UTF_8);
      Matcher json = JSON.matcher(head);
      if (json.lookingAt()) {
        return amongOthers || !json.group(1).equals(RunsSpec.ANALYSIS.id());
      }
      List<String> names = List.of(head.lines().findFirst().orElse("").split(",", -1));
      return headers.stream().anyMatch(declared -> matches(names, declared));
    } catch (IOException e) {
      // Its loader reports that.
      return false;
    }
  }

  /**
   * Context comes first, and some tables put parameters among their own columns. A short header
   * must be exact.
   */
  private static boolean matches(List<String> names, List<String> declared) {
    int from = Math.max(0, names.size() - declared.size());
    return declared.size() > 5
        ? names.containsAll(declared)
        : names.subList(from, names.size()).equals(declared);
  }

  /** The declared columns of every table of results. */
  private static List<List<String>> headers() {
    return Stream.concat(
            InputKinds.ALL.stream()
                .flatMap(kind -> kind.analyses().get().stream())
                .map(Analysis::spec),
            Stream.of(CoordinatesSpec.ANALYSIS, TimelinesSpec.ANALYSIS))
        .flatMap(analysis -> analysis.tables().stream())
        .map(table -> table.columns().stream().map(Column::name).toList())
        .filter(names -> names.size() > 2)
        .toList();
  }
}
