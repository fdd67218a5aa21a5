package dev.tunelens.internal.load.tools;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.Study;
import dev.tunelens.internal.load.RunLoader;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolFilesTest {
  @TempDir Path folder;

  private Path write(String name, String text) {
    return new TableFiles(folder).write(name, text.replace('\'', '"'));
  }

  static Runs load(Path input) {
    return new RunLoader(RunLoader.FORMATS).read(List.of(Input.of(input.toString())), null);
  }

  private static SearchRange range(Path input, String parameter) {
    return load(input).details(0).ranges().get(parameter);
  }

  private void kerasTrial(String id, int units, String status, double gap) {
    write(
        "search/trial_%s/trial.json".formatted(id),
        """
        {'trial_id': '%s', 'hyperparameters': {'space': [{'class_name': 'Int', 'config':
          {'name': 'units', 'min_value': 8, 'max_value': 64, 'step': 8}}],
          'values': {'units': %s, 'tuner/round': 0}},
         'metrics': {'metrics': {
          'loss': {'direction': 'min', 'observations': [{'value': [1, 3], 'step': 0}, {'value': [1], 'step': 1}]},
          'val_gap': {'direction': 'max', 'observations': [{'value': [%s], 'step': 0}, {'value': [0], 'step': 1}]}}},
         'score': %s, 'best_step': 0, 'status': '%s'}"""
            .formatted(id, units, gap, gap, status));
  }

  @Test
  void kerasTunerNamesItsObjectiveByTheScoreWhereverItIsEntered() {
    kerasTrial("0", 8, "COMPLETED", 0.5);
    kerasTrial("1", 16, "FAILED", 0.25);
    kerasTrial("2", 32, "RUNNING", 0.75);
    write("search/trial_0/build_config.json", "{'input_shape': [1, 2]}");
    Path oracle = write("search/oracle.json", "{'ongoing_trials': {}}");
    for (Path input : List.of(folder, oracle.getParent(), oracle)) {
      Study study = Study.read(input);
      assertThat(named(study, "parameter")).containsExactly("units");
      assertThat(headlines(study)).containsExactly("val_gap");
      assertThat(fact(study, "val_gap", "better")).isEqualTo("high");
      assertThat(values(study, "loss")).containsOnly("2");
      assertThat(values(study, "status")).containsExactly("finished", "failed", "unfinished");
      assertThat(study.notes()).isEmpty();
    }
    assertThat(range(folder, "units")).isEqualTo(SearchRange.ofIntegers(8, 64, false, 8));
  }

  @Test
  void aBrokenTrialCostsOnlyItself() {
    kerasTrial("0", 8, "COMPLETED", 0.5);
    write("search/oracle.json", "{}");
    write("search/trial_1/trial.json", "{'trial_id': ");
    Study study = Study.read(folder);
    assertThat(values(study, "units")).containsExactly("8");
    assertThat(note(study, "file-skipped")).contains("trial_1", "ends early");
  }

  @Test
  void smacReadsEachLayoutOfRowsAsAStudyOfItsOwn() {
    Map<String, String> rows =
        Map.of(
            "pairs",
            "[[1, null, 0, 0.0], [0.5, 2, {'__enum__': 'StatusType.SUCCESS'}, 9, 11, {}]], [[2, null, 0, 0.0], [9e9, 1, 3, {}]]",
            "lists",
            "[1, null, 0, 0.0, 0.5, 2, 1, 9, 11, {}], [2, null, 0, 0.0, Infinity, 1, 0.5, 2, 11, 12, {}]",
            "objects",
            "{'config_id': 1, 'seed': 0, 'budget': 0, 'cost': 0.5, 'status': 1}, {'config_id': 2, 'seed': 0, 'budget': 0, 'cost': 9, 'status': 3}");
    rows.forEach(
        (name, data) -> {
          Path history =
              write(
                  name + "/runhistory.json",
                  "{'data': [%s], 'configs': {'1': {'c': 0.1}, '2': {'c': 1}}}".formatted(data));
          write(
              name + "/configspace.json",
              "{'hyperparameters': [{'name': 'c', 'type': 'uniform_float', 'lower': 0.01, 'upper': 2, 'log': true}]}");
          Study study = Study.read(history);
          assertThat(values(study, "cost")).containsExactly("0.5", "");
          assertThat(values(study, "status")).containsExactly("finished", "failed");
          assertThat(range(history, "c")).isEqualTo(SearchRange.ofReals(0.01, 2, true, 0));
        });
    assertThat(fact(Study.read(folder), "study", "levels")).isEqualTo("3");
  }

  @Test
  void smacKeepsBudgetsApartAndMinimisesEveryObjective() {
    write("scenario.json", "{'objectives': ['score', 'size']}");
    Study study =
        Study.read(
            write(
                "runhistory.json",
                """
                {'stats': {'submitted': 2, 'finished': 2}, 'data': [[1, null, 0, 1.0, [1, 2], 2, 1, 9, 11, {}],
                 [1, null, 0, 9.0, [3, 4], 2, 1, 9, 11, {}]], 'configs': {'1': {'c': 1}}}"""));
    assertThat(named(study, "context")).containsExactly("budget");
    assertThat(headlines(study)).containsExactly("score", "size");
    assertThat(fact(study, "score", "better")).isEqualTo("low");
  }

  @Test
  void lightningTakesEachColumnsLastValueAndRunsNoTag() throws IOException {
    Path marker = folder.resolve("ran");
    for (int version : List.of(10, 2)) {
      write(
          "logs/version_%s/metrics.csv".formatted(version),
          "epoch,step,val_loss,train_loss\n0,4,0.9,\n0,4,,2\n1,9,0.%s,\n1,9,,1\n"
              .formatted(version));
      write(
          "logs/version_%s/hparams.yaml".formatted(version),
          """
          seed: 1
          net: &net {depth: %s, parent: *net}
          hook: !!python/object/apply:os.mkdir ['%s']
          lr: !!python/object/apply:numpy.core.multiarray.scalar
          - !!python/object/apply:numpy.dtype {args: [f8, false, true]}
          - !!binary AAAAAAAA4D8=
          """
              .formatted(version, marker.toString().replace('\\', '/')));
    }
    Study study = Study.read(folder);
    assertThat(values(study, "net.depth")).containsExactly("2", "10");
    assertThat(values(study, "lr")).containsOnly("0.5");
    assertThat(values(study, "val_loss")).containsExactly("0.2", "0.1");
    assertThat(named(study, "repeat")).containsExactly("seed");
    assertThat(load(folder).curve(0, "train_loss").orElseThrow().step(1)).isEqualTo(9);
    assertThat(values(Study.read(folder.resolve("logs/version_2/metrics.csv")), "val_loss"))
        .containsExactly("0.2");
    assertThat(marker).doesNotExist();
  }

  @Test
  void yamlAliasesCannotExpandWithoutLimit() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [1, 1]\n");
    for (int i = 1; i < 40; i++) {
      yaml.append("a%s: &a%s [*a%s, *a%s]\n".formatted(i, i, i - 1, i - 1));
    }
    write("version_0/hparams.yaml", yaml.toString());
    assertThatThrownBy(() -> Study.read(folder)).hasMessageContaining("past the limit");
  }

  private void checkpoint(String run, int step, String parameters, String history) {
    write(
        "%s/checkpoint-%s/trainer_state.json".formatted(run, step),
        "{'best_metric': 0.25, 'global_step': %s, 'log_history': [%s], 'trial_params': %s}"
            .formatted(step, history, parameters));
  }

  @Test
  void huggingFaceReadsARunOnceAtItsBestEvaluation() {
    String first =
        "{'step': 9, 'eval_gap': 0.25, 'eval_f1': 0.5}, {'step': 9, 'learning_rate': 1e-6}";
    checkpoint("run-0", 9, "{'learning_rate': 0.1}", first);
    checkpoint(
        "run-0",
        10,
        "{'learning_rate': 0.1}",
        first + ", {'step': 10, 'eval_gap': 0.75, 'eval_f1': 0.1}");
    write("run-0/checkpoint-9/config.json", "{'hidden_size': 8}");
    Study study = Study.read(folder);
    assertThat(values(study, "learning_rate")).containsExactly("0.1");
    assertThat(values(study, "eval_f1")).containsExactly("0.5");
    assertThat(headlines(study)).containsExactly("eval_gap");
    assertThat(fact(study, "eval_gap", "better")).isEqualTo("low");
    assertThat(study.notes()).isEmpty();
  }

  @Test
  void runsWithoutSettingsAreNotRepeats() {
    checkpoint("small", 1, "null", "{'step': 1, 'eval_loss': 0.25}");
    checkpoint("large", 1, "null", "{'step': 1, 'eval_loss': 0.25}");
    Study study = Study.read(folder);
    assertThat(named(study, "parameter")).containsExactly("run");
    assertThat(note(study, "settings-unrecorded")).contains("--join");
  }

  @Test
  void hydraJoinsOverridesToTheScriptsResults() {
    Path sweep =
        write(
            "sweep/multirun.yaml",
            "hydra: {overrides: {task: ['+opt=a,b', 'lr=tag(log, interval(0.01, 1))']}}");
    write("sweep/0/.hydra/overrides.yaml", "- +opt=a\n- lr=0.1\n");
    write("sweep/0/.hydra/config.yaml", "opt: {name: a, beta: 1}\nlr: 0.1\n");
    write("sweep/0/metrics.json", "{'lr': 0.1, 'val': {'loss': 0.5}}");
    write("sweep/1/.hydra/overrides.yaml", "- +opt=b\n");
    write("sweep/1/.hydra/config.yaml", "opt: {name: b, beta: 2}\nlr: 0.3\n");
    for (Path input : List.of(folder, sweep)) {
      Study study = Study.read(input);
      assertThat(named(study, "parameter")).containsExactly("opt", "lr");
      assertThat(named(study, "metric")).containsExactly("val.loss");
      assertThat(values(study, "lr")).containsExactly("0.1", "0.3");
      assertThat(values(study, "status")).containsExactly("finished", "failed");
    }
    assertThat(range(sweep, "lr")).isEqualTo(SearchRange.ofReals(0.01, 1, true, 0));
    assertThat(range(sweep, "opt").choices()).containsExactly("a", "b");
    assertThat(note(Study.read(folder.resolve("sweep/1/.hydra/config.yaml")), "results-unrecorded"))
        .contains("--join");
  }

  @Test
  void ultralyticsCountsAFitnessOfZeroAsFailed() {
    for (String text :
        List.of(
            "fitness,lr0,box\n0.4,0.01,7.5\n0.0,0.02,7.1\n",
            """
            {'iteration': 1, 'fitness': 0.4, 'hyperparameters': {'lr0': 0.01, 'box': 7.5}}
            {'iteration': 2, 'fitness': 0.0, 'hyperparameters': {'lr0': 0.02, 'box': 7.1}}
            """)) {
      Study study = Study.read(write("tuned", text));
      assertThat(named(study, "parameter")).containsExactly("lr0", "box");
      assertThat(values(study, "status")).containsExactly("finished", "failed");
    }
  }

  @Test
  void ultralyticsTrainingFoldersAreRuns() {
    for (int size : List.of(320, 640)) {
      write(
          "train%s/args.yaml".formatted(size),
          "task: detect\ntime: null\nimgsz: %s\nlr0: 0.01\n".formatted(size));
      write(
          "train%s/results.csv".formatted(size),
          "  epoch,  time,  metrics/mAP50-95(B),  lr/pg0\n1,5,0.1,0.1\n2,9,0.%s,0.2\n"
              .formatted(size));
    }
    Study study = Study.read(folder);
    assertThat(values(study, "metrics/mAP50-95(B)")).containsExactly("0.32", "0.64");
    assertThat(named(study, "metric")).containsExactly("time", "metrics/mAP50-95(B)");
  }

  @Test
  void jmhConvertsUnitsAndKeepsProfilerRowsWithTheirBenchmark() {
    Study study =
        Study.read(
            write(
                "out.csv",
                """
                'Benchmark','Mode','Threads','Samples','Score','Score Error (99,9%)','Unit','Param: n'
                'A.sum','avgt',1,5,'250,000000',NaN,'ms/op',1
                'A.sum:·gc.count','avgt',1,5,'3,000000',NaN,'counts',1
                'A.sum','avgt',1,5,'2,000000',NaN,'s/op',2
                'A.max','thrpt',1,5,'7,500000',NaN,'ops/s',1
                """));
    assertThat(values(study, "score")).containsExactly("250", "2000", "7.5");
    assertThat(values(study, "gc.count")).containsExactly("3", "", "");
    assertThat(named(study, "context")).containsExactlyInAnyOrder("benchmark", "mode");
    assertThat(fact(study.where("mode", "thrpt"), "score", "better")).isEqualTo("high");
    assertThat(fact(study.where("mode", "avgt"), "score", "better")).isEqualTo("low");
  }

  @Test
  void jmhComparesBenchmarksThatHaveNoSettings() {
    String result =
        "{'benchmark': 'A.%s', 'mode': 'thrpt', 'primaryMetric': {'score': 2, 'scoreError': 'NaN', 'scoreUnit': 'ops/s', 'rawData': [[1], [3]]}}";
    Path file =
        write(
            "out.json", "[%s, %s]".formatted(result.formatted("loop"), result.formatted("stream")));
    assertThat(named(Study.read(folder), "parameter")).containsExactly("benchmark");
    // Each fork is a run.
    assertThat(load(file).metric("score").values(new int[] {0, 1, 2, 3}))
        .containsExactly(1, 3, 1, 3);
  }

  @Test
  void hyperfineHasARunForEachTimingAndTellsCommandsFromParameters() {
    String result =
        "{'command': '%s -%s f1', 'mean': 1, 'stddev': 0, 'times': [1, 2], 'exit_codes': [0, %s], 'parameters': {'n': '%2$s'}}";
    Study study =
        Study.read(
            write(
                "out.json",
                Stream.of("1", "2", "3")
                    .flatMap(
                        n ->
                            Stream.of(
                                result.formatted("zip", n, "0"), result.formatted("xz", n, "null")))
                    .collect(Collectors.joining(",", "{'results': [", "]}"))));
    assertThat(values(study, "command")).hasSize(12).containsOnly("zip -{n} f1", "xz -{n} f1");
    assertThat(values(study, "status")).startsWith("finished", "finished", "finished", "failed");
    assertThat(fact(study, "time", "unit")).isEqualTo("seconds");
  }

  @Test
  void hyperfinesCsvHasARunForEachCommand() {
    write(
        "out.csv",
        "command,mean,stddev,median,user,system,min,max,parameter_j\nmake -j2,4,1,4,7,1,3,5,2\nmake -j4,3,1,3,7,1,2,4,4\n");
    write("other.csv", "a,loss\n1,2\n");
    Study study = Study.read(folder);
    assertThat(named(study, "parameter")).containsExactly("j");
    assertThat(headlines(study)).containsExactly("mean");
    assertThat(note(study, "file-skipped")).contains("other.csv");
  }

  @Test
  void hyperfine2IsReadOnceWhereItWroteBothExports() {
    Path csv =
        write(
            "out.csv",
            "command,time_wall_clock_unit,time_wall_clock_mean,parameter_j\nmake -j2,ms,1500,2\n");
    write(
        "out.json",
        """
        {'schema_version': 2, 'results': [{'command': 'make -j2', 'measurements': [
          {'time_wall_clock': {'value': 1, 'unit': 'second'}, 'memory_peak_resident': {'value': 9, 'unit': 'byte'}, 'exit_code': 0},
          {'time_wall_clock': {'value': 2, 'unit': 'second'}, 'exit_code': 1}], 'parameters': {'j': {'value': '2'}}}]}""");
    Study study = Study.read(folder);
    assertThat(values(study, "j")).containsExactly("2", "2");
    assertThat(values(study, "time")).containsExactly("1", "2");
    assertThat(values(study, "status")).containsExactly("finished", "failed");
    assertThat(fact(study, "memory_peak_resident", "unit")).isEqualTo("bytes");
    assertThat(values(Study.read(csv), "mean")).containsExactly("1.5");
    write(
        "out.csv",
        "command,time_wall_clock_unit,time_wall_clock_mean,parameter_k\nmake -k2,s,7,2\n");
    assertThat(fact(Study.read(folder), "study", "levels")).isEqualTo("2");
  }

  @Test
  void aNameThatTwoOfAJobsFilesUseIsTwoMetrics() {
    write("job/.hydra/overrides.yaml", "- lr=0.1\n");
    write("job/test_metrics.json", "{'accuracy': 0.5}");
    write("job/train_metrics.json", "{'accuracy': 0.75}");
    Study study = Study.read(folder);
    assertThat(values(study, "test_metrics/accuracy")).containsExactly("0.5");
    assertThat(values(study, "train_metrics/accuracy")).containsExactly("0.75");
  }

  @Test
  void anOracleWithoutItsTrialsIsNoTable() {
    Path oracle = write("oracle.json", "{'ongoing_trials': {}, 'seed': 1, 'max_epochs': 9}");
    assertThatThrownBy(() -> Study.read(oracle)).hasMessageContaining("trial folders");
  }

  @Test
  void aTrackersArtifactsAreNotRuns() {
    write("0/meta.yaml", "experiment_id: 0\nname: e\n");
    write("0/a/meta.yaml", "run_id: a\nexperiment_id: 0\nstatus: 3\n");
    write("0/a/params/depth", "3");
    checkpoint("0/a/artifacts", 1, "null", "{'step': 1, 'eval_loss': 0.25}");
    assertThat(named(Study.read(folder), "parameter")).containsExactly("depth");
  }

  @Test
  void publishedFilesGiveTheBestValuesThatTheirToolsDo() throws IOException {
    Path corpus = SharedData.path("corpus");
    JsonNode answers = new ObjectMapper().readTree(corpus.resolve("expected.json").toFile());
    Map<String, String> metrics =
        Map.of(
            "huggingface/trainer", "eval_f1",
            "hydra/multirun", "val_loss",
            "jmh/avgt.csv", "score",
            "jmh/avgt.json", "score",
            "keras-tuner/hyperband", "val_accuracy",
            "lightning/lightning_logs", "val_loss",
            "smac/v2-object-rows", "cost",
            "tensorboard/add-hparams", "hparam/accuracy",
            "tensorboard/plugin-api", "validation/epoch_accuracy",
            "ultralytics/tune_results.csv", "fitness");
    metrics.forEach(
        (path, metric) -> {
          JsonNode answer = answers.path("stores/" + path);
          List<String> cells = values(Study.read(corpus.resolve("stores/" + path)), metric);
          DoubleSummaryStatistics all =
              cells.stream()
                  .filter(cell -> !cell.isEmpty())
                  .mapToDouble(Double::parseDouble)
                  .summaryStatistics();
          assertThat(cells).as(path).hasSize(answer.path("runs").asInt());
          assertThat(answer.path("direction").asText().equals("max") ? all.getMax() : all.getMin())
              .as(path)
              .isCloseTo(answer.path("best_value").asDouble(), within(1e-12));
        });
  }
}
