package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** scikit-learn's {@code cv_results_}. Each fold of each candidate becomes a run. */
final class ScikitLearn implements Dialect {
  private static final Pattern PARAMETER = Pattern.compile("(?is)param[_ ](.+)");
  private static final Pattern FOLD =
      Pattern.compile("(?is)split(\\d{1,6})[_ ]((?:test|train)[_ ].+)");
  private static final Pattern MEAN = Pattern.compile("(?is)mean[_ ]((?:test|train)[_ ].+)");
  private static final Pattern RESTATED =
      Pattern.compile("(?is)(?:std|rank)[_ ](?:test|train|fit|score)[_ ].+|params(\\..+)?");
  private static final Pattern DICTIONARY = Pattern.compile("(?is)params(\\..+)?");
  private static final Pattern TIME = Pattern.compile("(?i)(mean[_ ](?:fit|score)[_ ]time)");

  @Override
  public String name() {
    return "sklearn";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return table.has(PARAMETER) && (table.has(FOLD) || table.has(MEAN));
  }

  @Override
  public ColumnRoles assignRoles(RawTable candidates, Consumer<NoteEntry> notes) {
    Map<Integer, Map<String, TextColumn>> folds = new TreeMap<>();
    for (TextColumn column : candidates.columns()) {
      Matcher fold = FOLD.matcher(column.name());
      if (fold.matches()) {
        folds
            .computeIfAbsent(Integer.valueOf(fold.group(1)), k -> new LinkedHashMap<>())
            .put(fold.group(2), column);
      }
    }
    int each = Math.max(1, folds.size());
    Limits.checkRuns((long) each * candidates.size(), candidates.file());
    Map<TextColumn, Field> fields = new LinkedHashMap<>();
    List<TextColumn> scores = scores(candidates, folds);
    scores.forEach(
        score -> fields.put(score, Field.metric(score.name(), Unit.NONE, Better.HIGH).asQuality()));
    Optional<TextColumn> main =
        scores.stream()
            .filter(s -> ColumnName.of(s.name()).startsWithAny(Set.of("test")))
            .findFirst();
    main.ifPresent(score -> fields.put(score, requireNonNull(fields.get(score)).asHeadline()));
    List<TextColumn> columns = new ArrayList<>(scores);
    for (TextColumn column : candidates.columns()) {
      if (Stream.of(FOLD, MEAN, RESTATED).noneMatch(p -> p.matcher(column.name()).matches())) {
        boolean once = TIME.matcher(column.name()).matches();
        columns.add(spread(asGiven(column, candidates), once ? 1 : each, each));
      }
    }
    List<RawTable.Place> places =
        candidates.places().stream().flatMap(p -> Collections.nCopies(each, p).stream()).toList();
    if (!folds.isEmpty()) {
      TextColumn repeat = new TextColumn(Field.REPEAT.name());
      List<Integer> numbers = List.copyOf(folds.keySet());
      IntStream.range(0, places.size())
          .forEach(row -> repeat.add(row, numbers.get(row % each).toString()));
      columns.add(repeat);
      fields.put(repeat, Field.REPEAT);
      TextColumn fold = repeat.named(Field.FOLD.name());
      columns.add(fold);
      fields.put(fold, Field.FOLD);
      notes.accept(
          NoteCode.FOLDS_AS_REPEATS.note(
              "Each fold of a candidate is a run. Times are known only as means over the folds, and stand on the first."));
    }
    ColumnRoles roles = new ColumnRoles(new RawTable(columns, places), notes);
    roles.typed = candidates.has(DICTIONARY);
    fields.forEach(roles::put);
    roles.each(PARAMETER, roles::parameter);
    roles.each(TIME, roles::metric);
    // Successive halving gives later rounds more data, so rounds are not comparable.
    if (candidates.count("iter", "n_resources") == 2) {
      roles.table.find("n_resources").ifPresent(roles::context);
      roles.labels("iter");
    }
    main.ifPresent(score -> roles.status(status(score, places.size(), each), StatusWords::ofWord));
    new RoleInference(roles).remaining();
    return roles;
  }

  /**
   * One column for each score, with a row for each fold; or its mean, where folds were not kept.
   */
  private static List<TextColumn> scores(
      RawTable candidates, Map<Integer, Map<String, TextColumn>> folds) {
    Map<String, TextColumn> scores = new LinkedHashMap<>();
    folds
        .values()
        .forEach(
            fold -> fold.keySet().forEach(name -> scores.computeIfAbsent(name, TextColumn::new)));
    int row = 0;
    for (int candidate = 0; candidate < candidates.size(); candidate++) {
      for (Map<String, TextColumn> fold : folds.values()) {
        for (Map.Entry<String, TextColumn> score : fold.entrySet()) {
          requireNonNull(scores.get(score.getKey())).add(row, score.getValue().text(candidate));
        }
        row++;
      }
    }
    for (TextColumn column : candidates.columns()) {
      Matcher mean = MEAN.matcher(column.name());
      if (mean.matches()) {
        scores.computeIfAbsent(
            mean.group(1), name -> spread(column.named(name), 1, Math.max(1, folds.size())));
      }
    }
    return List.copyOf(scores.values());
  }

  /** Copies each candidate's cell to the first {@code copies} of its rows. */
  private static TextColumn spread(TextColumn column, int copies, int each) {
    TextColumn spread = new TextColumn(column.name());
    for (int i = 0; i < column.count(); i++) {
      for (int fold = 0; fold < copies; fold++) {
        spread.add(column.row(i) * each + fold, column.cell(i));
      }
    }
    return spread;
  }

  /**
   * A parameter as the search was given it, which only the params column tells. In its own column,
   * None and "not in this grid" are both blank, and 1 beside 0.5 has become 1.0.
   */
  private static TextColumn asGiven(TextColumn column, RawTable candidates) {
    Matcher parameter = PARAMETER.matcher(column.name());
    if (!parameter.matches()) {
      return column;
    }
    Pattern entry =
        Pattern.compile(
            "(?i)[{ ]'" + Pattern.quote(parameter.group(1)) + "': (?:np\\.\\w+\\()?([\\w.+-]+)");
    TextColumn all = candidates.find("params").orElse(new TextColumn(""));
    TextColumn own = candidates.find("params." + parameter.group(1)).orElse(new TextColumn(""));
    TextColumn filled = new TextColumn(column.name());
    for (int row = 0; row < candidates.size(); row++) {
      String cell = column.text(row);
      Matcher found = entry.matcher(all.text(row));
      String given = found.find() ? found.group(1) : own.text(row);
      if (NumberStyle.isMissing(cell) && given.equalsIgnoreCase(Level.NONE)) {
        cell = Level.NONE;
      } else if (Level.literal(given).number() == Level.literal(cell).number()) {
        cell = given;
      }
      filled.add(row, cell);
    }
    return filled;
  }

  /** A candidate fails with any of its folds: a mean over the others could not be compared. */
  private static TextColumn status(TextColumn score, int rows, int each) {
    TextColumn status = new TextColumn(Field.STATUS.name());
    for (int first = 0; first < rows; first += each) {
      boolean failed =
          IntStream.range(first, first + each)
              .anyMatch(row -> NumberStyle.isMissing(score.text(row)));
      for (int row = first; row < first + each; row++) {
        status.add(row, failed ? Status.FAILED : Status.FINISHED);
      }
    }
    return status;
  }
}
