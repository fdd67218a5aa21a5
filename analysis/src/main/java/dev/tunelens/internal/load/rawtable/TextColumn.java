package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Quoted;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One column of a user's table, until its role is known. Tablesaw's text column took 11 times as
 * long to fill with distinct numbers, and twice the memory.
 */
public final class TextColumn {
  private final String name;
  private StringBuilder text = new StringBuilder(0);
  private int[] rows = {};
  private int[] ends = {};
  private int count;

  public TextColumn(String name) {
    this.name = Level.composed(name);
  }

  public String name() {
    return name;
  }

  /** Appends a cell, in a later row than those before it. */
  public void add(int row, String cell) {
    if (cell.isEmpty()) {
      return;
    }
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, count + count / 2 + 4);
      ends = Arrays.copyOf(ends, rows.length);
    }
    text.append(cell);
    rows[count] = row;
    ends[count++] = text.length();
  }

  /** The number of cells that are not empty. */
  public int count() {
    return count;
  }

  /** The row of the i-th cell that is not empty. */
  public int row(int i) {
    return rows[i];
  }

  /** The i-th cell that is not empty, as text to infer a role or a number from. */
  public String cell(int i) {
    String typed = typed(i);
    return typed.charAt(0) != '"' || Quoted.bare(typed).isBlank()
        ? typed
        : Quoted.bare(typed).strip();
  }

  /** The same cell as it was added, which may be {@link Quoted}. */
  public String typed(int i) {
    return text.substring(i == 0 ? 0 : ends[i - 1], ends[i]);
  }

  public Stream<String> cells() {
    return IntStream.range(0, count).mapToObj(this::cell);
  }

  /** The row's text, which may be empty. */
  public String text(int row) {
    int at = row < count && rows[row] == row ? row : Arrays.binarySearch(rows, 0, count, row);
    return at < 0 ? "" : cell(at);
  }

  /** Whether any cell has this character. */
  boolean contains(String character) {
    return text.indexOf(character) >= 0;
  }

  /** The same column with each cell rewritten. */
  public TextColumn map(UnaryOperator<String> change) {
    TextColumn changed = new TextColumn(name);
    for (int i = 0; i < count; i++) {
      String cell = change.apply(cell(i));
      changed.add(rows[i], cell.equals(cell(i)) ? typed(i) : cell);
    }
    return changed;
  }

  /** The same cells under another name. Add to neither column afterwards. */
  public TextColumn named(String other) {
    TextColumn same = new TextColumn(other);
    same.text = text;
    same.rows = rows;
    same.ends = ends;
    same.count = count;
    return same;
  }
}
