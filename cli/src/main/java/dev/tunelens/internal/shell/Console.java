package dev.tunelens.internal.shell;

import dev.tunelens.Report;
import dev.tunelens.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/**
 * Prints values, and writes each figure to a temporary page, which it opens if there is a desktop.
 */
final class Console implements Display {
  private final PrintWriter out;

  Console(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void show(Object value) {
    result(value, String.valueOf(value instanceof Table table ? Result.of(table) : value));
  }

  @Override
  public void result(@Nullable Object value, String spelled) {
    out.println(spelled.stripTrailing());
    out.flush();
  }

  @Override
  public Path plot(Report report) {
    try {
      Path page = report.write(Files.createTempFile("tunelens-", ".html").toString());
      show((open(page) ? "Opened " : "Wrote ") + page);
      return page;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean open(Path page) {
    String system = System.getProperty("os.name", "");
    boolean desktop =
        system.startsWith("Mac")
            || system.startsWith("Windows")
            || System.getenv("DISPLAY") != null
            || System.getenv("WAYLAND_DISPLAY") != null;
    if (!desktop || System.getenv("CI") != null) {
      return false;
    }
    String opener =
        system.startsWith("Mac") ? "open" : system.startsWith("Windows") ? "explorer" : "xdg-open";
    try {
      new ProcessBuilder(opener, page.toString())
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
