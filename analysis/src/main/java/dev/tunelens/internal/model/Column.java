package dev.tunelens.internal.model;

import java.io.Serializable;

/** The values of one field, for every run. */
public sealed interface Column extends Serializable permits LevelColumn, MetricColumn {
  Field field();

  default String name() {
    return field().name();
  }

  boolean isMissing(int row);

  /** The same column with only these rows. */
  Column select(int[] rows);
}
