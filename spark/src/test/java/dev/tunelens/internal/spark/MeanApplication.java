package dev.tunelens.internal.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/** A user's application, which knows nothing of tunelens: {@code START --slices N}. */
public final class MeanApplication {
  private MeanApplication() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext spark = new JavaSparkContext()) {
      double start = Double.parseDouble(args[0]);
      double mean =
          spark.parallelizeDoubles(List.of(start, 20.0, 30.0), Integer.parseInt(args[2])).mean();
      Files.writeString(Path.of(System.getenv("TUNELENS_SCORES")), "{\"quality\": " + mean + "}");
    }
  }
}
