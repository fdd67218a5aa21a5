package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.surrogate.Fit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What one ranking says. Each rule is silent when its rows do not support it. */
final class WithinGroup {
  /** A difference of this size is worth a second look, though it may be noise. */
  private static final double LARGE_UNPROVEN = 0.5;

  private static final int NAMED = 4;

  private final List<Row> rows;
  private final LowImpactCaveats caveats;
  private final String metric;
  private final double medium;
  private final String confidence;

  /** Takes the impact rows of one group and metric, largest first. */
  WithinGroup(AnalysisInput input, List<Row> rows, LowImpactCaveats caveats) {
    this.caveats = caveats;
    this.rows = rows;
    this.metric = rows.get(0).metric();
    this.medium = ImpactClass.medium(input.runs().metric(metric).field());
    this.confidence = NumberText.digits(100 * input.confidence(), 4) + "%";
  }

  List<CitedTakeaway> takeaways(boolean inFull) {
    Stream<Optional<CitedTakeaway>> lead =
        Stream.of(dominant(), noEffect(), untested(), confounded());
    Stream<Optional<CitedTakeaway>> rest =
        inFull ? Stream.of(leaveAlone(), inconclusive()) : Stream.of();
    return Stream.concat(lead, rest).flatMap(Optional::stream).toList();
  }

  private Optional<CitedTakeaway> dominant() {
    List<Row> all = having(Verdict.EFFECT::of);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Row> effects = all.stream().filter(row -> row.number(Impacts.IMPACT_LOW) != 0).toList();
    if (effects.isEmpty()) {
      return say(
          ImpactSpec.DOMINANT,
          "%s %s for %s only in combination with other parameters.\nNo level is shown to be better on average."
              .formatted(names(all), all.size() == 1 ? "matters" : "matter", metric),
          all);
    }
    Row top = effects.get(0);
    double low = top.number(Impacts.IMPACT_LOW);
    List<Row> tied =
        effects.stream().filter(r -> r.equals(top) || r.number(Impacts.IMPACT_HIGH) > low).toList();
    String among =
        rows.get(0).equals(top) || !Verdict.CONFOUNDED.of(rows.get(0))
            ? ""
            : "Of the effects that can be trusted, ";
    if (tied.size() > 1) {
      List<String> each = tied.stream().limit(NAMED).map(row -> row.shown(Impacts.IMPACT)).toList();
      return say(
          ImpactSpec.DOMINANT,
          "%s%s matter most for %s.\n%s have impacts of %s, in no certain order."
              .formatted(
                  among,
                  names(tied),
                  metric,
                  tied.size() > NAMED ? "Those named" : "They",
                  Words.list(each, NAMED)),
          tied);
    }
    String interval =
        low < top.number(Impacts.IMPACT_HIGH)
                && !top.shown(Impacts.IMPACT_LOW).equals(top.shown(Impacts.IMPACT_HIGH))
            ? " (%s interval %s to %s)"
                .formatted(
                    confidence, top.shown(Impacts.IMPACT_LOW), top.shown(Impacts.IMPACT_HIGH))
            : "";
    String best =
        top.text(Impacts.BEST_LEVEL).isEmpty()
                || (isScattered() && top.number(Impacts.EXPLAINED) < SurrogateTakeaways.FAINT)
                || !brief(top).equals(top.text(Impacts.PARAMETER))
            ? ""
            : (isScattered() && top.text(Impacts.BEST_LEVEL).matches("-?\\d+\\.\\d\\d+(e.*)?")
                    ? ", and on average it does best around "
                    : ", and on average it does best at ")
                + NumberText.level(Level.setting("", top.text(Impacts.BEST_LEVEL)));
    return say(
        ImpactSpec.DOMINANT,
        among
            + brief(top)
            + " matters most for "
            + metric
            + ".\nIts impact is "
            + top.shown(Impacts.IMPACT)
            + interval
            + best
            + ".",
        tied);
  }

  private Optional<CitedTakeaway> noEffect() {
    if (!rows.stream().allMatch(Verdict.NOISE::of)) {
      return Optional.empty();
    }
    double missed = most(rows, Impacts.IMPACT_HIGH);
    if (missed == 0) {
      return say(ImpactSpec.NO_EFFECT, "No parameter changes " + metric + " at all.", rows);
    }
    String text = opening() + metric + " beyond noise";
    Row top = Collections.max(rows, Comparator.comparingDouble(row -> row.number(Impacts.IMPACT)));
    if (top.number(Impacts.IMPACT) >= LARGE_UNPROVEN) {
      text +=
          ".\n%s shows a difference of %s, so repeat its runs"
              .formatted(brief(top), top.shown(Impacts.IMPACT));
    } else if (!Double.isNaN(missed)) {
      text += ".\nAn impact of up to " + NumberText.percent(missed) + " could have been missed";
    }
    return say(ImpactSpec.NO_EFFECT, text + ".", rows);
  }

  /** Parameters that a search tied together can predict a metric while none can be singled out. */
  private String opening() {
    Row any = rows.get(0);
    return isScattered() && any.number(Impacts.EXPLAINED) >= SurrogateTakeaways.WEAK
        ? "No parameter alone is shown to move "
        : "No parameter is shown to move ";
  }

  private Optional<CitedTakeaway> untested() {
    List<Row> untested = having(row -> Verdict.UNTESTED.of(row) && row.number(Impacts.IMPACT) != 0);
    if (untested.isEmpty()) {
      return Optional.empty();
    }
    Row top = untested.get(0);
    return say(
        ImpactSpec.UNTESTED,
        brief(top)
            + " may matter for "
            + metric
            + ".\nIt shows a difference of "
            + top.shown(Impacts.IMPACT)
            + (isScattered()
                ? ", but no repeated runs differ in it alone, and fewer than "
                    + Fit.FEWEST
                    + " configurations are too few for a model to tell it from noise and the other parameters."
                : ", but %s, so that may be noise."
                    .formatted(
                        top.get(Impacts.REASON) == null
                            ? "no configuration was repeated"
                            : top.text(Impacts.REASON))),
        untested);
  }

  private Optional<CitedTakeaway> confounded() {
    List<Row> confounded = having(Verdict.CONFOUNDED::of);
    if (confounded.isEmpty()) {
      return Optional.empty();
    }
    Row top = confounded.get(0);
    return say(
        ImpactSpec.CONFOUNDED,
        "Do not trust the impact of %s on %s.\nIt is %s%s, but %s."
            .formatted(
                names(confounded),
                metric,
                confounded.size() > 1 ? "up to " : "",
                top.shown(Impacts.IMPACT),
                top.text(Impacts.REASON)),
        confounded);
  }

  private Optional<CitedTakeaway> leaveAlone() {
    List<Row> small =
        having(
            row ->
                row.number(Impacts.IMPACT_HIGH) < medium
                    && !Verdict.CONFOUNDED.of(row)
                    && !caveats.applyTo(row));
    boolean leads = having(Verdict.EFFECT::of).stream().limit(1).anyMatch(small::contains);
    if (small.isEmpty() || leads || rows.stream().allMatch(Verdict.NOISE::of)) {
      return Optional.empty();
    }
    double most = most(small, Impacts.IMPACT_HIGH);
    String bound =
        most < 1e-6
            ? "No tested value changes it"
            : "Over the tested values, any impact is at most " + NumberText.percent(most);
    return say(
        ImpactSpec.LEAVE_ALONE,
        names(small) + " can be left alone for " + metric + ".\n" + bound + ".",
        small);
  }

  private Optional<CitedTakeaway> inconclusive() {
    List<Row> open =
        having(row -> Verdict.NOISE.of(row) && row.number(Impacts.IMPACT_HIGH) >= medium);
    if (open.isEmpty() || rows.stream().allMatch(Verdict.NOISE::of)) {
      return Optional.empty();
    }
    return say(
        ImpactSpec.INCONCLUSIVE,
        "The impact of %s on %s cannot be told from noise.\nNoise could hide an impact of up to %s."
            .formatted(names(open), metric, NumberText.percent(most(open, Impacts.IMPACT_HIGH))),
        open);
  }

  private boolean isScattered() {
    return rows.get(0).is(Impacts.DESIGN, DesignType.SCATTERED);
  }

  private List<Row> having(Predicate<Row> wanted) {
    return rows.stream().filter(wanted).toList();
  }

  private static double most(List<Row> rows, Column<Double> column) {
    return rows.stream().mapToDouble(row -> row.number(column)).max().orElse(Double.NaN);
  }

  private static String names(List<Row> rows) {
    return Words.list(rows.stream().map(WithinGroup::brief).toList(), NAMED);
  }

  private static Optional<CitedTakeaway> say(TakeawayCode code, String text, List<Row> evidence) {
    return Optional.of(CitedTakeaway.citing(code, text, evidence));
  }

  /** The name in a row's parameter column, made short enough for a sentence. */
  static String brief(Row row) {
    String[] names = row.text(Impacts.PARAMETER).split(" \\+ ", -1);
    return names.length <= 2
        ? row.text(Impacts.PARAMETER)
        : names[0] + " (with " + (names.length - 1) + " settings that move with it)";
  }
}
