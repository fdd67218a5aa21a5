package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.analyses.suggest.SuggestSpec.Next;
import dev.tunelens.internal.analyses.suggest.Suggestion.Forecast;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ParameterColumns;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A run to make, at its place in its group's batch.
 *
 * @param varied the settings of the parameters that vary, by name; empty text for unset
 * @param best the group's best value so far; NaN if there is none
 */
record RankedSuggestion(
    NextRuns runs, int rank, Suggestion suggestion, Map<String, String> varied, double best) {
  /** The characters of a terminal's line that parameters may take. */
  private static final int ROOM = 45;

  /** What to expect in one objective of the run that has this rank. */
  record RankedForecast(int rank, Forecast forecast) {}

  static List<RankedSuggestion> of(NextRuns runs, List<Suggestion> batch) {
    double best = runs.best();
    List<RankedSuggestion> ranked = new ArrayList<>();
    for (Suggestion suggestion : batch) {
      Map<String, String> varied = new LinkedHashMap<>();
      suggestion
          .settings()
          .forEach(
              (parameter, text) -> {
                if (runs.space().varies(parameter)) {
                  varied.put(parameter.name(), text);
                }
              });
      ranked.add(new RankedSuggestion(runs, ranked.size() + 1, suggestion, varied, best));
    }
    return ranked;
  }

  /** People read either a column for each parameter or, if those would not fit, a sentence. */
  static ResultTable table(List<RankedSuggestion> all, Runs runs, FindingsBuilder builder) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (RankedSuggestion one : all) {
      one.varied.forEach(
          (name, text) -> values.computeIfAbsent(name, any -> new ArrayList<>()).add(text));
    }
    boolean fits =
        values.entrySet().stream().mapToInt(own -> width(own.getKey(), own.getValue())).sum()
            <= ROOM;
    TableBuilder<RankedSuggestion> table = builder.table(Next.TABLE);
    table.change(Next.CONFIGURATION.ranked(fits ? Rank.HIDDEN : Rank.ESSENTIAL));
    ParameterColumns columns = new ParameterColumns(Next.TABLE, runs, builder);
    values.forEach(
        (name, texts) -> {
          Column<Object> column =
              columns.of(runs.parameter(name), texts, fits ? Rank.ESSENTIAL : Rank.HIDDEN);
          table.before(
              Next.PREDICTED,
              column,
              one -> ParameterColumns.cell(column, one.varied.getOrDefault(name, "")));
        });
    all.forEach(one -> table.add(one.key(), one));
    return table.build();
  }

  /** The characters that a column takes, with the gap before it. */
  private static int width(String name, List<String> texts) {
    return 2 + texts.stream().mapToInt(String::length).reduce(name.length(), Math::max);
  }

  Map<String, String> key() {
    return runs.group().key();
  }

  Field metric() {
    return runs.metric().field();
  }

  /** "depth=4, rate=0.1". */
  String configuration() {
    return varied.entrySet().stream()
        .filter(setting -> !setting.getValue().isEmpty())
        .map(
            setting -> setting.getKey() + "=" + NumberText.level(Level.literal(setting.getValue())))
        .collect(Collectors.joining(", "));
  }

  /** Every parameter that is set, whether or not it varies. */
  List<RankedSetting> settings(Runs input) {
    return suggestion.settings().entrySet().stream()
        .filter(setting -> !setting.getValue().isEmpty())
        .map(setting -> RankedSetting.of(rank, setting.getKey(), setting.getValue(), input))
        .toList();
  }

  /** One for each objective; none if there is only one objective. */
  List<RankedForecast> forecasts() {
    List<Forecast> each = new ArrayList<>(suggestion.further());
    if (!each.isEmpty()) {
      each.add(0, new Forecast(metric(), suggestion.predicted(), suggestion.interval()));
    }
    return each.stream().map(one -> new RankedForecast(rank, one)).toList();
  }
}
