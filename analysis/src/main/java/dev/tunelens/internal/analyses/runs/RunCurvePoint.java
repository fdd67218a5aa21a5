package dev.tunelens.internal.analyses.runs;

import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Runs;

/** One point of a curve of the run in this row. */
record RunCurvePoint(Runs runs, int row, Curve curve, int index) {
  String run() {
    return runs.id(row);
  }

  double step() {
    return curve.step(index);
  }

  double time() {
    return curve.time(index);
  }

  double value() {
    return curve.value(index);
  }
}
