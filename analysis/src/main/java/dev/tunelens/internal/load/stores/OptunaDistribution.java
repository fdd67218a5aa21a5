package dev.tunelens.internal.load.stores;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.SearchRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Optuna drew a parameter from, which tells what its stored number means.
 *
 * @param range null for a kind of distribution that is not known
 */
record OptunaDistribution(@Nullable SearchRange range) {
  /** Before Optuna 3 the name held the scale, as in IntLogUniformDistribution. */
  static OptunaDistribution of(JsonNode json) {
    String name = json.path("name").asText();
    JsonNode attributes = json.path("attributes");
    if (attributes.has("choices")) {
      List<String> choices = attributes.path("choices").valueStream().map(Cells::of).toList();
      return new OptunaDistribution(SearchRange.ofChoices(choices));
    }
    if (!attributes.path("low").isNumber() || !attributes.path("high").isNumber()) {
      return new OptunaDistribution(null);
    }
    double low = attributes.path("low").asDouble();
    double high = attributes.path("high").asDouble();
    boolean log = attributes.path("log").asBoolean() || name.contains("Log");
    double step = attributes.path(attributes.has("q") ? "q" : "step").asDouble();
    return new OptunaDistribution(
        name.startsWith("Int")
            ? SearchRange.ofIntegers(low, high, log, step)
            : SearchRange.ofReals(low, high, log, step));
  }

  /** The value that the trial was given. A choice is stored as its index. */
  String text(double stored) {
    if (range != null && range.isCategorical()) {
      if (!(stored >= 0 && stored < range.choices().size())) {
        throw new DamagedRow("a parameter's value is none of its choices");
      }
      return range.choices().get((int) stored);
    }
    if (!Double.isFinite(stored)) {
      return Double.isNaN(stored) ? "" : stored > 0 ? "inf" : "-inf";
    }
    String text = Level.exact(stored);
    // To Python, 1.0 and 1 may be different settings.
    boolean real = range != null && !range.integer();
    return real && text.indexOf('.') < 0 && text.indexOf('e') < 0 ? text + ".0" : text;
  }
}
