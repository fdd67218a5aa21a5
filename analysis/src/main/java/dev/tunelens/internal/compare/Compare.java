package dev.tunelens.internal.compare;

import static dev.tunelens.internal.findings.Heading.DETAIL;
import static dev.tunelens.internal.findings.Heading.count;
import static dev.tunelens.internal.findings.Heading.fraction;
import static dev.tunelens.internal.findings.Heading.measure;
import static dev.tunelens.internal.findings.Heading.text;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Applications;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Cells;
import dev.tunelens.internal.question.Choices;
import dev.tunelens.internal.question.Confounder;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.question.Verdict;
import dev.tunelens.internal.stages.StageChanges;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a candidate's runs with a baseline's, in each context that they share. */
public final class Compare {
  /** The code of the takeaway that a failed gate gives. */
  public static final String GATE_FAILED = "gate-failed";

  static final String BETTER = "better";
  static final String WORSE = "worse";

  private final Answer answer;
  private final double confidence;
  private final double tolerance;
  private final SheetBuilder changes;
  private final SheetBuilder settings;

  private Compare(Question baseline, List<MetricColumn> metrics, double tolerance) {
    this.answer = new Answer(baseline, metrics);
    this.confidence = baseline.confidence();
    this.tolerance = tolerance;
    this.changes =
        answer.sheet(
            "compare",
            text("metric"),
            measure("baseline"),
            measure("candidate"),
            fraction("change"),
            fraction("change_low"),
            fraction("change_high"),
            text("verdict"),
            text("gate"),
            count("baseline_runs").ranked(DETAIL),
            count("candidate_runs").ranked(DETAIL),
            text("better").ranked(Heading.HIDDEN),
            Heading.UNIT);
    this.settings =
        answer.sheet("settings", text("parameter"), text("baseline"), text("candidate"));
  }

  /**
   * Compares the named metrics, or the headline ones, under the baseline's choices.
   *
   * @param tolerance the fraction by which a metric may get worse; NaN for no gate
   */
  public static Findings of(
      Question baseline, Question candidate, List<String> names, double tolerance) {
    if (tolerance < 0 || Double.isInfinite(tolerance)) {
      throw Refusal.usage("The tolerance of a gate must be 0 or more, such as 5%.");
    }
    Choices choices = baseline.choices().withBy(Sides.grouping(baseline, candidate));
    Question before = new Question(Applications.withSharedSettings(baseline.runs()), choices);
    List<MetricColumn> metrics = before.directedMetrics(names);
    Answer other =
        new Answer(
            new Question(Applications.withSharedSettings(candidate.runs()), choices), metrics);
    Compare compare = new Compare(before, metrics, tolerance);
    compare.answer.accountFor(metrics);
    other.accountFor(
        metrics.stream().flatMap(m -> candidate.runs().findMetric(m.name()).stream()).toList());
    StageChanges stages = new StageChanges(compare.answer, baseline.runs(), candidate.runs());
    for (Sides sides : compare.match(other.groups())) {
      compare.add(sides, metrics);
      stages.add(sides.baseline(), sides.candidate());
    }
    List<Sheet> sheets = List.of(compare.changes.build(), compare.settings.build());
    boolean any = sheets.get(0).rows().stream().anyMatch(row -> row.get("candidate") != null);
    if (sheets.get(0).size() == 0 || (!any && Double.isNaN(tolerance))) {
      throw Refusal.input(
          "The two sets have no finished runs of one context with a value of "
              + Words.list(metrics.stream().map(MetricColumn::name).toList(), 3)
              + ". See what each holds with describe; --by chooses the columns that must match.");
    }
    Findings own = compare.answer.findings(sheets, List.of());
    Findings theirs = other.findings(sheets, List.of());
    Map<String, Object> options = new LinkedHashMap<>(own.provenance().options());
    if (!Double.isNaN(tolerance)) {
      options.put("fail_if_worse", tolerance);
    }
    return stages.appendTo(
        new Findings(
            sheets,
            Stream.concat(own.notices().stream(), theirs.notices().stream()).toList(),
            new CompareTakeaways(own, choices.confidence(), tolerance).conclusions(),
            own.labels(),
            new Provenance(
                Stream.concat(
                        baseline.runs().origins().stream(), candidate.runs().origins().stream())
                    .toList(),
                options,
                choices.seed())));
  }

  private List<Sides> match(List<Group> candidates) {
    Map<List<String>, Group> open = new LinkedHashMap<>();
    candidates.forEach(group -> open.put(Sides.identity(group), group));
    Notice alone =
        Notice.warning("group-unmatched", "A group is on one side only, so it is not compared.");
    List<Sides> matched = new ArrayList<>();
    for (Group group : answer.groups()) {
      Group other = open.remove(Sides.identity(group));
      if (other == null) {
        answer.note(group.own(alone.at("baseline")));
      } else {
        matched.add(new Sides(group, other));
      }
    }
    open.values().forEach(group -> answer.note(group.own(alone.at("candidate"))));
    return matched;
  }

  private void add(Sides sides, List<MetricColumn> metrics) {
    Group group = sides.baseline();
    sides
        .differences()
        .forEach(s -> settings.add(group.key(), s.parameter(), s.before(), s.after()));
    if (sides.candidateFailsMore()) {
      answer.note(
          group.own(
              Notice.warning(
                      "candidate-fails-more",
                      "More of the candidate's runs failed than of the baseline's, and only finished runs are compared.")
                  .at(
                      Human.percent(Sides.failureRate(sides.candidate()))
                          + " against "
                          + Human.percent(Sides.failureRate(group)))));
    }
    metrics.stream()
        .filter(metric -> group.measured(metric).length > 0)
        .forEach(metric -> add(sides, metric));
  }

  private void add(Sides sides, MetricColumn metric) {
    Group group = sides.baseline();
    MetricColumn other = sides.candidate().runs().findMetric(metric.name()).orElse(null);
    int[] before = group.measured(metric);
    int[] after = other == null ? new int[0] : sides.candidate().measured(other);
    if (other == null || after.length == 0) {
      answer.note(
          group.own(
              Notice.warning("candidate-unmeasured", "The candidate has no value of a metric.")
                  .at(metric.name())));
      double mean = Descriptive.mean(metric.values(before));
      Change none = new Change(mean, Double.NaN, Double.NaN, Interval.NONE, Interval.NONE);
      row(group, metric.field(), none, before.length, 0);
      return;
    }
    List<Sides.Pair> pairs = sides.pairs(before, after);
    List<Change.Stratum> strata =
        pairs.stream()
            .map(p -> new Change.Stratum(metric.values(p.before()), other.values(p.after())))
            .toList();
    int usedBefore = pairs.stream().mapToInt(pair -> pair.before().length).sum();
    int usedAfter = pairs.stream().mapToInt(pair -> pair.after().length).sum();
    int left = before.length + after.length - usedBefore - usedAfter;
    double step = Math.max(resolution(metric, before), resolution(other, after));
    Change change = Change.of(strata, step, confidence);
    row(group, metric.field(), change, usedBefore, usedAfter);
    caveats(sides, pairs, left).forEach(notice -> answer.note(group.own(notice)));
    if (change.real() && change.difference().low() == change.difference().high()) {
      answer.note(group.own(Cells.IDENTICAL.at(metric.name())));
    }
    confounded(sides, metric.field()).ifPresent(notice -> answer.note(group.own(notice)));
  }

  private static List<Notice> caveats(Sides sides, List<Sides.Pair> pairs, int left) {
    List<Notice> notices = new ArrayList<>();
    if (left > 0) {
      notices.add(
          Notice.info(
                  "configurations-unmatched",
                  "Runs of configurations that only one side has are left out.")
              .at(Words.count(left, "run")));
    }
    if (pairs.stream()
        .anyMatch(
            pair ->
                !sides.baseline().varied(pair.before()).isEmpty()
                    || !sides.candidate().varied(pair.after()).isEmpty())) {
      notices.add(
          Notice.info(
              "configurations-pooled",
              "The sides do not share their configurations, so the averages of unlike runs are compared. Select one configuration with --where to compare like with like."));
    }
    return notices;
  }

  private Optional<Notice> confounded(Sides sides, Field metric) {
    String name = metric.confounder();
    double[] before = measured(sides.baseline(), name);
    double[] after = measured(sides.candidate(), name);
    if (before.length == 0 || after.length == 0) {
      return Optional.empty();
    }
    Change change = Change.of(List.of(new Change.Stratum(before, after)), 0, confidence);
    Unit unit = sides.baseline().runs().metric(String.valueOf(name)).field().unit();
    return Math.abs(change.after() - change.before()) > Confounder.trivial(unit) * change.before()
            && (change.real() || !change.tested())
        ? Optional.of(
            Notice.info(
                    "compare-confounded",
                    "The sides were measured on different data, which may account for a change.")
                .at(
                    metric.name()
                        + ": "
                        + name
                        + " changed by "
                        + Human.percent(change.relative())))
        : Optional.empty();
  }

  private static double[] measured(Group group, @Nullable String name) {
    return Optional.ofNullable(name)
        .flatMap(group.runs()::findMetric)
        .map(metric -> metric.values(group.measured(metric)))
        .orElse(new double[0]);
  }

  private void row(Group group, Field metric, Change change, int before, int after) {
    double gain = metric.better().merit(change.relative());
    String verdict =
        !change.tested()
            ? Verdict.UNTESTED.label()
            : !change.real() ? Verdict.NOISE.label() : gain > 0 ? BETTER : WORSE;
    // What cannot be tested is not waved through, and neither is a missing result.
    boolean fails =
        !(-gain <= tolerance + Noise.ROUNDING) && !verdict.equals(Verdict.NOISE.label());
    changes.add(
        group.key(),
        metric.name(),
        change.before(),
        change.after(),
        change.relative(),
        change.interval().low(),
        change.interval().high(),
        verdict,
        Double.isNaN(tolerance) ? null : fails ? "failed" : "passed",
        before,
        after,
        metric.better().label(),
        metric.unit().label());
  }

  private static double resolution(MetricColumn metric, int[] rows) {
    double leastStep = metric.field().unit().evidentStep(DoubleStream.of(metric.values(rows)));
    return IntStream.of(rows).mapToDouble(metric::resolution).reduce(leastStep, Math::max);
  }
}
