package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.model.runs.Better;

/**
 * A step or trend, with what else changed there.
 *
 * @param run the name of the first run after it
 * @param margin half of its confidence interval, on the scale of {@link Track#scaled}
 */
record ExplainedShift(
    Track track, Track.Shift shift, ConcurrentChanges cause, String run, double margin) {
  /**
   * As a share of the earlier level, with the later one moved by this much on the track's scale.
   */
  double change(double offset) {
    return track.change(shift.before(), shift.after() + offset);
  }

  String verdict() {
    Better better = track.metric.field().better();
    if (cause.followsInput) {
      return "confounded";
    }
    if (better == Better.UNKNOWN) {
      return "changed";
    }
    return better.merit(shift.after()) > better.merit(shift.before()) ? "better" : "worse";
  }
}
