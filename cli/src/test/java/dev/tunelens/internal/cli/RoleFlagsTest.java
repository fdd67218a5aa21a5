package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.TraceTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoleFlagsTest {
  private static final String RUNS =
      "site,a,b,c,d,out\nx,1,5,1,9,0.5\nx,2,6,1,8,0.7\ny,1,5,2,9,0.6\n";

  @TempDir Path folder;

  @Test
  void flagsOverrideTheGuess() throws IOException {
    Path file = Files.writeString(folder.resolve("runs.csv"), RUNS);
    Path side = Files.writeString(folder.resolve("side.csv"), "a,price\n1,3\n2,4\n");
    Invocation run =
        Invocation.of(
            "describe",
            file,
            "--format=csv",
            "--platform-param=a",
            "-m=b",
            "--by=c",
            "--minimize=d",
            "--param=out",
            "--ignore=site",
            "--where=site=x",
            "--join",
            side);
    assertThat(run.out())
        .contains(
            "\na,parameter,platform,",
            "\nb,metric,",
            "\nc,context,",
            "\nd,metric,,,low,",
            "\nout,parameter,hyper,",
            "\nprice,metric,")
        .doesNotContain("site");
  }

  @Test
  void twoRolesForOneColumnAreRefused() {
    Invocation.of("runs", "runs.csv", "--minimize=a", "--maximize=a")
        .refuses(2, "--minimize and --maximize both name 'a'");
  }

  @Test
  void aGzippedTableIsReadFromStandardInput() {
    InputStream original = System.in;
    try {
      System.setIn(new ByteArrayInputStream(TraceTree.gzip(RUNS)));
      assertThat(Invocation.of("runs", "-", "--format=csv").out())
          .hasLineCount(4)
          .contains("y,1,5,2,9,finished,0.6");
    } finally {
      System.setIn(original);
    }
  }
}
