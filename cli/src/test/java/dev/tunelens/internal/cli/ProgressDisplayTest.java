package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.base.Progress;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ProgressDisplayTest {
  @AfterEach
  void detach() {
    System.clearProperty("tunelens.progress");
  }

  @Test
  void thereIsNoBarUnlessStandardErrorIsATerminal() {
    assertThat(ProgressDisplay.ofRuns(new PrintWriter(new StringWriter()))).isEmpty();
  }

  @Test
  @Timeout(60)
  void theBarShowsTheRunsSoFarAndIsErased() throws InterruptedException {
    System.setProperty("tunelens.progress", "60");
    Progress.RECORDING.set(6, 24);
    StringWriter err = new StringWriter();
    ProgressDisplay display = ProgressDisplay.ofRuns(new PrintWriter(err)).orElseThrow();
    while (err.toString().isEmpty()) {
      Thread.sleep(20);
    }
    display.close();
    assertThat(err.toString())
        .contains("Runs  25%", "6/24")
        .endsWith("\r" + " ".repeat(59) + "\r")
        .doesNotContain("\n");
  }

  @Test
  void eachByteOfAFileCountsOnceHoweverItIsRead(@TempDir Path folder) throws IOException {
    Source file = Source.of(Files.write(folder.resolve("bytes"), new byte[1000]));
    long before = Progress.READING.done();
    for (int from : new int[] {0, 600, 300}) {
      try (InputStream in = file.openStored()) {
        in.skipNBytes(from);
        in.readNBytes(400);
      }
    }
    assertThat(Progress.READING.done() - before).isEqualTo(1000);
  }
}
