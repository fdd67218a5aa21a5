package dev.tunelens.internal.collect.remote;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.collect.Driver;
import dev.tunelens.internal.collect.SparkInstallation;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Runs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Loads inputs through {@code spark-submit}. The driver runs on this machine. */
public final class ClusterLoad {
  private static final String JOB = "dev.tunelens.internal.spark.LoadJob";
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  private ClusterLoad() {}

  public static Runs read(String master, List<String> inputs) {
    if (!SparkInstallation.isMaster(master)) {
      throw TraceException.usage(
          Words.quote(master)
              + " is not a Spark master. Use local[N], local-cluster[WORKERS,CORES,MB], spark://HOST:PORT, yarn or k8s://URL.");
    }
    if (inputs.isEmpty() || inputs.contains("-") || inputs.contains("")) {
      throw TraceException.usage(
          "A cluster reads paths, not standard input. Name a file or folder that Hadoop can read.");
    }
    SparkInstallation spark = SparkInstallation.find();
    try (Scratch scratch = Scratch.folder()) {
      return withLocalFiles(run(spark, master, inputs, scratch.path()));
    } catch (IOException e) {
      throw TraceException.input(
          "Cannot start Spark: " + Words.cause(e).strip() + ". Check the master and SPARK_HOME.",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TraceException.input(
          "Interrupted while loading on " + master + ". Run the command again.", e);
    }
  }

  private static Runs run(SparkInstallation spark, String master, List<String> inputs, Path scratch)
      throws IOException, InterruptedException {
    boolean local = master.startsWith("local");
    List<String> words = new ArrayList<>(List.of("--master", master, "--deploy-mode", "client"));
    List<String> loopback =
        List.of(
            "spark.ui.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1");
    loopback.stream()
        .filter(setting -> local)
        .forEach(setting -> words.addAll(List.of("--conf", setting)));
    Path result = scratch.resolve("runs");
    words.addAll(List.of("--class", JOB, spark.jar().toUri().toString(), result.toString()));
    words.addAll(inputs);
    try (Driver driver =
        new Driver(
            spark.submit(words, local, scratch.resolve("lock")), scratch.resolve("spark.log"))) {
      driver.await(() -> false, NO_LIMIT);
      if (!Files.exists(result)) {
        throw TraceException.input(
            "The Spark job on %s failed with %s. Check that the cluster is up, that this Spark supports your Java, and the settings in SPARK_HOME/conf."
                .formatted(master, driver.lastWords()));
      }
    }
    return LoadResult.read(result);
  }

  /** Where the inputs are on this machine too, no output may overwrite them. */
  private static Runs withLocalFiles(Runs runs) {
    List<Origin> origins = new ArrayList<>();
    for (Origin origin : runs.origins()) {
      String name = origin.name().replaceFirst("^file:/+", "/");
      List<Path> files =
          new File(name).exists()
              ? Input.of(name).files().stream().flatMap(file -> file.path().stream()).toList()
              : List.of();
      origins.add(
          new Origin(
              origin.name(),
              origin.format(),
              files,
              origin.count(),
              origin.bytes(),
              origin.applications()));
    }
    return runs.from(origins);
  }
}
