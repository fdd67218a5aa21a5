package dev.tunelens.internal.model;

/** The values of one field, for every run. */
public sealed interface Column permits LevelColumn, MetricColumn {
  Field field();

  default String name() {
    return field().name();
  }

  boolean isMissing(int row);

  /** The same column with only these rows. */
  Column select(int[] rows);
}
