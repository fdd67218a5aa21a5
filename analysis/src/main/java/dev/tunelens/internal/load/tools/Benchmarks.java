package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.InputColumns;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives roles to the parts of benchmarks' names, for every harness alike. */
final class Benchmarks {
  /** The label that holds a run's benchmark until {@link #assignRole} knows what it is. */
  static final String NAME = "benchmark";

  private static final Pattern NAMED = Pattern.compile("([^=:]+)[=:]([^:].*)");

  private Benchmarks() {}

  /** A run of a benchmark whose arguments follow slashes, as in Find/tree/n=10 or BM_sort/1024. */
  static LoggedRun run(String name, Source file, long line) {
    LoggedRun run = new LoggedRun(name, file.name(), line);
    List<String> parts = List.of(name.split("/", -1));
    run.labels.put(NAME, parts.get(0));
    Set<String> taken = new HashSet<>();
    for (String part : parts.subList(1, parts.size())) {
      Matcher named = NAMED.matcher(part);
      // A bare number is a size of the input more often than not.
      String kind =
          named.matches()
              ? named.group(1)
              : part.matches("(?i)[\\d.]+(e\\d+|[kmg]?i?b?)") ? "size" : "variant";
      String key = NameClashes.free(kind, taken::contains);
      taken.add(key);
      set(run, key, named.matches() ? named.group(2) : part);
    }
    return run;
  }

  /** Sets an argument. The smallest input would always win, so a size is context. */
  static void set(LoggedRun run, String key, String value) {
    if (InputColumns.isAmount(ColumnName.of(key.replaceFirst("_\\d+$", "")))) {
      run.ifVarying.put(Field.of(key, Role.CONTEXT).withGuessed(true), value);
    } else {
      run.parameters.put(key, value);
    }
  }

  /** Where no benchmark is run under several settings, the benchmarks are what is compared. */
  static List<LoggedRun> assignRole(List<LoggedRun> runs) {
    Map<String, Set<Object>> settings = new HashMap<>();
    for (LoggedRun run : runs) {
      Map<Field, String> others = new HashMap<>(run.ifVarying);
      others.keySet().removeIf(field -> field.role() != Role.PARAMETER);
      settings
          .computeIfAbsent(run.labels.getOrDefault(NAME, ""), name -> new HashSet<>())
          .add(List.of(run.parameters, others));
    }
    boolean swept = settings.values().stream().anyMatch(own -> own.size() > 1);
    for (LoggedRun run : runs) {
      run.subject.put(
          Field.of(NAME, swept ? Role.CONTEXT : Role.PARAMETER), run.labels.remove(NAME));
    }
    return runs;
  }
}
