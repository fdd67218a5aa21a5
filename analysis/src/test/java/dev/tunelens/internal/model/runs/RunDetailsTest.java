package dev.tunelens.internal.model.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.runs.RunsTable;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.write.OutputFormat;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunDetailsTest {
  @TempDir Path folder;

  private static Runs read(Path input) {
    return InputKinds.RUNS.loader().read(List.of(Input.of(input.toString())), null);
  }

  private Path write(String name, String text) {
    return new TableFiles(folder).write(name, text);
  }

  private static List<String> order(Runs runs, RunOrder.Basis basis) {
    RunOrder order = RunOrder.of(runs, runs.allRows());
    assertThat(order.basis()).isEqualTo(basis);
    return IntStream.of(order.rows()).mapToObj(runs::id).toList();
  }

  @Test
  void runsAreOrderedByStartTimeThenTrialNumberThenLine() {
    String timed =
        "number,value,params_x,datetime_start,state\n0,1,1,2025-01-01 10:00:09,COMPLETE\n1,2,2,2025-01-01 10:00:01,COMPLETE\n2,,3,,WAITING\n";
    assertThat(order(read(write("a.csv", timed)), RunOrder.Basis.START_TIME))
        .containsExactly("1", "0", "2");
    String counted = "number,value,params_x\n10,1,1\n9,2,2\n";
    assertThat(order(read(write("b.csv", counted)), RunOrder.Basis.TRIAL_NUMBER))
        .containsExactly("9", "10");
    String plain = "lr,loss\n0.1,3.5\n0.2,2.5\n";
    assertThat(order(read(write("c.csv", plain)), RunOrder.Basis.LINE))
        .containsExactly("line 2", "line 3");
    String records = "[{\"lr\":0.1,\"loss\":3.5},{\"lr\":0.2,\"loss\":2.5}]";
    assertThat(order(read(write("d.json", records)), RunOrder.Basis.LINE))
        .containsExactly("record 1", "record 2");
  }

  @Test
  void aRecordedSweepHasStartTimesAndItsHistoryAsACurve() {
    Runs runs =
        read(
            SharedData.checkout()
                .resolve("sample-traces/mllib/MLlib/two-cores/curve/GBT/Tuning-hyper-parameters"));
    assertThat(order(runs, RunOrder.Basis.START_TIME)).doesNotHaveDuplicates();
    int row =
        IntStream.of(runs.allRows())
            .filter(r -> runs.id(r).equals("GBT-maxIter-6-maxDepth-4-stepSize-0.1/0/0"))
            .findFirst()
            .orElseThrow();
    // The first rows of its platform.csv and objective.csv.
    assertThat(runs.details(row).start()).isEqualTo(1798178467.313);
    assertThat(runs.curve(row, "objective_history").orElseThrow().value(0))
        .isEqualTo(3.1209224216713793);
  }

  @Test
  void aSavedStudyKeepsDetailsCurvesAndEachStudysDirection() throws IOException {
    RunsBuilder builder = new RunsBuilder();
    Field value = Field.metric("value", Unit.NONE, Better.UNKNOWN);
    Field lr = Field.parameter("lr", Layer.HYPER);
    SearchRange range = SearchRange.ofReals(1e-4, 1, true, 0);
    Curve loss =
        Curve.named("loss")
            .add(5, 2, Double.NEGATIVE_INFINITY)
            .add(0, 1, 0.5)
            .add(1, Double.NaN)
            .build();
    for (Better better : List.of(Better.LOW, Better.HIGH)) {
      int row =
          builder.add(
              Status.FINISHED,
              RunDetails.NONE
                  .numbered(7)
                  .startedAt(1.7e9)
                  .sampledFrom(Map.of("lr", range))
                  .withCurves(List.of(loss)));
      builder.set(row, Field.STUDY, better.name());
      builder.set(row, lr, "0.1");
      builder.set(row, value, 1);
      builder.set(row, Field.FEASIBLE, String.valueOf(row == 0));
      builder.setObjective(row, value, better);
    }
    StringWriter json = new StringWriter();
    OutputFormat.named("json")
        .write(
            RunsTable.of(new AnalysisInput(builder.build(), AnalysisOptions.DEFAULT), List.of()),
            json);
    Runs runs = read(write("saved.json", json.toString()));

    assertThat(runs.metric("value").field().better()).isEqualTo(Better.UNKNOWN);
    Runs second = RowFilter.where(runs, "study", List.of("HIGH"));
    assertThat(second.metric("value").field().better()).isEqualTo(Better.HIGH);
    assertThat(second.id(0)).isEqualTo("7");
    assertThat(second.details(0).start()).isEqualTo(1.7e9);
    assertThat(second.isFeasible(0)).isFalse();
    assertThat(second.range(second.parameter("lr"), second.allRows())).contains(range);
    Curve kept = second.curve(0, "loss").orElseThrow();
    assertThat(
            IntStream.range(0, 3)
                .mapToObj(i -> kept.step(i) + " " + kept.time(i) + " " + kept.value(i)))
        .containsExactly("0.0 1.0 0.5", "1.0 NaN NaN", "5.0 2.0 -Infinity");
    assertThat(List.of(kept.pointAt(5), kept.pointAt(2))).containsExactly(2, -1);
  }

  @Test
  void scalingFindsTheFastestSizeFromTheCurvesOfAnMlrunsFolder() {
    for (int workers : new int[] {1, 2, 4, 8}) {
      String run = "mlruns/0/" + String.valueOf(workers).repeat(32) + "/";
      write(
          run + "meta.yaml",
          "run_id: "
              + String.valueOf(workers).repeat(32)
              + "\nstatus: 3\nstart_time: 1700000000000\nend_time: "
              + (1700000000000L + 80_000 / workers)
              + "\n");
      write(run + "params/workers", String.valueOf(workers));
      write(run + "metrics/once", "1700000000000 1 0\n");
      StringBuilder points = new StringBuilder();
      for (int step = 1; step <= 20; step++) {
        points
            .append(1700000000000L + step * 4000 / workers)
            .append(" " + 1.0 / step + " " + step + "\n");
      }
      write(run + "metrics/loss", points.toString());
    }
    Study study = Study.read(folder.resolve("mlruns"));
    List<Map<String, String>> points = Rows.of(study.runs().only("curves"));
    assertThat(points).hasSize(80);
    assertThat(Rows.one(points, "run", "2".repeat(32), "step", "4"))
        .containsEntry("curve", "loss")
        .containsEntry("time", "8")
        .containsEntry("value", "0.25");
    // Step 10 reaches 0.1, and takes 4 / workers seconds like the others.
    assertThat(study.sizing().target(0.1).scaling().takeaways().get(0).text())
        .contains("workers=8");
  }

  @Test
  void rayTunesReportsAreCurves() {
    String report =
        "{\"loss\":%s,\"training_iteration\":%d,\"trial_id\":\"ab_0000%d\",\"time_total_s\":%d,\"config\":{\"lr\":%3$d}}\n";
    Runs runs =
        read(
            write(
                "result.json",
                report.formatted(0.9, 1, 1, 2)
                    + report.formatted(0.4, 2, 1, 5)
                    + report.formatted(0.7, 1, 0, 3)));
    assertThat(order(runs, RunOrder.Basis.TRIAL_NUMBER)).containsExactly("ab_00000", "ab_00001");
    Curve loss = runs.curve(0, "loss").orElseThrow();
    assertThat(List.of(loss.step(1), loss.time(1), loss.value(1))).containsExactly(2.0, 5.0, 0.4);
  }
}
