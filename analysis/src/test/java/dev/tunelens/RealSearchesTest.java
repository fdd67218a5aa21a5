package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Searches that others ran, against what plain rank statistics show in them. */
class RealSearchesTest {
  private static Study read(String file) {
    return Study.read(SharedData.path("run-tables/" + file));
  }

  @Test
  void optunasLayersAreConditionalOnTheirNumber() {
    List<Map<String, String>> rows = Rows.of(read("optuna/conditional-layers.csv").impact("value"));
    Study search = read("optuna/conditional-layers.csv");
    assertThat(
            Rows.one(Rows.of(search.minimize("value").impact()), "parameter", "n_layers")
                .get("verdict"))
        .isEqualTo(
            Rows.one(Rows.of(search.maximize("value").impact()), "parameter", "n_layers")
                .get("verdict"));
    assertThat(Rows.one(rows, "parameter", "n_units_l3"))
        .containsEntry("reason", "set only when n_layers >= 4")
        .containsEntry("runs", "76");
    assertThat(rows).hasSize(12);
  }

  @Test
  void scoresOfRunsWithNoSettingsAreRefusedForThatReason() {
    Study study = read("mlflow/wide-and-sparse.csv");
    assertThatThrownBy(() -> study.impact("accuracy"))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("record no settings");
  }

  @Test
  void aGridThatMostlyFailedNamesTheOneModelThatRan() {
    Map<String, String> top =
        Rows.of(read("sklearn/mostly-failed.csv").impact().only("failures")).get(0);
    assertThat(top)
        .containsEntry("condition", "model is not LinearRegression()")
        .containsEntry("failure_rate", "1");
  }
}
