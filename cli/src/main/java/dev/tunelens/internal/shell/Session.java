package dev.tunelens.internal.shell;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Note;
import dev.tunelens.internal.base.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What snippets can reach of the process that started them. */
public final class Session {
  private static volatile @Nullable Object loaded;

  /**
   * The inputs, as the snippets know them.
   *
   * @param value an object of one of the public types
   * @param examples some calls to try first
   */
  public record Variable(String name, Object value, List<Note> notes, String examples) {}

  private static volatile @Nullable Display display;

  private Session() {}

  static Display display() {
    return requireNonNull(display);
  }

  static void use(Display other) {
    display = other;
  }

  /** Keeps the inputs for the snippets, and returns those that set a shell up. */
  public static String prepare(@Nullable Variable variable) {
    String startup = Resources.text(Session.class, "startup.jsh");
    if (variable == null) {
      return startup;
    }
    loaded = variable.value();
    String type = variable.value().getClass().getSimpleName();
    return startup
        + "%s %s = (%1$s) %s.loaded();\n".formatted(type, variable.name(), Session.class.getName());
  }

  public static Object loaded() {
    return requireNonNull(loaded);
  }

  /** The class path that snippets are compiled against. */
  static String classPath() {
    return System.getProperty("java.class.path", "");
  }
}
