package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A search, and its place among the others.
 *
 * @param tuner the name that its seeds share
 * @param task equal for the searches that may be compared
 */
record NamedSearch(
    Group group, String name, String tuner, List<String> task, SearchHistory history) {
  /** A column of such a name says who searched, and not what for. */
  private static final Set<String> TUNER_WORDS =
      ColumnName.vocabulary("study tuner sampler searcher search pruner");

  private static final Pattern SEED = Pattern.compile("(?i)[-_ ./·]*seed[-_ =]?\\d+");
  private static final Pattern LAST_NUMBER =
      Pattern.compile("(?i)[-_ ./·]*((?<![a-z])(run|rep|repeat|s))?[-_ =]?\\d+(?=\\D*$)");

  /** A file with fewer runs is one trial's, or a part of a search. */
  private static final int FEWEST_IN_FILE = 5;

  /** The searches of a group. It holds several if their trials were counted apart. */
  static List<NamedSearch> in(
      AnalysisInput input, Group group, MetricColumn metric, Predicate<Configuration> admitted) {
    Runs runs = input.runs();
    List<int[]> files = byFile(runs, group.rows());
    List<String> paths = files.stream().map(rows -> runs.details(rows[0]).file()).toList();
    List<LevelColumn> own = new ArrayList<>();
    for (LevelColumn column : identifying(runs)) {
      if (files.stream()
          .flatMap(rows -> Partition.of(rows, own).stream())
          .anyMatch(rows -> column.varies(rows) && sharesNumbers(runs, rows, column))) {
        own.add(column);
      }
    }
    List<String> who = tunerColumns(input);
    List<String> task = new ArrayList<>(List.of(metric.name(), metric.field().better().name()));
    group.key().forEach((column, value) -> task.add(who.contains(column) ? "" : value));
    List<NamedSearch> searches = new ArrayList<>();
    for (int f = 0; f < files.size(); f++) {
      for (int[] rows : Partition.of(files.get(f), own)) {
        List<String> parts = new ArrayList<>();
        if (!input.grouping().isEmpty()) {
          parts.add(group.label());
        }
        if (files.size() > 1) {
          parts.add(shortName(paths, f));
        }
        for (LevelColumn column : own) {
          boolean seed = column.field().role() == Role.REPEAT;
          parts.add((seed ? "seed=" : "") + column.text(rows[0]));
        }
        String name = parts.isEmpty() ? group.label() : String.join(" · ", parts);
        // The group that the user chose names a tuner, whatever its searches are called.
        boolean chosen =
            input.options().by != null
                && !who.isEmpty()
                && input.grouping().stream().noneMatch(NamedSearch::isSeed)
                && files.size() + own.size() > 1;
        searches.add(
            new NamedSearch(
                group,
                name,
                chosen ? group.label() : withoutSeed(name),
                task,
                new SearchHistory(group, rows, metric, admitted)));
      }
    }
    return searches;
  }

  Field metric() {
    return history.metric().field();
  }

  /** The same search as a tuner of its own. */
  NamedSearch alone() {
    return new NamedSearch(group, name, name, task, history);
  }

  /** "tpe" for "tpe-3" and for "tpe_seed3". */
  private static String withoutSeed(String name) {
    Matcher seed = SEED.matcher(name);
    String rest = (seed.find() ? seed : LAST_NUMBER.matcher(name)).replaceFirst("");
    return rest.isBlank() ? "all" : rest.replaceFirst("^[-_ ./·]+", "");
  }

  /** By its name too, since grouping by a column makes context of it. */
  private static boolean isSeed(LevelColumn column) {
    return column.field().role() == Role.REPEAT || ColumnName.of(column.name()).has("seed");
  }

  private static boolean namesTuner(LevelColumn column) {
    return ColumnName.of(column.name()).hasAny(TUNER_WORDS);
  }

  /** The grouping columns in which rivals differ: the tuner's, or else the last of --by. */
  private static List<String> tunerColumns(AnalysisInput input) {
    List<LevelColumn> rest = input.grouping().stream().filter(c -> !isSeed(c)).toList();
    boolean last = input.options().by != null && rest.stream().noneMatch(c -> namesTuner(c));
    return input.grouping().stream()
        .filter(
            c -> !rest.contains(c) || namesTuner(c) || (last && rest.indexOf(c) == rest.size() - 1))
        .map(LevelColumn::name)
        .toList();
  }

  /** The columns that may tell searches apart: those that name a tuner, and then seeds. */
  private static List<LevelColumn> identifying(Runs runs) {
    return Stream.concat(
            Stream.of(Role.CONTEXT, Role.LABEL, Role.PARAMETER)
                .flatMap(role -> runs.levels(role).stream())
                .filter(NamedSearch::namesTuner),
            runs.levels(Role.REPEAT).stream())
        .toList();
  }

  /** Whether one trial number stands for different settings, or tuners, at two of its levels. */
  private static boolean sharesNumbers(Runs runs, int[] rows, LevelColumn column) {
    List<LevelColumn> settings = new ArrayList<>(runs.levels(Role.PARAMETER));
    if (column.field().role() != Role.REPEAT) {
      settings.add(column);
    }
    TrialNumbers numbers = new TrialNumbers(runs);
    Map<Long, Integer> first = new HashMap<>();
    for (int row : rows) {
      long number = numbers.of(row);
      int other = first.computeIfAbsent(number, key -> row);
      if (number >= 0
          && column.code(other) != column.code(row)
          && settings.stream().anyMatch(p -> p.code(other) != p.code(row))) {
        return true;
      }
    }
    return false;
  }

  /** The rows of each file, unless the files are parts of one search. */
  private static List<int[]> byFile(Runs runs, int[] rows) {
    Map<String, List<Integer>> files = new LinkedHashMap<>();
    IntStream.of(rows)
        .forEach(
            row ->
                files.computeIfAbsent(runs.details(row).file(), f -> new ArrayList<>()).add(row));
    boolean numbered = IntStream.of(rows).allMatch(row -> runs.details(row).number() >= 0);
    boolean apart =
        numbered
            ? IntStream.of(rows).mapToLong(row -> runs.details(row).number()).distinct().count()
                < rows.length
            : RunOrder.of(runs, rows).basis() == RunOrder.Basis.UNKNOWN;
    return apart && rows.length >= FEWEST_IN_FILE * files.size()
        ? files.values().stream().map(own -> own.stream().mapToInt(row -> row).toArray()).toList()
        : List.of(rows);
  }

  /** A path less the folders that all share, and less an extension that all share. */
  private static String shortName(List<String> paths, int index) {
    String path = paths.get(index);
    int start = 0;
    for (int i = 0; i < path.length(); i++) {
      String prefix = path.substring(0, i + 1);
      if ("/\\".indexOf(path.charAt(i)) >= 0
          && paths.stream().allMatch(p -> p.startsWith(prefix))) {
        start = i + 1;
      }
    }
    int dot = path.lastIndexOf('.');
    boolean shared = dot > start && paths.stream().allMatch(p -> p.endsWith(path.substring(dot)));
    return path.substring(start, shared ? dot : path.length());
  }
}
