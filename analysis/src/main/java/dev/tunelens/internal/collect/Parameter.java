package dev.tunelens.internal.collect;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.model.runs.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A setting and the values to try, spelled as in the sweep file.
 *
 * @param levels the baseline first, then the other values
 * @param place the file and line that name it
 */
public record Parameter(String name, List<String> levels, String place) {
  boolean varies() {
    return levels.size() > 1;
  }

  /** The index of the level that means the same as a value; -1 if there is none. */
  int indexOf(String value) {
    return levels.stream()
        .map(level -> Level.setting(name, level).key())
        .toList()
        .indexOf(Level.setting(name, value).key());
  }

  /** The values that are not the baseline, as {@code NAME=VALUE}. */
  static List<String> changes(List<Parameter> parameters, Map<String, String> values) {
    return parameters.stream()
        .filter(parameter -> !parameter.levels.get(0).equals(values.get(parameter.name)))
        .map(
            parameter ->
                parameter.name
                    + "="
                    + Secrets.hide(parameter.name, requireNonNull(values.get(parameter.name))))
        .toList();
  }

  static Map<String, String> baseline(List<Parameter> parameters) {
    Map<String, String> values = new LinkedHashMap<>();
    parameters.forEach(parameter -> values.put(parameter.name, parameter.levels.get(0)));
    return values;
  }
}
