package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Inputs;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LatencyVerbTest {
  private static final Path SAMPLES = SharedData.checkout().resolve("sample-traces");
  private static final String JMETER =
      "timeStamp,elapsed,label,responseCode,responseMessage,success\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String main(Object... arguments) {
    Invocation run =
        Invocation.of(
            Stream.concat(Stream.of("latency", "--format", "csv"), Stream.of(arguments)).toArray());
    assertThat(run.code()).as(run.err()).isZero();
    return run.out().lines().skip(1).findFirst().orElseThrow();
  }

  @Test
  void jmeterKeepsFailuresOfSeveralLinesAndDropsTransactionTotals() throws IOException {
    Path log =
        file(
            "a.jtl",
            JMETER
                + "1,100,a,200,OK,true\n2,5,a,500,\"broke\nbadly\",false\n3,300,a,200,OK,true\n4,400,all,200,\"Number of samples in transaction : 2, number of failing samples : 0\",true\n");
    assertThat(main(log, "--strict")).startsWith("(all),3,1,0.2,0.1,0.3,");
  }

  @Test
  void anyTableIsReadByItsNamesOrByFlags() throws IOException {
    assertThat(main(file("a.csv", "Latency (ms);status\n1,5;200\n;503\n2,5;200\n")))
        .startsWith("(all),3,1,0.002,0.0015,");
    assertThat(main(file("b.csv", "took\n10\n30\n"), "-m", "took", "--unit", "ms"))
        .startsWith("(all),2,0,0.02,0.01,");
    assertThat(main(file("c.csv", "start,end\n2024-01-31T08:30:00Z,2024-01-31T08:30:02.5Z\n")))
        .startsWith("(all),1,0,2.5,");
    assertThat(
            main(file("d.jsonl", "{\"latency_s\":2}\n{\"latency_s\":0,\"error\":\"timeout\"}\n")))
        .startsWith("(all),2,1,2,");
    assertThat(
            main(
                file("e.csv", "w,a,r,s\n9,1,1,1\n9,1,1,1\n"),
                "--quorum",
                "3,1,1",
                "--table",
                "staleness"))
        .isEqualTo("3,1,1,1,0,2,10");
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    Invocation.of("latency", file("a.csv", "start,end\n1777142984,4798\n1777142985,4799\n"))
        .refuses(1, "line 2", "one clock");
    Invocation.of("latency", file("b.json", "{\"request_throughput\": 5, \"p99_ttft_ms\": 3}"))
        .refuses(1, "only summaries", "--save-detailed");
    Invocation.of("latency", file("c.hgrm", "Value Percentile TotalCount\n1.0 0.5 10 2.00\n"))
        .refuses(1, "tail is lost");
    Invocation.of("latency", file("d.jtl", JMETER)).refuses(1, "no requests");
    Invocation.of("latency", SAMPLES.resolve("generated-requests"), "--quorum", "3,4,1")
        .refuses(2, "--quorum");
  }

  @Test
  void aTableOfRunsIsNoRequestLog() throws IOException {
    Path runs =
        file("runs.csv", "batch,label,elapsed,latency_ms,success\n1,a,3,20,true\n2,b,4,30,true\n");
    assertThat(Inputs.of(runs.toString()).kind()).isEqualTo("runs");
    assertThat(Inputs.of(file("s.json", "{\"request_throughput\": 5}").toString()).kind())
        .isEqualTo("runs");
    Invocation.of("latency", SAMPLES.resolve("optuna/trials.csv")).refuses(1, "table of runs");
    Invocation.of("impact", SAMPLES.resolve("generated-requests")).refuses(1, "Use latency");
  }

  @Test
  void aTableOfRequestsCanStillBeReadAsRuns() {
    Invocation run =
        Invocation.of("summary", SAMPLES.resolve("generated-requests/before.jtl"), "-m", "elapsed");
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.err()).contains("read as a run", "use latency");
  }

  @Test
  void promptsAndGeneratedTextNeverShow() throws IOException {
    Path vllm =
        file(
            "v.json",
            "{\"request_throughput\":1,\"input_lens\":[1,1],\"ttfts\":[1,0],\"itls\":[[1],[]],\"generated_texts\":[\"SECRET\",\"\"],\"errors\":[\"\",\"SECRET\"]}");
    Path table =
        file("t.csv", "prompt,latency_s,error\nSECRET,1,\n2,SECRET,\nSECRET,3,SECRET\nSECRET,4,\n");
    Path broken =
        file("b.jsonl", "{\"latency_s\":1}\n{\"latency_s\":\"SECRET\"}\n{\"prompt\":SECRET}\n");
    assertThat(main(vllm)).startsWith("(all),2,1,2,");
    for (Path log : List.of(vllm, table, broken, file("h.csv", "my SECRET prompt,1\nSECRET,2\n"))) {
      Invocation run = Invocation.of("latency", log, "--format", "json");
      assertThat(run.out() + run.err()).isNotEmpty().doesNotContain("SECRET");
    }
  }

  @Test
  void theGateFailsOnASlowerTailOrMoreFailures() throws IOException {
    Path before = SAMPLES.resolve("generated-requests/before.jtl");
    Path after = SAMPLES.resolve("generated-requests/after.jtl");
    assertThat(Invocation.of("latency", before, after, "--fail-if-worse", "10%").code())
        .isEqualTo(3);
    assertThat(Invocation.of("latency", after, before, "--fail-if-worse", "10%").code()).isZero();
    Path fast = file("fast.jtl", JMETER + "1,10,a,200,OK,true\n".repeat(100));
    Path slow = file("slow.jtl", JMETER + "1,90,a,200,OK,true\n".repeat(100));
    Path shedding =
        file("shed.jtl", JMETER + "1,5,a,200,OK,true\n1,5,a,503,Busy,false\n".repeat(50));
    assertThat(Invocation.of("latency", fast, slow, "--fail-if-worse", "10%").err())
        .contains("gate failed: p99");
    assertThat(Invocation.of("latency", fast, shedding, "--fail-if-worse", "10%").err())
        .contains("gate failed: 50 of 100");
  }

  @Test
  void aFlagNeverTurnsAReportOfRequestsIntoOneOfRuns(@TempDir Path pages) {
    Path log = SAMPLES.resolve("generated-requests/before.jtl");
    Path page = pages.resolve("r.html");
    Invocation.of("report", log, "--seed", 2, "-o", page).refuses(2, "use latency", "--from table");
    Invocation.of("report", log, "--format", "latex", "-o", page).refuses(2, "no table");
  }
}
