package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose, beyond the inputs.
 *
 * @param where the selections already applied
 * @param by the grouping columns; null for the context
 * @param baseline parameter values that replace the format's own baseline
 * @param columns the changes already made to columns, for the record
 */
public record Choices(
    List<Selected> where,
    @Nullable List<String> by,
    Map<String, String> baseline,
    List<Requirement> requirements,
    double confidence,
    long seed,
    List<String> columns) {
  public static final Choices DEFAULT =
      new Choices(List.of(), null, Map.of(), List.of(), 0.95, 1, List.of());

  /** A selection as the user wrote it, and the name of its column. */
  public record Selected(String column, String text) {}

  public Choices withWhere(Selected selection) {
    return new Choices(
        plus(where, selection), by, baseline, requirements, confidence, seed, columns);
  }

  public Choices withBy(List<String> names) {
    List<String> distinct = names.stream().distinct().toList();
    return new Choices(where, distinct, baseline, requirements, confidence, seed, columns);
  }

  public Choices withBaseline(String parameter, String value) {
    Map<String, String> more = new LinkedHashMap<>(baseline);
    more.put(parameter, value);
    return new Choices(where, by, more, requirements, confidence, seed, columns);
  }

  public Choices withRequirement(Requirement requirement) {
    return new Choices(
        where, by, baseline, plus(requirements, requirement), confidence, seed, columns);
  }

  public Choices withConfidence(double level) {
    if (!(level >= 0.5 && level <= 0.9999)) {
      throw Refusal.usage(
          "The confidence must be from 0.5 to 0.9999, such as 0.95, not "
              + NumberText.exact(level)
              + ".");
    }
    return new Choices(where, by, baseline, requirements, level, seed, columns);
  }

  public Choices withSeed(long other) {
    return new Choices(where, by, baseline, requirements, confidence, other, columns);
  }

  public Choices withColumns(String change) {
    return new Choices(where, by, baseline, requirements, confidence, seed, plus(columns, change));
  }

  private static <T> List<T> plus(List<T> items, T item) {
    return Stream.concat(items.stream(), Stream.of(item)).toList();
  }

  /** The choices as provenance. */
  public Map<String, Object> asOptions() {
    Map<String, Object> options = new LinkedHashMap<>();
    options.put("where", where.stream().map(Selected::text).toList());
    if (by != null) {
      options.put("by", by);
    }
    options.put("baseline", baseline);
    options.put("require", requirements.stream().map(Requirement::text).toList());
    options.put("confidence", confidence);
    if (!columns.isEmpty()) {
      options.put("columns", columns);
    }
    return options;
  }
}
