package dev.tunelens;

import static dev.tunelens.testing.Rows.having;
import static dev.tunelens.testing.Rows.number;
import static dev.tunelens.testing.Rows.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Release;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import org.junit.jupiter.api.Test;

/** The release against its documented totals, and values computed independently with pandas. */
class ReleaseTest {
  @Test
  void everyRunIsReadAndLackingTimesAreRecovered() {
    var runs = Rows.of(Release.study().runs("train_time"));
    assertThat(runs).hasSize(8897);
    assertThat(having(runs, "train_time_source", "reported")).hasSize(6516);
    assertThat(having(runs, "train_time_source", "samples")).hasSize(1980);
    assertThat(runs.get(0)).doesNotContainKeys("spark.master", "spark.cores.max");
  }

  @Test
  void impactsMatchPandas() {
    assertMatches(
        Release.study().where("dataset", "DGS").impact(),
        "expected-impact.csv",
        "parameter",
        "impact");
  }

  @Test
  void strategiesMatchPandas() {
    assertMatches(
        Release.study().where("dataset", "DGS").strategies(),
        "expected-strategies.csv",
        "strategy",
        "best");
  }

  private static void assertMatches(Result result, String file, String key, String column) {
    var rows = Rows.of(result);
    var expected = Rows.read(SharedData.path("dml/" + file));
    assertThat(expected).isNotEmpty();
    for (var row : expected) {
      var found =
          one(
              rows,
              "workload",
              row.get("workload"),
              "sweep",
              row.get("sweep"),
              "metric",
              row.get("metric"),
              key,
              row.get(key));
      assertThat(number(found, column)).as("%s", row).isCloseTo(number(row, column), within(1e-5));
    }
  }

  @Test
  void aJointSweepReadAloneKnowsItsBaseline() {
    var alone = Study.read(SharedData.path("dml/traces/MLlib/Cluster-2/DHG/KM/Multi-level-tuning"));
    assertThat(
            one(Rows.of(alone.strategies("train_time")), "strategy", "baseline")
                .get("configuration"))
        .contains(
            "tol=0.0001", "maxIter=20", "spark.executor.instances=24", "spark.executor.cores=8");
  }

  @Test
  void qualityThatMovesWithTheTestSetIsConfounded() {
    Result result =
        Release.study().where("workload", "DDF-GBT").where("sweep", "platform").impact("quality");
    assertThat(one(Rows.of(result), "parameter", "spark.executor.instances"))
        .containsEntry("verdict", "confounded");
    assertThat(result.takeaways())
        .anyMatch(t -> t.code().equals("confounded") && t.text().contains("the test set changed"));
  }

  @Test
  void theTrapsAreNoted() {
    assertThat(Release.study().notes())
        .anyMatch(
            note ->
                note.code().equals("file-skipped")
                    && note.message().contains("applicativeOldExecutions.csv"))
        .anyMatch(note -> note.code().equals("samples-repaired") && note.places().size() == 10)
        .filteredOn(note -> note.severity().equals("warning"))
        .hasSize(1);
    Result energy =
        Release.study()
            .where("workload", "DGS-GBT")
            .where("sweep", "platform")
            .impact("train_energy");
    assertThat(Rows.codes(energy.notes())).containsAnyOf("batches-disagree", "energy-doubtful");
  }
}
