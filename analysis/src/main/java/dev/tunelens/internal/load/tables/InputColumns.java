package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.WordList;
import dev.tunelens.internal.model.runs.WordLists;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Finds the guessed parameters that nobody tunes: those that say which problem was solved, and
 * those that count repeats. Left as parameters, they would make the easiest problem the winner.
 */
public final class InputColumns {
  private static final WordList AMOUNTS = new WordList("input.amounts");

  private static final WordList AMOUNTS_WHOLE = new WordList("input.amounts-whole");
  private static final Set<String> MAGNITUDES = WordLists.of("input.magnitudes");

  /** A file's name, unless it holds weights, settings or code. */
  private static final Pattern DATA_FILE =
      Pattern.compile(
          "(?i).+\\.(txt|csv|tsv|dat|data|in|arff|mtx|tsp|vrp|cnf|mps|col|gr|graph|png|jpe?g|bmp|p[gp]m|wav|mp4|parquet|npz|sql|fasta|gz)");

  private static final Pattern MACHINE_TYPE = Pattern.compile("(?i)[a-z]+\\d[a-z]*[._-].+");
  private static final Pattern CODE = Pattern.compile("\\p{L}+[ _-]?\\d+");

  private final ColumnRoles roles;
  private final RowSample sample;
  private final List<TextColumn> metrics;

  InputColumns(ColumnRoles roles) {
    this.roles = roles;
    this.sample = roles.sample();
    this.metrics = roles.with(Role.METRIC);
  }

  /** Whether the name is that of the input's size, perhaps with a unit: n, rows, size_mb. */
  public static boolean isAmount(ColumnName name) {
    List<String> words = name.words();
    ColumnName bare =
        words.size() > 1 && name.endsWithAny(MAGNITUDES)
            ? new ColumnName(words.subList(0, words.size() - 1))
            : name;
    return AMOUNTS_WHOLE.isWhole(bare)
        || Vocabulary.isInputSize(name)
        || (AMOUNTS.isIn(name)
            && !Vocabulary.isSetting(name)
            && !name.hasAny(Set.of("max", "min", "per")));
  }

  void separate() {
    roles.with(Role.LABEL).forEach(label -> judgeLabel(roles.profile(label)));
    List<TextColumn> varied =
        roles.with(Role.PARAMETER).stream().filter(c -> roles.profile(c).distinct > 1).toList();
    int left = varied.size();
    for (TextColumn column : varied) {
      ValueProfile profile = roles.profile(column);
      boolean recurs = profile.isDiscrete() || (profile.distinct <= 12 && !profile.isUnique());
      // With nothing else to tune, the question is about this column, unless more of it is more
      // work.
      boolean alone = left == 1 && profile.numeric && roles.field(column).guessed() && !hasScore();
      if (alone
          && !isAmount(profile.name)
          && !Vocabulary.isChosen(profile)
          && !Vocabulary.isMeasured(profile)
          && growth(profile) > 0.8) {
        take(profile, Role.CONTEXT);
        roles.doubt(column, Role.PARAMETER);
      } else if ((alone && isAmount(profile.name) && growth(profile) > 0.2)
          || (left > 1 && recurs && roles.field(column).guessed())) {
        if (profile.numeric) {
          judgeNumbers(profile);
        } else {
          judgeText(profile);
        }
        left -= roles.field(column).role() == Role.PARAMETER ? 0 : 1;
      }
    }
  }

  /** A name that recurs, and that differs among rows of equal settings, is part of the design. */
  private void judgeLabel(ValueProfile label) {
    boolean file =
        label.name.endsWithAny(Set.of("file", "filename", "path")) && label.all(DATA_FILE);
    boolean name = label.name.isAny(Set.of("name", "config", "configuration"));
    if ((file || name)
        && label.isDiscrete()
        && !label.isUnique()
        && roles.field(label.column).guessed()) {
      int[] cells = cells(label.column);
      int[] parted = RowSample.combined(cells, sample.codes(label.column));
      if (RowSample.levels(parted) >= 1.5 * RowSample.levels(cells)) {
        take(label, file ? Role.CONTEXT : Role.PARAMETER);
      }
    }
  }

  /** Codes for the combinations of context and parameters, apart from one column. */
  private int[] cells(TextColumn apart) {
    int[] cells = new int[sample.size()];
    for (Role role : List.of(Role.CONTEXT, Role.PARAMETER)) {
      for (TextColumn other : roles.with(role)) {
        cells = other == apart ? cells : RowSample.combined(cells, sample.codes(other));
      }
    }
    return cells;
  }

  private void judgeText(ValueProfile column) {
    boolean instance = column.name.isAny(Set.of("instance", "instancename", "input"));
    if (LongTables.namesMetrics(column) || (instance && !column.all(MACHINE_TYPE))) {
      take(column, Role.CONTEXT);
    } else if (Vocabulary.isChosen(column)) {
      return;
    } else if (column.all(DATA_FILE) || (AMOUNTS.isIn(column.name) && !hasScore())) {
      take(column, Role.CONTEXT);
    } else if (column.all(CODE) && areSerialCodes(column)) {
      take(column, Role.CONTEXT);
      roles.doubt(column.column, Role.PARAMETER);
    }
  }

  /** Whether the codes differ in their numbers alone, and are many or padded: S003, S004. */
  private static boolean areSerialCodes(ValueProfile codes) {
    return codes.values.stream().map(code -> code.replaceAll("\\d", "")).distinct().count() == 1
        && (codes.distinct >= 8
            || codes.values.stream().anyMatch(code -> code.matches("\\D+0\\d+")));
  }

  private void judgeNumbers(ValueProfile column) {
    boolean tuned = Vocabulary.isSetting(column) || Vocabulary.isPlatform(column);
    boolean amount = isAmount(column.name) && !Vocabulary.isPlatform(column);
    // A network's input size is a setting.
    if (Vocabulary.isInputSize(column.name)
        && !(column.name.joined().startsWith("inputsize") && hasScore())) {
      take(column, Role.CONTEXT);
    } else if (amount && !hasScore() && growth(column) > -0.2) {
      take(column, Role.CONTEXT);
    } else if (!Vocabulary.isChosen(column) && isRepeatNumber(column)) {
      take(column, Role.REPEAT);
      roles.doubt(column.column, Role.PARAMETER);
    } else if (!Vocabulary.isChosen(column)
        && !Vocabulary.isMeasured(column)
        && !hasScore()
        && growth(column) > 0.6) {
      take(column, Role.CONTEXT);
      roles.doubt(column.column, Role.PARAMETER);
    } else if (!tuned && !hasScore() && growth(column) > 0.8) {
      roles.doubt(column.column, Role.CONTEXT);
    }
  }

  private boolean hasScore() {
    return metrics.stream().anyMatch(metric -> roles.field(metric).quality());
  }

  /** The power of the column that the first time grows with; 0 if that is not clear. */
  private double growth(ValueProfile column) {
    SimpleRegression line = new SimpleRegression();
    double[] amounts = sample.numbers(column.column);
    double[] times =
        metrics.stream()
            .filter(
                m ->
                    MetricNames.isTime(roles.profile(m).name)
                        && roles.field(m).better() == Better.LOW)
            .findFirst()
            .map(sample::numbers)
            .orElse(new double[0]);
    for (int i = 0; i < times.length; i++) {
      if (amounts[i] > 0 && times[i] > 0) {
        line.addData(Math.log(amounts[i]), Math.log(times[i]));
      }
    }
    return Math.abs(line.getSlope()) > 3 * line.getSlopeStdErr() ? line.getSlope() : 0;
  }

  /** Whether it counts from 0 or 1, or lists seeds, evenly and with no effect on any metric. */
  private boolean isRepeatNumber(ValueProfile column) {
    double[] levels = DoubleStream.of(column.numbers).distinct().sorted().toArray();
    if (!roles.with(Role.REPEAT).isEmpty() || !column.isWhole() || levels.length < 3) {
      return false;
    }
    boolean counts =
        levels.length >= 5
            && (levels[0] == 0 || levels[0] == 1)
            && levels[levels.length - 1] - levels[0] == levels.length - 1;
    if (!counts && DoubleStream.of(levels).noneMatch(level -> level == 42)) {
      return false;
    }
    int[] codes = sample.codes(column.column);
    int[] others = cells(column.column);
    int pairs = RowSample.levels(RowSample.combined(others, codes));
    return RowSample.isBalanced(codes)
        && pairs >= 0.9 * RowSample.levels(others) * levels.length
        && metrics.stream()
            .noneMatch(
                metric ->
                    sample.dependsOn(metric, codes)
                        || Trend.of(others, sample.numbers(metric)).isClear());
  }

  private void take(ValueProfile column, Role role) {
    roles.put(column.column, Field.of(roles.field(column.column).name(), role).withGuessed(true));
  }
}
