package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.ParameterNames;
import dev.tunelens.internal.model.runs.WordList;
import dev.tunelens.internal.model.runs.WordLists;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The names that people give to each kind of column. */
final class Vocabulary {
  private static final WordList REPEAT = new WordList("role.repeat");
  private static final WordList RUN_NUMBER = new WordList("role.run-number");
  private static final Set<String> LABEL = WordLists.of("role.label");
  private static final Set<String> PART_OF_STUDY = WordLists.of("role.part-of-study");
  private static final Set<String> SUMMARY = WordLists.of("role.summary");
  private static final Set<String> VERSION = WordLists.of("role.version");
  private static final Set<String> LABEL_ENDING = WordLists.of("role.label-ending");
  private static final Set<String> LABEL_BEGINNING = WordLists.of("role.label-beginning");
  private static final WordList CONTEXT = new WordList("role.context");
  private static final Set<String> INPUT_SIZE = WordLists.of("role.input-size");

  private static final Set<String> SETTING_MODIFIER = WordLists.of("role.setting-modifier");

  private static final Set<String> MEASURED = WordLists.of("role.measured");
  private static final Set<String> MEASURED_WHOLE = WordLists.of("role.measured-whole");

  /** These are more often in the name of a result than of a setting. */
  private static final Pattern REPORTED =
      Pattern.compile(
          "mean|avg|average|median|total|sum|p\\d\\d+|pct|percent|val|valid|validation|test|eval|train|correct|params");

  private static final Pattern AMOUNT = Pattern.compile("[-+~<\\[(]?\\d.*");
  private static final Set<String> PROGRESS = WordLists.of("role.progress");
  private static final Set<String> CHOSEN = WordLists.of("role.chosen");

  private Vocabulary() {}

  static boolean isRepeat(ColumnName name) {
    return REPEAT.isWhole(name) || name.joined().endsWith("seed");
  }

  /** Counts repeats in some tables, and all runs in others. */
  static boolean isRunNumber(ColumnName name) {
    return RUN_NUMBER.isWhole(name);
  }

  static boolean isLabel(ColumnName name) {
    boolean chosen = ParameterNames.isUsual(name) && name.endsWithAny(Set.of("id", "path"));
    return name.isAny(LABEL)
        || name.joined().endsWith("runname")
        || name.startsWithAny(LABEL_BEGINNING)
        || (name.endsWithAny(LABEL_ENDING) && !chosen);
  }

  static boolean isPartOfStudy(ColumnName name) {
    return name.isAny(PART_OF_STUDY);
  }

  static boolean isSummary(String cell) {
    return ColumnName.of(cell).isAny(SUMMARY);
  }

  static boolean isVersion(ColumnName name) {
    return name.endsWithAny(VERSION);
  }

  static boolean isContext(ColumnName name) {
    return CONTEXT.isWhole(name);
  }

  static boolean isInputSize(ColumnName name) {
    return INPUT_SIZE.stream().anyMatch(name.joined()::startsWith);
  }

  static boolean isSetting(ColumnName name) {
    return ParameterNames.isUsual(name) || name.hasAny(SETTING_MODIFIER);
  }

  static boolean isSetting(ValueProfile column) {
    return ParameterNames.isEngineKey(column.column.name())
        || (!isMeasured(column) && isSetting(column.name));
  }

  /** Whether the name hints that someone chose the values, however faintly. */
  static boolean isChosen(ValueProfile column) {
    return isSetting(column) || isPlatform(column) || column.name.hasAny(CHOSEN);
  }

  static boolean isPlatform(ValueProfile column) {
    return ParameterNames.layer(column.column.name()) == Layer.PLATFORM;
  }

  /** Whether the name is that of something measured. */
  static boolean isMeasured(ValueProfile column) {
    ColumnName name = column.name;
    String text = column.column.name();
    if (ParameterNames.isEngineKey(text) || name.endsWithAny(SETTING_MODIFIER)) {
      return false;
    }
    if (name.joined().equals("precision")
        && column.isWhole()
        && DoubleStream.of(column.numbers).allMatch(bits -> bits >= 4)) {
      return false;
    }
    // max_time is a limit if it was chosen, and a statistic if it was not.
    if (name.startsWithAny(Set.of("max", "min", "use", "lambda")) && column.isDiscrete()) {
      return false;
    }
    return MetricNames.namesResult(text)
        || MetricNames.isTime(name)
        || name.hasAny(MEASURED)
        || name.isAny(MEASURED_WHOLE)
        // scikit-learn names what was fitted so: n_iter_.
        || (text.endsWith("_") && !name.joined().equals("lambda") && !column.isRound())
        || (MetricNames.isSpread(name) && !column.isDiscrete());
  }

  /** How strongly the name speaks for an output (above 0) or an input, in log odds. */
  static double evidence(ValueProfile column) {
    ColumnName name = column.name;
    if (ParameterNames.isEngineKey(column.column.name())) {
      return -20;
    }
    if (!column.numeric) {
      // A loss may be named, and a time may be written with a unit that is not read.
      boolean amounts = isMeasured(column) && column.all(AMOUNT);
      return amounts ? 5 : isSetting(name) || isPlatform(column) ? -4 : 0;
    }
    if (isInputSize(name)) {
      return -4;
    }
    if (isMeasured(column) || name.startsWithAny(Set.of("metric"))) {
      // An SVM's cost is a setting, and so may a plain value be.
      if (name.isAny(Set.of("cost", "value", "target"))) {
        return 2;
      }
      // Round delays and loss rates that recur may be the conditions of a test.
      boolean condition =
          column.isRound()
              && column.isDiscrete()
              && column.values.size() >= 8
              && Better.ofName(column.column.name()) == Better.LOW;
      return !condition ? 5 : column.distinct > 1 ? 2.5 : 1;
    }
    boolean reported = name.words().stream().anyMatch(word -> REPORTED.matcher(word).matches());
    double hint =
        (reported || name.isAny(PROGRESS) ? 1.5 : 0) + (name.isAny(Set.of("y")) ? 0.5 : 0);
    if (isSetting(column)) {
      return hint - 4;
    }
    // Memory is as often measured as it is given.
    if (isPlatform(column) && column.isRound()) {
      return hint - 3;
    }
    return name.hasAny(CHOSEN) && !name.isAny(PROGRESS) ? hint - 0.5 : hint;
  }
}
