package dev.tunelens.internal.load.tables;

import static dev.tunelens.testing.TableFiles.fact;
import static dev.tunelens.testing.TableFiles.headlines;
import static dev.tunelens.testing.TableFiles.named;
import static dev.tunelens.testing.TableFiles.note;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.Note;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.TraceTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesTest {
  private static final String RUNS =
      """
      run_id,dataset,lr,executors,seed,width,accuracy,train_time,result
      a,x,0.1,2,1,8,0.8,10.5,ok
      b,x,0.1,2,2,8,0.7,11.5,ok
      c,y,0.2,4,1,16,0.9,20.5,ok
      d,y,0.2,4,2,16,,,OOM
      """;

  private TableFiles files;

  @BeforeEach
  void folder(@TempDir Path folder) {
    files = new TableFiles(folder);
  }

  @Test
  void aNumberThatHasLostItsUnitIsNamed() {
    Study study = files.read("lr,accuracy,time\n1,91.5%,2 min\n2,0.9,90\n3,85.1,1 min\n");
    assertThat(values(study, "accuracy")).containsExactly("0.915", "0.9", "");
    assertThat(values(study, "time")).containsExactly("120", "", "60");
    assertThat(study.notes())
        .filteredOn(note -> note.code().equals("units-mixed"))
        .map(Note::message)
        .singleElement()
        .asString()
        .contains("line 4: accuracy '85.1'", "line 3: time '90'");
    assertThat(TableFiles.values(files.read("lr,val_acc\n1,0.9\n2,0.8\n3,85.1\n"), "val_acc"))
        .containsExactly("0.9", "0.8", "");
    assertThat(note(files.read("lr,val_acc\n1,0.9\n2,0.8\n3,85.1\n"), "units-mixed"))
        .contains("line 4");
    assertThat(Rows.codes(files.read("lr,val_acc\n1,90\n2,0.8\n3,85.1\n").notes()))
        .doesNotContain("units-mixed");
  }

  @Test
  void rolesAreGuessedAndTheGuessIsShown() {
    Study study = files.read(RUNS);
    assertThat(note(study, "roles-guessed"))
        .contains(
            "context: dataset; parameters: lr and width; platform parameter: executors; repeat: seed; metrics: accuracy and train_time; label: run_id");
    assertThat(values(study, "status"))
        .containsExactly("finished", "finished", "finished", "failed");
    assertThat(headlines(study)).containsExactly("accuracy", "train_time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x1,x2,y | y",
        "x,y,z | z",
        "accuracy,x1,x2 | accuracy",
        "b,a,loss,spent | loss spent",
        "loss_weight,time_limit,val_loss | val_loss",
        "spark.locality.wait,cores,latency_ms | latency_ms",
        "alpha,f1,epochs | f1",
        "a,b,loss,x | loss"
      })
  void namesAndOrderTellMetricsFromContinuousParameters(String header, String metrics) {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(header + "\n");
    for (int row = 0; row < 30; row++) {
      text.append(
              Stream.of(header.split(","))
                  .map(name -> "" + random.nextDouble())
                  .collect(Collectors.joining(",")))
          .append('\n');
    }
    List<String> expected = List.of(metrics.split(" "));
    assertThat(named(files.read(text.toString()), "metric")).isEqualTo(expected);
  }

  @Test
  void noneIsALevelAndTheOtherWordsForNothingAreNot() {
    Study study = files.read("depth,loss\nNone,1\n3,NA\nNA,nan\n,2\n");
    assertThat(values(study, "depth")).containsExactly("None", "3", "", "");
    assertThat(values(study, "status")).containsExactly("finished", "failed", "failed", "finished");
  }

  @Test
  void wordsAmongAMetricsValuesAreAccountedFor() {
    Study study = files.read("k,time\n1,5\n2,timeout\n3,slow\n4,7\n");
    assertThat(values(study, "status").get(1)).isEqualTo("failed");
    assertThat(note(study, "values-unreadable")).contains("line 4: time 'slow'");
  }

  @Test
  void aRankGivesTheDirection() {
    Study study = files.read("k,gain,rank\n7,0.2,3\n9,0.9,1\n4,0.1,4\n5,0.5,2\n");
    assertThat(fact(study, "gain", "better")).isEqualTo("high");
  }

  @Test
  void aDictionaryOfSettingsIsOpened() {
    Study study =
        files.read(
            "params,score\n\"{'c': 'it', 'size': (8, 4), 'depth': None}\",1\n\"{'c': 'None', 'depth': 3}\",2\n");
    assertThat(named(study, "parameter")).containsExactly("c", "size", "depth");
    assertThat(values(study, "depth")).containsExactly("None", "3");
  }

  @Test
  void overridesChangeRolesAndTheNote() {
    Study study =
        files
            .read(RUNS)
            .parameter("seed")
            .platformParameter("width")
            .maximize("train_time")
            .metric("lr")
            .ignore("run_id", "status");
    assertThat(named(study, "parameter")).containsExactlyInAnyOrder("executors", "seed", "width");
    assertThat(fact(study, "width", "layer")).isEqualTo("platform");
    assertThat(fact(study, "train_time", "better")).isEqualTo("high");
    assertThat(values(study, "lr")).containsExactly("0.1", "0.1", "0.2", "0.2");
    assertThat(values(study, "status")).containsOnly("finished");
    assertThat(note(study, "roles-guessed"))
        .doesNotContain("seed", "width", "train_time", "run_id");
  }

  @Test
  void groupingMakesContextOnlyWhileItLasts() {
    Study study = files.read(RUNS).by("width", "accuracy");
    assertThat(named(study, "context")).contains("width", "accuracy");
    assertThat(named(study.by("dataset"), "parameter")).contains("width");
  }

  @Test
  void overridesWorkOnTraces(@TempDir Path root) {
    Study study = TraceTree.grid(root, "KM").read();
    String parameter = named(study, "parameter").get(0);
    assertThat(named(study.ignore(parameter), "parameter")).doesNotContain(parameter);
    assertThat(named(study.parameter("train_time"), "parameter")).contains("train_time");
    assertThat(fact(study.maximize("train_time"), "train_time", "better")).isEqualTo("high");
  }

  @Test
  void anImpossibleOverrideSaysWhy() {
    Study study = files.read(RUNS);
    assertThatThrownBy(() -> study.minimize("dataset")).hasMessageContaining("'x' is not a number");
    assertThatThrownBy(() -> study.parameter("widt")).hasMessageContaining("Did you mean width?");
    assertThatThrownBy(() -> study.parameter("status")).hasMessageContaining("--ignore status");
  }

  @Test
  void aJoinGoesByIdAndAccountsForBothSides() {
    Path side =
        files.write("side.csv", "Run ID;max_iter;f1;lr\nb;20;0,6;9\na;10;0,5;9\nz;30;0,7;9\n");
    Study study = files.read(RUNS).join(side.toString());
    assertThat(values(study, "max_iter")).containsExactly("10", "20", "", "");
    assertThat(values(study, "f1")).containsExactly("0.5", "0.6", "", "");
    assertThat(named(study, "parameter")).contains("lr", "lr_2", "max_iter");
    assertThat(note(study, "join-incomplete")).contains("2 runs");
    assertThat(note(study, "table-joined")).contains("by run_id: no run for 1 row");
    assertThatThrownBy(() -> study.runs().write(side.toString()))
        .isInstanceOf(TraceException.class);
  }

  @Test
  void aJoinOnParametersComparesByMeaning() {
    Study study =
        files
            .read(RUNS)
            .join(files.write("side.csv", "executors,price\n2.0,1.5\n4.0,3\n").toString());
    assertThat(values(study, "price")).containsExactly("1.5", "1.5", "3", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run_id,f1/a,1/a,2 | line 3: an earlier row has the same run_id",
        "other,f1/a,1 | shares no column",
        "run_id,f1/q,1 | no row has the run_id"
      })
  void aJoinThatCannotBeRightIsRefused(String side, String why) {
    String file = files.write("side.csv", side.replace('/', '\n')).toString();
    assertThatThrownBy(() -> files.read(RUNS).join(file))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining(why);
  }

  @Test
  void partsOfOneExperimentArePooledAndOthersKeptApart() {
    Path first = files.write("all/a.csv", "lr,depth,loss\n0.1,1,5\n0.2,1,6\n");
    Path second = files.write("all/b.jsonl", "{\"depth\": 2, \"lr\": 0.1, \"loss\": 7}\n");
    Study pooled = Study.read(first, second, first.getParent());
    assertThat(values(pooled, "loss")).containsExactly("5", "6", "7");
    assertThat(named(pooled, "context")).isEmpty();
    files.write("all/c.csv", "kernel,degree,loss\nrbf,1,8\n");
    files.write("all/broken.csv", "nothing here");
    Study apart = Study.read(first.getParent());
    assertThat(named(apart, "context")).containsExactly("table");
    assertThat(note(apart, "file-skipped")).contains("broken.csv");
  }
}
