package dev.tunelens.internal.estimate;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A parameter that varies, or several that always move together and cannot be told apart. */
public record Factor(List<LevelColumn> parameters) {

  /** From this many values, repeats no longer suggest that they were chosen by hand. */
  private static final int HAND_MADE = 10;

  /** The factors among these configurations. */
  static List<Factor> of(List<LevelColumn> varied, List<Configuration> configurations) {
    boolean repeated = configurations.stream().allMatch(c -> c.rows().length > 1);
    Map<IntBuffer, List<LevelColumn>> alike = new LinkedHashMap<>();
    for (LevelColumn parameter : varied) {
      int[] codes = configurations.stream().mapToInt(c -> c.code(parameter)).toArray();
      alike
          .computeIfAbsent(
              IntBuffer.wrap(pattern(codes, parameter, repeated)), key -> new ArrayList<>())
          .add(parameter);
    }
    return alike.values().stream().map(Factor::new).toList();
  }

  /** Equal for parameters that move together. */
  private static int[] pattern(int[] codes, LevelColumn parameter, boolean repeated) {
    BitSet used = used(IntStream.of(codes));
    int values = used.cardinality() - (used.get(0) ? 1 : 0);
    long set = IntStream.of(codes).filter(code -> code != LevelColumn.UNSET).count();
    boolean sampled = values >= HAND_MADE || (values > 0.9 * set && !repeated);
    if (!sampled || values <= 2 || Double.isNaN(parameter.levels().get(0).number())) {
      return byAppearance(codes);
    }
    // Sampled numbers never recur, so all have one partition. They must rise or fall together.
    int[] rank = new int[used.length()];
    int next = 0;
    for (int i = used.nextSetBit(1); i >= 0; i = used.nextSetBit(i + 1)) {
      rank[i] = ++next;
    }
    int[] rising = IntStream.of(codes).map(code -> rank[code + 1]).toArray();
    int[] falling = IntStream.of(rising).map(r -> r == 0 ? 0 : values + 1 - r).toArray();
    return Arrays.compare(rising, falling) < 0 ? rising : falling;
  }

  /** Numbers the levels in order of appearance: equal lists then mean equal partitions. */
  private static int[] byAppearance(int[] codes) {
    Map<Integer, Integer> numbers = new HashMap<>();
    return IntStream.of(codes)
        .map(code -> numbers.computeIfAbsent(code, c -> numbers.size()))
        .toArray();
  }

  /** Bit 0 is for unset. */
  private static BitSet used(IntStream codes) {
    BitSet used = new BitSet();
    codes.forEach(code -> used.set(code + 1));
    return used;
  }

  /** The number of its levels that occur, unset included. */
  public int levelsAmong(List<Configuration> configurations) {
    return used(configurations.stream().mapToInt(c -> c.code(column()))).cardinality();
  }

  /** The column whose codes stand for the factor's levels. */
  public LevelColumn column() {
    return parameters.get(0);
  }

  public String name() {
    return parameters.stream().map(LevelColumn::name).collect(Collectors.joining(" + "));
  }

  /** hyper or platform; "both" for parameters of the two layers that move together. */
  public String layer() {
    List<Layer> layers =
        parameters.stream().map(p -> requireNonNull(p.field().layer())).distinct().toList();
    return layers.size() == 1 ? layers.get(0).label() : "both";
  }

  /** The factor's level in a run. */
  public String format(int row) {
    return parameters.stream()
        .map(p -> p.isMissing(row) ? "(unset)" : p.text(row))
        .collect(Collectors.joining(" + "));
  }
}
