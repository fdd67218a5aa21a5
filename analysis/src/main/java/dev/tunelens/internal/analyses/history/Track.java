package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.analyses.history.HistorySpec.ShiftKind;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.ChangePoints;
import dev.tunelens.internal.stats.ChangePoints.Piece;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One metric of one series, moment by moment, with its levels and trends. */
final class Track {
  /** Smaller changes are left out: without a floor, a third of real histories raise an alarm. */
  static final double LEAST = 0.03;

  static final int FEWEST = 2 * ChangePoints.SHORTEST;

  final Group group;
  final MetricColumn metric;
  final List<int[]> moments;

  /** The median of each moment's repeats: its logarithm if all are positive. */
  final double[] scaled;

  final List<Piece> pieces;
  private final boolean logarithmic;

  /**
   * A change on the scale of {@link #scaled}, with its standard error. It lasts from one position
   * up to another.
   */
  record Shift(
      ShiftKind kind, int position, int end, double before, double after, double error, int df) {}

  Track(Group group, MetricColumn metric, List<int[]> moments) {
    this.group = group;
    this.metric = metric;
    this.moments = moments;
    double[] values = IntStream.range(0, moments.size()).mapToDouble(this::value).toArray();
    logarithmic = DoubleStream.of(values).allMatch(value -> value > 0);
    scaled = logarithmic ? Vectors.map(values, Math::log) : values;
    double least =
        logarithmic
            ? Math.log1p(LEAST)
            : Math.max(Noise.ROUNDING, LEAST * Math.abs(Descriptive.median(values)));
    pieces = values.length == 0 ? List.of() : ChangePoints.of(scaled, least);
  }

  double value(int position) {
    int[] rows = moments.get(position);
    return rows.length == 1 ? metric.value(rows[0]) : Descriptive.median(metric.values(rows));
  }

  double plain(double value) {
    return logarithmic ? Math.exp(value) : value;
  }

  double level(int position) {
    return plain(onScale(position));
  }

  /** The level at a position, on the scale of {@link #scaled}. */
  double onScale(int position) {
    return pieces.stream()
        .filter(piece -> position < piece.to())
        .findFirst()
        .orElseThrow()
        .at(position);
  }

  /** As a share of the earlier value. */
  double change(double before, double after) {
    return (plain(after) - plain(before)) / Math.abs(plain(before));
  }

  /** As a gate counts it: 1 for twice the time, or for half the throughput. */
  double loss(double before, double after) {
    return metric.field().better() == Better.LOW ? change(before, after) : change(after, before);
  }

  List<Shift> shifts() {
    List<Shift> shifts = new ArrayList<>();
    for (int at = 0; at < pieces.size(); at++) {
      Piece piece = pieces.get(at);
      if (at > 0) {
        Piece before = pieces.get(at - 1);
        double error = Math.hypot(endError(before), endError(piece));
        // Where a trend starts or ends, the levels meet.
        boolean meet =
            (before.isTrend() || piece.isTrend())
                && Math.abs(piece.first() - before.last()) < 3 * error;
        if (!meet && Math.abs(change(before.last(), piece.first())) >= LEAST * (1 - LEAST)) {
          shifts.add(
              new Shift(
                  ShiftKind.STEP,
                  piece.from(),
                  piece.from(),
                  before.last(),
                  piece.first(),
                  error,
                  Math.min(before.size(), piece.size()) - 1));
        }
      }
      if (piece.isTrend()) {
        shifts.add(
            new Shift(
                ShiftKind.TREND,
                piece.from() + 1,
                piece.to() - 1,
                piece.first(),
                piece.last(),
                Math.sqrt(3) * endError(piece),
                piece.size() - 2));
      }
    }
    return shifts;
  }

  /** A median is a quarter less sure than a mean, and a line's end half as sure as its middle. */
  private static double endError(Piece piece) {
    return Math.sqrt(Math.PI / 2)
        * (piece.isTrend() ? 2 : 1)
        * piece.deviation()
        / Math.sqrt(piece.size());
  }
}
