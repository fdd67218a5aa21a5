package dev.tunelens.internal.model.runs;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.IntColumn;

/** A column of levels, stored as a Tablesaw column of codes into its sorted distinct values. */
public final class LevelColumn implements RunColumn {
  public static final int UNSET = -1;

  private final Field field;
  private final List<Level> levels;
  private final transient IntColumn codes;

  /** Sorts the levels and drops those that no row has. */
  public LevelColumn(Field field, List<Level> levels, int[] codes) {
    boolean[] used = new boolean[levels.size()];
    IntStream.of(codes).filter(code -> code != UNSET).forEach(code -> used[code] = true);
    Level[] all = levels.toArray(Level[]::new);
    List<Integer> order =
        IntStream.range(0, used.length)
            .filter(code -> used[code])
            .boxed()
            .sorted((a, b) -> Level.ORDER.compare(all[a], all[b]))
            .toList();
    int[] rank = new int[used.length];
    for (int i = 0; i < order.size(); i++) {
      rank[order.get(i)] = i;
    }
    this.field = field;

    this.levels = order.stream().map(levels::get).toList();
    this.codes =
        IntColumn.create(
            field.name(),
            IntStream.of(codes).map(code -> code == UNSET ? UNSET : rank[code]).toArray());
  }

  private LevelColumn(Field field, LevelColumn from) {
    this.field = field;
    this.levels = from.levels;
    this.codes = from.codes;
  }

  @Override
  public Field field() {
    return field;
  }

  public LevelColumn withField(Field other) {
    return new LevelColumn(other, this);
  }

  public List<Level> levels() {
    return levels;
  }

  /** The row's index into {@link #levels}, or {@link #UNSET}. */
  public int code(int row) {
    return codes.getInt(row);
  }

  public @Nullable Level level(int row) {
    return code(row) == UNSET ? null : levels.get(code(row));
  }

  /** The row's value as shown; empty when unset. */
  public String text(int row) {
    return code(row) == UNSET ? "" : levels.get(code(row)).text();
  }

  /** The code of what a user typed: its exact spelling if present, else its meaning. */
  public Optional<Integer> find(String typed) {
    if (typed.isEmpty()) {
      return Optional.of(UNSET);
    }
    String key = Level.setting(name(), typed).key();
    return first(level -> level.text().equals(typed))
        .or(() -> first(level -> Level.setting(name(), level.text()).key().equals(key)));
  }

  private Optional<Integer> first(Predicate<Level> wanted) {
    return IntStream.range(0, levels.size())
        .filter(i -> wanted.test(levels.get(i)))
        .boxed()
        .findFirst();
  }

  /** Whether the rows differ, counting unset as a value. */
  public boolean varies(int[] rows) {
    int first = rows.length == 0 ? UNSET : code(rows[0]);
    for (int row : rows) {
      if (code(row) != first) {
        return true;
      }
    }
    return false;
  }

  /** How many values the rows have, counting unset as one. */
  public int distinct(int[] rows) {
    BitSet seen = new BitSet();
    for (int row : rows) {
      seen.set(code(row) - UNSET);
    }
    return seen.cardinality();
  }

  @Override
  public boolean isMissing(int row) {
    return code(row) == UNSET;
  }

  @Override
  public LevelColumn select(int[] rows) {
    return new LevelColumn(field, levels, IntStream.of(rows).map(this::code).toArray());
  }

  /** Spark sends runs between machines, and Tablesaw's columns are not serializable. */
  private Object writeReplace() {
    return new Sent(field, levels, IntStream.range(0, codes.size()).map(this::code).toArray());
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Sent(Field field, List<Level> levels, int[] codes) implements Serializable {
    private Object readResolve() {
      return new LevelColumn(field, levels, codes);
    }
  }
}
