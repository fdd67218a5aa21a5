package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One group of the baseline's runs, and the candidate's runs of the same context. */
record GroupPair(Group baseline, Group candidate) {
  /** Labels that say where a run was made. A version or a commit is what is being compared. */
  private static final Set<String> PLACES =
      ColumnName.vocabulary("host hostname node machine server gpu device zone region rack");

  /** Whether any run of either side finished. */
  boolean hasResults() {
    return Stream.of(baseline, candidate)
        .anyMatch(side -> IntStream.of(side.rows()).anyMatch(side.runs()::isFinished));
  }

  /** Whether the runs of a pair differ in parameters that are known to be such. */
  boolean poolsStatedSettings(Pair pair) {
    return Stream.concat(
            baseline.varied(pair.before()).stream(), candidate.varied(pair.after()).stream())
        .anyMatch(parameter -> !parameter.field().guessed());
  }

  /** A group's key, equal on both sides for values that mean the same. */
  static List<String> identity(Group group) {
    return group.key().entrySet().stream()
        .map(entry -> Level.setting(entry.getKey(), entry.getValue()).key())
        .toList();
  }

  /** Any failure where there was none, or else a rise that a one-sided test at 5% believes. */
  boolean candidateFailsMore() {
    double before = failureRate(baseline);
    double after = failureRate(candidate);
    double variance =
        before * (1 - before) * (1.0 / baseline.rows().length + 1.0 / candidate.rows().length);
    return after - before > 1.645 * Math.sqrt(variance);
  }

  static double failureRate(Group group) {
    long failed = IntStream.of(group.rows()).filter(group.runs()::isFailed).count();
    return (double) failed / group.rows().length;
  }

  /**
   * The rows of each configuration that both sides measured. Where they share too few, as two
   * random searches do, all rows of each side form one pair.
   *
   * @param unpaired parameters that may be results, and so do not tell configurations apart
   */
  List<Pair> pairs(int[] before, int[] after, Set<String> unpaired) {
    List<String> swept =
        Stream.of(baseline, candidate)
            .flatMap(side -> side.varied().stream())
            .map(LevelColumn::name)
            .distinct()
            .filter(
                name ->
                    !unpaired.contains(name)
                        && Stream.of(baseline, candidate)
                            .allMatch(side -> side.runs().findLevels(name).isPresent()))
            .toList();
    Pair all = new Pair(before, after, "");
    List<Pair> shared = split(all, swept);
    int fewer =
        Math.min(
            byLevels(baseline, before, swept).size(), byLevels(candidate, after, swept).size());
    return 2 * shared.size() >= fewer ? shared : List.of(all);
  }

  /** A label that says that the sides ran in different places, as a clause; or empty. */
  String otherPlace() {
    return baseline.runs().levels(Role.LABEL).stream()
        .filter(
            label -> ColumnName.of(label.name()).hasAny(PLACES) && !label.varies(baseline.rows()))
        .map(LevelColumn::name)
        .filter(
            name ->
                candidate.runs().findLevels(name).isPresent()
                    && split(new Pair(baseline.rows(), candidate.rows(), ""), List.of(name))
                        .isEmpty())
        .findFirst()
        .map(name -> name + " changed too")
        .orElse("");
  }

  static int runs(List<Pair> pairs) {
    return pairs.stream().mapToInt(pair -> pair.before().length + pair.after().length).sum();
  }

  /** A pair for each combination of the columns' values that both sides have. */
  List<Pair> split(Pair whole, List<String> names) {
    Map<List<String>, int[]> others = byLevels(candidate, whole.after(), names);
    List<Pair> shared = new ArrayList<>();
    byLevels(baseline, whole.before(), names)
        .forEach(
            (key, rows) -> {
              int[] theirs = others.get(key);
              if (theirs != null) {
                Stream<String> settings =
                    columns(baseline, names).stream().map(c -> c.name() + "=" + c.text(rows[0]));
                String name =
                    Stream.concat(Stream.of(whole.name()).filter(n -> !n.isEmpty()), settings)
                        .collect(Collectors.joining(", "));
                shared.add(new Pair(rows, theirs, name));
              }
            });
    return shared;
  }

  /**
   * Rows of the baseline and of the candidate that may be compared.
   *
   * @param name what they have in common, as "size=4"
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Pair(int[] before, int[] after, String name) {}

  private static List<LevelColumn> columns(Group group, List<String> names) {
    return names.stream().flatMap(name -> group.runs().findLevels(name).stream()).toList();
  }

  private static Map<List<String>, int[]> byLevels(Group group, int[] rows, List<String> names) {
    List<LevelColumn> columns = columns(group, names);
    Map<List<String>, int[]> parts = new LinkedHashMap<>();
    for (int[] part : Partition.of(rows, columns)) {
      parts.put(columns.stream().map(column -> meaning(column, part[0])).toList(), part);
    }
    return parts;
  }

  private static String meaning(LevelColumn column, int row) {
    Level level = column.level(row);
    return level == null ? "" : level.key();
  }

  /** A parameter that one side holds fixed, at a value that the other does not hold it at. */
  record Setting(String parameter, String before, String after) {}

  List<Setting> differences() {
    List<Setting> differences = new ArrayList<>();
    for (String name :
        Stream.of(baseline, candidate)
            .flatMap(
                side ->
                    Stream.concat(
                        side.runs().levels(Role.PARAMETER).stream(),
                        side.runs().findLevels("command").stream()))
            .map(LevelColumn::name)
            .distinct()
            .toList()) {
      Map<String, String> before = values(baseline, name);
      Map<String, String> after = values(candidate, name);
      if (Math.min(before.size(), after.size()) == 1 && !before.keySet().equals(after.keySet())) {
        differences.add(
            new Setting(name, Words.list(before.values(), 3), Words.list(after.values(), 3)));
      }
    }
    return differences;
  }

  /** The text of each value that a side gives a parameter, by its meaning. */
  private static Map<String, String> values(Group side, String name) {
    Optional<LevelColumn> column = side.runs().findLevels(name);
    Map<String, String> values = new LinkedHashMap<>();
    for (int[] part : Partition.of(side.rows(), column.stream().toList())) {
      String text = column.map(found -> found.text(part[0])).orElse("");
      values.put(Level.setting(name, text).key(), text.isEmpty() ? "(unset)" : text);
    }
    return values;
  }
}
