package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.analyses.history.HistorySpec.ShiftKind;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;

/** Checks a series' latest runs against its recent stable level, and against creep. */
record LatestGate(Gate gate, Chronology order, int checks, double confidence) {
  /** A level counts as stable once it has lasted for more moments than this. */
  static final int FRESH = 5;

  /** A residual of this many times the median one is an outlier. */
  private static final double FAR = 10;

  /** The moments that count as recent. */
  private static final int RECENT = 30;

  Gate.Finding check(Track track) {
    int n = track.moments.size();
    List<int[]> all = order.of(track.group.rows());
    int[] latest = all.get(all.size() - 1);
    if (n == 0
        || IntStream.of(latest).noneMatch(row -> row == track.moments.get(n - 1)[0])
        || order.isOverdue(all)) {
      return Gate.Finding.failing(Gate.Reason.MISSING, "the latest run has no result");
    }
    if (n < Track.FEWEST) {
      return Gate.Finding.failing(
          Gate.Reason.UNTESTED,
          "it has %s, and %s are needed".formatted(Words.count(n, "run"), Track.FEWEST));
    }
    int lost = latest.length - track.moments.get(n - 1).length;
    double usual =
        1
            - track.moments.stream().limit(n - 1).mapToInt(rows -> rows.length).sum()
                / (track.group.rows().length - (double) latest.length);
    if (lost > 0
        && new BinomialDistribution(null, latest.length, usual).cumulativeProbability(lost - 1)
            > confidence) {
      return Gate.Finding.failing(
          Gate.Reason.RUNS_LOST,
          "%s of the latest %s runs have no result".formatted(lost, latest.length));
    }
    // The best level since the last one that was accepted, by lasting after a large step.
    double reference = track.onScale(Math.max(0, n - RECENT));
    List<Track.Shift> shifts = track.shifts();
    for (int at = 0; at < shifts.size(); at++) {
      Track.Shift shift = shifts.get(at);
      int lasted = (at + 1 < shifts.size() ? shifts.get(at + 1).position() : n) - shift.position();
      boolean accepted =
          shift.kind() == ShiftKind.STEP
              && lasted > FRESH
              && track.loss(shift.before(), shift.after()) > gate.tolerance();
      if (shift.end() >= n - RECENT && (accepted || track.loss(reference, shift.after()) < 0)) {
        reference = shift.after();
      }
    }
    double now = track.onScale(n - 1);
    return track.loss(reference, now) > gate.tolerance()
        ? worse(track, "its level", reference, now)
        : latest(track, reference);
  }

  private Gate.Finding latest(Track track, double reference) {
    int n = track.scaled.length;
    double loss = track.loss(reference, track.scaled[n - 1]);
    if (!(loss > gate.tolerance())) {
      return Gate.Finding.WITHIN;
    }
    double[] residuals =
        IntStream.range(Math.max(0, n - 1 - RECENT), n - 1)
            .mapToDouble(at -> track.scaled[at] - track.onScale(at))
            .toArray();
    // An old slow night must not pass for noise.
    double far = FAR * Descriptive.median(Vectors.map(residuals, Math::abs));
    double[] usual =
        DoubleStream.of(residuals).filter(residual -> Math.abs(residual) <= far).toArray();
    double error = Math.sqrt(Descriptive.variance(usual) * (1 + Math.PI / 2 / usual.length));
    double p =
        PValues.ofF(
                Math.pow((track.scaled[n - 1] - reference) / Math.max(error, Noise.ROUNDING), 2),
                1,
                usual.length - 1)
            / 2;
    return p * checks <= 1 - confidence || gate.undecided(loss, checks).fails()
        ? worse(
            track,
            "the latest run, " + order.name(track.moments.get(n - 1)) + ",",
            reference,
            track.scaled[n - 1])
        : Gate.Finding.UNDECIDED;
  }

  private static Gate.Finding worse(Track track, String subject, double reference, double now) {
    List<String> values =
        NumberText.inOneUnit(track.metric.field().unit(), track.plain(now), track.plain(reference));
    return Gate.Finding.failing(
        Gate.Reason.WORSE,
        "%s is at %s, against a recent level of %s"
            .formatted(subject, values.get(0), values.get(1)));
  }
}
