package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.base.Progress;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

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
    Progress.set(6, 24);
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
}
