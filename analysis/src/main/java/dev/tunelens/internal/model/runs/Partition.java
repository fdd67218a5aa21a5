package dev.tunelens.internal.model.runs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits rows by their values in some columns. */
public final class Partition {
  private Partition() {}

  /** The rows of each distinct combination, ordered by the columns' levels, unset first. */
  public static List<int[]> of(int[] rows, List<LevelColumn> columns) {
    List<int[]> parts = rows.length == 0 ? List.of() : List.of(rows);
    for (LevelColumn column : columns) {
      List<int[]> finer = new ArrayList<>();
      for (int[] part : parts) {
        split(part, column, finer);
      }
      parts = finer;
    }
    return parts;
  }

  private static void split(int[] rows, LevelColumn column, List<int[]> into) {
    int first = column.code(rows[0]);
    int same = 1;
    while (same < rows.length && rows[same] > rows[same - 1] && column.code(rows[same]) == first) {
      same++;
    }
    if (same == rows.length) {
      into.add(rows);
      return;
    }
    long[] sorted = new long[rows.length];
    Arrays.setAll(sorted, i -> ((column.code(rows[i]) + 1L) << 32) | rows[i]);
    Arrays.sort(sorted);
    int start = 0;
    for (int end = 1; end <= sorted.length; end++) {
      if (end == sorted.length || sorted[end] >> 32 != sorted[start] >> 32) {
        int[] part = new int[end - start];
        for (int i = 0; i < part.length; i++) {
          part[i] = (int) sorted[start + i];
        }
        into.add(part);
        start = end;
      }
    }
  }
}
