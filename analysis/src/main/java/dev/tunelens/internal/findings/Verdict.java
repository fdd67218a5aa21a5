package dev.tunelens.internal.findings;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.model.Unit;

/** Whether a difference can be believed. */
public enum Verdict implements Labelled {
  EFFECT,
  NOISE,
  /** Real, but something else that bears on the metric changed too. */
  CONFOUNDED,
  /** There is nothing to estimate noise from. */
  UNTESTED;

  public static final Column<Verdict> COLUMN =
      Column.of("verdict", Column.Type.TEXT, Unit.NONE, Column.Rank.ESSENTIAL);

  /** Whether a result row has this verdict. */
  public boolean of(Row row) {
    return row.is(COLUMN, this);
  }

  /** The verdict on a gain. */
  public static Verdict on(Selection.Gain gain) {
    if (!gain.isShown()) {
      return gain.isTested() ? NOISE : UNTESTED;
    }
    return gain.confounder().isEmpty() ? EFFECT : CONFOUNDED;
  }
}
