package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Damage;
import dev.tunelens.internal.io.Faults;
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
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The output of {@code go test -bench}: a run for each line of results. */
final class GoBench implements ToolReader {
  private static final Pattern FIRST =
      Pattern.compile("(?m)^(goarch: \\w+\\s*$|Benchmark\\S*[ \\t]+\\d+[ \\t]+[\\d.]+ ns/op)");
  private static final Pattern NAME =
      Pattern.compile("(--- FAIL: )?(Benchmark\\S*?)(?:-(\\d+))?(?:\\s+(.*))?");
  private static final Pattern RESULT = Pattern.compile("\\d+((?:\\s++[-+\\d.eE]++ \\S++)++)");
  private static final Pattern SETTING = Pattern.compile("(pkg|goos|goarch|cpu): +(.+)");

  @Override
  public String name() {
    return "go-bench";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(FIRST.matcher(file.head()).find());
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return Benchmarks.assignRole(ToolReader.each(files, notes, file -> runs(file, notes)));
  }

  private static List<LoggedRun> runs(Source file, Consumer<NoteEntry> notes) throws Damage {
    List<LoggedRun> runs = new ArrayList<>();
    Map<Field, String> machine = new LinkedHashMap<>();
    Faults faults = new Faults();
    // What a benchmark prints comes between its name and its results.
    MatchResult open = null;
    String threads = "";
    for (String line : Documents.lines(file)) {
      faults.reach(faults.line() + 1);
      Matcher found = SETTING.matcher(line);
      String rest = line;
      if (found.matches()) {
        machine.put(Field.of(found.group(1), Role.CONTEXT), found.group(2));
      } else if (found.usePattern(NAME).matches()) {
        open = found.toMatchResult();
        rest = Objects.toString(open.group(4), "");
      }
      Matcher result = RESULT.matcher(rest);
      if (open != null && (open.group(1) != null || result.matches())) {
        LoggedRun run = Benchmarks.run(open.group(2), file, faults.line());
        run.ifVarying.putAll(machine);
        // A failure is printed without the number.
        threads = result.matches() ? Objects.toString(open.group(3), "1") : threads;
        run.ifVarying.put(Field.parameter("gomaxprocs", Layer.PLATFORM), threads);
        if (result.matches()) {
          measure(run, StringUtils.split(result.group(1)));
        } else {
          run.ended(Status.FAILED, "FAIL");
        }
        runs.add(run);
        open = null;
      } else if (open != null
          && rest.matches("\\d+(\\s+[\\d.].*)?")
          && line.startsWith("Benchmark")) {
        faults.skip("its results are cut");
      }
    }
    faults.notes(file).forEach(notes);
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
