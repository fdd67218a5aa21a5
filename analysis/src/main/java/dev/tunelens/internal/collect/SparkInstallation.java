package dev.tunelens.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The Spark to run on, and tunelens's jar for it.
 *
 * @param home the user's {@code SPARK_HOME}, or a folder with nothing but Spark's {@code jars/}
 */
public record SparkInstallation(Path home, Path jar) {
  private static final String TETHER = "dev.tunelens.internal.spark.Watchdog";
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /**
   * Finds Spark in {@code SPARK_HOME} or the property {@code tunelens.spark.home}, and the jar in
   * {@code tunelens.spark.jar} or beside tunelens's own. In a checkout, {@code tunelens.launcher}
   * names the script that builds both.
   */
  public static SparkInstallation find() {
    String own = System.getenv().getOrDefault("SPARK_HOME", "");
    if (!own.isEmpty() && !Files.isExecutable(Path.of(own, "bin", "spark-submit"))) {
      throw TraceException.input(
          "SPARK_HOME is "
              + own
              + ", which has no bin/spark-submit. Point it at the folder of Spark 3.5 or 4.");
    }
    String launcher = System.getProperty("tunelens.launcher");
    String fetched = launcher == null ? System.getProperty("tunelens.spark.home") : build(launcher);
    String home = own.isEmpty() ? fetched : own;
    if (home == null) {
      throw TraceException.input(
          "This needs Spark. Set SPARK_HOME to the folder of Spark 3.5 or 4.");
    }
    String named = System.getProperty("tunelens.spark.jar");
    Path jar = named == null ? ownJar().resolveSibling("tunelens-spark.jar") : Path.of(named);
    if (!Files.isRegularFile(jar)) {
      throw TraceException.input(
          "Cannot find "
              + jar
              + ". Copy it from the archive's lib folder, or name it with -Dtunelens.spark.jar=FILE.");
    }
    return new SparkInstallation(Path.of(home).toAbsolutePath(), jar.toAbsolutePath());
  }

  private static Path ownJar() {
    return Path.of(
        URI.create(
            SparkInstallation.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
  }

  /** Returns the folder of the Spark that the launcher fetched. */
  private static String build(String launcher) {
    try {
      Process process =
          new ProcessBuilder(launcher, "--build-spark")
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String home = new String(process.getInputStream().readAllBytes(), UTF_8).stripTrailing();
      if (process.waitFor() != 0) {
        throw TraceException.input("The Spark module could not be built. See the messages above.");
      }
      return home;
    } catch (IOException e) {
      throw TraceException.input(
          "Cannot run " + launcher + " to build the Spark module: " + Words.cause(e) + ".", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TraceException.input(
          "Interrupted while building the Spark module. Run the command again.", e);
    }
  }

  /** Whether Spark would take this for a master's URL. */
  public static boolean isMaster(String url) {
    return SparkSettings.MASTERS.accepts().test(url);
  }

  boolean hasSubmitScript() {
    return Files.isExecutable(home.resolve("bin/spark-submit"));
  }

  /** A process that runs {@code spark-submit} with these arguments, and ends when this one does. */
  public ProcessBuilder submit(List<String> arguments, boolean local, Path lock)
      throws IOException, InterruptedException {
    ProcessBuilder process = new ProcessBuilder();
    Map<String, String> environment = process.environment();
    environment.put("SPARK_HOME", home.toString());
    if (local) {
      environment.put("SPARK_LOCAL_IP", "127.0.0.1");
      environment.put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                JAVA,
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                jar.toString(),
                TETHER,
                lock.toString()));
    if (hasSubmitScript()) {
      command.add(home.resolve("bin/spark-submit").toString());
      command.addAll(arguments);
    } else {
      environment.put("SPARK_SCALA_VERSION", "2.13");
      environment.put("JAVA_HOME", System.getProperty("java.home"));
      command.addAll(javaCommand(arguments, environment));
    }
    return process.command(command);
  }

  /** Does what Spark's scripts do: asks its launcher for the driver's command line. */
  private List<String> javaCommand(List<String> arguments, Map<String, String> environment)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                JAVA,
                "-Xmx128m",
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process launcher = builder.start();
    String answer = new String(launcher.getInputStream().readAllBytes(), UTF_8);
    // Any messages, a line holding only NUL, and then each word followed by NUL.
    int start = answer.indexOf("\0\n");
    // For wrong settings it gives an error, and then a command that only prints the usage.
    int error = answer.substring(0, Math.max(0, start)).indexOf("Error: ");
    if (launcher.waitFor() != 0 || start < 0 || error >= 0) {
      throw new Rejected(answer.substring(Math.max(0, error)));
    }
    return List.of(answer.substring(start + 2, answer.length() - 1).split("\0", -1));
  }

  /** Spark would not make a command line of these settings. */
  static final class Rejected extends IOException {
    Rejected(String message) {
      super(message);
    }
  }
}
