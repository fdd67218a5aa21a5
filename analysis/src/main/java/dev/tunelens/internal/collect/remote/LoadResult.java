package dev.tunelens.internal.collect.remote;

import dev.tunelens.TraceException;
import dev.tunelens.internal.model.runs.Runs;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the job's driver hands back to the process that started it: the runs, or why there are none.
 */
public record LoadResult(@Nullable Runs runs, String refusal, boolean wrongUsage)
    implements Serializable {
  private static final ObjectInputFilter OWN_TYPES =
      ObjectInputFilter.Config.createFilter("dev.tunelens.internal.**;java.lang.*;java.util.*;!*");

  public static LoadResult of(Supplier<Runs> load) {
    try {
      return new LoadResult(load.get(), "", false);
    } catch (TraceException e) {
      return new LoadResult(null, e.getMessage(), e.isUsageError());
    }
  }

  /** Writes the file, which appears only once it is whole. */
  public void write(Path file) throws IOException {
    Path draft = file.resolveSibling("draft");
    try (ObjectOutputStream out =
        new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      out.writeObject(this);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static Runs read(Path file) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      in.setObjectInputFilter(OWN_TYPES);
      LoadResult delivery = (LoadResult) in.readObject();
      if (delivery.runs == null) {
        throw delivery.wrongUsage
            ? TraceException.usage(delivery.refusal)
            : TraceException.input(delivery.refusal);
      }
      return delivery.runs;
    } catch (ClassNotFoundException | InvalidClassException e) {
      throw TraceException.input(
          "tunelens-spark.jar is of another version than this tunelens. Build both again.", e);
    }
  }
}
