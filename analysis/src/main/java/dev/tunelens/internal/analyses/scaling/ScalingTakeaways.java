package dev.tunelens.internal.analyses.scaling;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.Evidence;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.NextRuns;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Predicted;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Sizes;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.TimeErrors;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.forecast.Cliff;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the tables of {@code scaling} say, for each job and over all of them. */
final class ScalingTakeaways {
  /** Up to this many jobs are spoken of one by one; more are summed up. */
  private static final int MOST_NAMED = 2;

  private final Findings findings;
  private final RunNumbers scale;
  private final RunNumbers size;
  private final Map<TableSpec<?>, Map<List<Object>, List<Row>>> byJob = new HashMap<>();

  ScalingTakeaways(Findings findings, RunNumbers scale, RunNumbers size) {
    this.findings = findings;
    this.scale = scale;
    this.size = size;
  }

  List<CitedTakeaway> of(List<ScalingJob> jobs) {
    List<CitedTakeaway> own = new ArrayList<>();
    for (ScalingJob job : jobs) {
      describe(job).forEach(takeaway -> own.add(takeaway.about(job.group().key())));
    }
    Collection<List<Row>> suggested = index(NextRuns.TABLE).values();
    suggested.forEach(rows -> own.add(suggest(rows).about(rows.get(0).context())));
    if (findings.labels().size() == 1) {
      return own.stream().map(takeaway -> takeaway.about(Map.of())).toList();
    }
    List<CitedTakeaway> all = new ArrayList<>();
    if (Math.max(jobs.size(), suggested.size()) <= MOST_NAMED) {
      own.forEach(c -> all.add(c.introduced(findings.label(c.context()))));
      return all;
    }
    AcrossJobs across = new AcrossJobs(scale, index(Predicted.TABLE).values(), all);
    Row.group(findings.rows(Sizes.TABLE), Row::metric).values().forEach(across::sumUp);
    if (!suggested.isEmpty()) {
      all.add(
          CitedTakeaway.citing(
              ScalingSpec.NEXT_RUNS,
              "The table suggestions has the next runs for each of "
                  + Words.count(suggested.size(), "group")
                  + ".",
              suggested.stream().map(rows -> rows.get(0)).toList()));
    }
    all.addAll(own);
    return all;
  }

  private Map<List<Object>, List<Row>> index(TableSpec<?> table) {
    return byJob.computeIfAbsent(
        table, spec -> Row.group(findings.rows(spec), row -> List.of(row.context(), row.metric())));
  }

  private List<Row> rows(TableSpec<?> table, ScalingJob job) {
    return requireNonNull(index(table).get(List.of(job.group().key(), job.metric().name())));
  }

  private List<CitedTakeaway> describe(ScalingJob job) {
    List<Row> sizing = rows(Sizes.TABLE, job);
    Row row = sizing.get(0);
    List<CitedTakeaway> takeaways = new ArrayList<>();
    if (!Double.isNaN(job.deadline())) {
      takeaways.add(deadline(job, row));
    }
    takeaways.add(accuracy(job));
    takeaways.add(payoff(job, row));
    job.cliff()
        .ifPresent(
            cliff -> takeaways.add(CitedTakeaway.citing(ScalingSpec.CLIFF, text(cliff), sizing)));
    return takeaways;
  }

  private String text(Cliff cliff) {
    String after = NumberText.exact(cliff.after().scale());
    return "Stay at %s or above.\nThere is a cliff between %s and %s: %s times the resources run %s times as fast. The times do not show why."
        .formatted(
            scale.format(cliff.after().scale()),
            NumberText.exact(cliff.before().scale()),
            after,
            NumberText.digits(cliff.after().scale() / cliff.before().scale(), 2),
            NumberText.digits(cliff.speedup(), 2));
  }

  private CitedTakeaway accuracy(ScalingJob job) {
    Forecast forecast = job.forecast();
    double error = forecast.error(forecast.model());
    double naive = forecast.error(ScalingModel.NAIVE);
    String model = forecast.model().label();
    String tests =
        forecast.trials() == 1 ? "one backtest" : "median of " + forecast.trials() + " backtests";
    List<Row> rows = rows(TimeErrors.TABLE, job);
    if (forecast.beatsNaive() && job.modelBeatsNaive()) {
      return CitedTakeaway.citing(
          ScalingSpec.BACKTEST,
          "Predictions of %s are off by about %s.\nThat is the %s model on runs that it had not seen (%s). Reusing the nearest measured time missed by %s."
              .formatted(
                  job.metric().name(),
                  NumberText.percent(error),
                  model,
                  tests,
                  NumberText.percent(naive)),
          rows);
    }
    return CitedTakeaway.citing(
        ScalingSpec.NAIVE_UNBEATEN,
        "%s the naive guess.\nThe %s model missed %s by %s (%s), and reusing the nearest measured time by %s."
            .formatted(
                forecast.beatsNaive() ? "This model does not beat" : "No model beats",
                model,
                job.metric().name(),
                NumberText.percent(error),
                tests,
                NumberText.percent(naive)),
        rows);
  }

  private String atSize(ScalingJob job) {
    return size.name().isEmpty() ? "" : " for " + size.format(job.size());
  }

  private CitedTakeaway payoff(ScalingJob job, Row row) {
    if (row.is(Sizes.KNEE_BASIS, Evidence.UNPROVEN)) {
      return CitedTakeaway.citing(
          ScalingSpec.PAYOFF_UNKNOWN,
          "Where scaling up stops paying%s is unknown.\nThe runs, up to %s, do not show it, and the model is not good enough to predict it."
              .formatted(atSize(job), scale.format(job.series().largest())),
          List.of(row));
    }
    double knee = row.number(Sizes.KNEE);
    double from = Double.isNaN(knee) ? job.series().largest() : knee;
    double saving = row.number(Sizes.DOUBLING_SAVES);
    String metric = job.metric().name();
    boolean measured = job.basis(2 * from) == ScaleBasis.MEASURED;
    String doubling =
        saving > 0.005
            ? (measured ? "doubling it saves " : "doubling it is predicted to save ")
                + NumberText.percent(saving)
                + " of "
                + metric
            : (measured
                    ? "doubling it does not shorten "
                    : "doubling it is not predicted to shorten ")
                + metric;
    String saved =
        job.basis(2 * from) == ScaleBasis.FAR ? ", far outside the measured range." : ".";
    return Double.isNaN(knee)
        ? CitedTakeaway.citing(
            ScalingSpec.STILL_PAYS,
            "Scaling up still pays at %s%s.\nThat is the largest measured, and %s%s"
                .formatted(scale.format(from), atSize(job), doubling, saved),
            List.of(row))
        : CitedTakeaway.citing(
            ScalingSpec.KNEE,
            "Scaling up stops paying at %s%s.\n%s%s"
                .formatted(scale.format(from), atSize(job), Words.capitalized(doubling), saved),
            List.of(row));
  }

  private CitedTakeaway deadline(ScalingJob job, Row row) {
    double cheapest = row.number(Sizes.CHEAPEST);
    double named = Double.isNaN(cheapest) ? job.fastest() : cheapest;
    Interval interval = job.forecast().interval(job.site(named));
    List<String> times =
        NumberText.inOneUnit(
            row.unit(), job.deadline(), job.time(named), interval.low(), interval.high());
    String limit = times.get(0) + atSize(job);
    String prediction =
        "%s (%s to %s; %s)"
            .formatted(
                times.get(1), times.get(2), times.get(3), Scales.inWords(job.basis(named).label()));
    double sure = row.number(Sizes.CHEAPEST_SURE);
    String doubt =
        row.is(Sizes.DEADLINE_BASIS, Evidence.UNPROVEN)
            ? " That rests on a model that did not beat the naive guess, so check it with a run."
            : "";
    if (Double.isNaN(cheapest)) {
      List<Double> tried = job.considered();
      return CitedTakeaway.citing(
          ScalingSpec.DEADLINE_MISSED,
          "Nothing up to %s is predicted to finish in %s.\nThe fastest is %s, at %s.%s"
              .formatted(
                  scale.format(tried.get(tried.size() - 1)),
                  limit,
                  scale.format(named),
                  prediction,
                  doubt),
          List.of(row));
    }
    String margin =
        Double.isNaN(sure)
            ? " No scale meets it with its whole interval."
            : sure == cheapest
                ? ""
                : " To meet it with the whole interval, take " + NumberText.exact(sure) + ".";
    return CitedTakeaway.citing(
        ScalingSpec.DEADLINE,
        "The cheapest way to finish in %s is %s.\nIt takes %s.%s%s"
            .formatted(limit, scale.format(named), prediction, margin, doubt),
        List.of(row));
  }

  private CitedTakeaway suggest(List<Row> rows) {
    List<String> runs =
        rows.stream()
            .map(
                row ->
                    scale.format(row.number(NextRuns.SCALE))
                        + (size.name().isEmpty()
                            ? ""
                            : " with " + size.format(row.number(NextRuns.SIZE))))
            .toList();
    return CitedTakeaway.citing(
        ScalingSpec.NEXT_RUNS,
        "Run %s next.\n%s"
            .formatted(
                runs.get(0),
                runs.size() == 1
                    ? "It is the run most worth its cost."
                    : "The runs most worth their cost, in order: " + Words.list(runs, 8) + "."),
        rows);
  }
}
