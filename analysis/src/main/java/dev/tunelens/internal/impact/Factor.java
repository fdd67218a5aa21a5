package dev.tunelens.internal.impact;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Layer;
import dev.tunelens.internal.model.LevelColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A parameter that varies, or several that always move together and cannot be told apart. */
record Factor(List<LevelColumn> parameters) {

  /** The factors among these configurations. */
  static List<Factor> of(List<LevelColumn> varied, List<Configuration> configurations) {
    Map<Object, List<LevelColumn>> alike = new LinkedHashMap<>();
    for (LevelColumn parameter : varied) {
      // Number the levels in order of appearance: equal lists then mean equal partitions.
      Map<Integer, Integer> numbers = new HashMap<>();
      int[] pattern =
          configurations.stream()
              .mapToInt(c -> numbers.computeIfAbsent(c.code(parameter), code -> numbers.size()))
              .toArray();
      alike
          .computeIfAbsent(java.nio.IntBuffer.wrap(pattern), key -> new ArrayList<>())
          .add(parameter);
    }
    return alike.values().stream().map(Factor::new).toList();
  }

  /** The column whose codes stand for the factor's levels. */
  LevelColumn column() {
    return parameters.get(0);
  }

  String name() {
    return parameters.stream().map(LevelColumn::name).collect(Collectors.joining(" + "));
  }

  /** hyper or platform; "both" for parameters of the two layers that move together. */
  String layer() {
    List<Layer> layers =
        parameters.stream().map(p -> requireNonNull(p.field().layer())).distinct().toList();
    return layers.size() == 1 ? layers.get(0).label() : "both";
  }

  /** The factor's level in a run. */
  String spell(int row) {
    return parameters.stream()
        .map(p -> p.isMissing(row) ? "(unset)" : p.text(row))
        .collect(Collectors.joining(" + "));
  }
}
