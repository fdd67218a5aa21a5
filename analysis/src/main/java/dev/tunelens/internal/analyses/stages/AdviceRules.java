package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.RecomputedRdd;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies the rules that give advice. Each is silent unless its gain is worth a person's time. */
final class AdviceRules {
  private static final double DRIVER_BOUND = 0.3;

  private final AdviceList advice;
  private final Application application;

  private AdviceRules(AdviceList advice) {
    this.advice = advice;
    this.application = advice.application;
  }

  /** The advice, largest gain first. Where two rules set one key, the earlier one decides. */
  static List<Advice> on(ApplicationRun run, boolean finished) {
    Application application = run.application();
    AdviceList list = new AdviceList(run);
    AdviceRules rules = new AdviceRules(list);
    application.recomputed().forEach(rules::caching);
    FitIterations.of(application).stream()
        .collect(Collectors.groupingBy(FitIterations::algorithm, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(rules::driver);
    SkewAdvice skew = new SkewAdvice(list);
    skew.give();
    new PlanAdvice(list).give();
    new PartitionAdvice(list).give(skew);
    new MemoryAdvice(list).give(finished);
    ExecutorAdvice executors = new ExecutorAdvice(list);
    executors.waiting();
    // What a run held until it failed says little of what it needs.
    if (finished) {
      executors.idle();
    }
    return list.sorted();
  }

  private boolean isWorthwhile(double gain) {
    return advice.isWorthwhile(gain);
  }

  private void caching(RecomputedRdd rdd) {
    if (!isWorthwhile(rdd.gain())) {
      return;
    }
    List<String> names = Stream.of(rdd.name(), rdd.site()).filter(text -> !text.isEmpty()).toList();
    String subject = "RDD " + rdd.rdd() + " (" + String.join(", ", names) + ")";
    String size =
        Double.isNaN(rdd.bytes())
            ? "the log does not show its size"
            : "it is made from " + NumberText.number(rdd.bytes(), Unit.BYTES);
    String what =
        rdd.library() ? "Spark's own code made it, so cache the data that you pass in" : "Cache it";
    advice.add(
        new Advice(
            AdviceKind.CACHING,
            subject,
            rdd.gain(),
            rdd.saved(),
            subject + " was computed " + rdd.runs() + " times; " + size + ".",
            what
                + (rdd.fits() ? "" : ", on disk as it may not fit in memory,")
                + " to save an estimated "
                + seconds(rdd.gain())
                + ". Logs time stages, not RDDs, so measure it.",
            Map.of()));
  }

  private void driver(List<FitIterations> fits) {
    FitIterations loop =
        new FitIterations(
            fits.get(0).algorithm(),
            fits.get(0).site(),
            fits.stream().flatMap(fit -> fit.iterations().stream()).toList());
    int count = loop.iterations().size();
    double driver = loop.typical(FitIterations.Iteration::driver);
    double cluster = loop.typical(FitIterations.Iteration::cluster);
    DoubleFunction<String> time = NumberText.durations(cluster, driver);
    String evidence =
        "%s ran %s iterations, typically of %s on the cluster and %s on the driver."
            .formatted(loop.algorithm(), count, time.apply(cluster), time.apply(driver));
    double gain;
    String remedy;
    if (driver >= DRIVER_BOUND * (driver + cluster) && isWorthwhile(driver * count)) {
      gain = driver * count;
      remedy =
          "More executors cannot shorten the driver's "
              + seconds(gain)
              + ". A faster driver, a smaller model or fewer iterations can.";
    } else if (driver < DRIVER_BOUND * (driver + cluster) && isWorthwhile(cluster * count)) {
      gain = gainFromTwiceTheCores(loop);
      remedy =
          "The driver is not the limit. "
              + (isWorthwhile(gain)
                  ? "Twice the cores would save at most " + seconds(gain) + "."
                  : "Its stages last as long as their longest task, so more cores help only with more partitions.");
    } else {
      return;
    }
    double worth = isWorthwhile(gain) ? gain : Double.NaN;
    advice.add(
        new Advice(
            AdviceKind.DRIVER, loop.algorithm(), worth, Double.NaN, evidence, remedy, Map.of()));
  }

  /** With twice the cores a stage takes half as long, unless one task takes longer than that. */
  private double gainFromTwiceTheCores(FitIterations loop) {
    return application.stages().stream()
        .filter(one -> one.algorithm().equals(loop.algorithm()) && one.name().equals(loop.site()))
        .mapToDouble(one -> one.duration() - Math.max(one.duration() / 2, one.tasks().longest()))
        .filter(saved -> saved > 0)
        .sum();
  }

  private static String seconds(double value) {
    return NumberText.number(value, Unit.SECONDS);
  }
}
