package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.analyses.latency.LatencySpec.Changes;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.stats.tail.Empirical;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.HypergeometricDistribution;

/** A later log against the first, and the gate. */
final class LatencyChanges {
  private static final double FALSE_ALARMS = 0.01;

  /**
   * A percentile's change. Its interval joins the far ends of both logs' own; an open end is NaN.
   */
  private record Shift(double percent, double before, double after, double low, double high) {
    static Shift of(Requests baseline, Requests candidate, double percent) {
      Empirical before = baseline.all().latency();
      Empirical after = candidate.all().latency();
      double p = percent / 100;
      return new Shift(
          percent,
          before.percentile(p),
          after.percentile(p),
          change(before.high(p), Latency.low(candidate, after, p)),
          change(Latency.low(baseline, before, p), after.high(p)));
    }

    static double change(double from, double to) {
      return from == to ? 0 : to / from - 1;
    }

    String verdict() {
      return low > 0
          ? "worse"
          : high < 0 ? "better" : Double.isNaN(low + high) ? "untested" : "noise";
    }

    String name() {
      return "p" + NumberText.exact(percent);
    }

    String text(LatencyAnswer answer) {
      return "%s went from %s to %s".formatted(name(), answer.time(before), answer.time(after));
    }
  }

  private LatencyChanges() {}

  static void add(LatencyAnswer answer, Requests baseline, Requests candidate) {
    double asked = answer.question.percentile();
    boolean gated = !Double.isNaN(answer.question.tolerance());
    if (gated && baseline.all().latency().size() == 0) {
      throw Refusal.input(
          "Cannot gate against %s: none of its requests succeeded. Name another baseline."
              .formatted(baseline.name()));
    }
    List<Shift> shifts =
        Stream.concat(Latency.USUAL.stream(), Stream.of(asked))
            .distinct()
            .sorted()
            .map(percent -> Shift.of(baseline, candidate, percent))
            .toList();
    for (Shift shift : shifts) {
      answer
          .row(Changes.TABLE, candidate)
          .set(Changes.PERCENTILE, shift.percent())
          .set(Changes.BASELINE, shift.before())
          .set(Changes.CANDIDATE, shift.after())
          .set(Changes.CHANGE, Shift.change(shift.before(), shift.after()))
          .set(Changes.LOW, shift.low())
          .set(Changes.HIGH, shift.high())
          .set(Changes.VERDICT, shift.verdict());
    }
    Shift own = Shift.of(baseline, candidate, asked);
    if (!Double.isNaN(own.before() + own.after())) {
      String other = answer.name(baseline);
      String headline =
          switch (own.verdict()) {
            case "untested" -> "has too few requests to tell it from " + other;
            case "noise" -> "is within the noise of " + other;
            default -> "is %s than in %s, by more than noise".formatted(own.verdict(), other);
          };
      answer.say(
          LatencySpec.CHANGE,
          candidate,
          Changes.TABLE,
          shifts.size(),
          "%s %s. It is %s against %s."
              .formatted(
                  own.name(), headline, answer.time(own.after()), answer.time(own.before())));
    }
    if (!gated) {
      return;
    }
    String failure = failure(answer, baseline, candidate, shifts, own);
    if (!failure.isEmpty()) {
      answer.say(
          LatencySpec.GATE_FAILED,
          candidate,
          Changes.TABLE,
          shifts.size(),
          "The gate failed: " + failure + ".");
    } else if (!(own.high() <= answer.question.tolerance())) {
      answer.note(
          NoteEntry.warning(
                  "latency-gate-undecided",
                  "The gate passed, but a slowdown beyond its limit cannot be ruled out. Send more requests, or gate a lower --percentile.")
              .at(candidate.name() + ": " + own.text(answer)));
    }
  }

  /** Why the gate fails; empty if it does not. */
  private static String failure(
      LatencyAnswer answer, Requests baseline, Requests candidate, List<Shift> shifts, Shift own) {
    RequestGroup before = baseline.all();
    RequestGroup after = candidate.all();
    // Failures leave the percentiles, so a service that sheds its slow requests would look faster.
    if (after.latency().size() == 0 || (!baseline.binned() && failsMore(before, after))) {
      return "%s of %s failed, against %s of %s"
          .formatted(
              Words.number(after.failed()),
              Words.count(after.requests(), "request"),
              Words.number(before.failed()),
              Words.number(before.requests()));
    }
    double tolerance = answer.question.tolerance();
    // A short baseline cannot bound a high percentile. The highest that it can bound stands in.
    Shift judged =
        shifts.stream()
            .filter(shift -> shift.percent() <= own.percent() && !Double.isNaN(shift.low()))
            .reduce((lower, higher) -> higher)
            .orElse(own);
    if (Shift.change(own.before(), own.after()) > tolerance
        && Shift.change(judged.before(), judged.after()) > tolerance
        && judged.low() > 0) {
      return "%s, which is over %s worse and more than noise%s"
          .formatted(
              judged.text(answer),
              NumberText.percent(tolerance),
              judged.equals(own) ? "" : ". There are too few requests to test " + own.name());
    }
    return "";
  }

  /** Fisher's exact test, one-sided. */
  private static boolean failsMore(RequestGroup before, RequestGroup after) {
    if (after.failed() * before.requests() <= before.failed() * after.requests()) {
      return false;
    }
    return new HypergeometricDistribution(
                null,
                Math.toIntExact(before.requests() + after.requests()),
                (int) (before.failed() + after.failed()),
                (int) after.requests())
            .upperCumulativeProbability((int) after.failed())
        < FALSE_ALARMS;
  }
}
