package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.model.runs.Level;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What identifies a run within its sweep folder. */
record RunKey(String algorithm, String platformId, String runId)
    implements Serializable, Comparable<RunKey> {
  static final List<String> COLUMNS = List.of("algorithm", "platformId", "runId");
  private static final Comparator<RunKey> ORDER =
      Comparator.comparing(RunKey::algorithm)
          .thenComparing(key -> Level.literal(key.platformId()), Level.ORDER)
          .thenComparing(key -> Level.literal(key.runId()), Level.ORDER);

  @Override
  public int compareTo(RunKey other) {
    return ORDER.compare(this, other);
  }

  /** The key's columns and these. */
  static List<String> columnsAnd(String... more) {
    return Stream.concat(COLUMNS.stream(), Stream.of(more)).toList();
  }

  /** The positions of the key's columns and of these; −1 for one that is absent. */
  static int[] positions(Layout layout, String... more) {
    return columnsAnd(more).stream().mapToInt(layout::column).toArray();
  }

  static RunKey of(Line line, int[] positions) {
    RunKey key =
        new RunKey(
            line.text(positions[0]),
            id(line.setting(positions[1])),
            id(line.setting(positions[2])));
    if (key.algorithm.isEmpty() || key.platformId.isEmpty() || key.runId.isEmpty()) {
      throw new DamagedRow("algorithm, platformId or runId is missing");
    }
    return key;
  }

  /** Files disagree on whether an id is 4 or 4.0. */
  static String id(String text) {
    if (Level.isCount(text)) {
      return text;
    }
    return NumberStyle.isMissing(text) ? "" : Level.setting("", text).text();
  }

  /** The run's id in the model. */
  String name() {
    return String.join("/", algorithm, platformId, runId);
  }

  /** The method that the algorithm's name starts with. */
  String method() {
    return algorithm.split("-", 2)[0];
  }
}
