package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives parameters columns of their own, in a table of runs to make. */
public final class ParameterColumns {
  private final Set<String> declared;
  private final Runs runs;
  private final FindingsBuilder builder;

  /** The builder gets a note about each parameter whose name the table has taken. */
  public ParameterColumns(TableSpec<?> table, Runs runs, FindingsBuilder builder) {
    this.declared = table.columns().stream().map(Column::name).collect(Collectors.toSet());
    this.runs = runs;
    this.builder = builder;
  }

  /** A column that can hold the values that were tried, and these further ones. */
  public Column<Object> of(LevelColumn parameter, List<String> texts, Column.Rank rank) {
    String name = parameter.name();
    if (declared.contains(name)) {
      name =
          NameClashes.rename(name, own -> declared.contains(own) || runs.has(own), builder::note);
    }
    return Column.of(name, type(parameter, texts), Unit.NONE, rank)
        .with(Map.of("role", Role.PARAMETER.label()));
  }

  /** The type that the runs' table has, or a wider one if a suggested value needs it. */
  private static Column.Type type(LevelColumn parameter, List<String> texts) {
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

  /** A setting in its column's type; null for empty text, which is unset. */
  public static @Nullable Object cell(Column<?> column, String text) {
    if (text.isEmpty()) {
      return null;
    }
    return switch (column.type()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER -> Long.valueOf(text);
      case NUMBER, MEASURE -> Double.valueOf(text);
      case TEXT -> text;
    };
  }
}
