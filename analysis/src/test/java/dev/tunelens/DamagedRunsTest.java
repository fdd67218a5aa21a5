package dev.tunelens;

import static dev.tunelens.testing.Rows.assertNoted;
import static dev.tunelens.testing.TableFiles.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import dev.tunelens.testing.TraceTree;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is wrong or lacking in a file of runs is named in a note, and the other runs are kept. */
class DamagedRunsTest {
  private static final String RUNS = TraceTree.APPLICATIVE + "GBT,0,0,1500,250,100,0.9\n";
  private static final String SETTINGS = "platformId,spark.executor.cores\n0,4\n";

  @TempDir Path folder;
  private TableFiles files;

  @BeforeEach
  void files() {
    files = new TableFiles(folder);
  }

  private TraceTree sweep() {
    return TraceTree.sweep(folder, "GBT", TraceTree.PLATFORM)
        .with("configuration.csv", SETTINGS)
        .with("Applicative/applicative.csv", RUNS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GBT,0,0,9000,250,100,0.9 | rows-skipped     | an earlier row has the same | 1
          GBT,0,1,-5,250,100,0.9   | rows-skipped     | is not a possible amount    | 1
          GBT,0,,1500,250,100,0.9  | rows-skipped     | runId is missing            | 1
          GBT,7,0,1500,250,100,0.9 | settings-unknown | id 7                        | 2
          """)
  void anOddRunOfASweepIsNamed(String row, String code, String words, int runs) {
    Study study = sweep().with("Applicative/applicative.csv", RUNS + row + "\n").read();
    assertNoted(study.notes(), code, words);
    assertThat(values(study, "train_time")).hasSize(runs).containsOnly("1.5");
  }

  @Test
  void theFirstSettingsOfAnIdStand() {
    Study study = sweep().with("configuration.csv", SETTINGS + "0,8\n").read();
    assertNoted(study.notes(), "rows-skipped", "other settings");
    assertThat(values(study, "spark.executor.cores")).containsExactly("4");
  }

  @Test
  void aFileThatIsThereTwiceIsReadOnce() {
    Study study = sweep().with("Applicative/applicative.csv.gz", TraceTree.gzip(RUNS)).read();
    assertNoted(study.notes(), "file-skipped", "both plain and gzipped");
    assertThat(values(study, "train_time")).containsExactly("1.5");
  }

  @Test
  void sampleFilesOfDifferentLengthsAreDoubted() {
    StringBuilder cpu =
        new StringBuilder("algorithm,platformId,runId,CpuUsage,node,timeIndex,phase\n");
    for (int second = 0; second < 30; second++) {
      cpu.append("GBT,0,0,0.5,0,").append(second).append(",train\n");
    }
    String memory =
        "algorithm,platformId,runId,MemTotal,MemFree,node,timeIndex,phase\nGBT,0,0,8,2,0,0,train\n";
    Study study =
        sweep().with("System/cpu.csv", cpu.toString()).with("System/mem.csv", memory).read();
    assertNoted(study.notes(), "samples-disagree", "lost rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,1000,,900       | finishTime is missing
          0,1000,1002,90000 | must be milliseconds
          0,1000,2.000,900  | finishTime is not a whole number
          0,1000,later,900  | finishTime is not a number
          """)
  void aBadTaskOfSparkMeasureIsSkipped(String row, String why) {
    files.write(
        "tasks.csv",
        "stageId,launchTime,finishTime,executorRunTime\n0,1000,2000,900\n" + row + "\n");
    Study study = Study.read(folder);
    assertNoted(study.notes(), "rows-skipped", why);
    assertThat(values(study, "tasks")).containsExactly("1");
  }

  @Test
  void aTaskThatNeverStartedIsCountedButNotSummed() {
    String log = new EventLog("app", "job").job(100, 200).end().text();
    files.write("app", log.replaceFirst(".*TaskStart.*\"Task ID\":1,.*\n", ""));
    Study study = Study.read(folder);
    assertNoted(study.notes(), "events-dropped", "1 task");
    assertThat(values(study, "tasks")).containsExactly("2");
    assertThat(values(study, "executor_run_time")).containsExactly("0.1");
  }

  @Test
  void aCutTailAStrayFileAndABadTagLeaveTheRunFinished() {
    EventLog log = new EventLog("app", "job", "spark.tunelens.metric.f1", "good");
    files.write("app", log.job(100).end().text() + "{\"Event\":\"SparkListenerExec");
    files.write("README.md", "Logs of the nightly job.\n");
    Study study = Study.read(folder);
    assertThat(Rows.codes(study.notes())).containsExactlyInAnyOrder("file-ignored", "tag-skipped");
    assertThat(values(study, "status")).containsExactly("finished");
  }

  @Test
  void runsWithNoLogAreLeftOutOfStages() {
    Path log = files.write("app", new EventLog("app", "job").job(100).end().text());
    Result stages = Study.read(log.toString(), sweep().folder().toString()).stages();
    assertNoted(stages.notes(), "no-stages", "1 run");
    assertThat(Rows.of(stages)).hasSize(1);
  }

  @Test
  void otherFilesAmongTablesAreNamed() {
    files.write("runs.csv", "lr,loss\n0.1,2\n0.2,1\n");
    files.write("notes.txt", "Try a higher rate.\n");
    Study study = Study.read(folder);
    assertNoted(study.notes(), "file-ignored", "notes.txt");
    assertThat(values(study, "loss")).containsExactly("2", "1");
  }

  @Test
  void aSearchSaysWhatItsFailedRunsCost() {
    Study study = files.read("depth,status,train_time\n1,finished,8\n2,finished,4\n3,failed,30\n");
    assertNoted(study.baseline("depth", "1").strategies().notes(), "search-cost-partial", "30 s");
  }

  @Test
  void aComparisonOnOtherDataSaysSo() {
    Study small =
        Study.read(
            files.write("a", new EventLog("a", "job").reading(1 << 24).job(100).end().text()));
    Study large =
        Study.read(
            files.write("b", new EventLog("b", "job").reading(1 << 30).job(900).end().text()));
    assertNoted(small.compare(large, "duration").notes(), "compare-confounded", "different data");
  }
}
