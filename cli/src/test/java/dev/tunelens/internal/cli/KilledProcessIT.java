package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.RecordedStores;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own can show. */
class KilledProcessIT {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String JAR =
      SharedData.checkout().resolve("cli/target/tunelens.jar").toString();

  @TempDir Path folder;

  @Test
  void theFileBehindStandardInputIsNotReplaced() throws Exception {
    Path runs = Files.writeString(folder.resolve("a.csv"), "lr,loss\n0.1,0.5\n0.2,0.4\n");
    Process process =
        new ProcessBuilder(JAVA, "-jar", JAR, "runs", "-", "-o", runs.toString())
            .redirectInput(runs.toFile())
            .start();
    assertThat(process.waitFor()).isEqualTo(2);
    assertThat(runs).hasContent("lr,loss\n0.1,0.5\n0.2,0.4\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsLeftOrTheNextRunRemovesIt(boolean forcibly) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Path store = RecordedStores.copy("optuna.db", folder);
    List<String> command =
        List.of(JAVA, "-Djava.io.tmpdir=" + temporary, "-jar", JAR, "runs", store.toString());
    // While another program holds the store, tunelens waits with its folder for the copy made.
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement sql = writer.createStatement()) {
      sql.execute("BEGIN EXCLUSIVE");
      Process process = new ProcessBuilder(command).start();
      while (process.isAlive() && temporary.toFile().list().length < 4) {
        Thread.sleep(10);
      }
      if (forcibly) {
        process.destroyForcibly();
      } else {
        process.destroy();
      }
      process.waitFor();
    }
    assertThat(temporary.toFile().list().length > 0).isEqualTo(forcibly);
    assertThat(
            new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor())
        .isZero();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void theNextWriteRemovesADraftThatNobodyHolds() throws IOException {
    Files.writeString(folder.resolve(".tunelens-0.tmp"), "half a page");
    Files.createFile(folder.resolve(".tunelens-0.lock"));
    Invocation.of(
        "runs",
        SharedData.checkout().resolve("sample-traces/ci/main.csv"),
        "-o",
        folder.resolve("runs.csv"));
    assertThat(folder.toFile().list()).containsExactly("runs.csv");
  }
}
