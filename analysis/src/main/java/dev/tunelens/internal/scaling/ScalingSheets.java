package dev.tunelens.internal.scaling;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.forecast.Cliff;
import dev.tunelens.internal.forecast.Forecast;
import dev.tunelens.internal.forecast.Model;
import dev.tunelens.internal.forecast.Point;
import dev.tunelens.internal.forecast.Shapes;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.stats.Interval;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of {@code scaling} that follow from a model of time. */
final class ScalingSheets {
  private static final Heading MODEL = Heading.text("model");

  private final SheetBuilder main;
  private final SheetBuilder curve;
  private final SheetBuilder sizing;
  private final SheetBuilder backtest;
  private final SheetBuilder coefficients;
  private final boolean sized;

  ScalingSheets(Answer answer, boolean sized) {
    this.sized = sized;
    Heading[] predictions = {
      Heading.METRIC,
      MODEL.ranked(Heading.DETAIL),
      plain("scale"),
      Heading.measure("predicted"),
      Heading.measure("predicted_low"),
      Heading.measure("predicted_high"),
      Heading.fraction("backtest_error").ranked(Heading.USEFUL),
      Heading.fraction("naive_error").ranked(Heading.DETAIL),
      Heading.text("basis"),
      plain("speedup").ranked(Heading.USEFUL),
      Heading.fraction("efficiency").ranked(Heading.USEFUL),
      plain("cost").ranked(Heading.DETAIL),
      Heading.measure("measured").ranked(Heading.DETAIL),
      Heading.count("runs").ranked(Heading.DETAIL),
      plain("size").ranked(sized ? Heading.DETAIL : Heading.HIDDEN),
      Heading.UNIT
    };
    main = answer.sheet("scaling", predictions);
    curve = answer.sheet("curve", predictions);
    sizing =
        answer.sheet(
            "sizing",
            Heading.METRIC,
            plain("largest"),
            plain("knee"),
            Heading.fraction("doubling_saves"),
            plain("cliff_from"),
            plain("cliff_to"),
            plain("cliff_speedup").ranked(Heading.DETAIL),
            Heading.measure("deadline").ranked(Heading.USEFUL),
            plain("cheapest"),
            plain("cheapest_sure"),
            Heading.text("knee_basis"),
            Heading.text("deadline_basis").ranked(Heading.USEFUL),
            Heading.UNIT);
    backtest =
        answer.sheet(
            "backtest",
            Heading.METRIC,
            MODEL,
            Heading.fraction("backtest_error"),
            Heading.count("trials"),
            Heading.fraction("weight"));
    coefficients =
        answer.sheet(
            "coefficients", Heading.METRIC, MODEL, Heading.text("term"), plain("coefficient"));
  }

  private static Heading plain(String name) {
    return Heading.number(name, Unit.NONE);
  }

  void add(Job job) {
    Map<String, String> key = job.group().key();
    String metric = job.metric().name();
    Forecast forecast = job.forecast();
    predict(main, job, job.shown());
    predict(curve, job, job.considered());
    double knee = job.knee();
    Optional<Cliff> cliff = job.cliff();
    sizing.add(
        key,
        metric,
        job.series().largest(),
        knee,
        job.saving(Double.isNaN(knee) ? job.series().largest() : knee),
        cliff.map(c -> c.before().scale()).orElse(null),
        cliff.map(c -> c.after().scale()).orElse(null),
        cliff.map(Cliff::speedup).orElse(null),
        job.deadline(),
        job.cheapest(false),
        job.cheapest(true),
        job.kneeSupport().label(),
        Double.isNaN(job.deadline()) ? null : job.deadlineSupport().label(),
        job.metric().field().unit().label());
    for (Model model : Model.values()) {
      backtest.add(
          key,
          metric,
          model.label(),
          forecast.error(model),
          forecast.trials(),
          forecast.weight(model));
    }
    if (job.series().points().size() >= Shapes.ERNEST_TERMS.size()) {
      double[] theta = Shapes.ernest(job.series().points());
      for (int i = 0; i < theta.length; i++) {
        coefficients.add(key, metric, Model.ERNEST.label(), Shapes.ERNEST_TERMS.get(i), theta[i]);
      }
    }
  }

  private void predict(SheetBuilder sheet, Job job, List<Double> scales) {
    Forecast forecast = job.forecast();
    double error = forecast.error(forecast.model());
    double naive = forecast.error(Model.NAIVE);
    double reference = job.reference();
    double referenceTime = job.time(reference);
    for (double scale : scales) {
      double time = job.time(scale);
      Interval interval = forecast.interval(job.site(scale));
      Point measured = job.series().at(job.site(scale));
      sheet.add(
          job.group().key(),
          job.metric().name(),
          forecast.model().label(),
          scale,
          time,
          interval.low(),
          interval.high(),
          error,
          naive,
          job.basis(scale),
          referenceTime / time,
          referenceTime * reference / (time * scale),
          time * scale,
          measured == null ? null : measured.time(),
          measured == null ? 0 : measured.runs(),
          sized ? job.size() : null,
          job.metric().field().unit().label());
    }
  }

  List<Sheet> build() {
    return Stream.of(main, sizing, backtest, coefficients, curve).map(SheetBuilder::build).toList();
  }
}
