package dev.tunelens.internal.load.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.Study;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.testing.RecordedStores;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sound stores, against what their own tools say of them. */
class StoresTest {
  @TempDir Path folder;

  private static Runs runs(Path store) {
    return InputKinds.RUNS.loader().read(List.of(Input.of(store.toString())), null);
  }

  private static String plain(String cell) {
    return cell.replaceFirst("\\.0$", "").replace("True", "true").replace("None", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"optuna.db", "journal.log"})
  void everyTrialIsAsOptunaListsIt(String name) {
    Study study = Study.read(RecordedStores.copy(name, folder));
    List<Map<String, String>> ours = Rows.of(study.runs());
    List<Map<String, String>> theirs = Rows.read(RecordedStores.FOLDER.resolve("expected.csv"));
    assertThat(ours).hasSameSizeAs(theirs);
    for (Map<String, String> trial : theirs) {
      Map<String, String> run =
          Rows.one(ours, "study", trial.get("study"), "number", trial.get("number"));
      trial.forEach(
          (column, cell) -> {
            String own =
                column
                    .replaceFirst("^(params|values|user_attrs)_", "")
                    .replace("state", "reported_status");
            if (!cell.equals("inf")) {
              assertThat(plain(run.get(own))).as("%s of %s", column, trial).isEqualTo(plain(cell));
            }
          });
    }
    assertThat(Rows.one(ours, "study", "low", "number", "6")).containsEntry("penalty", "None");
    assertThat(Rows.having(ours, "status", "finished"))
        .hasSameSizeAs(Rows.having(theirs, "state", "COMPLETE"));
    // The script's constraint is width <= 50.
    assertThat(Rows.one(ours, "feasible", "false")).containsEntry("width", "73");
    assertThat(study.notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"optuna.db", "journal.log"})
  void rangesCurvesAndInfinitiesAreThoseOfTheScript(String name) {
    Runs runs = runs(RecordedStores.copy(name, folder));
    int[] all = runs.allRows();
    assertThat(runs.range(runs.parameter("rate"), all))
        .contains(SearchRange.ofReals(1e-4, 1, true, 0));
    assertThat(runs.range(runs.parameter("depth"), all))
        .contains(SearchRange.ofIntegers(2, 10, false, 2));
    assertThat(runs.range(runs.parameter("penalty"), all))
        .contains(SearchRange.ofChoices(List.of("None", "l1", "true")));
    assertThat(runs.metric("value").value(4)).isInfinite();
    assertThat(runs.curve(4, "value").orElseThrow().value(2)).isInfinite();
    assertThat(runs.curve(5, "value").orElseThrow().size()).isEqualTo(2);
  }

  @Test
  void eachStudyIsJudgedByItsOwnObjectives() {
    Study study = Study.read(RecordedStores.copy("optuna.db", folder)).ignore("feasible");
    List<Map<String, String>> winners = Rows.having(Rows.of(study.recommend()), "rank", "1");
    // The best complete trials in expected.csv. Trial 5 of "low" is lower, but was pruned.
    assertThat(Rows.one(winners, "study", "low")).containsEntry("value", "1.3338892898760044");
    assertThat(Rows.one(winners, "study", "high")).containsEntry("value", "0.73");
    assertThat(Rows.one(winners, "study", "both")).containsEntry("gain", "0.73");
    assertThat(TableFiles.fact(study.where("study", "low"), "value", "better")).isEqualTo("low");
    assertThat(TableFiles.headlines(study.where("study", "both")))
        .containsExactly("gain", "weight");
    assertThat(TableFiles.fact(study.where("study", "low").maximize("value"), "value", "better"))
        .isEqualTo("high");
    assertThat(TableFiles.fact(study.maximize("value").where("study", "low"), "value", "better"))
        .isEqualTo("low");
  }

  @Test
  void aCopyOfAStudyIsReadOnceAndANamesakeIsKeptApart() {
    Path store = RecordedStores.copy("optuna.db", folder);
    Study twice = Study.read(store, RecordedStores.copy("optuna.db", folder.resolve("backup")));
    assertThat(Rows.of(twice.runs())).hasSize(20);
    assertThat(Rows.codes(twice.notes())).containsExactly("runs-repeated");
    Study both = Study.read(store, RecordedStores.copy("journal.log", folder));
    assertThat(Rows.of(both.describe().only("groups"))).hasSize(6);
  }

  @Test
  void mlflowsRunsAreThoseThatItFinds() {
    Study study = Study.read("sqlite:///" + RecordedStores.copy("mlflow.db", folder));
    List<Map<String, String>> ours = Rows.of(study.runs());
    List<Map<String, String>> theirs =
        Rows.read(RecordedStores.FOLDER.resolve("mlflow-expected.csv"));
    assertThat(ours).hasSameSizeAs(theirs);
    theirs.stream()
        .filter(run -> !run.get("Name").equals("run-3"))
        .forEach(
            run -> assertThat(Rows.one(ours, "Name", run.get("Name"))).containsAllEntriesOf(run));
    // MLflow gives the largest double for the infinity that run-3 logged.
    assertThat(runs(folder.resolve("mlflow.db")).metric("val_loss").value(3)).isInfinite();
    assertThat(Rows.one(ours, "status", "failed")).containsEntry("Name", "run-1");
    assertThat(Rows.one(Rows.of(study.runs().only("curves")), "row", "0", "step", "2"))
        .containsEntry("time", "1")
        .containsEntry("value", "0.25");
    assertThat(Rows.codes(study.notes())).contains("runs-deleted");
  }

  @Test
  void aFolderIsReadForItsStoreAndItsTablesAreNamed() throws IOException {
    RecordedStores.copy("optuna.db", folder);
    Files.writeString(folder.resolve("other.csv"), "lr,loss\n1,2\n2,3\n");
    Study study = Study.read(folder);
    assertThat(Rows.of(study.runs())).hasSize(20);
    assertThat(TableFiles.note(study, "tables-beside-store")).contains("other.csv");
    assertThat(Rows.of(Study.readAs("optuna", folder.toString()).runs())).hasSize(20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "optuna/studies.db",
        "optuna/journal.log",
        "optuna/wal/live.db",
        "optuna-old/optuna-2.10.db",
        "optuna-old/optuna-2.2.db"
      })
  void publishedStoresHaveTheirTrialsAndBestValues(String name) throws IOException {
    JsonNode answer =
        new ObjectMapper()
            .readTree(SharedData.path("corpus/expected.json").toFile())
            .path("stores/" + name);
    Study all = Study.read(SharedData.path("corpus/stores/" + name));
    if (!answer.has("studies")) {
      check(all, answer);
    }
    answer.path("studies").forEachEntry((study, own) -> check(all.where("study", study), own));
  }

  @Test
  void theParentOfAnMlflowSearchIsNoCandidate() {
    Study study = Study.read(SharedData.path("corpus/stores/mlflow/mlflow.db"));
    // As corpus/expected.json counts them.
    assertThat(Rows.of(study.where("experiment", "ridge-sgd").runs())).hasSize(23);
    assertThat(Rows.codes(study.notes())).contains("parent-skipped");
  }

  @Test
  void aRayTuneFolderNeedsNoProgressFiles() {
    Study study = Study.read(SharedData.path("corpus/stores/ray/asha"));
    List<Map<String, String>> runs = Rows.of(study.runs());
    assertThat(runs).hasSize(20);
    assertThat(Rows.one(runs, "status", "failed")).containsEntry("trial_id", "dbd34_00004");
    assertThat(Rows.having(Rows.of(study.runs().only("curves")), "curve", "val_loss"))
        .hasSize(
            (int) runs.stream().mapToDouble(run -> Rows.number(run, "training_iteration")).sum());
  }

  private static void check(Study study, JsonNode answer) {
    String metric = answer.path("metric").asText();
    boolean high = answer.path("direction").asText().equals("max");
    List<Map<String, String>> runs = Rows.of(study.runs());
    assertThat(runs).hasSize(answer.path("runs").asInt());
    assertThat(TableFiles.fact(study, metric, "better")).isEqualTo(high ? "high" : "low");
    assertThat(
            Rows.having(runs, "status", "finished").stream()
                .filter(
                    run ->
                        !"false".equals(run.get("feasible"))
                            && run.get(metric).matches("[\\d.e-]+"))
                .mapToDouble(run -> Rows.number(run, metric))
                .reduce(high ? Math::max : Math::min))
        .hasValue(answer.path("best_value").asDouble());
    if (answer.has("intermediate_values")) {
      assertThat(Rows.of(study.runs().only("curves")))
          .hasSize(answer.path("intermediate_values").asInt());
    }
  }
}
