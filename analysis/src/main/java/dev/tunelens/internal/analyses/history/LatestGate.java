package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.analyses.history.HistorySpec.ShiftKind;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.ChangePoints.Piece;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Tails;
import java.util.List;
import java.util.stream.IntStream;

/** Checks a series' latest runs against its recent stable level, and against creep. */
record LatestGate(Gate gate, Chronology order, int checks, double confidence) {
  /** A level counts as stable once it has lasted for more moments than this. */
  private static final int FRESH = 5;

  /** The moments that count as recent. */
  private static final int RECENT = 30;

  Gate.Finding check(Track track) {
    int n = track.moments.size();
    int due =
        order.isInStep()
            ? order.last()
            : IntStream.of(track.group.rows()).map(order::moment).max().orElseThrow();
    if (n == 0 || order.moment(track.moments.get(n - 1)[0]) < due) {
      return Gate.Finding.failing(Gate.Reason.MISSING, "the latest run has no result");
    }
    if (n < Track.FEWEST) {
      return Gate.Finding.failing(
          Gate.Reason.UNTESTED,
          "it has %s, and %s are needed".formatted(Words.count(n, "run"), Track.FEWEST));
    }
    List<Track.Shift> shifts = track.shifts();
    // Creep is a run of changes for the worse, none of which would have failed by itself.
    double creep = 1;
    for (Track.Shift shift : shifts.stream().filter(one -> one.end() >= n - RECENT).toList()) {
      boolean step = shift.kind() == ShiftKind.STEP;
      double share =
          step
              ? 1
              : Math.min(
                  1, (shift.end() - (n - RECENT) + 1.0) / (shift.end() - shift.position() + 1));
      double loss =
          track.loss(shift.after() - share * (shift.after() - shift.before()), shift.after());
      boolean large = step && loss > gate.tolerance();
      if (large && shift.position() >= n - FRESH && shift.equals(shifts.get(shifts.size() - 1))) {
        return worse(
            "it got %s worse at "
                + order.name(track.moments.get(shift.position())).replace("%", "%%"),
            loss);
      }
      creep = large ? 1 : Math.max(1, creep * (1 + loss));
    }
    return creep - 1 > gate.tolerance()
        ? worse("it has got %s worse, little by little", creep - 1)
        : latest(track);
  }

  private Gate.Finding latest(Track track) {
    int n = track.scaled.length;
    Piece piece = track.pieces.get(track.pieces.size() - 1);
    double[] recent =
        IntStream.range(Math.max(piece.from(), n - 1 - RECENT), n - 1)
            .mapToDouble(at -> track.scaled[at] - piece.at(at) + piece.at(n - 2))
            .toArray();
    double level = Descriptive.median(recent);
    double loss = track.loss(level, track.scaled[n - 1]);
    if (!(loss > gate.tolerance())) {
      return Gate.Finding.WITHIN;
    }
    double error = Math.sqrt(Descriptive.variance(recent) * (1 + Math.PI / 2 / recent.length));
    double p =
        Tails.ofF(
                Math.pow((track.scaled[n - 1] - level) / Math.max(error, Noise.ROUNDING), 2),
                1,
                recent.length - 1)
            / 2;
    return p * checks <= 1 - confidence || gate.undecided(loss, checks).fails()
        ? worse("the latest run is %s worse than the recent level", loss)
        : Gate.Finding.UNDECIDED;
  }

  private static Gate.Finding worse(String words, double loss) {
    return Gate.Finding.failing(Gate.Reason.WORSE, words.formatted(NumberText.percent(loss)));
  }
}
