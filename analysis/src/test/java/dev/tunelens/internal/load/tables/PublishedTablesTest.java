package dev.tunelens.internal.load.tables;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports that others published. Counts are those of the files' own rows and headers. */
class PublishedTablesTest {
  private static Study read(String file) {
    return Study.read(SharedData.path(file));
  }

  @ParameterizedTest
  @CsvSource({
    "run-tables/optuna/conditional-layers.csv, optuna, 100, 100, 12, value",
    "run-tables/optuna/failed-trial.csv, optuna, 8, 7, 7, value",
    "run-tables/optuna/grid.csv, optuna, 90, 90, 3, value",
    "run-tables/optuna/saved-by-spreadsheet.csv, optuna, 11, 11, 4, value",
    "run-tables/sklearn/small-grid.csv, sklearn, 16, 16, 3, test_score",
    "run-tables/sklearn/semicolons.csv, sklearn, 27, 27, 2, test_score",
    "run-tables/sklearn/mostly-failed.csv, sklearn, 600, 45, 3, test_score",
    "run-tables/mlflow/runs.csv, mlflow, 12, 12, 4, mean_squared_error",
    "run-tables/mlflow/mlruns, mlflow, 12, 12, 4, mean_squared_error",
    "run-tables/mlflow/wide-and-sparse.csv, mlflow, 31, 31, 225, accuracy",
    "run-tables/wandb/runs.csv, wandb, 46, 46, 12, accuracy_val",
    "run-tables/raytune/results.csv, ray, 33, 12, 5, val_accuracy",
    "run-tables/spark-sweeps/tuneful-bayes.csv, table, 500, 500, 30, exec_time",
    "scaling/c3o-grep.tsv, table, 810, 810, 3, gross_runtime",
    "scaling/c3o-kmeans.tsv, table, 900, 900, 3, gross_runtime",
    "scaling/bell-sgd.csv, table, 105, 105, 1, Runtime",
    "scaling/ernest-rcv1.csv, table, 7, 7, 1, Time (s)"
  })
  void everyRowIsARunAndNothingIsAmiss(
      String file, String format, int runs, int finished, int parameters, String headline) {
    Study study = read(file);
    assertThat(Rows.of(study.describe().only("inputs")).get(0)).containsEntry("format", format);
    assertThat(values(study, "status"))
        .hasSize(runs)
        .filteredOn("finished"::equals)
        .hasSize(finished);
    assertThat(named(study, "parameter")).hasSize(parameters);
    assertThat(headlines(study)).containsExactly(headline);
    assertThat(study.notes()).noneMatch(note -> note.severity().equals("warning"));
  }

  @Test
  void aChartExportIsRefused() {
    Path chart = SharedData.path("run-tables/wandb/chart-export.csv");
    assertThatThrownBy(() -> Study.read(chart))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("W&B chart export");
  }

  @Test
  void bothFormsOfMlflowAgree() {
    List<Map<String, String>> stored = Rows.of(read("run-tables/mlflow/mlruns").runs());
    List<Map<String, String>> exported = Rows.of(read("run-tables/mlflow/runs.csv").runs());
    assertThat(exported).hasSize(12);
    for (Map<String, String> run : exported) {
      Map<String, String> twin = Rows.one(stored, "Run ID", run.get("Run ID"));
      for (String name : List.of("learning_rate", "max_depth", "model", "n_estimators", "status")) {
        assertThat(twin.get(name)).isEqualTo(run.get(name));
      }
      // The export keeps nine decimals, and tenths of a second.
      assertThat(Rows.number(twin, "mean_squared_error"))
          .isCloseTo(Rows.number(run, "mean_squared_error"), within(1e-9));
      assertThat(Rows.number(twin, "Duration"))
          .isCloseTo(Rows.number(run, "Duration"), within(0.051));
    }
  }

  @Test
  void runsThatBothFormsOfMlflowHoldAreReadOnce() {
    assertThat(values(read("run-tables/mlflow"), "Run ID"))
        .hasSize(12 + 31)
        .doesNotHaveDuplicates();
  }

  @Test
  void mlflowsSectionsPartASettingFromAMetricOfTheSameName() {
    Study study = read("run-tables/mlflow/wide-and-sparse.csv");
    assertThat(named(study, "metric")).hasSize(26).contains("learning_rate_2", "epoch");
    assertThat(named(study, "parameter")).contains("learning_rate", "weight_decay");
    assertThat(values(study, "verbose")).contains("-1");
    assertThat(values(study, "Duration")).startsWith("5.6", "132");
  }

  @Test
  void foldsAverageToScikitLearnsOwnMeans() {
    List<Map<String, String>> runs = Rows.of(read("run-tables/sklearn/small-grid.csv").runs());
    for (Map<String, String> candidate :
        Rows.read(SharedData.path("run-tables/sklearn/small-grid.csv"))) {
      double mean =
          Rows.having(
                  runs,
                  "depth",
                  candidate.get("param_depth"),
                  "l2_leaf_reg",
                  candidate.get("param_l2_leaf_reg"),
                  "learning_rate",
                  candidate.get("param_learning_rate"))
              .stream()
              .mapToDouble(run -> Rows.number(run, "test_score"))
              .average()
              .orElseThrow();
      assertThat(mean).isCloseTo(Rows.number(candidate, "mean_test_score"), within(1e-12));
    }
  }

  @Test
  void totalsOverMachinesAreNotParameters() {
    Study study = read("scaling/c3o-kmeans.tsv");
    assertThat(named(study, "label")).containsExactly("slots", "memory");
    Study grouped =
        study
            .ignore("slots", "memory")
            .by("machine_type", "data_size_MB", "features", "observations", "k");
    assertThat(named(grouped, "parameter")).containsExactly("instance_count");
  }

  @Test
  void aSwitchWrittenTwoWaysHasTwoLevels() {
    Study study = read("run-tables/spark-sweeps/tuneful-bayes.csv");
    assertThat(fact(study, "spark.rdd.compress", "levels")).isEqualTo("2");
    assertThat(fact(study, "exec_time", "unit")).isEmpty();
  }
}
