package dev.tunelens.internal.shell;

import dev.tunelens.Report;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.plotly.components.Figure;

/** Where a shell's values and figures go. */
interface Display {
  void show(Object value);

  /** Returns the page that has it. */
  Path plot(Report report);

  default Path plot(Figure figure) {
    return plot(Report.of().add(figure));
  }

  /** A line of a script that is a comment alone, or blank. */
  default void prose(String line) {}

  /** A line of a script that is about to run. */
  default void code(String line) {}

  /** The value of a script's expression, and how JShell spells it. */
  void result(@Nullable Object value, String spelled);
}
