package dev.tunelens.internal.cli;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The input does not exist, so exit code 2 shows that the flags were checked before it was read.
 */
class EarlyRefusalsTest {
  @ParameterizedTest
  @CsvSource({
    "report, x.pdf, --figure-format pdf",
    "report, x.PNG, --figure-format",
    "report, x.csv, FILE.html",
    "report, x.md, FILE.html",
    "impact, x.svg, --figure-format",
    "paper, x.pdf, --figure-format pdf"
  })
  void anEndingMustNotPromiseAnotherFormat(String verb, String file, String remedy) {
    Invocation.of(verb, "absent", "-o", file).refuses(2, file, remedy);
  }

  @Test
  void htmlIsAskedForByTheNameOfTheFile() {
    Invocation.of("impact", "absent", "--format", "html").refuses(2, "-o FILE.html");
  }

  @Test
  void halfARuleIsNotTakenForAFile() {
    Invocation.of("recommend", "absent", "--require", "accuracy", "0.95")
        .refuses(2, "'accuracy'", "f1>=0.9");
  }

  @ParameterizedTest
  @CsvSource({"describe, --figure-format", "runs, --figure-size"})
  void aVerbWithoutFiguresHasNoFlagsForThem(String verb, String flag) {
    Invocation.of(verb, "absent", flag, "pdf").refuses(2, "does not apply to " + verb);
  }
}
