package dev.tunelens.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepFileTest {
  private static final String GOOD =
      """
      master: local[2]
      timeout: 90s
      platform:
        spark.shuffle.compress: {baseline: true, values: [false]}
      workloads:
        - method: KM
          dataset: blobs
          data: {rows: 1000}
          hyper:
            tol: {baseline: 1e-4, values: [0.0001, 1e-6]}
      strategies: [hyper, platform]
      """;

  @TempDir Path folder;

  private Sweep read(String text) throws IOException {
    return SweepFile.read(Files.writeString(folder.resolve("sweep.yaml"), text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rows: 200, diagonal: 2, coupling: -2 | a number above -2, so that the matrix is positive
          rows: 210, diagonal: 1, coupling: 5  | 210 rows do not divide into blocks of 20
          rows: 200, coupling: 5               | data lacks
          """)
  void refusesAMatrixThatCannotBeSolved(String data, String message) {
    String text =
        GOOD.replaceFirst(
            "(?s)KM.*(?=strategies)", "BGS\n    dataset: a\n    data: {" + data + "}\n");
    assertThatThrownBy(() -> read(text)).hasMessageContainingAll("sweep.yaml:8: ", message);
  }

  @Test
  void keepsValuesAsTypedAndDropsTheBaselineSpelledAnotherWay() throws IOException {
    Sweep sweep = read(GOOD);
    assertThat(sweep.workloads().get(0).hyper().get(0).levels()).containsExactly("1e-4", "1e-6");
    assertThat(sweep.timeout()).isEqualTo(Duration.ofSeconds(90));
    assertThat(sweep.repeats()).isEqualTo(3);
  }

  @Test
  void aMethodMayBeInLowerCase() throws IOException {
    assertThat(read(GOOD.replace("KM", "km")).workloads().get(0).method()).isEqualTo("KM");
  }

  @Test
  void readsWhatWindowsEditorsSave() throws IOException {
    Sweep plain = read(GOOD);
    assertThat(read("\uFEFF" + GOOD.replace("\n", "\r\n"))).isEqualTo(plain);
    assertThat(SweepFile.read(Files.writeString(folder.resolve("sweep.yaml"), GOOD, UTF_16)))
        .isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          master: local[2]  | master: lokal                   | 1  | cannot be 'lokal'
          master: local[2]  | master: [local[1], local[2]]    | 1  | put quotes around
          master: local[2]  | cluster: a                      | 1  | lacks 'master'
          timeout: 90s      | timeout: 90                     | 2  | a time with its unit
          timeout: 90s      | timout: 90s                     | 2  | Did you mean timeout?
          timeout: 90s      | master: local                   | 2  | already given on line 1
          timeout: 90s      | repeats: 0                      | 2  | from 1 to 1000
          spark.shuffle.c   | shuffle.c                       | 4  | not a Spark setting
          {baseline: true, values: [false]} | [true, false]   | 4  | no baseline
          values: [false]   | values: []                      | 4  | one item or more
          values: [false]   | values: [no]                    | 4  | true or false
          method: KM        | method: kmeans                  | 6  | one of KM, BKM
          dataset: blobs    | dataset: ../up                  | 7  | letters, digits
          {rows: 1000}      | {path: absent.csv}              | 8  | does not exist
          {rows: 1000}      | {path: 'hdfs:///rows'}          | 8  | Add 'format: csv'
          {rows: 1000}      | {features: 3}                   | 8  | names no source
          tol:              | maxIters:                       | 10 | Did you mean maxIter?
          tol:              | k:                              | 10 | a whole number, 2 or more
          [hyper, platform] | [hyper, both]                   | 11 | one of hyper, platform, joint
          [hyper, platform] | {joint: {design: random}}       | 11 | lacks 'budget'
          [hyper, platform] | {joint: {budget: 5}}            | 11 | needs 'design: random'
          [hyper, platform] | {platform: {only: [tol]}}       | 11 | no values for platform
          """)
  void refusesAMistakeWithItsLine(String right, String wrong, int line, String message) {
    assertThatThrownBy(() -> read(GOOD.replace(right, wrong)))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("sweep.yaml:" + line + ": ")
        .hasMessageContaining(message);
  }

  @Test
  void refusesAGridTooLargeToList() {
    String settings =
        IntStream.range(0, 70)
            .mapToObj(i -> "\n  spark.x" + i + ": {baseline: 0, values: [1]}")
            .collect(Collectors.joining());
    String text =
        GOOD.replace("platform:", "platform:" + settings).replace("hyper, platform", "joint");
    assertThatThrownBy(() -> read(text)).hasMessageContaining("more than 100000 runs");
  }

  @Test
  void refusesAnEmptyOrMissingFile() {
    assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("the file is empty");
    assertThatThrownBy(() -> SweepFile.read(folder.resolve("x")))
        .hasMessageContaining("no such file");
  }

  @ParameterizedTest
  @CsvSource({
    "local[2], spark.executor.cores, true",
    "local[2], spark.locality.wait, true",
    "'local-cluster[2,1,1024]', spark.executor.cores, false",
    "spark://host.example:7077, spark.executor.instances, true",
    "yarn, spark.executor.instances, false",
    "yarn, spark.cores.max, true",
    "yarn, spark.storage.memoryFraction, true"
  })
  void warnsOfASettingThatTheMasterIgnores(String master, String key, boolean ignored)
      throws IOException {
    String text =
        GOOD.replace("local[2]", master).replace("platform:", "platform:\n  " + key + ": 1");
    List<String> warnings =
        new Recording(read(text)).plan().notes().stream().map(NoteEntry::message).toList();
    assertThat(warnings)
        .hasSize(ignored ? 1 : 0)
        .allMatch(w -> w.contains(":4: " + key + " has no effect"));
  }

  @Test
  void warnsOfValuesThatNoStrategyTries() throws IOException {
    assertThat(new Recording(read(GOOD.replace("hyper, platform", "platform"))).plan().notes())
        .singleElement()
        .asString()
        .contains(":10: no strategy varies tol");
  }

  @Test
  void theShippedSweepsAreSoundAndTheClusterOneVariesThirteenSettings() {
    Path samples = Path.of(System.getProperty("tunelens.root"), "sample-traces");
    for (String name : List.of("quick.yaml", "cluster.yaml", "mllib/sweep.yaml")) {
      assertThat(new Recording(SweepFile.read(samples.resolve(name))).plan().notes()).isEmpty();
    }
    assertThat(SweepFile.read(samples.resolve("cluster.yaml")).platform())
        .filteredOn(Parameter::varies)
        .hasSize(13);
  }
}
