package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TraceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvergenceTest {
  private static final int DIMENSIONS = 40;
  private static final double TARGET = 0.2;
  private static final int[] WORKERS = {1, 2, 4, 8, 16, 32, 64};

  @TempDir Path root;

  private Study study(CharSequence text) throws IOException {
    return Study.read(Files.writeString(root.resolve("curves.csv"), text));
  }

  /** Mini-batch SGD on least squares, four rows for each worker. Returns the excess losses. */
  private static double[] descend(int workers, double pace, long seed) {
    Random random = new Random(seed);
    int batch = 4 * workers;
    double rate = pace * batch / (batch + DIMENSIONS + 1);
    double[] weights = new double[DIMENSIONS];
    double[] losses = new double[60 + 900 / workers];
    for (int i = 0; i < losses.length; i++) {
      double[] gradient = new double[DIMENSIONS];
      for (int b = 0; b < batch; b++) {
        double[] row = DoubleStream.generate(random::nextGaussian).limit(DIMENSIONS).toArray();
        double label = DoubleStream.of(row).sum() + 0.3 * random.nextGaussian();
        double miss = Vectors.dot(row, weights) - label;
        Arrays.setAll(gradient, j -> gradient[j] + miss * row[j] / batch);
      }
      Arrays.setAll(weights, j -> weights[j] - rate * gradient[j]);
      losses[i] = DoubleStream.of(weights).map(w -> (w - 1) * (w - 1)).sum();
    }
    return losses;
  }

  private static double stepTime(int workers) {
    return 0.1 + 0.016 * workers;
  }

  private static double timeToTarget(int workers, double[] losses) {
    return stepTime(workers)
        * (1
            + IntStream.range(0, losses.length)
                .filter(i -> losses[i] <= TARGET)
                .findFirst()
                .orElseThrow());
  }

  private static void append(StringBuilder text, String algorithm, int workers, double[] losses) {
    for (int i = 0; i < losses.length; i++) {
      text.append(
          algorithm
              + ","
              + workers
              + ","
              + (i + 1)
              + ","
              + losses[i]
              + ","
              + (i + 1) * stepTime(workers)
              + "\n");
    }
  }

  @ParameterizedTest
  @CsvSource({"hemingway, 1", "hemingway, 2", "hemingway, 3", "auto, 1"})
  void picksTheBestScaleOfARealDescentWithoutSeeingIt(String model, long seed) throws IOException {
    Map<Integer, double[]> runs = new TreeMap<>();
    IntStream.of(WORKERS)
        .forEach(workers -> runs.put(workers, descend(workers, 0.1, 100 * seed + workers)));
    int best =
        Collections.min(runs.keySet(), Comparator.comparing(m -> timeToTarget(m, runs.get(m))));
    assertThat(best).isStrictlyBetween(1, 64);
    StringBuilder text = new StringBuilder("algorithm,workers,iteration,loss,elapsed_s\n");
    runs.forEach(
        (workers, losses) ->
            append(text, "sgd", workers, workers == best ? new double[0] : losses));
    Result result = study(text).sizing().model(model).target(TARGET).predict(best).scaling();
    Map<String, String> winner = Rows.one(Rows.of(result), "rank", "1");
    assertThat(winner).containsEntry("scale", "" + best).containsEntry("basis", "interpolated");
    assertThat(number(winner, "predicted"))
        .isCloseTo(timeToTarget(best, runs.get(best)), withinPercentage(20));
  }

  @Test
  void aModelsValueIsNotCalledMeasuredWhereTheScaleWasRun() throws IOException {
    StringBuilder text = new StringBuilder("algorithm,workers,iteration,loss,elapsed_s\n");
    IntStream.of(WORKERS).forEach(m -> append(text, "sgd", m, descend(m, 0.1, m)));
    Result result =
        study(text).sizing().model("hemingway").target(TARGET).predict(WORKERS[2]).scaling();
    assertThat(Rows.of(result)).isNotEmpty().noneMatch(row -> row.get("basis").equals("measured"));
  }

  @Test
  void algorithmsRaceToATargetAndToADeadline() throws IOException {
    StringBuilder text = new StringBuilder("algorithm,workers,iteration,loss,elapsed_s\n");
    double least = Double.POSITIVE_INFINITY;
    for (int workers : new int[] {2, 4, 8, 16}) {
      double[] bold = descend(workers, 0.2, workers);
      append(text, "bold", workers, bold);
      append(text, "timid", workers, descend(workers, 0.05, workers));
      least = Math.min(least, bold[(int) (5 / stepTime(workers)) - 1]);
    }
    List<Map<String, String>> rows =
        Rows.of(study(text).sizing().target(TARGET).deadline("5s").scaling());
    assertThat(Rows.having(rows, "rank", "1"))
        .hasSize(2)
        .allMatch(row -> row.get("contender").equals("algorithm=bold"));
    assertThat(number(Rows.one(rows, "rank", "1", "question", "best by deadline"), "predicted"))
        .isCloseTo(least, withinPercentage(0.01));
  }

  @Test
  void recordedHistoriesSurviveSavingAndDamageIsNamed() {
    StringBuilder curves = new StringBuilder("algorithm,platformId,runId,iteration,objective\n");
    for (int id = 0; id < 2; id++) {
      for (int i = 0; i <= 4; i++) {
        curves.append("M-maxIter-4," + id + ",0," + i + "," + 8.0 / (1 << i) + "\n");
      }
    }
    Study study =
        TraceTree.sweep(root, "M", TraceTree.PLATFORM)
            .with("configuration.csv", "platformId,spark.cores.max\n0,2\n1,4\n")
            .with(
                "Applicative/applicative.csv",
                TraceTree.APPLICATIVE
                    + "M-maxIter-4,0,0,8000,1,9,0.9\nM-maxIter-4,1,0,4000,1,9,0.9\n")
            .with("Applicative/objective.csv", curves + "M-maxIter-4,1,0,4,0.1\n")
            .read();
    assertThat(Rows.codes(study.notes())).contains("rows-skipped");
    Study saved = Study.read(study.runs().write(root.resolve("saved.json").toString()));
    for (Study either : List.of(study, saved)) {
      // An objective of 1 takes three of the four iterations.
      Result result = either.sizing().target(1).scaling();
      assertThat(Rows.of(result).stream().map(row -> row.get("scale") + ":" + row.get("predicted")))
          .containsExactly("2:6", "4:3");
      assertThat(result.takeaways().get(0).text()).contains("too few curves");
    }
    assertThat(study.sizing().target(0.01).scaling().takeaways().get(0).code())
        .isEqualTo("target-missed");
  }

  @ParameterizedTest
  @CsvSource({"cifar10, 0.9, higher", "deepspeech2, 30, lower"})
  void polluxCurvesArePredictedBetterThanByTheNearestScale(
      String model, double target, String better) {
    Result result =
        Study.read(SharedData.path("scaling/pollux/" + model)).sizing().target(target).scaling();
    List<Map<String, String>> rows = Rows.of(result);
    assertThat(rows.stream().map(row -> row.get("scale")))
        .containsExactly("1", "2", "4", "8", "16", "32");
    assertThat(number(rows.get(0), "backtest_error"))
        .isLessThan(number(rows.get(0), "naive_error") / 2);
    assertThat(result.notes())
        .anyMatch(note -> note.message().contains(better + " objective as better"));
  }
}
