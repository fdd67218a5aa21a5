package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.JsonRecords;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The output of {@code go test -bench}, also with {@code -json}: a run for each line of results.
 */
final class GoBench implements ToolReader {
  private static final Pattern FIRST =
      Pattern.compile("(?m)^(goarch: \\w+\\s*$|Benchmark\\S*[ \\t]+\\d+[ \\t]+[\\d.]+ ns/op)");
  private static final Pattern NAME = Pattern.compile("(--- FAIL: )?(Benchmark\\S*)\\s*(.*)");
  private static final Pattern RESULT =
      Pattern.compile("\\d+((?:\\s++(?:[-+\\d.eE]++|NaN|[-+]Inf) \\S++)++)(?<! ns| ns/|/o)");
  private static final Pattern SETTING = Pattern.compile("(pkg|goos|goarch|cpu): +(.+)");
  private static final Pattern THREADS = Pattern.compile("(.+)-([2-9]|[1-9]\\d+)");

  /** One line of results, which are empty for a failure. */
  private record Outcome(String name, String results, long line, Map<Field, String> machine) {}

  @Override
  public String name() {
    return "go-bench";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        FIRST.matcher(file.head()).find() || file.hasKeys("Action", "Package", "Output"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return Benchmarks.assignRole(
        ToolReader.each(files, notes, file -> runs(outcomes(file, notes), file)));
  }

  private static List<String> lines(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    if (!BenchmarkExports.isJson(file)) {
      return Documents.lines(file);
    }
    StringBuilder output = new StringBuilder();
    JsonRecords.read(file, (event, line) -> output.append(event.path("Output").asText()))
        .notes(file)
        .forEach(notes);
    return output.toString().lines().map(String::strip).toList();
  }

  private static List<Outcome> outcomes(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    List<Outcome> outcomes = new ArrayList<>();
    Map<Field, String> machine = new LinkedHashMap<>();
    RowErrors errors = new RowErrors();
    // What a benchmark prints comes between its name and its results.
    String open = "";
    for (String line : lines(file, notes)) {
      errors.reach(errors.line() + 1);
      Matcher found = SETTING.matcher(line);
      String rest = line;
      if (found.matches()) {
        machine.put(Field.of(found.group(1), Role.CONTEXT), found.group(2));
      } else if (found.usePattern(NAME).matches()) {
        open = found.group(2);
        rest = found.group(3);
      }
      Matcher result = RESULT.matcher(rest);
      boolean failed = line.startsWith("--- FAIL") || rest.startsWith("panic: ");
      if (!open.isEmpty() && (failed || result.matches())) {
        outcomes.add(
            new Outcome(
                open, failed ? "" : result.group(1), errors.line(), new LinkedHashMap<>(machine)));
        open = "";
      } else if (line.startsWith("Benchmark") && rest.matches("\\d+(\\s+[\\d.].*)?")) {
        errors.skip("its results are cut");
      }
    }
    errors.notes(file).forEach(notes);
    return outcomes;
  }

  /**
   * A name ends in GOMAXPROCS, unless that is 1. Where it is, sha-256 is a name if no benchmark is
   * called sha.
   */
  private static List<LoggedRun> runs(List<Outcome> outcomes, Source file) {
    Set<String> names =
        outcomes.stream()
            .filter(one -> !one.results.isEmpty())
            .map(Outcome::name)
            .collect(Collectors.toSet());
    boolean allNumbered = names.stream().allMatch(THREADS.asMatchPredicate());
    List<LoggedRun> runs = new ArrayList<>();
    String threads = "";
    for (Outcome outcome : outcomes) {
      Matcher name = THREADS.matcher(outcome.name);
      boolean numbered = name.matches() && (allNumbered || names.contains(name.group(1)));
      LoggedRun run = Benchmarks.run(numbered ? name.group(1) : outcome.name, file, outcome.line);
      // A failure is printed without the number.
      threads = numbered ? name.group(2) : outcome.results.isEmpty() ? threads : "1";
      run.ifVarying.putAll(outcome.machine);
      run.ifVarying.put(Field.parameter("gomaxprocs", Layer.PLATFORM), threads);
      measure(run, StringUtils.split(outcome.results));
      if (outcome.results.isEmpty()) {
        run.ended(Status.FAILED, "FAIL");
      }
      runs.add(run);
    }
    return runs;
  }

  /** Values and their units take turns. As in benchstat, the unit names the metric. */
  private static void measure(LoggedRun run, String[] words) {
    for (int i = 0; i < words.length; i += 2) {
      String unit = words[i + 1];
      Better better =
          unit.endsWith("/op")
              ? Better.LOW
              : unit.endsWith("/s") ? Better.HIGH : Better.ofName(unit);
      run.measure(Field.metric(unit, Unit.NONE, better), Documents.number(words[i]));
      if (unit.equals("ns/op")) {
        run.objectives.put(unit, better);
      }
    }
  }
}
