package dev.tunelens.internal.load.tools;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.Interconnect;
import dev.tunelens.RequestLog;
import dev.tunelens.Study;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.testing.RecordedStores;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Readers against what their tools say of the same files. */
class ToolAgreementTest {
  @TempDir Path folder;

  private Path write(String name, String text) {
    return new TableFiles(folder).write(name, text);
  }

  private Path json(String name, String text) {
    return write(name, text.replace('\'', '"'));
  }

  private static Map<String, String> winner(Study study, String... metrics) {
    return Rows.one(Rows.of(study.recommend(metrics)), "rank", "1");
  }

  @Test
  void goBenchmarksAreComparedAtEachSize() {
    Study study =
        Study.read(
            write(
                "bench.txt",
                """
        goos: linux
        goarch: amd64
        BenchmarkSort/ints/10-2     1000   98.76 ns/op   81.01 MB/s
        BenchmarkSort/ints/100-2    1000   556.7 ns/op   14.37 MB/s
        BenchmarkSort/slice/10-2    printed by the benchmark
            1000   209.1 ns/op   38.25 MB/s
        BenchmarkSort/slice/100-2   1000   430.5 ns/op   18.58 MB/s
        --- FAIL: BenchmarkSort/heap/10
        BenchmarkSort/heap/100-2    1000   43
        """));
    assertThat(named(study, "parameter")).containsExactly("variant");
    assertThat(values(study, "ns/op")).containsExactly("98.76", "556.7", "209.1", "430.5", "");
    assertThat(fact(study, "MB/s", "better")).isEqualTo("high");
    assertThat(winner(study.where("size", "100"))).containsEntry("variant", "slice");
    assertThat(note(study, "rows-skipped")).contains("line 9");
  }

  @Test
  void googleBenchmarksAggregatesAreNoRunsAndItsTimesHaveOneUnit() {
    Study study =
        Study.read(
            json(
                "b.json",
                """
        {'context': {'num_cpus': 2}, 'benchmarks': [
         {'name': 'BM_a/8/real_time', 'run_type': 'iteration', 'iterations': 9, 'real_time': 500, 'cpu_time': 1, 'time_unit': 'ns'},
         {'name': 'BM_a/8/real_time_mean', 'run_name': 'BM_a/8/real_time', 'run_type': 'aggregate', 'real_time': 500, 'time_unit': 'ns'},
         {'name': 'BM_b/8_mean', 'real_time': 2, 'cpu_time': 1, 'time_unit': 'us'},
         {'name': 'BM_b/8_stddev', 'real_time': 0.1, 'cpu_time': 1, 'time_unit': 'us'},
         {'name': 'BM_c/8', 'run_type': 'iteration', 'error_occurred': true, 'real_time': 0, 'time_unit': 'ns'}]}"""));
    assertThat(values(study, "status")).containsExactly("finished", "finished", "failed");
    assertThat(winner(study)).containsEntry("benchmark", "BM_a");
    assertThat(Double.parseDouble(values(study, "real_time").get(1)))
        .isCloseTo(2e-6, within(1e-15));
  }

  private Study pytest(String name, double loop) {
    return Study.read(
        json(
            name,
            """
        {'machine_info': {}, 'benchmarks': [
         {'name': 'test_loop[9]', 'params': {'n': 9}, 'group': null, 'stats': {'mean': %s, 'rounds': 200}},
         {'name': 'test_vector[9]', 'params': {'n': 9}, 'group': null, 'stats': {'mean': 0.0002}}]}"""
                .formatted(loop)));
  }

  @Test
  void pytestsBenchmarksAreRankedAndGatedOneByOne() {
    Study before = pytest("a.json", 0.004);
    assertThat(winner(before)).containsEntry("benchmark", "test_vector");
    assertThat(before.compare(pytest("b.json", 0.008), 0.05).takeaways().get(0).code())
        .isEqualTo("gate-failed");
  }

  @Test
  void hibenchsLinesAreRunsOfAWorkloadAndSize() {
    Study study =
        Study.read(
            write(
                "hibench.report",
                """
        Type   Date   Time   Input_data_size   Duration(s)   Throughput(bytes/s)  Throughput/node
        ScalaSparkSort 2026-01-05 10:00:00 3000   30.000   100   50
        ScalaSparkSort 2026-01-05 10:01:00 6000   40.000   150   75
        ScalaSparkSort 2026-01-05 10:02:00
        """));
    assertThat(values(study, "duration")).containsExactly("30", "40");
    assertThat(named(study, "context")).containsExactly("input_bytes");
    assertThat(note(study, "rows-skipped")).contains("line 4");
  }

  @Test
  void axsSnapshotIsAsItsScriptMadeIt() {
    Path file = RecordedStores.copy("ax.json", folder);
    Study study = Study.read(file);
    assertThat(values(study, "status"))
        .containsExactly("finished", "finished", "failed", "unfinished", "finished");
    for (Map<String, String> run : Rows.having(Rows.of(study.runs()), "status", "finished")) {
      assertThat(Rows.number(run, "waste"))
          .isCloseTo(Rows.number(run, "lr") + 1 / Rows.number(run, "depth"), within(1e-9));
      assertThat(run).containsEntry("feasible", String.valueOf(Rows.number(run, "depth") <= 4));
    }
    assertThat(fact(study, "waste", "better")).isEqualTo("low");
    Runs runs = ToolFilesTest.load(file);
    assertThat(runs.details(0).ranges()).containsEntry("lr", SearchRange.ofReals(1e-4, 1, true, 0));
    assertThat(runs.isPruned(3)).isTrue();
    assertThat(ToolFilesTest.load(write("saved.json", Rows.text(study.runs(), "json"))).isPruned(3))
        .isTrue();
    assertThat(ToolFilesTest.load(write("saved.csv", Rows.text(study.runs(), "csv"))).isPruned(3))
        .isTrue();
  }

  private void assertModelsAndDataSetsAreApart(Study study) {
    assertThat(values(study, "lr")).containsExactly("0.1", "0.01");
    assertThat(values(study, "batch")).containsOnly("32");
    assertThat(values(study, "train/accuracy")).containsExactly("0.99", "0.91");
    assertThat(winner(study))
        .containsEntry("lr", "0.01")
        .containsEntry("test set/accuracy", "0.88");
  }

  @Test
  void mlflowsLoggedModelsAndDataSetsAreApartInAFolder() {
    write("1/r/meta.yaml", "run_id: r\nstatus: 3\n");
    write("1/r/params/batch", "32");
    write(
        "1/r/metrics/accuracy",
        "1 0.7 0 test set d1\n2 0.99 0 train d2\n3 0.88 0 test set d1\n4 0.91 0 train d2\n");
    for (String model : List.of("a 0.1 0.7 0.99", "b 0.01 0.88 0.91")) {
      String[] own = model.split(" ", -1);
      write("1/models/m-" + own[0] + "/meta.yaml", "model_id: m-" + own[0] + "\n");
      write("1/models/m-" + own[0] + "/params/lr", own[1]);
      write(
          "1/models/m-" + own[0] + "/metrics/accuracy",
          "1 %s 0 r test set d1\n2 %s 0 r train d2\n".formatted(own[2], own[3]));
    }
    assertModelsAndDataSetsAreApart(Study.read(folder));
  }

  @Test
  void mlflowsLoggedModelsAndDataSetsAreApartInADatabase() throws SQLException {
    Path file = folder.resolve("mlflow.db");
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = database.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE experiments AS SELECT 1 experiment_id, 'e' name, 'active' lifecycle_stage;
          CREATE TABLE runs AS SELECT 'r' run_uuid, 1 experiment_id, 'n' name, '' user_id, 'FINISHED' status, 0 start_time, 9 end_time, 'active' lifecycle_stage;
          CREATE TABLE params AS SELECT 'r' run_uuid, 'batch' key, '32' value;
          CREATE TABLE tags (run_uuid, key, value);
          CREATE TABLE metrics AS SELECT 'r' run_uuid, 'accuracy' key, 4 timestamp, 0.91 value;
          CREATE TABLE logged_models AS SELECT 'a' model_id, 'm' name UNION SELECT 'b', 'm';
          CREATE TABLE logged_model_params (model_id, param_key, param_value);
          INSERT INTO logged_model_params VALUES ('a', 'lr', '0.1'), ('b', 'lr', '0.01');
          CREATE TABLE logged_model_metrics (model_id, dataset_name, metric_timestamp_ms, metric_value, run_id DEFAULT 'r', metric_name DEFAULT 'accuracy', metric_step DEFAULT 0);
          INSERT INTO logged_model_metrics (model_id, dataset_name, metric_timestamp_ms, metric_value)
            VALUES ('a', 'test set', 1, 0.7), ('a', 'train', 2, 0.99), ('b', 'test set', 3, 0.88), ('b', 'train', 4, 0.91);
          """);
    }
    assertModelsAndDataSetsAreApart(Study.read(file));
  }

  @Test
  void aCutLineOfMlflowsIsNamed() {
    write("1/r/meta.yaml", "run_id: r\nstatus: 3\n");
    write("1/r/metrics/loss", "1000 0.9 8\n2000 0.79 9\n3000 0.74 1");
    assertThat(note(Study.read(folder), "file-cut")).contains("loss, line 3");
  }

  @Test
  void optunaPassesOverTheDiscardingOfTrials() throws IOException {
    Path journal = RecordedStores.copy("journal.log", folder);
    int trials = values(Study.read(journal), "status").size();
    List<String> lines = new ArrayList<>(Files.readAllLines(journal));
    lines.add(lines.size() / 2, "{\"op_code\":10,\"worker_id\":\"w\",\"trial_ids\":[0]}");
    Study study = Study.read(Files.write(journal, lines));
    assertThat(values(study, "status")).hasSize(trials);
    assertThat(study.notes()).isEmpty();
  }

  @Test
  void kerasTunersMinIsAPlaceholderForAllButTheObjective() {
    for (int units : List.of(2, 4)) {
      json(
          "k/trial_%s/trial.json".formatted(units),
          """
          {'trial_id': '%1$s', 'hyperparameters': {'space': [{'class_name': 'Fixed'}], 'values': {'units': %1$s}},
           'metrics': {'metrics': {
            'val_gap': {'direction': 'min', 'observations': [{'value': [%1$s], 'step': 0}]},
            'val_f1': {'direction': 'min', 'observations': [{'value': [0.%1$s], 'step': 0}]}}},
           'score': %1$s, 'best_step': 0, 'status': 'COMPLETED'}"""
              .formatted(units));
    }
    assertThat(winner(Study.read(folder))).containsEntry("units", "2");
    assertThat(winner(Study.read(folder), "val_f1")).containsEntry("units", "4");
  }

  @Test
  void theTrainersBestStepSettlesATie() {
    String state =
        """
        {'best_global_step': 2, 'best_metric': %2$s, 'global_step': 2, 'trial_params': {'lr': %1$s}, 'log_history': [
         {'step': 1, 'eval_recall': %3$s, 'eval_accuracy': 0.5}, {'step': 2, 'eval_recall': %4$s, 'eval_accuracy': %2$s}]}""";
    json("run-0/trainer_state.json", state.formatted(1, 0.9, 0.9, 0.9));
    json("run-1/trainer_state.json", state.formatted(2, 0.8, 0.6, 0.95));
    Study study = Study.read(folder);
    assertThat(headlines(study)).containsExactly("eval_accuracy");
    assertThat(values(study, "eval_accuracy")).containsExactly("0.9", "0.8");
  }

  @Test
  void ultralyticsKeepsItsBestEpoch() {
    write("train/args.yaml", "task: detect\nlr0: 0.01\nimgsz: 640\n");
    write(
        "train/results.csv",
        "epoch,time,val/box_loss,metrics/mAP50-95(B)\n1,5,3,0.3\n2,10,2,0.61\n3,15,4,0.4\n");
    assertThat(Rows.of(Study.read(folder).runs()).get(0))
        .containsEntry("metrics/mAP50-95(B)", "0.61")
        .containsEntry("val/box_loss", "2")
        .containsEntry("time", "15");
  }

  @Test
  void aScheduleIsNoSettingAndAnotherRunsPeakIsNamed() {
    String report =
        "{'trial_id': 't%s', 'training_iteration': %s, 'accuracy': %s, 'config': {'lr': %s, 'depth': %1$s}}\n";
    Study study =
        Study.read(
            json(
                "r.jsonl",
                report.formatted(1, 1, 0.6, 0.1)
                    + report.formatted(1, 2, 0.8, 0.05)
                    + report.formatted(2, 1, 0.9, 0.2)
                    + report.formatted(2, 2, 0.7, 0.2)));
    assertThat(named(study, "parameter")).containsExactly("depth");
    assertThat(note(study, "settings-scheduled")).contains("lr");
    assertThat(study.recommend().takeaways())
        .filteredOn(found -> found.code().equals("peak-elsewhere"))
        .singleElement()
        .asString()
        .contains("depth=2", "0.9 against 0.8");
  }

  @Test
  void hyperfinesRunningMaximumIsLeftOutAndItsTwoCommandsAreCompared() {
    String results =
        """
        {'results': [{'command': 'main', 'mean': 1, 'stddev': 0, 'times': [1, 1.01, 0.99], 'memory_usage_byte': [8, 9, 9]},
                     {'command': 'branch', 'times': [2, 2.01, 1.99], 'memory_usage_byte': [%1$s, %1$s, %1$s]}]}""";
    Study study = Study.read(json("a.json", results.formatted(9)));
    assertThat(named(study, "metric")).containsExactly("time");
    assertThat(note(study, "memory-cumulative")).contains("a.json");
    assertThat(named(Study.read(json("b.json", results.formatted(3))), "metric"))
        .contains("memory_usage_byte");
    assertThat(Rows.of(study.compareTwo(Double.NaN)).get(0))
        .containsEntry("baseline", "1")
        .containsEntry("candidate", "2")
        .containsEntry("verdict", "worse");
    assertThat(study.compareTwo(0.05).takeaways().get(0).code()).isEqualTo("gate-failed");
  }

  private String nccl(String collective, int groups, double algbw) {
    StringBuilder log =
        new StringBuilder("# Collective test starting: %s_perf\n".formatted(collective));
    for (int rank = 0; rank < 4; rank++) {
      log.append(
          "#  Rank %s Group %s Pid 1 on node device %1$s [0x1] H100\n"
              .formatted(rank, rank % groups));
    }
    return log
        + """
        # size count type redop root time algbw busbw #wrong
        100000000 25000000 float sum -1 1000 %1$s %1$s 0
        # Avg bus bandwidth : 1
        """
            .formatted(algbw);
  }

  @Test
  void ncclsGroupsAreCountedAndItsHypercubeLeavesOneShareOut() {
    // 100 MB in 1 ms are 100 GB/s, of which three ranks in four send 75.
    write("a.log", nccl("hypercube", 1, 75));
    write("b.log", nccl("all_reduce", 2, 100));
    List<Map<String, String>> tests = Rows.of(Interconnect.read(folder.toString()).collectives());
    assertThat(Rows.one(tests, "collective", "hypercube"))
        .containsEntry("verdict", "ok")
        .containsEntry("ranks", "4");
    assertThat(Rows.one(tests, "collective", "all_reduce"))
        .containsEntry("ranks", "2")
        .containsEntry("groups", "2");
  }

  @Test
  void anMlperfQueryTakesAsLongAsItsSlowestSample() {
    String samples =
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    "{'name': 'Sample', 'ph': 'b', 'args': {'query_seq': %s, 'complete_ns': %s000000}}"
                        .formatted(i / 4, i % 4 + 1))
            .collect(Collectors.joining(",", "{'traceEvents': [", "]}"));
    Map<String, String> row =
        Rows.of(RequestLog.read(json("trace.json", samples).toString()).latency()).get(0);
    assertThat(row).containsEntry("requests", "3");
    assertThat(Rows.number(row, "min")).isCloseTo(0.004, within(1e-5));
  }

  @Test
  void jmetersMillisecondsAreKnownInAnyLetterCase() {
    Path log =
        write(
            "r.csv", "TIMESTAMP,ELAPSED,LABEL,RESPONSECODE,SUCCESS\n1700000000000,46,a,200,true\n");
    assertThat(Rows.number(Rows.of(RequestLog.read(log.toString()).latency()).get(0), "max"))
        .isCloseTo(0.046, within(1e-5));
  }

  @Test
  void goNamesKeepTheirOwnNumbersAlsoInJson() {
    String events =
        Stream.of(
                "BenchmarkHash/sha-256 \\t",
                " 100 40 ns/op NaN hits/op\\n",
                "BenchmarkHash/md5 100 30 ns/op\\n",
                "BenchmarkHash/crc panic: no\\n",
                "BenchmarkHash/fnv 100 2 ns/o")
            .map("{'Action': 'output', 'Package': 'p', 'Output': '%s'}\n"::formatted)
            .collect(Collectors.joining());
    Study study = Study.read(json("b.jsonl", events));
    assertThat(values(study, "variant")).containsExactly("sha-256", "md5", "crc");
    assertThat(values(study, "ns/op")).containsExactly("40", "30", "");
    assertThat(note(study, "rows-skipped")).contains("cut");
  }

  @Test
  void googleBenchmarksCsvHasAggregatesToo() {
    Study study =
        Study.read(
            write(
                "b.csv",
                "name,iterations,real_time,cpu_time,time_unit\nBM_a,9,50,50,ns\nBM_a,9,52,52,ns\nBM_a_cv,2,1e7,1e7,ns\n"));
    assertThat(values(study, "real_time").stream().map(Double::parseDouble))
        .containsExactly(5e-8, 5.2e-8);
  }

  @Test
  void modelsOfOneRunAreToldApartByNameAndTheRunKeepsItsOwnResult() {
    write("1/r/meta.yaml", "run_id: r\nstatus: 3\n");
    write("1/r/metrics/accuracy", "1 0.95 0\n2 0.55 0\n3 0.99 0\n");
    Map.of("forest", 0.95, "svm", 0.55)
        .forEach(
            (name, accuracy) -> {
              write("1/models/" + name + "/meta.yaml", "model_id: m\nname: " + name + "\n");
              write("1/models/" + name + "/metrics/accuracy", "1 " + accuracy + " 0 r\n");
            });
    assertThat(values(Study.read(folder), "accuracy")).containsExactly("0.95", "0.55", "0.99");
    assertThat(values(Study.read(folder), "logged_model")).containsExactly("forest", "svm", "");
  }
}
