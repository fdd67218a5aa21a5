package dev.tunelens.internal.dml;

import dev.tunelens.internal.text.Layout;
import dev.tunelens.internal.text.Line;

/** One phase of one run. */
record Stint(RunKey run, Phase phase) {

  /** The positions of the run's key, then of phase, then of node. */
  static int[] positions(Layout layout) {
    return RunKey.positions(layout, "phase", "node");
  }

  static Stint of(Line line, int[] positions) {
    return new Stint(RunKey.of(line, positions), Phase.of(line, positions[3]));
  }
}
