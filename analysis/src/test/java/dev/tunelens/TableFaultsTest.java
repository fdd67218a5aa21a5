package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that are easy to misread. Expected values are the rows that the tests write. */
class TableFaultsTest {
  private static final String RUNS = "depth,seed,train_time\n1,0,31.47\n2,0,42.18\n3,0,57.93\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> column(Study study, String name) {
    return Rows.of(study.runs()).stream().map(row -> row.get(name)).toList();
  }

  @ParameterizedTest
  @CsvSource({"0.4, unfinished", "0.99, finished"})
  void aRayTrialThatRanToItsEndIsFinished(double stoppedAt, String status) throws IOException {
    String table =
        "trial_id,config/lr,training_iteration,done,accuracy\n"
            + "a,0.1,9,False,0.8\nb,0.2,3,True,%s\nc,0.3,5,False,0.7\n".formatted(stoppedAt);
    assertThat(column(Study.read(write("ray.csv", table)), "status"))
        .containsExactly("finished", status, "unfinished");
  }

  @ParameterizedTest
  @CsvSource({
    // Rungs of successive halving.
    "2 2 6 18, 0.5 0.9 0.6 0.8, 3 1 4 2, 1",
    // The median rule.
    "3 4 9 9, 0.5 0.6 0.7 0.8, 3 1 4 2, 2",
    // Each trial converged.
    "7 9 12 20, 0.5 0.9 0.6 0.8, 3 1 4 2, 4",
    // The batch size sets the steps.
    "10 10 20 40, 0.5 0.9 0.6 0.8, 64 64 32 16, 4"
  })
  void amongRayTrialsThatAreAllDoneOnlyThoseASchedulerStoppedArePruned(
      String iterations, String scores, String batches, int finished) throws IOException {
    StringBuilder table = new StringBuilder("trial_id,done,training_iteration,accuracy,config/b\n");
    for (int i = 0; i < 4; i++) {
      table.append("t" + i + ",True");
      for (String values : List.of(iterations, scores, batches)) {
        table.append("," + values.split(" ", -1)[i]);
      }
      table.append("\n");
    }
    assertThat(column(Study.read(write("ray.csv", table.toString())), "status"))
        .filteredOn("finished"::equals)
        .hasSize(finished);
  }

  @Test
  void rowsThatAFileHoldsAgainAreKeptAndNamed() throws IOException {
    String rows = "1,31.47\n2,42.18\n3,57.93\n";
    Study doubled = Study.read(write("t.csv", "depth,train_time\n" + rows + rows));
    assertThat(column(doubled, "depth")).hasSize(6);
    Rows.assertNoted(doubled.notes(), "runs-identical", "3 runs");
    Study tie = Study.read(write("t.csv", "depth,train_time\n" + rows + "1,31.47\n2,42.55\n"));
    assertThat(tie.notes()).noneMatch(note -> note.code().equals("runs-identical"));
  }

  @Test
  void aTableWithAColumnForEachRunIsTransposed() throws IOException {
    Study named = Study.read(write("a.csv", "Metric,svm,tree\nAccuracy,0.91,0.87\nF1,0.9,0.82\n"));
    assertThat(column(named, "configuration")).containsExactly("svm", "tree");
    assertThat(column(named, "F1")).containsExactly("0.9", "0.82");
    Study listed =
        Study.read(write("b.csv", ",k=1;c=a,k=2;c=b\nloss,\"[3, 2]\",\"[5, 4]\"\nf1,0.6,0.7\n"));
    assertThat(column(listed, "k")).containsExactly("1", "2");
    assertThat(column(listed, "loss")).containsExactly("2", "4");
    assertThat(Rows.of(listed.runs().only("curves"))).hasSize(4);
    Study losses = Study.read(write("c.csv", "name,depth,accuracy\nmse,1,0.91\nmae,2,0.82\n"));
    assertThat(column(losses, "accuracy")).containsExactly("0.91", "0.82");
  }

  private static Map<String, String> described(Study study, String column) {
    return Rows.one(Rows.of(study.describe()), "column", column);
  }

  @Test
  void aRateThatClimbsThroughRoundNumbersWasSet() throws IOException {
    String rows = "100,3.17\n200,3.92\n500,7.41\n1000,28.66\n";
    Study swept = Study.read(write("a.csv", "qps,latency\n" + rows));
    assertThat(described(swept, "qps")).containsEntry("role", "parameter");
    Rows.assertNoted(swept.notes(), "role-unsure", "qps");
    Study measured =
        Study.read(
            write("b.csv", "threads,qps,latency\n" + rows.replaceAll("(?m)^(\\d+)00", "$1,$100")));
    assertThat(described(measured, "qps")).containsEntry("role", "metric");
  }

  @Test
  void ofSeveralSeedsTheOneThatVariesIsTheRepeat() throws IOException {
    String table = "params.data_seed,params.seed,metrics.loss\nNone,1,0.31\nNone,2,0.42\n";
    Study study = Study.read(write("a.csv", table));
    assertThat(described(study, "seed")).containsEntry("role", "repeat");
    assertThat(column(study, "data_seed")).containsOnly("None");
  }

  private void mlflowRun(String id, String parent, String rate, String losses) throws IOException {
    write(id + "/meta.yaml", "run_id: " + id + "\nstatus: 3\n");
    write(id + "/params/lr", rate);
    write(id + "/metrics/loss", losses);
    if (!parent.isEmpty()) {
      write(id + "/tags/mlflow.parentRunId", parent);
    }
  }

  @Test
  void mlflowShowsTheGreatestStepThenTimeThenValue() throws IOException {
    mlflowRun("a", "", "0.1", "9 0.8 1\n5 0.6 2\n5 0.3 2\n4 0.7 2\n");
    assertThat(column(Study.read(folder), "loss")).containsExactly("0.6");
  }

  @Test
  void aParentThatLogsItsBestChildIsNoRepeatOfIt() throws IOException {
    mlflowRun("a", "p", "0.1", "1 0.5 0");
    mlflowRun("b", "p", "0.2", "1 0.3 0");
    mlflowRun("p", "", "0.2", "1 0.3 0");
    write("p/params/n_trials", "2");
    mlflowRun("q", "", "0.2", "1 0.35 0");
    Study study = Study.read(folder);
    assertThat(column(study, "loss")).containsExactlyInAnyOrder("0.5", "0.3", "0.35");
    assertThat(Rows.codes(study.notes())).contains("parent-skipped");
  }

  @ParameterizedTest
  @CsvSource({
    "<function f at 0x7f01>, <function f at 0x7f02>, 1",
    "<Adam object at 0x00A1B2C3>, <Adam object at 0x00A1B2D4>, 1",
    "org.x.Gini@1b6d3586, org.x.Gini@4554617c, 1",
    "<function f at 0x7f01>, <function g at 0x7f01>, 2",
    "caf\u00e9, cafe\u0301, 1"
  })
  void oneValueWrittenInTwoWaysIsOneLevel(String one, String other, int levels) throws IOException {
    Path file =
        write(
            "t.csv",
            "number,params_f,value,state\n0,%s,1,COMPLETE\n1,%s,2,COMPLETE\n"
                .formatted(one, other));
    assertThat(column(Study.read(file), "f").stream().distinct()).hasSize(levels);
  }

  @Test
  void lambdasOfOneProcessStayApart() throws IOException {
    String rows = "<function <lambda> at 0x7f01>,0.1\n<function <lambda> at 0x7f02>,0.2\n";
    Study study = Study.read(write("t.csv", "schedule,loss\n" + rows + rows));
    assertThat(column(study, "schedule").stream().distinct()).hasSize(2);
  }

  @Test
  void rowsBetweenStrayQuotesAreNamedButARealCellKeepsItsLines() throws IOException {
    Study stray = Study.read(write("a.csv", "size,codec,time\n1,\"x,5\n2,y,6\n3,x\",7\n4,y,8\n"));
    assertThat(column(stray, "time")).containsExactly("8");
    Rows.assertNoted(stray.notes(), "rows-skipped", "line 2: quotes enclose 3 lines");
    Study real = Study.read(write("b.csv", "size,comment,time\n1,\"a, b\nc, d\",5\n2,e,6\n"));
    assertThat(column(real, "time")).containsExactly("5", "6");
  }

  @ParameterizedTest
  @CsvSource({
    "310.5, 420.5, 35, true",
    "3100, 4200, 35, true",
    "0.31, 0.42, 0, true",
    "3.1e-05, 4.2e-05, 3.5, true",
    "zstd, zstd, zs, true",
    "310.5, 420.5, 350, false",
    "120, 110, 95, false",
    "0.31, 0.42, 0.5, false"
  })
  void aLastCellUnlikeAllAboveItWasCut(String first, String second, String last, boolean cut)
      throws IOException {
    String table = "depth,loss,time\n1,0.5,%s\n2,0.4,%s\n3,0.3,%s".formatted(first, second, last);
    Study study = Study.read(write("t.csv", table));
    assertThat(Rows.codes(study.notes()).contains("file-cut")).isEqualTo(cut);
    assertThat(column(study, "depth")).hasSize(cut ? 2 : 3);
  }

  @Test
  void anExportACopyAndABackupAddNoRuns() throws IOException {
    write("a.csv", RUNS + "4,0,66.25\n");
    write("b.csv", RUNS.replace(",0,", ",1,").replace(".", ".5"));
    String once = Rows.text(Study.read(folder).runs(), "csv");
    write("0-tidy.csv", once);
    write("backup.csv", RUNS);
    Files.copy(folder.resolve("b.csv"), folder.resolve("c.csv"));
    Study study = Study.read(folder);
    assertThat(Rows.text(study.runs(), "csv")).isEqualTo(once);
    assertThat(Rows.codes(study.notes())).contains("runs-repeated");
  }

  @Test
  void aSavedStudyBesideItsSourceAddsNoRuns() throws IOException {
    Path table = write("a.csv", RUNS);
    Path saved = write("a.json", Rows.text(Study.read(table).runs(), "json"));
    assertThat(column(Study.read(table, saved), "depth")).hasSize(3);
  }

  @Test
  void exportsThatOverlapShareTheRunsThatBeganAtOneTime() throws IOException {
    String header = "depth,start_time,train_time\n";
    write("a.csv", header + "1,2025-01-01 10:00:00,5\n2,2025-01-01 11:00:00,6\n");
    write("b.csv", header + "2,2025-01-01 11:00:00,6\n2,2025-01-01 12:00:00,6\n");
    assertThat(column(Study.read(folder), "depth")).containsExactly("1", "2", "2");
  }

  @Test
  void repeatsThatTieAreNotCopies() throws IOException {
    write("a.csv", RUNS);
    write("b.csv", RUNS.replace(",0,", ",1,"));
    write("c.csv", RUNS.replace("57.93", "58.11"));
    assertThat(column(Study.read(folder), "depth")).hasSize(9);
  }

  @Test
  void aFolderSurvivesAFileBeyondTheLimits() throws IOException {
    write("a.csv", "depth,time\n1," + "9".repeat(2 << 20) + "\n");
    write("b.csv", RUNS);
    write("c.json", "[{\"a\":" + "[".repeat(500));
    Study study = Study.read(folder);
    assertThat(column(study, "depth")).hasSize(3);
    Rows.assertNoted(study.notes(), "file-skipped", "1 MB");
  }
}
