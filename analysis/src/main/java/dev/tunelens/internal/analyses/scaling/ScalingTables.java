package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.Predicted;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Sizes;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Terms;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.TimeErrors;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.forecast.Cliff;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.ModelCurves;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of {@code scaling} that follow from a model of time. */
final class ScalingTables {

  private final TableBuilder<?> main;
  private final TableBuilder<?> curve;
  private final TableBuilder<?> sizing;
  private final TableBuilder<?> backtest;
  private final TableBuilder<?> coefficients;
  private final boolean sized;

  ScalingTables(FindingsBuilder builder, boolean sized) {
    this.sized = sized;
    List<Column<?>> columns =
        Predicted.TABLE.columnsWith(Predicted.SIZE.ranked(sized ? Rank.DETAIL : Rank.HIDDEN));
    main = builder.table(Predicted.TABLE, columns);
    curve = builder.table(Predicted.CURVE, columns);
    sizing = builder.table(Sizes.TABLE);
    backtest = builder.table(TimeErrors.TABLE);
    coefficients = builder.table(Terms.TABLE);
  }

  void add(ScalingJob job) {
    Map<String, String> key = job.group().key();
    String metric = job.metric().name();
    Forecast forecast = job.forecast();
    predict(main, job, job.shown());
    predict(curve, job, job.considered());
    double knee = job.knee();
    Optional<Cliff> cliff = job.cliff();
    sizing
        .row(key)
        .set(Sizes.METRIC, metric)
        .set(Sizes.LARGEST, job.series().largest())
        .set(Sizes.KNEE, knee)
        .set(Sizes.DOUBLING_SAVES, job.saving(Double.isNaN(knee) ? job.series().largest() : knee))
        .set(Sizes.CLIFF_FROM, cliff.map(c -> c.before().scale()).orElse(null))
        .set(Sizes.CLIFF_TO, cliff.map(c -> c.after().scale()).orElse(null))
        .set(Sizes.CLIFF_SPEEDUP, cliff.map(Cliff::speedup).orElse(null))
        .set(Sizes.DEADLINE, job.deadline())
        .set(Sizes.CHEAPEST, job.cheapest(false))
        .set(Sizes.CHEAPEST_SURE, job.cheapest(true))
        .set(Sizes.KNEE_BASIS, job.kneeSupport())
        .set(Sizes.DEADLINE_BASIS, Double.isNaN(job.deadline()) ? null : job.deadlineSupport())
        .set(Sizes.DEADLINE_SEEN, Double.isNaN(job.deadline()) ? null : job.hasMetDeadline())
        .set(Sizes.UNIT, job.metric().field().unit());
    for (ScalingModel model : ScalingModel.values()) {
      backtest
          .row(key)
          .set(TimeErrors.METRIC, metric)
          .set(TimeErrors.MODEL, model.label())
          .set(TimeErrors.BACKTEST_ERROR, forecast.error(model))
          .set(TimeErrors.TRIALS, forecast.trials())
          .set(TimeErrors.WEIGHT, forecast.weight(model));
    }
    if (job.series().points().size() >= ModelCurves.ERNEST_TERMS.size()) {
      double[] theta = ModelCurves.ernest(job.series().points());
      for (int i = 0; i < theta.length; i++) {
        coefficients
            .row(key)
            .set(Terms.METRIC, metric)
            .set(Terms.MODEL, ScalingModel.ERNEST.label())
            .set(Terms.TERM, ModelCurves.ERNEST_TERMS.get(i))
            .set(Terms.COEFFICIENT, theta[i]);
      }
    }
  }

  private void predict(TableBuilder<?> table, ScalingJob job, List<Double> scales) {
    Forecast forecast = job.forecast();
    double error = forecast.error(forecast.model());
    double naive = forecast.error(ScalingModel.NAIVE);
    double reference = job.reference();
    double referenceTime = job.time(reference);
    for (double scale : scales) {
      double time = job.time(scale);
      Interval interval = forecast.interval(job.site(scale));
      Point measured = job.series().at(job.site(scale));
      table
          .row(job.group().key())
          .set(Predicted.METRIC, job.metric().name())
          .set(Predicted.MODEL, forecast.model().label())
          .set(Predicted.SCALE, scale)
          .set(Predicted.VALUE, time)
          .set(Predicted.LOW, interval.low())
          .set(Predicted.HIGH, interval.high())
          .set(Predicted.BACKTEST_ERROR, error)
          .set(Predicted.NAIVE_ERROR, naive)
          .set(Predicted.BASIS, job.basis(scale))
          .set(Predicted.SPEEDUP, referenceTime / time)
          .set(Predicted.EFFICIENCY, referenceTime * reference / (time * scale))
          .set(Predicted.COST, time * scale)
          .set(Predicted.MEASURED, measured == null ? Double.NaN : measured.time())
          .set(Predicted.RUNS, measured == null ? 0 : measured.runs())
          .set(Predicted.SIZE, sized ? job.size() : Double.NaN)
          .set(Predicted.UNIT, job.metric().field().unit());
    }
  }

  List<ResultTable> build() {
    return Stream.of(main, sizing, backtest, coefficients, curve).map(TableBuilder::build).toList();
  }
}
