package dev.tunelens.internal.shell;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Result;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import jdk.jshell.execution.LocalExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;

/**
 * Runs snippets in this process, as JShell's local engine does, and shows tables as results are
 * shown.
 */
public final class Engine implements ExecutionControlProvider {
  static final String NAME = "tunelens";

  private static volatile @Nullable Method snippet;
  private static volatile @Nullable Object value;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public ExecutionControl generate(ExecutionEnv environment, Map<String, String> parameters) {
    return new LocalExecutionControl() {
      @Override
      protected String invoke(Method method) throws Exception {
        snippet = method;
        return super.invoke(Engine.class.getMethod("run"));
      }
    };
  }

  /** JShell shows what this returns as the snippet's value. */
  public static @Nullable Object run() throws Throwable {
    try {
      Object own = requireNonNull(snippet).invoke(null);
      value = own;
      return own instanceof Table table && table.columnCount() > 0 ? new Shown(table) : own;
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** The value of the last snippet. */
  static @Nullable Object value() {
    return value;
  }

  private record Shown(Table table) {
    @Override
    public String toString() {
      return Result.of(table).toString().stripTrailing();
    }
  }
}
