package dev.tunelens.internal.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** On generated studies, every verb gives the same runs, means, winner and gain. */
class VerbsAgreeTest {
  /** A grid with uneven repeats, and perhaps hosts, start times, failures and a straggler. */
  private static Study grid(Random random, Path file) throws IOException {
    boolean hosts = random.nextBoolean();
    boolean timed = random.nextBoolean();
    int depths = 2 + random.nextInt(3);
    int cores = 1 + random.nextInt(3);
    double spread = 0.2 * random.nextDouble();
    List<String> lines =
        new ArrayList<>(
            List.of(
                "depth,spark.executor.cores,status,train_time"
                    + (hosts ? ",host" : "")
                    + (timed ? ",started_at" : "")));
    for (int cell = 0; cell < depths * cores; cell++) {
      double mean = 100 * Math.exp(spread * random.nextGaussian());
      for (int repeat = 0, repeats = 3 + random.nextInt(2); repeat < repeats; repeat++) {
        boolean failed = repeat == 3 && random.nextInt(4) == 0;
        int host = hosts ? random.nextInt(2) : 0;
        double time =
            mean
                * Math.exp(0.04 * random.nextGaussian() + 0.2 * host)
                * (random.nextInt(40) == 0 ? 8 : 1);
        lines.add(
            "%s,%s,%s,%s"
                    .formatted(
                        1 + cell / cores,
                        1 + cell % cores,
                        failed ? "failed" : "finished",
                        failed ? "" : time)
                + (hosts ? ",h" + host : "")
                + (timed ? "," + Instant.ofEpochSecond(1_700_000_000 + 600L * lines.size()) : ""));
      }
    }
    return Study.read(Files.write(file, lines))
        .baseline("depth", "1")
        .baseline("spark.executor.cores", "1");
  }

  private static List<Map<String, String>> rows(Result result, String table) {
    return Rows.of(result.only(table));
  }

  @Property(tries = 60, seed = "1")
  void impactStrategiesAndRecommendAgree(@ForAll long seed) throws IOException {
    Path file = Files.createTempFile("grid", ".csv");
    try {
      Study study = grid(new Random(seed), file);
      Result recommend = study.recommend("train_time");
      List<Map<String, String>> candidates = rows(recommend, "candidates");
      Map<String, String> winner = candidates.get(0);
      List<Map<String, String>> strategies = Rows.of(study.strategies("train_time"));
      Map<String, String> widest = strategies.get(strategies.size() - 1);
      assertThat(widest.get("configuration")).contains("depth=" + winner.get("depth"));
      assertThat(widest)
          .containsEntry("best", winner.get("train_time"))
          .containsEntry("estimate", winner.get("train_time_estimate"));

      Result impact = study.impact("train_time");
      assertThat(Rows.number(rows(impact, "noise").get(0), "runs"))
          .isEqualTo(candidates.stream().mapToDouble(row -> Rows.number(row, "runs")).sum());
      for (Map<String, String> level : Rows.having(rows(impact, "levels"), "parameter", "depth")) {
        double mean =
            Rows.having(candidates, "depth", level.get("level")).stream()
                .mapToDouble(row -> Rows.number(row, "train_time_estimate"))
                .average()
                .orElseThrow();
        assertThat(Rows.number(level, "mean")).isCloseTo(mean, withinPercentage(1e-6));
      }

      Map<String, String> ship = rows(recommend, "ship").get(0);
      if (ship.get("gain").isEmpty()) {
        assertThat(widest.get("verdict")).as("the baseline is kept").isEqualTo("noise");
      } else {
        assertThat(Rows.number(ship, "gain_low")).as("a change is shown to help").isPositive();
        assertThat(widest.get("verdict")).isNotEqualTo("noise");
      }
      if (ship.get("best").equals(widest.get("best")) && !ship.get("gain").isEmpty()) {
        Stream.of("gain", "gain_low", "gain_high")
            .forEach(column -> assertThat(ship).containsEntry(column, widest.get(column)));
      }
    } finally {
      Files.delete(file);
    }
  }

  @Property(tries = 40, seed = "1")
  void compareAgreesWithRecommendOnTwoConfigurations(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Path file = Files.createTempFile("pair", ".csv");
    try {
      Files.write(
          file,
          Stream.concat(
                  Stream.of("codec,train_time"),
                  IntStream.range(0, 8)
                      .mapToObj(
                          i ->
                              (i < 4 ? "lz4," : "zstd,")
                                  + (i < 4 ? 100 : 60) * Math.exp(0.03 * random.nextGaussian())))
              .toList());
      Study study = Study.read(file).baseline("codec", "lz4");
      Map<String, String> ship = rows(study.recommend(), "ship").get(0);
      Map<String, String> change =
          Rows.of(study.where("codec", "lz4").compare(study.where("codec", "zstd"))).get(0);
      assertThat(change).containsEntry("candidate", ship.get("best"));
      assertThat(-Rows.number(change, "change")).isCloseTo(Rows.number(ship, "gain"), within(1e-9));
      assertThat(-Rows.number(change, "change_high"))
          .isCloseTo(Rows.number(ship, "gain_low"), within(1e-9));
    } finally {
      Files.delete(file);
    }
  }

  @Property(tries = 30, seed = "1")
  void aSearchsIntervalsAgreeWithItsVerdictsAndItsWinnerIsItsBestTrial(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Path file = Files.createTempFile("search", ".csv");
    try {
      List<String> lines = new ArrayList<>(List.of("trial,lr,dropout,momentum,train_time"));
      for (int i = 0, n = 15 + random.nextInt(50); i < n; i++) {
        double[] x = random.doubles(3).toArray();
        lines.add(
            "%s,%s,%s,%s,%s"
                .formatted(
                    i,
                    x[0],
                    x[1],
                    x[2],
                    Math.exp((x[0] > 0.7 ? 4 : 0) + x[1] + 0.3 * random.nextGaussian())));
      }
      Study study = Study.read(Files.write(file, lines));
      Result impact = study.impact();
      for (Map<String, String> row : Rows.of(impact)) {
        assertThat(Rows.number(row, "impact"))
            .isBetween(Rows.number(row, "impact_low"), Rows.number(row, "impact_high"));
        assertThat(Rows.number(row, "impact_high")).isLessThanOrEqualTo(1);
        assertThat(Rows.number(row, "impact_low") > 0)
            .isEqualTo(row.get("verdict").equals("effect") && row.get("reason").isEmpty());
      }
      assertThat(rows(impact, "levels")).allMatch(level -> Rows.number(level, "mean") > 0);
      assertThat(Rows.of(study.search()).get(0))
          .containsEntry("best", Rows.of(study.recommend()).get(0).get("train_time"));
    } finally {
      Files.delete(file);
    }
  }
}
