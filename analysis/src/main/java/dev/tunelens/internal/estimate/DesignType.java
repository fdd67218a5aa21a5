package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Labelled;

/** The layout of a group's runs. It is constant when no parameter varies. */
public enum DesignType implements Labelled {
  ONE_FACTOR,
  GRID,
  SCATTERED,
  CONSTANT;

  @Override
  public String label() {
    return Labelled.super.label().replace('_', '-');
  }
}
