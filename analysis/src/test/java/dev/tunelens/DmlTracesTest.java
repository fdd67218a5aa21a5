package dev.tunelens;

import static dev.tunelens.testing.Rows.codes;
import static dev.tunelens.testing.Rows.number;
import static dev.tunelens.testing.Rows.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TraceTree;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DmlTracesTest {
  private static final String CPU = "algorithm,platformId,runId,CpuUsage,node,timeIndex,phase\r\n";

  @TempDir Path root;

  private TraceTree sweep() {
    return TraceTree.sweep(root, "GBT", TraceTree.PLATFORM)
        .with(
            "configuration.csv",
            "platformId,spark.master,spark.executor.cores,spark.cores.max,spark.executor.memory\r\n0,spark://m,4,16,5g\r\n1,spark://m,4.0,8.0,5g\r\n2,spark://m,4,16,5120m\r\n")
        .with(
            "Applicative/applicative.csv",
            TraceTree.APPLICATIVE + "GBT,0,0,1500,250,100,0.9\nGBT,2,0,1700,250,100,0.9\n");
  }

  /** Four samples from one node and five from another, for the run with id 1. */
  private static String nineSamples() {
    return CPU
        + IntStream.range(0, 9)
            .mapToObj(i -> "GBT,1,0,0.%d,%d,%d,train\r\n".formatted(i + 1, i % 2, i / 2))
            .collect(Collectors.joining());
  }

  private static Map<String, String> run(Study study, String id) {
    return one(Rows.of(study.runs()), "platform_id", id);
  }

  @Test
  void unitsAndDerivedColumnsFollowTheFormat() {
    assertThat(run(sweep().read(), "0"))
        .containsAllEntriesOf(
            Map.of(
                "workload",
                "D1-GBT",
                "sweep",
                "platform",
                "spark.executor.instances",
                "4",
                "train_time",
                "1.5",
                "core_seconds",
                "24",
                "inference_throughput",
                "400",
                "quality",
                "0.9"));
  }

  @Test
  void anotherSpellingOfTheBaselineIsTheBaseline() {
    assertThat(run(sweep().read(), "2"))
        .containsEntry("baseline", "true")
        .containsEntry("spark.executor.memory", "5g");
  }

  @Test
  void aLackingTimeIsRecoveredFromGzippedSamples() {
    // 9 samples over 2 nodes, less half a period.
    var run = run(sweep().with("System/cpu.csv.gz", TraceTree.gzip(nineSamples())).read(), "1");
    assertThat(run).containsEntry("train_time", "4").containsEntry("train_time_source", "samples");
    assertThat(number(run, "train_cpu")).isCloseTo(0.5, within(1e-12));
  }

  @Test
  void aCutSampleFileKeepsItsRunsButRecoversNoTime() {
    String whole = nineSamples();
    Study study = sweep().with("System/cpu.csv", whole.substring(0, whole.length() - 5)).read();
    assertThat(run(study, "1")).containsEntry("train_time", "");
    assertThat(study.notes())
        .anyMatch(
            note -> note.code().equals("file-cut") && note.message().contains("cpu.csv, line 10"));
  }

  @Test
  void aCutGzipIsNamed() {
    byte[] whole = TraceTree.gzip(nineSamples());
    Study study = sweep().with("System/cpu.csv.gz", Arrays.copyOf(whole, whole.length - 12)).read();
    assertThat(study.notes())
        .anyMatch(
            note -> note.severity().equals("warning") && note.message().contains("cpu.csv.gz"));
  }

  @Test
  void aRaggedRowIsNamedAndTheRestAreRead() {
    Study study =
        sweep()
            .with(
                "Applicative/applicative.csv",
                TraceTree.APPLICATIVE
                    + "GBT,0,0,1500\nGBT,1,0,soon,1,1,1\nGBT,2,0,1700,250,100,0.9\n")
            .read();
    assertThat(Rows.of(study.runs())).hasSize(1);
    assertThat(study.notes().get(0).message())
        .contains("applicative.csv, line 2: 4 fields where the header has 7, and 1 more row");
  }

  @Test
  void clockedFilesLoseTheirCopiesAndCountersBecomeDifferences() {
    String first =
        "GBT,0,0,1000,10,%1$d,04/20/21 12 2021 16:12:59. 312,train\nGBT,0,0,1100,30,%1$d,04/20/21 13 2021 16:13:00. 320,train\n";
    String second =
        "GBT,0,0,57,2,1,04/20/21 13 2021 16:13:00. 5,train\nGBT,0,0,50,0,1,04/20/21 12 2021 16:12:59. 1,train\n";
    String net =
        "algorithm,platformId,runId,NetIn,NetOut,node,time,phase\n"
            + first.formatted(0)
            + first.formatted(1)
            + second;
    // Node 0 moved 100 + 20 bytes, and node 1 moved 7 + 2.
    assertThat(run(sweep().with("System/net.csv", net).read(), "0"))
        .containsEntry("train_network", "129");
  }

  @Test
  void memoryAndEnergyAreReadByPhase() {
    var run =
        run(
            sweep()
                .with(
                    "System/mem.csv",
                    "phase,MemFree,MemTotal,algorithm,platformId,runId,node,timeIndex\ntest,25,100,GBT,0,0,0,0\n")
                .with(
                    "System/energy.csv",
                    "algorithm,platformId,runId,Energy,phase\nGBT,0.0,0,70.5,train\n")
                .read(),
            "0");
    assertThat(run).containsEntry("inference_memory", "0.75").containsEntry("train_energy", "70.5");
  }

  @Test
  void tasksAreReducedWithWhateverColumnsTheyHave() {
    Study study =
        sweep()
            .with(
                "Platform/platform.csv",
                "taskId,duration,jvmGCTime,algorithm,platformId,runId,phase\n1,100,5,GBT,0,0,fit\n2,300,15,GBT,0,0,fit\n")
            .read();
    assertThat(run(study, "0"))
        .containsAllEntriesOf(
            Map.of("train_tasks", "2", "train_task_duration", "0.2", "train_gc_time", "0.02"));
    assertThat(one(Rows.of(study.summary().only("samples")), "metric", "train_task_duration"))
        .containsEntry("max", "0.3");
  }

  @Test
  void aHyperParameterRowWithoutItsAcronymIsRead() {
    Study study =
        sweep()
            .with(
                "hyperparameters.csv",
                "algorithm,acronym,hp1,val1,hp2,val2\r\nGBT,maxDepth,10,maxIter,20\r\n")
            .read();
    assertThat(run(study, "0")).containsEntry("maxDepth", "10").containsEntry("maxIter", "20");
    assertThat(study.notes()).isEmpty();
  }

  @Test
  void aHyperSweepLeavesOtherParametersUnset() {
    Study study =
        TraceTree.sweep(root, "KM", TraceTree.HYPER)
            .with("configuration.csv", "platformId,spark.executor.cores\n0,4\n")
            .with(
                "Applicative/applicative.csv",
                TraceTree.APPLICATIVE + "KM-tol-1e-06,0,0,1,1,1,1\nKM-maxIter-5,0,0,1,1,1,1\n")
            .read();
    assertThat(one(Rows.of(study.runs()), "tol", "1e-6")).containsEntry("maxIter", "");
  }

  @Test
  void twoRecordingsOfOneWorkloadAreNotPooled() {
    TraceTree.grid(root.resolve("old"), "M");
    TraceTree.grid(root.resolve("new"), "M");
    assertThat(Rows.of(Study.read(root).describe().only("groups")))
        .extracting(row -> row.get("cluster"))
        .containsExactly("new/Cluster-1", "old/Cluster-1");
  }

  @Test
  void repeatedSampleRowsRecoverNoTime() {
    Study study = sweep().with("System/cpu.csv", nineSamples() + nineSamples()).read();
    assertThat(run(study, "1")).containsEntry("train_time", "");
    assertThat(codes(study.notes())).contains("samples-repeated");
  }

  @Test
  void aFileThatEndsInsideANumberIsCut() {
    Study study =
        sweep()
            .with(
                "Applicative/applicative.csv",
                TraceTree.APPLICATIVE + "GBT,0,0,1,1,1,0.9\nGBT,2,0,1,1,1,0.")
            .read();
    assertThat(codes(study.notes())).containsExactly("file-cut");
  }

  @Test
  void whereOutcomesAreRecordedSamplesDoNotFinishARun() {
    Study study =
        sweep()
            .with(
                "Applicative/applicative.csv",
                "algorithm,platformId,runId,fitTime,status\nGBT,0,0,1500,SUCCESS\n")
            .with("System/cpu.csv", nineSamples())
            .read();
    assertThat(run(study, "0")).containsEntry("status", "finished");
    assertThat(run(study, "1"))
        .containsEntry("status", "unfinished")
        .containsEntry("train_time", "");
  }

  @Test
  void overlappingInputsAreReadOnce() {
    Path folder = sweep().folder();
    assertThat(Rows.of(Study.read(root, folder, folder.resolve("Applicative")).runs())).hasSize(2);
  }

  @Test
  void oneLfsPointerIsNamedAndAllPointersAreRefused() {
    String pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    TraceTree tree = sweep().with("System/cpu.csv", pointer);
    assertThat(codes(tree.read().notes())).containsExactly("lfs-pointer");
    tree.with("configuration.csv", pointer).with("Applicative/applicative.csv", pointer);
    assertThatThrownBy(tree::read)
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("git lfs pull");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void filesSavedByASpreadsheetGiveTheSameRuns(String charset) {
    String clean = Rows.text(sweep().with("System/cpu.csv", nineSamples()).read().runs(), "csv");
    String saved =
        "Mesures de l'été\r\n\r\n"
            + nineSamples().replace(',', ';').replace('.', ',')
            + ";;;;;;\r\n";
    assertThat(
            Rows.text(
                sweep()
                    .with("System/cpu.csv", saved.getBytes(Charset.forName(charset)))
                    .read()
                    .runs(),
                "csv"))
        .isEqualTo(clean);
  }
}
