package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

class TablesawTest {
  private static final Path SWEEP =
      SharedData.checkout()
          .resolve("sample-traces/mllib/MLlib/two-cores/curve/GBT/Tuning-hyper-parameters");

  @Test
  void samplesAreTheFilesRowsOfTheSelectedRuns(@TempDir Path folder) {
    String algorithm = "GBT-maxIter-6-maxDepth-4-stepSize-0.1";
    Study study = Study.read(SWEEP).where("algorithm", algorithm).where("repeat", 1);
    List<Map<String, String>> expected =
        Rows.having(
            Rows.read(SWEEP.resolve("System/cpu.csv")), "algorithm", algorithm, "runId", "1");
    Table cpu = study.samples("cpu");
    assertThat(cpu.doubleColumn("CpuUsage").asList())
        .isNotEmpty()
        .isEqualTo(expected.stream().map(row -> Rows.number(row, "CpuUsage")).toList());
    assertThat(cpu.stringColumn("run").asSet()).containsExactly(algorithm + "/0/1");
    assertThat(study.samples("memory").columnNames()).contains("workload", "MemFree");
    assertThat(study.samples("network").columnNames()).contains("NetIn");
    Table tasks = study.samples("tasks");
    assertThat((double) tasks.stringColumn("phase").countOccurrences("train"))
        .isEqualTo(Rows.number(Rows.of(study.runs()).get(0), "train_tasks"));
    Path saved = study.runs().write(folder.resolve("saved.json").toString());
    assertThat(Study.read(saved).samples("cpu").rowCount()).isEqualTo(expected.size());
  }

  @Test
  void anEventLogsTasksAddUpToItsStages() {
    Study all = Study.read(SharedData.checkout().resolve("sample-traces/spark/recompute"));
    Table tasks = all.samples("tasks");
    assertThat(tasks.intColumn("row").countUnique()).isEqualTo(all.runs().table().rowCount());
    assertThat(tasks.doubleColumn("executorRunTime").sum() / 1000)
        .isCloseTo(all.stages().table().numberColumn("executor_run_time").sum(), within(1e-6));
    assertThatThrownBy(() -> all.samples("cpu"))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("no samples of cpu");
    assertThatThrownBy(() -> all.samples("task")).hasMessageContaining("tasks");
  }

  @Test
  void aUsersTableIsReadWithEveryDigit() {
    Table table =
        Table.create(
            FloatColumn.create("lr", 0.1f, 0.2f, 0.1f, 0.2f),
            IntColumn.create("seed", 1, 1, 2, 2),
            DoubleColumn.create("loss", 1 / 3.0, 1e-9, Double.NaN, 0.5));
    Study study = Study.of(table);
    table.clear();
    assertThat(TableFiles.values(study, "lr")).containsExactly("0.1", "0.2", "0.1", "0.2");
    assertThat(TableFiles.values(study, "loss"))
        .containsExactly("0.3333333333333333", "1e-9", "", "0.5");
    assertThat(TableFiles.named(study, "repeat")).containsExactly("seed");
    assertThatThrownBy(() -> Study.of(table)).hasMessageContaining("empty");
  }

  @Test
  void aTableOfRunsComesBackWithTheSameImpacts() {
    Study study = Study.read(SWEEP);
    Study back = Study.of(study.runs().table());
    assertThat(Rows.of(back.impact("train_time"))).isEqualTo(Rows.of(study.impact("train_time")));
  }
}
