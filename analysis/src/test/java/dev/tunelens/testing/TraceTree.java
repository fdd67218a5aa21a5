package dev.tunelens.testing;

import dev.tunelens.Study;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Writes small trace folders in the release's layout. */
public final class TraceTree {
  public static final String HYPER = "Tuning-hyper-parameters";
  public static final String PLATFORM = "Tuning-platform-parameters";
  public static final String JOINT = "Multi-level-tuning";
  public static final String APPLICATIVE =
      "algorithm,platformId,runId,fitTime,transformTime,testCount,accuracy\n";

  private final Path folder;

  private TraceTree(Path folder) {
    this.folder = folder;
  }

  public static TraceTree at(Path folder) {
    return new TraceTree(folder);
  }

  /** The sweep of this kind for workload D1-METHOD. */
  public static TraceTree sweep(Path root, String method, String kind) {
    return new TraceTree(root.resolve("MLlib/Cluster-1/D1").resolve(method).resolve(kind));
  }

  /**
   * A crossed sweep with three repeats, 1% apart: 1 or 2 executors, a setting that does nothing,
   * and 10, 20 or 40 iterations. Time is iterations / executors, and accuracy is 0.8 at 10
   * iterations and 0.9 above. The baseline has 1 executor and 40 iterations.
   */
  public static TraceTree grid(Path root, String method, String idleKey, String idleValue) {
    String quoted = '"' + idleValue.replace("\"", "\"\"") + '"';
    StringBuilder runs = new StringBuilder(APPLICATIVE);
    for (int id = 0; id < 4; id++) {
      for (int iterations : new int[] {10, 20, 40}) {
        for (int repeat = 0; repeat < 3; repeat++) {
          int millis = iterations * (990 + 10 * repeat) / (1 + id % 2);
          runs.append(
              "M-maxIter-%d,%d,%d,%d,500,100,%s\n"
                  .formatted(iterations, id, repeat, millis, iterations == 10 ? "0.8" : "0.9"));
        }
      }
    }
    return sweep(root, method, JOINT)
        .with(
            "configuration.csv",
            "platformId,spark.executor.cores,spark.cores.max,\""
                + idleKey.replace("\"", "\"\"")
                + "\"\n0,2,2,plain\n1,2,4,plain\n2,2,2,"
                + quoted
                + "\n3,2,4,"
                + quoted
                + "\n")
        .with("baseline.csv", "platformId,algorithm\n0,M-maxIter-40\n")
        .with("Applicative/applicative.csv", runs.toString());
  }

  public static TraceTree grid(Path root, String method) {
    return grid(root, method, "spark.idle", "other");
  }

  public TraceTree with(String file, String text) {
    return with(file, text.getBytes(StandardCharsets.UTF_8));
  }

  public TraceTree with(String file, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.write(folder.resolve(file), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path folder() {
    return folder;
  }

  public Study read() {
    return Study.read(folder);
  }

  public static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
