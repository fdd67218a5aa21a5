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
  record Shift(
      String logName, double percent, double before, double after, double low, double high) {
    static Shift of(String logName, Requests baseline, Requests candidate, double percent) {
      Empirical before = baseline.all().latency();
      Empirical after = candidate.all().latency();
      double p = percent / 100;
      return new Shift(
          logName,
          percent,
          before.percentile(p),
          after.percentile(p),
          change(before.high(p), Latency.low(candidate, after, p)),
          change(Latency.low(baseline, before, p), after.high(p)));
    }

    double relative() {
      return change(before, after);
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
    String logName = answer.name(candidate);
    List<Shift> shifts =
        Stream.concat(Latency.USUAL.stream(), Stream.of(asked))
            .distinct()
            .sorted()
            .map(percent -> Shift.of(logName, baseline, candidate, percent))
            .toList();
    shifts.forEach(shift -> answer.add(Changes.TABLE, shift));
    Shift own = Shift.of(logName, baseline, candidate, asked);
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
