package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.model.Unit;

/** One moment of a track: a run, or the runs of one commit or file. */
record TrackMoment(Track track, int position, Chronology order) {
  int[] rows() {
    return track.moments.get(position);
  }

  String metric() {
    return track.metric.name();
  }

  String run() {
    return order.name(rows());
  }

  double value() {
    return track.value(position);
  }

  double level() {
    return track.level(position);
  }

  Unit unit() {
    return track.metric.field().unit();
  }
}
