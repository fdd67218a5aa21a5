package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.testing.RecordedStores;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guess removes no runs and picks no direction, and what a tool declares decides. */
class WeakEvidenceTest {
  @TempDir Path folder;

  private static String winner(Study study) {
    return study.recommend().emit("json").replaceAll("[\\s\"{}]", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "number,value_score,params_x,state\n0,1.4,4,COMPLETE\n1,1.7,7,COMPLETE\n2,1.1,1,COMPLETE\n",
        "depth,fitness\n1,0.31\n2,0.52\n3,0.47\n",
        "depth,val_score\n1,0.31\n2,0.52\n3,0.47\n",
        "depth,mse\n1,-0.31\n2,-0.52\n3,-0.47\n"
      })
  void aNameThatSaysNothingIsAskedAbout(String table) {
    assertThatThrownBy(() -> new TableFiles(folder).read(table).recommend())
        .hasMessageContaining("--minimize");
  }

  @ParameterizedTest
  @CsvSource({"threads,'',1", "epochs,'90,3,900.5',1", "epochs,'',9"})
  void onlyAColumnsNameAndItsPromotionsMakeItABudget(String name, String stray, int best) {
    // The three best of twelve go on to 3, and the best to 9, but it was fastest at 1.
    StringBuilder table = new StringBuilder("depth," + name + ",loss\n");
    IntStream.rangeClosed(1, 12)
        .forEach(depth -> table.append("%d,1,%d.5\n".formatted(depth, depth)));
    table.append("1,3,20.5\n2,3,21.5\n3,3,22.5\n1,9,800.5\n").append(stray).append('\n');
    assertThat(winner(new TableFiles(folder).read(table.toString()).parameter("depth", name)))
        .isEqualTo("depth:1," + name + ":" + best);
  }

  @Test
  void optunasNamedConstraintsHoldInItsExport() {
    String table =
        """
        number,value,params_width,system_attrs_constraints:memory,system_attrs_constraints:time,state
        0,0.9,12,6.0,-1,COMPLETE
        1,0.8,10,0.0,0.5,COMPLETE
        2,0.7,8,,,COMPLETE
        3,0.6,6,0.0,-1,COMPLETE
        """;
    assertThat(winner(new TableFiles(folder).read(table).maximize("value"))).isEqualTo("width:8");
  }

  @Test
  void noVerbLetsAnInfeasibleRunWin() {
    StringBuilder table =
        new StringBuilder(
            "value,params_width,params_spark.executor.cores,system_attrs_constraints:memory,state\n");
    for (int width : new int[] {2, 6, 12}) {
      IntStream.of(1, 2)
          .forEach(
              cores ->
                  table.append("%d.%d,%1$d,%2$d,%d,COMPLETE\n".formatted(width, cores, width - 6)));
    }
    Study study =
        new TableFiles(folder)
            .read(table.toString())
            .maximize("value")
            .baseline("width", 2)
            .baseline("spark.executor.cores", 1);
    assertThat(Rows.one(Rows.of(study.strategies()), "strategy", "joint"))
        .containsEntry("best", "6.2");
    assertThat(Rows.one(Rows.of(study.impact()), "parameter", "width"))
        .containsEntry("best_level", "6");
  }

  @Test
  void andInItsStore() throws SQLException {
    Path store = RecordedStores.copy("optuna.db", folder);
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement sql = database.createStatement()) {
      sql.execute("DELETE FROM trial_system_attributes");
      sql.execute(
          "INSERT INTO trial_system_attributes (trial_id, key, value_json) SELECT trial_id, 'constraints:memory', (number - 1) || '.0' FROM trials WHERE number > 0");
    }
    assertThat(Rows.having(Rows.of(Study.read(store).runs()), "status", "finished"))
        .isNotEmpty()
        .allSatisfy(
            run ->
                assertThat(run.get("feasible"))
                    .isEqualTo(String.valueOf(Integer.parseInt(run.get("number")) <= 1)));
  }

  @ParameterizedTest
  @CsvSource({
    "'num_prompts,completed','200,200','200,9'",
    "'Request Count,Failure Count','200,2','200,191'",
    "error_rate,0.01,0.95",
    "Error %,0.9,95",
    "success_rate,0.99,0.05"
  })
  void aRunThatLostMostOfItsRequestsCannotWin(String counts, String sound, String lost) {
    String table =
        "concurrency,%s,latency_ms\n2,%s,70.5\n8,%2$s,90.5\n128,%s,40.5\n"
            .formatted(counts, sound, lost);
    assertThat(new TableFiles(folder).read(table).recommend("latency_ms").emit("json"))
        .contains("\"concurrency\" : 2");
  }
}
