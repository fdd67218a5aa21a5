package dev.tunelens.internal.load.rawtable;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Python and Java print a function or object with its address, which differs in every process. */
public final class ObjectAddresses {
  private static final Pattern ADDRESS =
      Pattern.compile(
          " at 0[xX]\\p{XDigit}{4,16}(?=[>,)]|$)|(?<=\\.[A-Z][\\w$]{1,60})@[0-9a-f]{5,8}(?![\\w.-])");

  /** Texts that do not say which function or object it is. */
  private static final Pattern NAMELESS = Pattern.compile("<lambda>| object>");

  private ObjectAddresses() {}

  /** The table without them, so that one function is one level. */
  public static RawTable drop(RawTable table) {
    return new RawTable(
        table.columns().stream().map(column -> drop(column)).toList(), table.places());
  }

  private static TextColumn drop(TextColumn column) {
    if (!column.contains(" at 0") && !column.contains("@")) {
      return column;
    }
    Map<String, List<String>> alike =
        column.cells().collect(Collectors.groupingBy(ObjectAddresses::without));
    // Addresses that recur come from one process, where they alone tell two lambdas apart.
    alike
        .entrySet()
        .removeIf(
            same -> {
              long distinct = same.getValue().stream().distinct().count();
              return (distinct == 1 && same.getValue().contains(same.getKey()))
                  || (NAMELESS.matcher(same.getKey()).find()
                      && distinct > 1
                      && 2 * distinct <= same.getValue().size());
            });
    if (alike.isEmpty()) {
      return column;
    }
    return column.map(cell -> alike.containsKey(without(cell)) ? without(cell) : cell);
  }

  private static String without(String cell) {
    return ADDRESS.matcher(cell).replaceAll("");
  }
}
