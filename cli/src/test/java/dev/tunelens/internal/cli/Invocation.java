package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of the command, in this process. */
record Invocation(int code, String out, String err) {
  static Invocation of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Invocation(code, out.toString(), err.toString());
  }

  /** Asserts one clear message, this exit code, and no result. */
  void refuses(int expected, String... words) {
    assertThat(err)
        .startsWith("error: ")
        .hasLineCount(1)
        .contains(words)
        .doesNotContain("Exception");
    assertThat(code).isEqualTo(expected);
    assertThat(out).isEmpty();
  }
}
