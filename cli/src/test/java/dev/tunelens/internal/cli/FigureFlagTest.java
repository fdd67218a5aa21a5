package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FigureFlagTest {
  private static final Path TRIALS =
      SharedData.checkout().resolve("sample-traces/optuna/trials.csv");

  @TempDir Path folder;

  @Test
  void eachMetricGetsItsOwnFileAndTheTableIsStillPrinted() {
    Invocation run =
        Invocation.of("impact", TRIALS, "-m", "accuracy,train_time", "--figures", folder);
    assertThat(run.code()).isZero();
    assertThat(run.out()).contains("learning_rate");
    assertThat(folder).isDirectoryContaining("glob:**accuracy*.csv");
    assertThat(folder).isDirectoryContaining("glob:**train_time*.csv");
  }

  @Test
  void aResultWithoutFiguresSaysSo() {
    Invocation run = Invocation.of("summary", TRIALS, "--figures", folder);
    assertThat(run.err()).contains("warning: This result has no figures");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFileInTheWayIsRefusedBeforeAnythingIsRead() throws IOException {
    Path file = Files.writeString(folder.resolve("taken"), "mine");
    Invocation.of("report", "absent", "--figures", file).refuses(1, "not a folder");
    Invocation.of("recommend", "absent", "--emit", "json", "--figures", folder)
        .refuses(2, "--emit");
  }
}
