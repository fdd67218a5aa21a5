package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each expected loss is the ratio of the numbers that the test writes. */
class GateTest {
  @TempDir Path folder;

  private Path file(String name, String text) {
    return new TableFiles(folder).write(name, text);
  }

  private Invocation compare(String before, String after, String... flags) {
    List<Object> words =
        new ArrayList<>(
            List.of(
                "compare",
                file("a", before),
                file("b", after),
                "--fail-if-worse=10%",
                "--format=csv"));
    words.addAll(List.of(flags));
    return Invocation.of(words.toArray());
  }

  private static Map<String, String> row(Invocation result, int code, String column, String value) {
    assertThat(result.code()).as(result.err()).isEqualTo(code);
    return Rows.one(Rows.parse(result.out()), column, value);
  }

  private static double change(Map<String, String> row) {
    return Double.parseDouble(row.get("change"));
  }

  private static String jmh(String name, String mode, double score, String unit) {
    return "{\"benchmark\":\"%s\",\"mode\":\"%s\",\"primaryMetric\":{\"score\":%s,\"scoreUnit\":\"%s\"}}"
        .formatted(name, mode, score, unit);
  }

  @Test
  void bothSidesAreInOneUnit() {
    Invocation jmh =
        compare(
            "[" + jmh("x", "avgt", 800, "us/op") + "]", "[" + jmh("x", "avgt", 1.2, "ms/op") + "]");
    assertThat(change(row(jmh, 3, "metric", "score"))).isCloseTo(0.5, within(1e-9));
    String header = "benchmark,time,unit\n";
    Invocation table =
        compare(header + "x,799,us\nx,0.801,ms\n", header + "x,1.19,ms\nx,1.21,ms\n");
    assertThat(change(row(table, 3, "metric", "time"))).isCloseTo(0.5, within(1e-9));
    compare(header + "x,799,us\nx,801,us\n", header + "x,1.19,MB\nx,1.21,MB\n")
        .refuses(1, "one unit");
  }

  @Test
  void eachModeKeepsItsDirectionWhateverAFlagSays() {
    Function<Double, String> suite =
        rate ->
            "[%s,%s]".formatted(jmh("get", "thrpt", rate, "ops/s"), jmh("put", "avgt", 7, "ns/op"));
    for (String[] flags : new String[][] {{}, {"--minimize=score"}}) {
      assertThat(
              change(
                  row(
                      compare(suite.apply(500.0), suite.apply(300.0), flags),
                      3,
                      "benchmark",
                      "get")))
          .isCloseTo(-0.4, within(1e-9));
    }
    assertThat(compare(suite.apply(500.0), suite.apply(900.0)).code()).isZero();
    assertThat(
            row(
                compare(suite.apply(500.0), "[" + jmh("put", "avgt", 7, "ns/op") + "]"),
                3,
                "benchmark",
                "get"))
        .containsEntry("gate_reason", "missing");
  }

  @Test
  void eachCommandHasItsOwnRow() {
    String results =
        "{\"results\":[{\"command\":\"make\",\"mean\":1,\"stddev\":0,\"times\":[%s]},{\"command\":\"test\",\"mean\":1,\"stddev\":0,\"times\":[90.1,90.2,89.7]}]}";
    Invocation result =
        compare(results.formatted("0.99,1.01,1"), results.formatted("1.39,1.41,1.4"));
    assertThat(change(row(result, 3, "command", "make"))).isCloseTo(0.4, within(1e-9));
    assertThat(row(result, 3, "command", "test")).containsEntry("gate", "passed");
  }

  @Test
  void whatOneSideLacksFails() {
    String iris = "dataset,seed,train_time\niris,0,1.1\niris,1,1.11\n";
    String both = iris + "wine,0,2.1\nwine,1,2.12\n";
    assertThat(row(compare(both, iris), 3, "dataset", "wine"))
        .containsEntry("gate_reason", "missing");
    assertThat(row(compare(iris, both), 3, "dataset", "wine"))
        .containsEntry("gate_reason", "missing");
    assertThat(compare(both, iris, "--where=dataset=iris").code()).isZero();
    String small = "batch_size,seed,train_time\n8,0,1.1\n8,1,1.11\n";
    assertThat(row(compare(small + "64,0,9.1\n64,1,9.2\n", small), 3, "metric", "train_time"))
        .containsEntry("gate_reason", "missing");
  }

  @Test
  void anInputThatWasReadInPartFails() {
    String runs = "seed,train_time\n0,1.1\n1,1.11\n2,1.09\n";
    assertThat(row(compare(runs, runs + "3,1.1,9,9\n"), 3, "metric", "train_time"))
        .containsEntry("gate_reason", "unread");
    file("branch/a.csv", runs);
    file("branch/b.parquet", "PAR1 cut");
    Invocation result =
        Invocation.of("compare", file("a", runs), folder.resolve("branch"), "--fail-if-worse=10%");
    assertThat(result.code()).isEqualTo(3);
    assertThat(result.out()).contains("b.parquet");
  }

  @Test
  void aLargeLossFailsThoughNoiseCouldExplainIt() {
    String before = "repeat,train_time\n0,5.1\n1,7.3\n";
    assertThat(
            row(compare(before, "repeat,train_time\n0,9.2\n1,23.9\n"), 3, "metric", "train_time"))
        .containsEntry("gate_reason", "undecided");
    assertThat(row(compare(before, "repeat,train_time\n0,6.2\n1,7.9\n"), 0, "metric", "train_time"))
        .containsEntry("gate_reason", "undecided");
  }

  @ParameterizedTest
  @ValueSource(strings = {"port", "master_port", "worker_pid", "build_number"})
  void anIdThatChangedIsNoResult(String id) {
    String runs = "seed,train_time," + id + "\n0,1.1,%1$s203\n1,1.11,%1$s871\n2,1.09,%1$s417\n";
    assertThat(compare(runs.formatted(31), runs.formatted(58)).code()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "toxicity_score,2,2",
    "hallucination_score,2,2",
    "toxicity_f1,0.5,3",
    "error_recall,0.5,2",
    "time_between_tokens_ms,2,3",
    "error_free_rate,0.5,2",
    "time_between_failures,0.5,2",
    "time_to_failure,0.5,2",
    "risk_score,2,2",
    "score,2,2"
  })
  void aLossDoesNotPassOnAGuessedDirection(String metric, double factor, int code) {
    String runs = "seed," + metric + "\n0,%s\n1,%s\n2,%s\n";
    assertThat(
            compare(
                    runs.formatted(0.301, 0.303, 0.302),
                    runs.formatted(0.301 * factor, 0.303 * factor, 0.302 * factor))
                .code())
        .isEqualTo(code);
  }

  @Test
  void anotherProblemOrALostScoreIsNotChecked() {
    String runs = "dataset,seed,train_time,f1\n%s,0,1.1,0.91\n%1$s,1,1.11,0.92\n";
    assertThat(compare(runs.formatted("iris"), runs.formatted("wine")).code()).isEqualTo(3);
    String scores = "seed,train_time,accuracy%s\n0,1.1,0.81%s\n1,1.11,0.82%2$s\n";
    assertThat(
            row(
                compare(scores.formatted(",recall", ",0.713"), scores.formatted("", "")),
                3,
                "metric",
                "recall"))
        .containsEntry("gate_reason", "missing");
  }

  @Test
  void namesOfSingleRunsAreNoGroups() {
    String runs = "seed,name,train_time\n0,%s-red,1.1\n1,%1$s-blue,1.11\n2,%1$s-teal,1.09\n";
    assertThat(compare(runs.formatted("main"), runs.formatted("pr")).code()).isZero();
  }

  @Test
  void aSettingsUnitScalesNoMetric() {
    Path runs =
        file("runs.csv", "window,unit,lr,runtime\n5,min,0.1,99.6\n1,h,0.2,81.3\n30,s,0.1,72.9\n");
    assertThat(
            Rows.one(Rows.parse(Invocation.of("runs", runs, "--format=csv").out()), "window", "1"))
        .containsEntry("runtime", "81.3");
  }

  /** Requests to "search", which take a second, and to "login", in turns. */
  private Path requests(String name, long start, int count, int login) {
    return file(
        name,
        IntStream.range(0, count)
            .filter(i -> login > 0 || i % 2 == 0)
            .mapToObj(
                i ->
                    "%d,%d,%s,200,true\n"
                        .formatted(
                            start + i,
                            (i % 2 == 0 ? 1000 : login) + i % 3,
                            i % 2 == 0 ? "search" : "login"))
            .collect(Collectors.joining("", "timeStamp,elapsed,label,responseCode,success\n", "")));
  }

  private static Invocation latency(Object... logs) {
    return Invocation.of(
        Stream.concat(
                Stream.of("latency", "--fail-if-worse=10%", "--table=gate", "--format=csv"),
                Stream.of(logs))
            .toArray());
  }

  @Test
  void eachLabelIsGatedByItself() {
    Path before = requests("a", 0, 1000, 50);
    assertThat(latency(before, requests("b", 0, 1000, 50)).code()).isZero();
    Invocation slower = latency(before, requests("c", 0, 1000, 500));
    assertThat(row(slower, 3, "label", "login")).containsEntry("gate_reason", "worse");
    assertThat(slower.err()).contains("'login'").doesNotContain("'search'");
    assertThat(row(latency(before, requests("d", 0, 1000, 0)), 3, "label", "login"))
        .containsEntry("gate_reason", "missing");
  }

  @Test
  void tooFewRequestsForThePercentileFail() {
    // Only from 368 requests on is 0.99^n below 2.5%.
    assertThat(
            row(latency(requests("a", 0, 367, 50), requests("b", 0, 367, 50)), 3, "label", "(all)"))
        .containsEntry("gate_reason", "untested");
    assertThat(latency(requests("a", 0, 368, 50), requests("b", 0, 368, 50)).code()).isZero();
  }

  @Test
  void aFoldersEarliestLogIsTheBaseline() {
    long day = 86_400_000;
    requests("timed/z.jtl", 20_000 * day, 1000, 50);
    requests("timed/base.jtl", 20_001 * day, 1000, 500);
    assertThat(row(latency(folder.resolve("timed")), 3, "label", "login"))
        .containsEntry("log", "base.jtl");
    requests("named/before.jtl", 20_000 * day, 1000, 50);
    requests("named/after.jtl", 20_000 * day, 1000, 500);
    assertThat(row(latency(folder.resolve("named")), 3, "label", "login"))
        .containsEntry("log", "after.jtl");
    requests("tied/x.jtl", 20_000 * day, 1000, 500);
    requests("tied/y.jtl", 20_000 * day, 1000, 50);
    latency(folder.resolve("tied")).refuses(2, "baseline");
  }
}
