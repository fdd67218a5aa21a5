package dev.tunelens.testing;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the launcher or the jar, as a user would start it. */
public record Launch(int code, String out, String err) {
  /** Runs the packaged jar, with this text as its standard input. */
  public static Launch ofJar(
      Path folder, Map<String, String> environment, String input, Object... arguments)
      throws IOException, InterruptedException {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Djava.io.tmpdir=" + folder,
            "-jar",
            SharedData.checkout().resolve("cli/target/tunelens.jar"));
    return feeding(input, folder, environment, Stream.concat(java, Stream.of(arguments)).toArray());
  }

  public static Launch in(Path folder, Map<String, String> environment, Object... command)
      throws IOException, InterruptedException {
    return feeding("", folder, environment, command);
  }

  private static Launch feeding(
      String input, Path folder, Map<String, String> environment, Object[] command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    builder.environment().putAll(environment);
    Process process =
        builder
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try (Writer in = process.outputWriter(StandardCharsets.UTF_8)) {
      in.write(input);
    }
    return new Launch(process.waitFor(), Files.readString(out), Files.readString(err));
  }
}
