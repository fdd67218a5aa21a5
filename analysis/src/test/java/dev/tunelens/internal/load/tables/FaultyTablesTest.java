package dev.tunelens.internal.load.tables;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.RequestLog;
import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that invite a wrong reading. The right one follows from how each is built. */
class FaultyTablesTest {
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
  void widerRowsDoNotMoveTheHeaderOrTheSeparator() {
    String wider = "c,3,\"late; kept\",out/c,0.41,0.8\n".repeat(3);
    Study study = Study.read(write("t.csv", "run,k,loss\na,1,0.52\nb,2,0.47\n" + wider));
    assertThat(values(study, "loss")).containsExactly("0.52", "0.47");
    assertThat(note(study, "rows-skipped")).contains("line 4", "2 more rows");
  }

  @Test
  void theMainMetricDoesNotFollowTheOrderOfColumns() {
    Map<String, List<String>> columns =
        Map.of(
            "trainable_params", List.of("19661", "39322", "78643"),
            "f1", List.of("0.71", "0.63", "0.52"),
            "eval_acc", List.of("0.61", "0.67", "0.64"),
            "val_auc", List.of("0.5", "0.5", "0.5"),
            "train_time", List.of("11.2", "14.7", "19.3"));
    List<String> names = new ArrayList<>(new TreeSet<>(columns.keySet()));
    for (int turn = 0; turn < names.size(); turn++) {
      Collections.rotate(names, 1);
      StringBuilder table = new StringBuilder("depth," + String.join(",", names));
      for (int row = 0; row < 3; row++) {
        table.append("\n").append(2 << row);
        for (String name : names) {
          table.append(",").append(columns.get(name).get(row));
        }
      }
      Study study = Study.read(write("t.csv", table + "\n"));
      assertThat(Rows.of(study.impact()).get(0)).containsEntry("metric", "eval_acc");
      assertThat(headlines(study)).containsExactlyInAnyOrder("eval_acc", "train_time");
    }
  }

  @Test
  void aSizeWithAUnitIsContextEvenWhereOnlyItVaries() {
    String rows = "1,2.13\n3,5.87\n9,18.42\n27,53.96\n";
    Study alone = Study.read(write("a.csv", "size_mb,time\n" + rows));
    assertThat(named(alone, "context")).containsExactly("size_mb");
    Study both =
        Study.read(
            write(
                "b.csv",
                "codec,size_m,time\n"
                    + rows.replaceAll("(?m)^(\\d+),(.*)$", "lz4,$1,$2\ngzip,$1,1$2")));
    assertThat(Rows.having(Rows.of(both.recommend()), "rank", "1"))
        .hasSize(4)
        .allMatch(row -> row.get("codec").equals("lz4"));
  }

  @Test
  void aCodeThatSpellsOutOtherSettingsIsALabel() {
    Study study =
        Study.read(
            write(
                "t.csv",
                "variant,ahead,width,time\nA0W4,0,4,7.13\nA0W8,0,8,7.19\nA1W4,1,4,6.02\nA1W8,1,8,5.97\n"));
    assertThat(named(study, "parameter")).containsExactly("ahead", "width");
  }

  @Test
  void runsThatOnlyTheirNamesTellApartAreNoRepeats() {
    Study study =
        Study.read(
            write(
                "t.csv",
                "name,loss,phase\nb16,0.52,batch\nb32,0.31,batch\nb64,0.57,batch\nd1,0.41,drop\nd3,0.42,drop\nd5,0.44,drop\n"));
    assertThat(winner(study)).containsEntry("name", "b32").containsEntry("loss", "0.31");
  }

  @Test
  void axsBookkeepingIsNoSetting() {
    Study study =
        Study.read(
            write(
                "t.csv",
                """
        trial_index,arm_name,trial_status,generation_method,val_loss,lr
        0,0_0,COMPLETED,Sobol,0.313,0.002
        1,1_0,ABANDONED,Sobol,,0.03
        2,2_0,EARLY_STOPPED,BoTorch,0.417,0.1
        3,3_0,COMPLETED,BoTorch,0.224,0.004
        """));
    assertThat(named(study, "parameter")).containsExactly("lr");
    assertThat(values(study, "status"))
        .containsExactly("finished", "unfinished", "unfinished", "finished");
    assertThat(note(study, "status-unknown")).isEmpty();
  }

  @Test
  void aCopyInAnotherFormatIsReadOnceHoweverItWritesTimes() {
    Path csv =
        write(
            "a.csv",
            "started,k,loss\n2026-01-05 10:00:01.5,1,0.5123\n2026-01-05 10:00:07.5,2,0.4871\n");
    Path json =
        json(
            "b.jsonl",
            "{'started': '2026-01-05T10:00:01.500Z', 'k': 1, 'loss': 0.5123}\n{'started': '2026-01-05T10:00:07.500Z', 'k': 2, 'loss': 0.4871}\n");
    assertThat(values(Study.read(csv, json), "k")).containsExactly("1", "2");
  }

  @Test
  void aSpreadsheetsErrorIsNoValue() {
    Study study = Study.read(write("t.csv", "lr,loss\n#DIV/0!,0.53\n0.1,#WERT!\n0.2,0.37\n"));
    assertThat(values(study, "lr")).containsExactly("", "0.1", "0.2");
    assertThat(note(study, "formula-errors")).contains("line 2: lr '#DIV/0!', and 1 more");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"Answer: \"",
        "\"007\"",
        "\"1.10\"",
        "\"true\"",
        "\"None\"",
        "\"-\"",
        "\"[1, 2]\"",
        "\"\\\"7\\\"\"",
        "1.0",
        "7",
        "true",
        "null",
        "[64,\"a\"]"
      })
  void aTypedValueIsEmittedAsItWasReadAlsoFromASavedStudy(String value) throws IOException {
    Study study =
        Study.read(
            write(
                "t.jsonl",
                "{\"params\": {\"p\": %s}, \"loss\": 0.1}\n{\"params\": {\"p\": \"Answer:\"}, \"loss\": 0.2}\n{\"params\": {\"p\": \"1.1\"}, \"loss\": 0.3}\n"
                    .formatted(value)));
    Study saved = Study.read(write("saved.json", Rows.text(study.runs(), "json")));
    ObjectMapper mapper = new ObjectMapper();
    for (Study own : List.of(study, saved)) {
      assertThat(fact(own, "p", "levels")).isEqualTo("3");
      assertThat(mapper.readTree(own.recommend().emit("json")).path("p"))
          .isEqualTo(mapper.readTree(value));
    }
  }

  @Test
  void suggestionsKeepListsForPythonAndWordsForYaml() {
    StringBuilder rows = new StringBuilder();
    for (int i = 1; i <= 8; i++) {
      rows.append(
          "{'params': {'hidden': %s, 'kind': 'no', 'lr': 0.0%s}, 'loss': %s}\n"
              .formatted(i % 2 == 0 ? "[64, true]" : "[8, true]", i, i % 2 + 0.13 * i)
              .replace("'no'", i < 7 ? "'no'" : "'off'"));
    }
    Result next = Study.read(json("t.jsonl", rows.toString())).suggest(2);
    assertThat(next.emit("optuna")).containsPattern("\"hidden\": \\[\\d+, True]");
    assertThat(next.emit("sweep"))
        .containsPattern("\"(no|off)\"")
        .doesNotContainPattern(": (no|off)\\b");
  }

  @Test
  void foldersNamedAsPartitionsAreColumns() {
    write("t/model=a%2Bb/part-0.csv", "lr,accuracy\n0.1,0.71\n0.2,0.73\n");
    write("t/model=large/part-0.csv", "lr,accuracy\n0.1,0.92\n0.2,0.64\n");
    Study study = Study.read(folder.resolve("t"));
    assertThat(values(study, "model")).containsExactly("a+b", "a+b", "large", "large");
    assertThat(winner(study)).containsEntry("model", "large").containsEntry("lr", "0.1");
  }

  @Test
  void parquetsMapsAreColumnsAndItsFloatsStayFloats() {
    Study study =
        Study.read(
            SharedData.checkout().resolve("analysis/src/test/resources/parquet/map.parquet"));
    assertThat(values(study, "rate")).containsExactly("0.1", "0.2", "", "");
    assertThat(values(study, "kind")).containsExactly("\"a \"", "", "", "b");
    assertThat(study.recommend().emit("json")).contains("\"share\" : 1.0", "\"kind\" : \"a \"");
  }

  @Test
  void shortUtf8IsNotTakenForAnotherEncoding() {
    Study study =
        Study.read(write("t.csv", "Liczba wątków,Czas procesorów równoległego\n1,2.51\n2,1.37\n"));
    assertThat(named(study, "parameter")).containsExactly("Liczba wątków");
  }

  @Test
  void aListOfTimingsIsATable() {
    assertThat(values(Study.read(write("t.csv", "time\n1,25\n1,5\n")), "time"))
        .containsExactly("1.25", "1.5");
  }

  @Test
  void otherDocumentsAreRefusedWithTheFormats() {
    String deep =
        IntStream.range(0, 2000)
            .mapToObj(i -> "'k%s': {'loss%s': 0.%s}".formatted(i, i, i))
            .collect(Collectors.joining(",", "{'tool': 'x', 'state': {", "}}"));
    for (Path file :
        List.of(
            json("deep.json", deep),
            json("package.json", "{'name': 'a', 'lockfileVersion': 3}"),
            write("notes.md", "| a | b |\n|---|---|\n| x | y |\n| z | w |\n"))) {
      assertThatThrownBy(() -> Study.read(file))
          .hasMessageContainingAll("not a table of runs", "Optuna");
    }
  }

  @Test
  void tooManyCellsAreRefused() {
    String rows =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "{'m%s': 1}\n".formatted(i % 9000))
            .collect(Collectors.joining());
    assertThatThrownBy(() -> Study.read(json("t.jsonl", rows)))
        .hasMessageContaining("100,000,000 cells");
  }

  @ParameterizedTest
  @CsvSource({"120 140 131 13, 3", "20 40 31 3, 3", "120.51 61.25 33.75 4.5, 4", "120 61 33 9, 4"})
  void onlyALastValueThatHasLostADigitIsCut(String times, int runs) {
    Study study =
        Study.read(write("t.csv", "lr,time\n" + times.replaceAll("(\\S+) ?", "0.1,$1\n").strip()));
    assertThat(values(study, "time")).hasSize(runs);
    assertThat(note(study, "file-cut").isEmpty()).isEqualTo(runs == 4);
  }

  @Test
  void aFewAccentsAreWesternEvenWhereTheyComeLate() {
    Charset western = Charset.forName("windows-1252");
    TableFiles files = new TableFiles(folder);
    assertThat(
            named(
                Study.read(files.write("t.csv", "Größe,loss\n1,0.51\n2,0.47\n".getBytes(western))),
                "parameter"))
        .containsExactly("Größe");
    String log =
        "timeStamp,elapsed,label,responseCode,success\n"
            + "1,5,a,200,true\n".repeat(20_000)
            + "1,5,créé,200,true\n1,9,créè,200,true\n";
    assertThat(
            Rows.of(
                RequestLog.read(files.write("r.jtl", log.getBytes(western)).toString()).latency()))
        .extracting(row -> row.get("label"))
        .contains("créé", "créè");
  }

  @Test
  void rowsOfMeansAndMinusOneAreNoResults() {
    Study study =
        Study.read(
            write(
                "t.csv",
                "threads,run,time\n1,1,4.1\n1,2,4.3\n1,mean,4.2\n1,std,0.1\n2,1,-1\n2,2,2.3\n"));
    assertThat(values(study, "time")).containsExactly("4.1", "4.3", "", "2.3");
    assertThat(note(study, "values-unreadable")).contains("line 6");
  }

  @Test
  void versionsAreTextAndSizesAreBytes() {
    Study study =
        Study.read(write("t.csv", "python,peak_memory\n3.1,1.5 GB\n3.10,912 MB\n3.11,1.25 GiB\n"));
    assertThat(winner(study))
        .containsEntry("python", "3.10")
        .containsEntry("peak_memory", String.valueOf(912L << 20));
  }

  @Test
  void aStringIsNotTheValueThatItSpells() {
    Study study =
        Study.read(
            json(
                "t.jsonl",
                "{'act': null, 'loss': 0.91}\n{'act': 'none', 'loss': 0.12}\n{'act': 'relu', 'loss': 0.43}\n"));
    assertThat(study.recommend().emit("json")).contains("\"none\"");
  }

  @Test
  void aConstantDoesNotLeadAndNamesThatSayMoreStayParameters() {
    Study study =
        Study.read(
            write(
                "t.csv",
                "model,layers,heads,errors,throughput\nbert-12-8,12,8,0,51.3\ngpt-12-4,12,4,0,73.9\nt5-6-8,6,8,0,62.7\nlstm-6-4,6,4,0,44.1\n"));
    assertThat(winner(study)).containsEntry("model", "gpt-12-4");
  }

  @Test
  void foldersMayHoldSeveralSettingsAndKeysMayNameRuns() {
    write("t/lr=0.1_batch_size=32/r.csv", "seed,accuracy\n1,0.71\n2,0.73\n");
    write("t/lr=0.2_batch_size=64/r.csv", "seed,accuracy\n1,0.92\n2,0.94\n");
    assertThat(winner(Study.read(folder.resolve("t"))))
        .containsEntry("lr", "0.2")
        .containsEntry("batch_size", "64");
    assertThat(
            winner(
                Study.read(
                    json("a.json", "{'all': {'test_acc': 0.83}, 'no_edges': {'test_acc': 0.71}}"))))
        .containsEntry("id", "all");
  }
}
