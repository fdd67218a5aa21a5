package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is wrong in a job log is named in a note, and the jobs around it are kept. */
class DamagedJobLogsTest {
  private static final String PHILLY_JOB =
      """
      {"status": "Pass", "vc": "v", "jobid": "a", "user": "u", "submitted_time": "2020-05-01 07:00:00",
       "attempts": [{"start_time": "2020-05-01 08:00:00", "end_time": "2020-05-01 09:00:00",
                     "detail": [{"ip": "m1", "gpus": ["gpu0"]}]}]}\
      """;
  private static final String SACCT =
      "JobID|State|Submit|ElapsedRaw|AllocTRES\n1|COMPLETED|2024-01-01T00:00:00|60|gres/gpu=1\n";
  private static final String TABLE =
      "job_id,state,submit_time,duration,gpu_num\n1,COMPLETED,2024-01-01 00:00:00,60,1\n";

  @TempDir Path folder;
  private TableFiles files;

  @BeforeEach
  void files() {
    files = new TableFiles(folder);
  }

  private void assertNoted(String code, String words, int jobs) {
    Result result = JobLog.read(folder).jobs();
    Rows.assertNoted(result.notes(), code, words);
    assertThat(Rows.one(Rows.of(result.only("total")))).containsEntry("jobs", "" + jobs);
  }

  @ParameterizedTest
  @CsvSource({
    "x y|COMPLETED|2024-01-01T00:00:00|60|gres/gpu=1, is not a job id",
    "2|COMPLETED|2024-01-01T00:00:00|long|gres/gpu=1, is not a number of seconds",
    "2|COMPLETED|12345|60|gres/gpu=1, is not a date",
    "2|COMPLETED|2024-02-31T00:00:00|60|gres/gpu=1, is not a date that exists",
    "2|COMPLETED, 2 fields where there are 5 columns"
  })
  void aBadSacctRowIsSkipped(String row, String why) {
    files.write("dump", SACCT + row + "\n3|FAILED|2024-01-01T00:00:00|60|gres/gpu=1\n");
    assertNoted("rows-skipped", why, 2);
  }

  @Test
  void aDumpWithoutGpusSaysWhichColumnItNeeds() {
    files.write("good", SACCT);
    files.write("bare", "JobID|State|Submit|ElapsedRaw\n2|COMPLETED|2024-01-01T00:00:00|60\n");
    assertNoted("sacct-columns", "no AllocTRES", 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2,COMPLETED,2024-01-01 00:00:00,60,    | rows-skipped       | gpu_num is missing    | 1
          2,COMPLETED,2024-01-01 00:00:00,60,-1  | rows-skipped       | is not a whole number | 1
          2,COMPLETED,500,60,1                   | clocks-mixed       | decades apart         | 2
          2,DROWSY,2024-01-01 00:00:00,60,1      | jobs-state-unknown | DROWSY                | 2
          """)
  void anOddRowOfATableIsNamed(String row, String code, String words, int jobs) {
    files.write("jobs.csv", TABLE + row + "\n");
    assertNoted(code, words, jobs);
  }

  @Test
  void aTenantWithNoSubmitTimesIsNotReplayed() {
    files.write("jobs.csv", "job_id,vc,submit_time,duration,gpu_num\n1,a,0,60,1\n2,b,,60,1\n");
    Rows.assertNoted(
        JobLog.read(folder).by("tenant").gpus(1).replay("fifo").notes(),
        "not-replayed",
        "none has");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"user": "u"}                 | neither jobid nor attempts
          {"jobid": "b", "attempts": 3} | attempts is not a list
          {"jobid": "b", "jobid": "c"}  | the same key twice
          {"a": [{"b": [], "b": {}}]}   | the same key twice
          """)
  void aPhillyRecordThatIsNoJobIsSkipped(String record, String why) {
    files.write("cluster_job_log", "[" + record + ",\n" + PHILLY_JOB + "]");
    assertNoted("rows-skipped", why, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[[A,B],[C]]", "A~B~{~C_", "[A]~[B,~C]", "A~B~x~x~x~x~C", "A~B~{~C"})
  void phillyJobsAreReadHoweverTheyWereJoined(String layout) {
    String job = PHILLY_JOB.replace("\n", "");
    String text = layout.replace("C_", job.substring(1)).replace("~", "\n");
    for (String id : List.of("A", "B", "C")) {
      text = text.replace(id, job.replace("\"a\"", "\"j" + (int) id.charAt(0) + "\""));
    }
    files.write("cluster_job_log", text);
    assertThat(Rows.one(Rows.of(JobLog.read(folder).jobs().only("total"))))
        .containsEntry("jobs", "3");
  }

  @Test
  void aPhillyLogHasTheLimitsOfAllJson() {
    files.write(
        "cluster_job_log",
        "[" + PHILLY_JOB + ",\n{\"jobid\": " + "[".repeat(500) + "]".repeat(500) + "}]");
    assertThatThrownBy(() -> JobLog.read(folder.toString())).hasMessageContaining("nested");
  }

  @Test
  void aPhillyAttemptWithNoStartIsNamed() {
    String retried =
        PHILLY_JOB.replace(
            "\"attempts\": [",
            "\"attempts\": [{\"start_time\": \"None\", \"end_time\": \"2020-05-01 07:30:00\", \"detail\": []},");
    files.write("cluster_job_log", "[" + retried + "]");
    assertNoted("attempts-untimed", "adds no run time", 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time,machineId,gpu0_util      | 2020-05-01 08:00:00 UTC,m1,50  | clocks-unchecked      | Too few samples
          time,machineId,gpu0_util      | 2020-05-01 08:00:00 UTC,m2,50  | utilization-unmatched | No GPU sample
          time,machineId,gpu0_util      | 2020-05-01 08:00:00 UTC,m1,150 | rows-skipped          | between 0 and 100%
          time,machineId,gpu0_util      | ,m1,50                         | rows-skipped          | it has no time
          time,machine_id,cpu_util      | 2020-05-01 08:00:00 UTC,m1     | rows-skipped          | at least 3 are needed
          machine_id,time,cpu_util      | m1,2020-05-01 08:00:00 UTC,50  | file-skipped          | in that order
          machineId,number of GPUs      | m1,8                           | machine-list          | 8 GPUs on 1 machine
          """)
  void phillysSideFilesAreChecked(String header, String row, String code, String words) {
    files.write("cluster_job_log", "[" + PHILLY_JOB + "]");
    files.write("side", header + "\n" + row + "\n");
    assertNoted(code, words, 1);
  }

  @Test
  void phillysCpuAndMemoryAreFractionsInUse() {
    files.write("cluster_job_log", "[" + PHILLY_JOB + "]");
    files.write("cluster_cpu_util", "time,machine_id,cpu_util\n2020-05-01 08:00:00 UTC,m1,25\n");
    files.write(
        "cluster_mem_util",
        "time,machine_id,mem_total,mem_free\n2020-05-01 08:00:00 UTC,m1,800,200\n");
    assertThat(Rows.of(JobLog.read(folder).jobs().only("hosts")))
        .map(row -> List.of(row.get("resource"), row.get("mean")))
        .containsExactly(List.of("cpu", "0.25"), List.of("memory", "0.75"));
  }
}
