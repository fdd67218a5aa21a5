package dev.tunelens.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.estimate.Censoring;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.Trials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Single tables whose right answers follow from how they are made. */
class MessyDesignsTest {
  @TempDir Path folder;
  private final Random random = new Random(5);

  private Study study(String header, int rows, IntFunction<String> line) throws IOException {
    List<String> lines =
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line)).toList();
    return Study.read(Files.write(folder.resolve("runs.csv"), lines).toString());
  }

  private double noisy(double value) {
    return value * Math.exp(0.01 * random.nextGaussian());
  }

  private static Map<String, String> row(Result result, String parameter) {
    return Rows.one(Rows.of(result), "parameter", parameter);
  }

  @Test
  void aLevelThatRanOnAHostOfItsOwnIsConfounded() throws IOException {
    Result result =
        study(
                "host,codec,train_time",
                12,
                i -> (i < 6 ? "a,lz4," : "b,zstd,") + noisy(i < 6 ? 10 : 15))
            .impact();
    assertThat(row(result, "codec"))
        .containsEntry("verdict", "confounded")
        .containsEntry("reason", "host changed too");
  }

  @Test
  void aNameThatSpellsTheSettingsConfoundsNothing() throws IOException {
    Result result =
        study(
                "notes,codec,train_time",
                12,
                i -> (i < 6 ? "try lz4,lz4," : "try zstd,zstd,") + noisy(i < 6 ? 10 : 15))
            .impact();
    assertThat(row(result, "codec")).containsEntry("verdict", "effect");
  }

  @Test
  void anOutlierIsNamedByItsLine() throws IOException {
    Result result =
        study(
                "depth,repeat,loss",
                12,
                i -> i / 3 + "," + i % 3 + "," + (i == 4 ? 50 : noisy(i < 9 ? 1 : 0.7)))
            .impact();
    assertThat(Rows.number(row(result, "depth"), "impact")).isCloseTo(0.3, within(0.03));
    Rows.assertNoted(result.notes(), "outliers-left-out", "50 (line 6)");
  }

  @Test
  void aMixOfHostsDoesNotHideAnOutlier() throws IOException {
    // The second host takes twice as long, and so does the run on line 8.
    Result result =
        study(
                "host,depth,train_time",
                24,
                i ->
                    "%s,%s,%s"
                        .formatted(
                            i % 2 == 0 ? "a" : "b", i / 4, noisy(i % 2 == 1 || i == 6 ? 20 : 10)))
            .impact();
    assertThat(row(result, "depth")).containsEntry("verdict", "noise");
    Rows.assertNoted(result.notes(), "outliers-left-out", "(line 8)");
  }

  @Test
  void lastReportsAreMovedByWhatFinishedRepeatsGained() throws IOException {
    // Every third run is pruned, and reports 0.5 more than it would have ended with.
    Result result =
        study(
                "depth,state,loss",
                18,
                i ->
                    "%s,%s,%s"
                        .formatted(
                            i / 6,
                            i % 3 == 0 ? "pruned" : "finished",
                            noisy(i < 12 ? 1 : 0.9) + (i % 3 == 0 ? 0.5 : 0)))
            .impact();
    assertThat(row(result, "depth")).containsEntry("verdict", "effect");
    assertThat(Rows.number(row(result, "depth"), "impact")).isCloseTo(0.1, within(0.02));
  }

  @Test
  void oneOddValueLeavesAGridAGrid() throws IOException {
    Result result =
        study(
                "depth,width,lr,loss",
                8,
                i ->
                    "%s,%s,%s,%s"
                        .formatted(
                            1 + i / 4,
                            i == 5 ? 65 : 64 << i / 2 % 2,
                            i % 2 == 0 ? 0.1 : 0.2,
                            noisy(1)))
            .impact();
    assertThat(row(result, "depth")).containsEntry("design", "grid");
    Rows.assertNoted(result.notes(), "runs-off-grid", "line 7");
  }

  @Test
  void sharesOfAGridWithAHoleSumToAtMostOne() throws IOException {
    // The missing cell would be the most extreme.
    Result result =
        study(
                "depth,width,loss",
                14,
                i -> "%s,%s,%s".formatted(1 + i / 4, 1 + i / 2 % 2, noisy(1 + i / 4 + i / 2 % 2)))
            .impact();
    assertThat(Rows.of(result).stream().mapToDouble(r -> Rows.number(r, "share")).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void aLevelThatTimesOutIsNotTheBest() throws IOException {
    Result result =
        study(
                "mode,state,train_time",
                40,
                i ->
                    i < 20
                        ? "A,finished," + noisy(100)
                        : i % 2 == 0 ? "B,timeout,150" : "B,finished," + noisy(70))
            .impact();
    assertThat(row(result, "mode"))
        .containsEntry("verdict", "effect")
        .containsEntry("best_level", "A");
  }

  @Test
  void aPrunedRunIsProjectedFromTheStepThatItReached() {
    RunsBuilder builder = new RunsBuilder();
    Field loss = Trials.LOSS.asQuality();
    for (int i = 0; i < 3; i++) {
      Curve curve = Curve.named("loss").add(1, 5 + i).add(9, 1 + i).build();
      builder.set(
          builder.add(Status.FINISHED, RunDetails.NONE.withCurves(List.of(curve))), loss, 1.0 + i);
    }
    Curve cut = Curve.named("loss").add(1, 8).build();
    int pruned = builder.add(Status.PRUNED, RunDetails.NONE.withCurves(List.of(cut)));
    Runs runs = builder.build();
    // Finished runs fell by 4 after step 1.
    assertThat(Censoring.of(runs, runs.allRows(), runs.metric("loss")).metric().value(pruned))
        .isEqualTo(4);
  }

  @Test
  void theCorrectedGainOfTheLuckiestIsNearNothing() throws IOException {
    double gain = 0;
    double corrected = 0;
    for (int i = 0; i < 20; i++) {
      Map<String, String> joint = StrategyCases.joint(random, folder, new double[36]);
      gain += Rows.number(joint, "gain") / 20;
      corrected += Rows.number(joint, "corrected_gain") / 20;
    }
    // The largest of 36 normal draws is 2.1 deviations up, and a mean's deviation is 2.9%.
    assertThat(gain).isCloseTo(0.06, within(0.02));
    assertThat(corrected).isCloseTo(0, within(0.025));
  }
}
