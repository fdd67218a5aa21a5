package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.analyses.suggest.Suggest.Advice;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Forecasts;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Next;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of {@code suggest}. */
public final class SuggestTables {
  /** The characters of a terminal's line that parameters may take. */
  private static final int ROOM = 45;

  private final Runs runs;
  private final Map<String, Column<Object>> parameters = new LinkedHashMap<>();
  private final TableBuilder<?> next;
  private final TableBuilder<?> settings;
  private final TableBuilder<?> ranges;
  private final TableBuilder<?> forecasts;

  SuggestTables(Runs runs, FindingsBuilder builder, List<Advice> all) {
    this.runs = runs;
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Advice advice : all) {
      for (Suggestion suggestion : advice.batch().suggestions()) {
        suggestion
            .settings()
            .forEach(
                (parameter, text) -> {
                  if (advice.runs().space().varies(parameter)) {
                    values.computeIfAbsent(parameter.name(), name -> new ArrayList<>()).add(text);
                  }
                });
      }
    }
    // People read either a column for each parameter or, if those would not fit, a sentence.
    boolean fits =
        values.entrySet().stream()
                .mapToInt(
                    own ->
                        2
                            + own.getValue().stream()
                                .mapToInt(String::length)
                                .reduce(own.getKey().length(), Math::max))
                .sum()
            <= ROOM;
    Set<String> declared =
        Next.TABLE.columns().stream().map(Column::name).collect(Collectors.toSet());
    values.forEach(
        (name, texts) -> {
          String free =
              declared.contains(name)
                  ? NameClashes.rename(
                      name, own -> declared.contains(own) || runs.has(own), builder::note)
                  : name;
          Column<Object> column =
              Column.of(
                  free,
                  type(runs.parameter(name), texts),
                  Unit.NONE,
                  fits ? Rank.ESSENTIAL : Rank.HIDDEN);
          parameters.put(name, column.with(Map.of("role", Role.PARAMETER.label())));
        });
    List<Column<?>> columns = new ArrayList<>(Next.TABLE.columns());
    columns.addAll(columns.indexOf(Next.REASON) + 1, parameters.values());
    columns.set(
        columns.indexOf(Next.CONFIGURATION),
        Next.CONFIGURATION.ranked(fits ? Rank.HIDDEN : Rank.ESSENTIAL));
    next = builder.table(Next.TABLE, columns);
    settings = builder.table(NextSettings.TABLE);
    ranges = builder.table(Searched.TABLE);
    forecasts = builder.table(Forecasts.TABLE);
    all.forEach(this::add);
  }

  /** The type that the runs' table has, or a wider one if a suggested value needs it. */
  public static Column.Type type(LevelColumn parameter, List<String> texts) {
    List<Level> levels = new ArrayList<>(parameter.levels());
    texts.stream().filter(text -> !text.isEmpty()).map(Level::literal).forEach(levels::add);
    if (levels.stream().allMatch(Level::isBoolean)) {
      return Column.Type.BOOLEAN;
    }
    if (!levels.stream()
        .map(level -> Level.literal(level.text()).number())
        .allMatch(Double::isFinite)) {
      return Column.Type.TEXT;
    }
    return levels.stream().allMatch(level -> level.text().matches("-?\\d{1,18}"))
        ? Column.Type.INTEGER
        : Column.Type.NUMBER;
  }

  public static Object cell(Column.Type type, String text) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER -> Long.valueOf(text);
      case NUMBER, MEASURE -> Double.valueOf(text);
      case TEXT -> text;
    };
  }

  private void add(Advice advice) {
    Map<String, String> key = advice.runs().group().key();
    RunSpace space = advice.runs().space();
    Field metric = advice.runs().metric().field();
    double best = advice.runs().best();
    int rank = 0;
    for (Suggestion suggestion : advice.batch().suggestions()) {
      RowBuilder row = next.row(key).set(Next.RANK, ++rank);
      List<String> words = new ArrayList<>();
      for (Map.Entry<LevelColumn, String> setting : suggestion.settings().entrySet()) {
        LevelColumn parameter = setting.getKey();
        String text = setting.getValue();
        if (text.isEmpty()) {
          continue;
        }
        settings
            .row(key)
            .set(NextSettings.RANK, rank)
            .set(NextSettings.PARAMETER, original(parameter))
            .set(NextSettings.VALUE, text);
        Column<Object> column = parameters.get(parameter.name());
        if (column != null && space.varies(parameter)) {
          row.set(column, cell(column.type(), text));
          words.add(parameter.name() + "=" + NumberText.level(Level.literal(text)));
        }
      }
      List<Suggestion.Forecast> each = new ArrayList<>(suggestion.further());
      if (!each.isEmpty()) {
        each.add(0, new Suggestion.Forecast(metric, suggestion.predicted(), suggestion.interval()));
      }
      for (Suggestion.Forecast one : each) {
        forecasts
            .row(key)
            .set(Forecasts.RANK, rank)
            .set(Forecasts.METRIC, one.metric().name())
            .set(Forecasts.PREDICTED, one.predicted())
            .set(Forecasts.LOW, one.interval().low())
            .set(Forecasts.HIGH, one.interval().high())
            .set(Forecasts.UNIT, one.metric().unit());
      }
      row.set(Next.REASON, suggestion.reason())
          .set(Next.PREDICTED, suggestion.predicted())
          .set(Next.LOW, suggestion.interval().low())
          .set(Next.HIGH, suggestion.interval().high())
          .set(Next.CHANCE, suggestion.chance())
          .set(Next.BEST, best)
          .set(Next.CONFIGURATION, String.join(", ", words))
          .set(Next.METRIC, metric.name())
          .set(Next.UNIT, metric.unit());
    }
    for (LevelColumn parameter : space.parameters()) {
      ranges
          .row(key)
          .set(Searched.PARAMETER, original(parameter))
          .set(Searched.LAYER, parameter.field().layer())
          .set(Searched.VALUES, space.describe(parameter))
          .set(Searched.DECLARED, space.isDeclared(parameter))
          .set(Searched.CONDITION, space.condition(parameter))
          .set(
              Searched.BASELINE,
              advice.runs().baseline().map(own -> parameter.text(own.rows()[0])).orElse(""));
    }
  }

  /** The user's program knows a parameter by the name that it had before any clash with ours. */
  private String original(LevelColumn parameter) {
    return NameClashes.original(parameter.name(), runs.notes());
  }

  List<ResultTable> build() {
    return Stream.of(next, settings, ranges, forecasts).map(TableBuilder::build).toList();
  }
}
