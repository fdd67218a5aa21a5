package dev.tunelens.internal.analyses.compare;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.question.Gate;
import dev.tunelens.internal.analyses.question.Gate.Finding;
import dev.tunelens.internal.analyses.question.Gate.Reason;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.ModeratedVariance;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PairedLosses;
import dev.tunelens.internal.stats.Tails;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Checks one metric of every group against a tolerance. Noise is estimated from the baseline alone,
 * so a worse run of the candidate can only strengthen the case against it.
 */
final class RegressionCheck {

  /** So many pairs that are all within the tolerance clear a candidate. */
  private static final int FEWEST_PAIRS = 3;

  private final List<MetricPair> groups;
  private final Better better;
  private final Gate gate;
  private final double tolerance;
  private final double confidence;
  private final boolean logarithmic;

  /** The largest value of the baseline, which keeps squares within range. */
  private final double unit;

  private final IdentityHashMap<GroupPair.Pair, ModeratedVariance> noise = new IdentityHashMap<>();

  /** Takes the groups in which both sides have values. */
  RegressionCheck(List<MetricPair> groups, Better better, Gate gate, double confidence) {
    this.groups = groups;
    this.better = better;
    this.gate = gate;
    this.tolerance = gate.tolerance();
    this.confidence = confidence;
    double[] all =
        groups.stream()
            .flatMapToDouble(
                g -> DoubleStream.of(g.before().values(g.sides().baseline().measured(g.before()))))
            .toArray();
    this.logarithmic = DoubleStream.of(all).allMatch(value -> value > 0);
    this.unit = DoubleStream.of(all).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
    List<GroupPair.Pair> strata = groups.stream().flatMap(g -> g.strata().stream()).toList();
    List<ModeratedVariance> moderated =
        ModeratedVariance.of(
            groups.stream().flatMap(g -> g.strata().stream().map(s -> ownNoise(g, s))).toList());
    for (int i = 0; i < strata.size(); i++) {
      noise.put(strata.get(i), moderated.get(i));
    }
  }

  private ModeratedVariance ownNoise(MetricPair group, GroupPair.Pair stratum) {
    double[] values = group.values(stratum).before();
    if (values.length < 2) {
      return new ModeratedVariance(0, 0);
    }
    double step =
        MetricPair.resolution(group.before(), stratum.before())
            / (logarithmic ? Descriptive.mean(values) : unit);
    double variance =
        Descriptive.relativeRange(values) < Noise.ROUNDING
            ? 0
            : Descriptive.squares(DoubleStream.of(values).map(this::scaled).toArray());
    return new ModeratedVariance(
        Math.max(variance / (values.length - 1), step * step / 12), values.length - 1);
  }

  private double scaled(double value) {
    return logarithmic ? Math.log(Math.max(value, Double.MIN_NORMAL)) : value / unit;
  }

  /**
   * The checks that share the false alarms: each group, and each of its strata if it has several.
   */
  int checks() {
    return groups.stream()
        .mapToInt(group -> group.strata().size() == 1 ? 1 : 1 + group.strata().size())
        .sum();
  }

  /**
   * Judges a group as a whole, and then each stratum, which an average could hide.
   *
   * @param level the chance of a false alarm that one check may have
   * @param checks how many checks the gate has in all
   */
  Finding judge(MetricPair group, double level, int checks) {
    Loss whole = new Loss(group, group.strata());
    double[] pairs = pairedLosses(group, whole);
    if (whole.beyond(tolerance)
        && (shown(whole, pairs, level) || (whole.noise.df() == 0 && everyRunLoses(group)))) {
      return Finding.failing(whole.noise.df() > 0 ? Reason.WORSE : Reason.UNTESTED, "");
    }
    Finding found =
        cleared(whole, pairs) ? Finding.WITHIN : gate.undecided(whole.fraction(), checks);
    for (GroupPair.Pair stratum :
        group.strata().size() > 1 ? group.strata() : List.<GroupPair.Pair>of()) {
      Loss part = new Loss(group, List.of(stratum));
      if (part.beyond(tolerance)) {
        boolean fails =
            part.p() < level
                || gate.undecided(part.fraction(), part.noise.df() > 0 ? checks : 1).fails();
        String detail =
            "%s against %s with %s"
                .formatted(
                    NumberText.number(part.after, group.field().unit()),
                    NumberText.number(part.before, group.field().unit()),
                    stratum.name());
        found = found.or(fails ? Finding.failing(Reason.PART_WORSE, detail) : Finding.UNDECIDED);
      }
    }
    return found;
  }

  /** Whether the loss is more than noise. Where there are pairs, they take half of the level. */
  private static boolean shown(Loss whole, double[] pairs, double level) {
    if (pairs.length < 2) {
      return whole.p() < level;
    }
    double paired =
        Math.min(PairedLosses.signedRank(pairs), PairedLosses.allLose(pairs, whole.ofOnePair));
    return Math.min(whole.p(), paired) < (whole.noise.df() > 0 ? level / 2 : level);
  }

  /** Whether a loss beyond the tolerance is ruled out. */
  private boolean cleared(Loss whole, double[] pairs) {
    double allowed = whole.allowed(tolerance);
    double[] room = DoubleStream.of(pairs).map(loss -> allowed - loss).toArray();
    if (whole.beyond(tolerance)) {
      return false;
    }
    if (room.length >= FEWEST_PAIRS
        && (DoubleStream.of(room).allMatch(left -> left >= 0)
            || PairedLosses.signedRank(room) < 1 - confidence)) {
      return true;
    }
    if (whole.noise.df() == 0) {
      return !whole.beyond(0);
    }
    double t = Tails.criticalT(Math.max(0.5, 2 * confidence - 1), Math.floor(whole.noise.df()));
    return whole.size + t * Math.sqrt(whole.noise.variance()) <= allowed;
  }

  /** The loss on each shared seed or fold; or on each stratum, if nothing was repeated. */
  private double[] pairedLosses(MetricPair group, Loss whole) {
    List<GroupPair.Pair> blocks = group.blocks();
    return (blocks.isEmpty() && whole.noise.df() == 0 ? group.strata() : blocks)
        .stream()
            .map(group::values)
            .mapToDouble(s -> loss(Descriptive.mean(s.before()), Descriptive.mean(s.after())))
            .toArray();
  }

  private boolean everyRunLoses(MetricPair group) {
    return group.strata().stream()
        .map(group::values)
        .allMatch(
            s ->
                DoubleStream.of(s.after())
                    .allMatch(value -> beyond(Descriptive.mean(s.before()), value, tolerance)));
  }

  private double loss(double before, double after) {
    return -better.merit(scaled(after) - scaled(before));
  }

  private boolean beyond(double before, double after, double fraction) {
    return -better.merit(after - before) > (fraction + Noise.ROUNDING) * Math.abs(before);
  }

  /** How much worse the candidate's mean over some strata is, on the scale of the noise. */
  private final class Loss {
    final double before;
    final double after;
    final double size;
    final ModeratedVariance noise;

    /** The noise of the difference between two single runs. */
    final ModeratedVariance ofOnePair;

    Loss(MetricPair group, List<GroupPair.Pair> strata) {
      List<Change.Stratum> values = strata.stream().map(group::values).toList();
      double[] means = values.stream().mapToDouble(s -> Descriptive.mean(s.before())).toArray();
      this.before = Descriptive.mean(means);
      this.after =
          Descriptive.mean(values.stream().mapToDouble(s -> Descriptive.mean(s.after())).toArray());
      this.size = loss(before, after);
      double variance = 0;
      double ofOne = 0;
      double df = 0;
      for (int i = 0; i < means.length; i++) {
        ModeratedVariance own = requireNonNull(RegressionCheck.this.noise.get(strata.get(i)));
        double weight = (logarithmic ? means[i] / before : 1) / means.length;
        Change.Stratum runs = values.get(i);
        double shares = 1.0 / runs.before().length + 1.0 / runs.after().length;
        variance += weight * weight * own.variance() * shares;
        ofOne += 2 * own.variance() / means.length;
        // The strata have borrowed from each other, so their degrees of freedom do not add up.
        df = Math.max(df, own.df());
      }
      this.noise = new ModeratedVariance(variance, df);
      this.ofOnePair = new ModeratedVariance(ofOne, df);
    }

    boolean beyond(double fraction) {
      return RegressionCheck.this.beyond(before, after, fraction);
    }

    /** The loss as {@link Gate#undecided} takes it. */
    double fraction() {
      return logarithmic ? Math.expm1(size) : -better.merit(after - before) / Math.abs(before);
    }

    /** The size of a loss of this fraction. */
    double allowed(double fraction) {
      return loss(before, before - better.merit((fraction + Noise.ROUNDING) * Math.abs(before)));
    }

    /** The chance of such a loss with no true change; 1 if noise is unknown. */
    double p() {
      return noise.df() == 0 || size <= 0
          ? 1
          : Tails.ofF(size * size / noise.variance(), 1, noise.df()) / 2;
    }
  }
}
