package dev.tunelens.internal.load.saved;

import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.model.saved.ApplicationRecord;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.testing.Release;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedStudyTest {
  /** Version 1, as it was first written. Later releases must read this text as it stands. */
  private static final String VERSION_1 =
      """
      {"schema_version":1,"tables":{"runs":{"columns":[
      {"name":"method","type":"string","unit":null,"role":"context"},
      {"name":"cores","type":"integer","unit":null,"role":"parameter","layer":"platform","guessed":true},
      {"name":"status","type":"string","unit":null,"role":"status"},
      {"name":"wait","type":"number","unit":"seconds","role":"metric","better":"low","headline":true},
      {"name":"f1","type":"number","unit":null,"role":"metric","better":"high","quality":true,"confounder":"wait"}],"rows":[
      {"method":"KM","cores":2,"status":"finished","wait":2,"f1":0.5},
      {"method":"LR","cores":4,"status":"failed","wait":null,"f1":null}],"saved":{"version":1,"notes":[
      {"code":"file-cut","severity":"warning","message":"Cut.","place":"a.csv","context":{"method":"LR"}}],"cells":[
      {"row":0,"column":"wait","resolution":1,"sketch":{"sum":7,"min":1,"max":4,"buckets":[65472,65536,65600],"counts":[1,1,1]}},
      {"row":1,"column":"wait","infinite":1}]}}},"notes":[],"takeaways":[],"provenance":{}}
      """;

  private static final String APPLICATION =
      """
      {"id":"a","attempt":"","duration":4,"allocated":null,"storage":9,"skipped_stages":1,\
      "settings":{"k":"v"},"step":2,"allocated_by_step":[],"busy_by_step":[1,null],\
      "stages":[[0,0,0,"count","","complete",1,3,2,0,0,4,3,0,4,2,2,10,0,0,0,0,0,null,77]],\
      "recomputed":[[5,"r","site",false,2,1,1,1,null,true]]}""";

  private TableFiles files;

  @BeforeEach
  void folder(@TempDir Path folder) {
    files = new TableFiles(folder);
  }

  @Test
  void theFirstVersionStillOpens() {
    Study study = files.read(VERSION_1);
    assertThat(values(study, "wait")).containsExactly("2", "inf");
    assertThat(Rows.number(Rows.of(study.summary().only("samples")).get(0), "median"))
        .isCloseTo(2, withinPercentage(1));
    assertThat(Rows.codes(study.notes())).containsExactly("file-cut", "roles-guessed");
    assertThat(Rows.codes(study.where("method", "KM").notes())).containsExactly("roles-guessed");
    assertThat(Rows.text(study.runs(), "json"))
        .contains(VERSION_1.lines().skip(1).limit(4).toList())
        .contains(VERSION_1.lines().toList().get(9));
  }

  private Application readApplication(String json) throws IOException {
    return ApplicationRecord.read(JsonText.tree(JsonText.parser(json)));
  }

  @Test
  void anApplicationMayHaveUnknownNumbersAndLaterAdditions() throws IOException {
    Application application = readApplication(APPLICATION);
    assertThat(application.allocated()).isNaN();
    assertThat(application.timeline().busy()).containsExactly(1.0, Double.NaN);
    assertThat(application.stages().get(0).tasks().mostShuffled()).isEqualTo(77);
    String later = APPLICATION.replace("77]", "77,[1]]").replace("true]]", "true,1]],\"new\":1");
    assertThat(readApplication(later)).isEqualTo(application);
  }

  @Test
  void anApplicationThatLacksAValueIsRefused() {
    for (String damaged :
        List.of(
            APPLICATION.replace("\"skipped_stages\":1,", ""),
            APPLICATION.replace("\"skipped_stages\":1", "\"skipped_stages\":null"),
            APPLICATION.replace("\"duration\":4,", ""),
            APPLICATION.replace("\"duration\":4", "\"duration\":\"long\""),
            APPLICATION.replace("\"a\"", "null"),
            APPLICATION.replace("\"v\"", "null"),
            APPLICATION.replace(",77", ""),
            APPLICATION.replace(",true", ""),
            APPLICATION.replace("[[0", "[null,[0"),
            APPLICATION.replace("[[5", "[null,[5"),
            APPLICATION.replace("[]", "[1]"),
            "null")) {
      String study =
          VERSION_1.replace("\"cells\":", "\"applications\":[" + damaged + "],\"cells\":");
      assertThatThrownBy(() -> files.read(study), "%s", damaged)
          .hasMessageContaining("an application lacks a value")
          .hasMessageContaining("Save it again");
    }
  }

  private void assertSameAnswers(Study original) {
    Study saved = files.read(Rows.text(original.runs(), "json"));
    List<Function<Study, Result>> verbs =
        List.of(
            s -> s.describe().only("describe"),
            Study::runs,
            Study::summary,
            Study::impact,
            Study::strategies);
    for (Function<Study, Result> verb : verbs) {
      assertThat(answer(verb, saved)).isEqualTo(answer(verb, original));
    }
  }

  /** All of the JSON but the provenance, which names the file that was read. */
  private static String answer(Function<Study, Result> verb, Study study) {
    try {
      String json = Rows.text(verb.apply(study), "json");
      return json.substring(0, json.lastIndexOf("\"provenance\""));
    } catch (TraceException e) {
      return e.getMessage();
    }
  }

  @Test
  void recordedTracesGiveTheSameAnswers() {
    assertSameAnswers(Study.read(SharedData.checkout().resolve("sample-traces/mllib")));
  }

  @Test
  void theReleaseGivesTheSameAnswers() {
    assertSameAnswers(Release.study().where("method", "KM"));
  }

  @Test
  void aSelectionWithChangedRolesGivesTheSameAnswers() {
    assertSameAnswers(
        Study.read(SharedData.path("run-tables/mlflow/runs.csv"))
            .maximize("Duration")
            .platformParameter("model")
            .where("n_estimators", 100)
            .where("max_depth", 10));
  }

  @Test
  void csvKeepsTheRolesOfTraces() {
    Study original = Study.read(SharedData.checkout().resolve("sample-traces/mllib"));
    Study saved = files.read(Rows.text(original.runs(), "csv"));
    for (String role : List.of("context", "parameter", "repeat", "metric", "label")) {
      assertThat(named(saved, role)).isEqualTo(named(original, role));
    }
    assertThat(Rows.of(saved.strategies("train_time")))
        .extracting(row -> row.get("best"))
        .isEqualTo(
            Rows.of(original.strategies("train_time")).stream()
                .map(row -> row.get("best"))
                .toList());
  }

  @Test
  void textThatLooksLikeAFormulaSurvivesCsv() {
    String csv = Rows.text(files.read("model,loss\n=1+1,2\n@a,3\n").runs(), "csv");
    assertThat(csv).contains("'=1+1");
    assertThat(Rows.of(files.read(csv).where("model", "=1+1").runs())).hasSize(1);
  }

  @Test
  void whatCannotBeReadWholeIsRefused() {
    assertThatThrownBy(() -> files.read(VERSION_1.replace("\"version\":1", "\"version\":3")))
        .hasMessageContaining("a later release");
    assertThatThrownBy(() -> files.read(VERSION_1.substring(0, 700)))
        .hasMessageContaining("the JSON ends early");
    String impact = Rows.text(files.read(VERSION_1).describe(), "json");
    assertThatThrownBy(() -> files.read(impact)).hasMessageContaining("holds no runs");
  }
}
