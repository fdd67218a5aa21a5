package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.analyses.latency.LatencySpec.Changes;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import java.util.List;
import java.util.stream.Stream;

/** A later log against the first. */
final class LatencyChanges {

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

    String verdict() {
      return low > 0
          ? "worse"
          : high < 0 ? "better" : Double.isNaN(low + high) ? "untested" : "noise";
    }

    String name() {
      return "p" + NumberText.exact(percent);
    }
  }

  private LatencyChanges() {}

  static void add(LatencyAnswer answer, Requests baseline, Requests candidate) {
    double asked = answer.options.percentile;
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
          .set(Changes.CHANGE, change(shift.before(), shift.after()))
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
          "%s %s.\nIt is %s against %s."
              .formatted(
                  own.name(), headline, answer.time(own.after()), answer.time(own.before())));
    }
  }

  static double change(double from, double to) {
    return from == to ? 0 : to / from - 1;
  }
}
