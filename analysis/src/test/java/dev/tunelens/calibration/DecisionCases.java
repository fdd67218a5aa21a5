package dev.tunelens.calibration;

import dev.tunelens.internal.analyses.compare.Compare;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.recommend.Recommend;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Picking a winner, and comparing two sets of runs, where the runs mislead. Noise is 5%. */
final class DecisionCases {
  private static final Field TIME = Field.metric("time", Unit.SECONDS, Better.LOW).asHeadline();
  private static final Field CODEC = Field.parameter("codec", Layer.HYPER);
  private static final Field HOST = Field.of("host", Role.LABEL);
  private static final Field SEED = Field.of("seed", Role.REPEAT);

  private DecisionCases() {}

  static List<Case> all() {
    List<Case> all = new ArrayList<>();
    all.add(curse("recommend: best of 100 alike", 0, Set.of()));
    all.add(curse("recommend: best of 100 that differ", 0.05, Set.of()));
    all.add(curse("recommend: best of 100 + shared seeds", 0.05, Set.of(Mess.SHARED_SEEDS)));
    all.add(curse("recommend: best of 100 + outliers", 0.05, Set.of(Mess.OUTLIER)));
    all.add(pick(Mess.HOST));
    all.add(pick(Mess.TIMEOUTS));
    all.add(pick(Mess.HOST, Mess.TIMEOUTS));
    all.add(pick(Mess.HOST, Mess.OUTLIER));
    all.add(pick(Mess.TIMEOUTS, Mess.OUTLIER));
    all.add(compare(Mess.HOST));
    all.add(compare(Mess.SHARED_SEEDS));
    all.add(compare(Mess.DRIFT));
    all.add(compare(Mess.HOST, Mess.OUTLIER));
    all.add(compare(Mess.DRIFT, Mess.OUTLIER));
    return all;
  }

  private static String name(String verb, Mess... messes) {
    return verb
        + ": "
        + Stream.of(messes).map(mess -> mess.label).collect(Collectors.joining(" + "));
  }

  /** Whether the interval of the winner of 100, with three repeats, holds its true time. */
  private static Case curse(String name, double spread, Set<Mess> messes) {
    return new Case(
        name,
        100,
        (random, folder) -> {
          RunsBuilder runs = new RunsBuilder();
          double[] luck = luck(random, 3, messes);
          double[] truths = new double[100];
          for (int codec = 0; codec < truths.length; codec++) {
            truths[codec] = 100 * Math.exp(spread * random.nextGaussian());
            for (int seed = 0; seed < luck.length; seed++) {
              boolean wild = messes.contains(Mess.OUTLIER) && codec == 7 && seed == 0;
              add(
                  runs,
                  random,
                  Status.FINISHED,
                  codec,
                  seed,
                  truths[codec] * luck[seed] * (wild ? 0.1 : 1));
            }
          }
          Row winner = Recommend.of(input(runs), List.of()).main().row(0);
          double truth = truths[Integer.parseInt(winner.text(column("codec")).substring(1))];
          return new Outcome(
              spread == 0 ? winner.is(RecommendSpec.Listed.TIED, false) : null,
              null,
              winner.number(column("time_low")) <= truth
                  && truth <= winner.number(column("time_high")));
        });
  }

  /**
   * The second codec looks faster. It is 30% slower on each host, or else times out in 45% of runs.
   */
  private static Case pick(Mess... some) {
    Set<Mess> messes = Set.of(some);
    return new Case(
        name("recommend", some),
        200,
        (random, folder) -> {
          RunsBuilder runs = new RunsBuilder();
          double[] luck = luck(random, 20, messes);
          side(runs, random, 0, 100, luck, messes);
          side(runs, random, 1, messes.contains(Mess.TIMEOUTS) ? 80 : 130, luck, messes);
          Row winner = Recommend.of(input(runs), List.of()).main().row(0);
          return new Outcome(null, winner.text(column("codec")).equals("c0"), null);
        });
  }

  /** A candidate that is no different, and one that is 30% slower. */
  private static Case compare(Mess... some) {
    Set<Mess> messes = Set.of(some);
    return new Case(
        name("compare", some),
        200,
        (random, folder) -> {
          double[] luck = luck(random, messes.contains(Mess.SHARED_SEEDS) ? 5 : 20, messes);
          AnalysisInput baseline = input(side(new RunsBuilder(), random, 0, 100, luck, messes));
          List<Row> rows =
              DoubleStream.of(100, 130)
                  .mapToObj(time -> input(side(new RunsBuilder(), random, 1, time, luck, messes)))
                  .map(
                      candidate ->
                          Compare.of(baseline, candidate, List.of(), Double.NaN).main().row(0))
                  .toList();
          Row slower = rows.get(1);
          // Runs made one set after the other cannot be told from a drift, so nothing can be found.
          boolean drifts = messes.contains(Mess.DRIFT);
          return new Outcome(
              Set.of("better", "worse").contains(rows.get(0).text(Changes.VERDICT)),
              drifts ? null : slower.text(Changes.VERDICT).equals("worse"),
              drifts
                  ? null
                  : slower.number(Changes.CHANGE_LOW) <= 0.3
                      && 0.3 <= slower.number(Changes.CHANGE_HIGH));
        });
  }

  /** What each seed multiplies a time by. */
  private static double[] luck(Random random, int seeds, Set<Mess> messes) {
    double spread = messes.contains(Mess.SHARED_SEEDS) ? 0.3 : 0;
    return DoubleStream.generate(() -> Math.exp(spread * random.nextGaussian()))
        .limit(seeds)
        .toArray();
  }

  /** The runs of one codec. The second has most of the fast host, and comes later. */
  private static RunsBuilder side(
      RunsBuilder runs, Random random, int codec, double time, double[] luck, Set<Mess> messes) {
    int wild =
        messes.contains(Mess.OUTLIER) && codec == 0 ? 5 + random.nextInt(luck.length - 5) : -1;
    for (int seed = 0; seed < luck.length; seed++) {
      int place = codec * luck.length + seed;
      boolean fast = (seed < 4) == (codec == 0);
      boolean lost = messes.contains(Mess.TIMEOUTS) && codec == 1 && random.nextDouble() < 0.45;
      double mean =
          time
              * luck[seed]
              * (seed == wild ? 10 : 1)
              * (messes.contains(Mess.HOST) && fast ? 0.4 : 1)
              * (messes.contains(Mess.DRIFT) ? 1 + 0.01 * place : 1);
      int row = add(runs, random, lost ? Status.FAILED : Status.FINISHED, codec, seed, mean);
      if (messes.contains(Mess.HOST)) {
        runs.set(row, HOST, fast ? "fast" : "slow");
      }
      if (messes.contains(Mess.DRIFT)) {
        runs.change(row, details -> details.startedAt(1.7e9 + 300.0 * place));
      }
    }
    return runs;
  }

  private static int add(
      RunsBuilder runs, Random random, String status, int codec, int seed, double mean) {
    int row = runs.add(status);
    runs.set(row, CODEC, "c" + codec);
    runs.set(row, SEED, Integer.toString(seed));
    runs.set(row, TIME, mean * Math.exp(0.05 * random.nextGaussian()));
    return row;
  }

  private static AnalysisInput input(RunsBuilder runs) {
    return new AnalysisInput(runs.build(), AnalysisOptions.DEFAULT);
  }

  private static Column<Double> column(String name) {
    return Column.of(name, Column.Type.NUMBER, Unit.NONE, Column.Rank.ESSENTIAL);
  }
}
