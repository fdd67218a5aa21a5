package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static dev.tunelens.testing.Rows.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small logs, with expected values worked out from their rows. */
class JobLogTest {
  private static final String SACCT =
      """
      JobID|JobName|User|Account|State|Submit|Start|End|Elapsed|ReqTRES|AllocTRES
      1|"a|b|alice|alice|COMPLETED|2024-01-01T00:00:00|2024-01-01T00:10:00|2024-01-02T01:10:00|1-01:00:00||gres/gpu:a100=2,gres/gpu=2,gres/gpumem=80G,node=1
      1.batch|batch||alice|COMPLETED|2024-01-01T00:10:00|2024-01-01T00:10:00|2024-01-02T01:10:00|1-01:00:00||gres/gpu=2
      2_4|secret|bob|lab|CANCELLED by 7|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T01:00:00|01:00:00||gres/gpu:a100=4,gres/gpu:v100=2
      3|c|bob|lab|PENDING|2024-01-01T00:00:00|Unknown|Unknown|00:00:00|gres/gpu=16|
      4|d|bob|lab|RUNNING|2024-01-01T00:00:00|2024-01-01T00:00:00|Unknown|02:00:00||gres/gpu=1
      5|e|bob|lab|NODE_FAIL|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T03:00:00|03:00:00||gres/gpu=1
      5|e|bob|lab|COMPLETED|2024-01-01T03:00:00|2024-01-01T04:00:00|2024-01-01T05:00:00|01:00:00||gres/gpu=1
      6|f|bob|lab|FAILED|2024-01-01T00:00:00|2024-01-01T02:00:00|2024-01-01T01:00:00|00:00:00||gres/gpu=1
      7|g|bob|lab|CANCELLED|2024-01-01T00:00:00|2024-01-01T00:30:00|2024-01-01T00:30:00|00:00:00|gres/gpu=1|
      8|h|bob|lab|COMPLETED|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T01:00:00|01:00:00||cpu=4
      """;

  @TempDir Path root;

  private String write(String name, String text) throws IOException {
    return Files.writeString(root.resolve(name), text).toString();
  }

  private static List<Map<String, String>> each(JobLog log) {
    return Rows.of(log.perJob().jobs().only("per_job"));
  }

  private static String note(Result result, String code) {
    return result.notes().stream()
        .filter(note -> note.code().equals(code))
        .findFirst()
        .orElseThrow()
        .message();
  }

  @Test
  void anEmptyFolderBesideALogCountsNoFiles() throws IOException {
    String empty = Files.createDirectory(root.resolve("empty")).toString();
    assertThat(Rows.text(JobLog.read(write("dump", SACCT), empty).jobs(), "json"))
        .containsPattern("\"files\": ?0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "|\n", "\r\n"})
  void sacctQuirksEndAtTheLoader(String lineEnd) throws IOException {
    JobLog log = JobLog.read(write("dump", SACCT.replace("\n", lineEnd)));
    var jobs = each(log);
    assertThat(jobs).hasSize(8);
    assertThat(one(jobs, "job_id", "1"))
        .containsAllEntriesOf(
            Map.of("name", "\"a|b", "gpus", "2", "gpu_hours", "50", "wait", "600", "servers", "1"));
    assertThat(one(jobs, "job_id", "2_4"))
        .containsAllEntriesOf(Map.of("gpus", "6", "state", "CANCELLED", "status", "killed"));
    assertThat(one(jobs, "job_id", "3"))
        .containsAllEntriesOf(Map.of("gpus", "16", "gpu_hours", "0", "wait", ""));
    assertThat(one(jobs, "job_id", "4"))
        .containsAllEntriesOf(Map.of("gpu_hours", "2", "duration", ""));
    assertThat(one(jobs, "job_id", "5"))
        .containsAllEntriesOf(Map.of("gpu_hours", "4", "retries", "1", "status", "passed"));
    Result result = log.jobs();
    assertThat(one(Rows.of(result.only("total"))))
        .containsAllEntriesOf(Map.of("jobs", "7", "gpu_hours", "62", "lost_gpu_hours", "3"));
    assertThat(note(result, "jobs-never-started")).contains("2 jobs");
    assertThat(note(result, "jobs-running")).contains("1 job: 4");
    assertThat(note(result, "jobs-end-before-start")).contains("1 job: 6");
    assertThat(note(result, "jobs-without-gpus")).contains("1 job: 8");
    Result replay = log.gpus(4).replay("fifo");
    assertThat(note(replay, "jobs-exceed-pool")).contains("1 job of up to 6 GPUs");
    assertThat(one(Rows.of(replay))).containsEntry("jobs", "2");
  }

  @Test
  void overlappingDumpsCountEachJobOnce() throws IOException {
    String later =
        SACCT
            .replace("RUNNING", "COMPLETED")
            .replace("Unknown|02:00:00", "2024-01-01T03:00:00|03:00:00");
    Result result = JobLog.read(write("monday", SACCT), write("tuesday", later)).jobs();
    assertThat(one(Rows.of(result.only("total"))))
        .containsAllEntriesOf(Map.of("jobs", "7", "gpu_hours", "63"));
    assertThat(note(result, "jobs-repeated")).contains("9 rows");
  }

  @Test
  void fixedWidthSacctIsReadUnlessItsGpusWereCutOff() throws IOException {
    Result result =
        JobLog.read(
                write(
                    "dump",
                    """
        JobID             State    Elapsed    AllocTRES
        ------------ ---------- ---------- ------------
        1            CANCELLED+   02:00:00   gres/gpu=3
        2             COMPLETED   02:00:00 billing=1,c+
        """))
            .jobs();
    assertThat(one(Rows.of(result.only("status"))))
        .containsAllEntriesOf(Map.of("state", "CANCELLED", "gpu_hours", "6"));
    assertThat(note(result, "rows-skipped")).contains("line 4", "-P");
  }

  @Test
  void anonymizedResultsHoldNoName() throws IOException {
    String damaged = SACCT + "9|x|bob|lab|FAILED|alice|None|None|0||\n";
    JobLog log =
        JobLog.read(write("dump", damaged))
            .anonymize()
            .where("user", "alice", "bob")
            .by("Account")
            .perJob();
    for (Result result : List.of(log.jobs(), log.replay())) {
      assertThat(Rows.text(result, "json"))
          .contains("user-1", "user-2")
          .doesNotContain("alice", "bob", "secret");
    }
    assertThat(each(log.where("user", "bob"))).allMatch(row -> "user-2".equals(row.get("user")));
  }

  @Test
  void anyTableIsReadThroughColumns() throws IOException {
    String file =
        write(
            "t.csv",
            "who;created;took;cards;team\nann;2024-03-01T12:00:00+01:00;1800,0;4;6214e9\nben;2024-03-01 12:00;01:00:00;x;6214e9\n");
    assertThatThrownBy(() -> JobLog.read(file)).hasMessageContaining("--columns");
    assertThatThrownBy(() -> JobLog.read(Map.of("columns", "gpus=card"), file))
        .isInstanceOf(TraceException.class);
    assertThatThrownBy(() -> JobLog.read(Map.of("columns", "gpus=cards,duration=tok"), file))
        .hasMessageContaining("Did you mean took?");
    JobLog log =
        JobLog.read(Map.of("columns", "user=who,submit=created,duration=took,gpus=cards"), file);
    // date -ud '2024-03-01 11:00' +%s
    assertThat(one(each(log)))
        .containsAllEntriesOf(
            Map.of("user", "ann", "submit", "1709290800", "gpu_hours", "2", "tenant", "6214e9"));
    assertThat(note(log.jobs(), "rows-skipped")).contains("line 3", "cards 'x'");
    assertThatThrownBy(log::replay).hasMessageContaining("give --gpus");
  }

  @Test
  void bothEndsOverrideADurationAndTheZoneMendsAChangeOfClocks() throws IOException {
    String file =
        write(
            "t.csv",
            "job_id,gpu_num,submit_time,start_time,end_time,duration\n1,1,2024-03-10 01:00:00,2024-03-10 01:30:00,2024-03-10 03:30:00,5\n");
    assertThat(one(each(JobLog.read(file)))).containsEntry("duration", "7200");
    assertThat(one(each(JobLog.read(Map.of("time-zone", "America/New_York"), file))))
        .containsEntry("duration", "3600");
  }

  @Test
  void aDateThatCanBeReadTwoWaysIsNotGuessed() throws IOException {
    String file = write("t.csv", "submit,gpus,duration\n01/02/2024 10:00,1,5\n");
    assertThatThrownBy(() -> JobLog.read(file))
        .hasMessageContainingAll("line 2", "day or the month first");
  }

  @Test
  void whatASpreadsheetAddsIsNotTakenForJobs() throws IOException {
    Result result =
        JobLog.read(
                write(
                    "t.csv",
                    "id,submit,start,end,duration,gpus\na,0,0,60,60,1\nb,45355,45355,45355.5,43200,1\nTotal,9,9,69,60,2\n"))
            .jobs();
    assertThat(one(Rows.of(result.only("total")))).containsEntry("jobs", "1");
    assertThat(note(result, "rows-skipped")).contains("line 3", "count days", "1 more row");
  }

  @Test
  void onlyATableWithNothingButJobsIsKeptFromBeingReadAsRuns() throws IOException {
    String jobs = write("jobs.csv", "job_id,submit_time,num_gpus,duration\n1,0,1,60\n");
    String runs =
        write("runs.csv", "job_id,submit_time,num_gpus,duration,lr,accuracy\n1,0,1,60,0.1,0.9\n");
    assertThatThrownBy(() -> Study.read(jobs)).hasMessageContaining("job log");
    assertThat(Inputs.of(runs).kind()).isEqualTo("runs");
    assertThat(each(JobLog.read(runs))).hasSize(1);
  }

  @Test
  void recordedFairnessFollowsItsDefinition() throws IOException {
    // Two jobs take turns on 4 GPUs. The second stays 200 s, with N = 1.5: 200 / (100 × 1.5).
    JobLog log =
        JobLog.read(
            write(
                "t.csv",
                "id,submit,start,end,gpus\na,0,0,100,4\nb,0,100,200,4\nc,300,300,300,1\n"));
    assertThat(number(one(each(log), "job_id", "a"), "rho")).isEqualTo(0.5);
    assertThat(number(one(each(log), "job_id", "b"), "rho")).isCloseTo(4.0 / 3, within(1e-12));
    assertThat(number(one(each(log.gpus(100)), "job_id", "b"), "rho")).isEqualTo(2);
    assertThat(one(each(log), "job_id", "c")).containsEntry("rho", "");
    assertThat(Rows.of(log.jobs().only("load")).get(1))
        .containsAllEntriesOf(Map.of("offset", "60", "gpus_busy", "4"));
    assertThat(number(Rows.of(log.jobs().only("load")).get(1), "gpus_waiting"))
        .isCloseTo(4 * 40 / 60.0, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"0,false", "5000,true"})
  void waitsAreComparedOnlyWhenTheyDiffer(int extra, boolean said) throws IOException {
    Random random = new Random(1);
    StringBuilder table = new StringBuilder("submit,wait,duration,gpus\n");
    for (int i = 0; i < 200; i++) {
      table
          .append(i)
          .append(',')
          .append(random.nextInt(3000) + i % 2 * extra)
          .append(",60,")
          .append(1 + i % 2 * 7)
          .append('\n');
    }
    Result result = JobLog.read(write("t.csv", table.toString())).jobs();
    assertThat(
            result.takeaways().stream()
                .anyMatch(takeaway -> takeaway.code().equals("wait-by-size")))
        .isEqualTo(said);
  }

  private static String phillyJob(String id, String start, String end) {
    return """
        {"status": "Pass", "vc": "v", "jobid": "%s", "user": "u", "submitted_time": "2017-10-07 07:00:00", "attempts":
         [{"start_time": "%s", "end_time": "%s", "detail": [{"ip": "m1", "gpus": ["gpu0", "gpu1", "gpu2", "gpu3", "gpu4", "gpu5", "gpu6", "gpu9"]}]}]}"""
        .formatted(id, start, end);
  }

  @Test
  void aCutArrayGivesTheJobsBeforeTheCut() throws IOException {
    String whole =
        "["
            + phillyJob("a", "2017-10-07 08:00:00", "2017-10-07 09:00:00")
            + ",\n"
            + phillyJob("b", "2017-10-07 09:00:00", "None")
            + ",\n"
            + phillyJob("c", "", "")
            + "]";
    assertThat(Rows.codes(JobLog.read(write("whole", whole)).notes()))
        .containsExactly("jobs-running", "jobs-never-started");
    JobLog cut = JobLog.read(write("cut", whole.substring(0, whole.length() - 30)));
    assertThat(each(cut)).extracting(row -> row.get("job_id")).containsExactly("a", "b");
    assertThat(cut.notes().get(0))
        .matches(note -> note.code().equals("file-cut") && note.severity().equals("warning"));
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";"})
  void samplesAreCreditedToTheJobThatHeldTheGpu(String separator) throws IOException {
    write(
        "cluster_job_log",
        "[" + phillyJob("a", "2017-10-07 08:00:00", "2017-10-07 09:00:00") + "]");
    StringBuilder samples = new StringBuilder("time,machineId,gpu0_util,gpu1_util\n");
    for (int minute = 0; minute < 180; minute++) {
      // 01:00 PDT is 08:00 UTC. The job's GPUs read NA, six times 50, and 85: a mean of 55.
      String values = minute / 60 == 1 ? "NA,50,50,50,50,50,50,1,1,85.0," : "0,0,0,0,0,0,0,0,0,0,";
      String time =
          String.format(Locale.ROOT, "2017-10-07 %02d:%02d:00 PDT", minute / 60, minute % 60);
      samples
          .append(time)
          .append(",m1,")
          .append(values)
          .append('\n')
          .append(time)
          .append(",m2,99,99,\n");
    }
    write(
        "cluster_gpu_util",
        (samples + "2017-10-07 01:30:00 PDT,m1,oops,\n").replace(",", separator));
    write(
        "cluster_cpu_util",
        "time,machine_id,cpu_util\n2017-10-07 01:00:00 PDT,m1,30\n2017-10-07 01:01:00 PDT,m1,NA\n");
    write(
        "cluster_mem_util",
        "time,machine_id,mem_total,mem_free\n2017-10-07 01:00:00 PDT,m1,400.0,100.0\n");
    Result result = JobLog.read(root).jobs();
    assertThat(number(one(Rows.of(result.only("total"))), "utilization"))
        .isCloseTo(0.55, within(1e-9));
    assertThat(Rows.codes(result.notes())).noneMatch(code -> code.startsWith("clocks-"));
    assertThat(note(result, "rows-skipped")).contains("line 362", "'oops'");
    assertThat(one(Rows.of(result.only("hosts")), "resource", "cpu"))
        .containsAllEntriesOf(Map.of("samples", "1", "mean", "0.3"));
    assertThat(one(Rows.of(result.only("hosts")), "resource", "memory"))
        .containsEntry("mean", "0.75");

    Result shifted = JobLog.read(Map.of("time-zone", "-01:00"), root.toString()).jobs();
    assertThat(Rows.codes(shifted.notes())).contains("clocks-disagree");
    assertThat(shifted.takeaways())
        .noneMatch(takeaway -> takeaway.code().equals("gpu-utilization"));
  }

  /** Some jobs of a minute, of which the first so many have a start, a state and a long wait. */
  private JobLog partlyRecorded(int recorded, int jobs) throws IOException {
    StringBuilder csv = new StringBuilder("submit,start,duration,gpus,state\n");
    for (int i = 0; i < jobs; i++) {
      csv.append(i < recorded ? i + "," + (1000 + 100 * i) + ",60,1,FAILED\n" : i + ",,60,1,\n");
    }
    return JobLog.read(write("partly.csv", csv.toString()));
  }

  @Test
  void oneJobInAHundredGivesNoPoolAndNoTakeaway() throws IOException {
    JobLog log = partlyRecorded(1, 100);
    assertThatThrownBy(log::replay).hasMessageContainingAll("only 1 of 100 jobs", "--gpus");
    Result result = log.gpus(100).jobs();
    assertThat(result.takeaways()).extracting(Takeaway::code).containsExactly("overview");
    assertThat(note(result, "partly-in-log")).contains("1 of 100 jobs");
    assertThat(Rows.of(result.only("load")).get(0)).containsEntry("gpus_busy", "");
  }

  @Test
  void aTakeawayOnSomeJobsSaysHowMany() throws IOException {
    Result result = partlyRecorded(60, 100).jobs();
    assertThat(note(result, "pool-inferred")).contains("60 of 100 jobs");
    assertThat(result.takeaways())
        .filteredOn(takeaway -> takeaway.code().equals("gpu-time-unsuccessful"))
        .singleElement()
        .matches(takeaway -> takeaway.text().endsWith("a final state for only 60 of 100 jobs."));
  }
}
