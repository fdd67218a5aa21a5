package dev.tunelens.internal.spark;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.tunelens.Study;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Records sweeps on real Spark for the tests, and reads their files back. */
final class Sweeps {
  private Sweeps() {}

  /** A collector in a process of its own, for a test to kill. */
  public static void main(String[] args) {
    Study.collect(Path.of(args[0]), Path.of(args[1]));
  }

  /** Writes a sweep with no warm-up, whose JVMs start fast. */
  static Path write(Path folder, String yaml) throws IOException {
    return Files.writeString(
        folder.resolve("sweep.yaml"),
        yaml
            + """
            warmups: 0
            timeout: 5m
            platform:
              spark.driver.extraJavaOptions: -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
              spark.executor.extraJavaOptions: -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
              spark.sql.shuffle.partitions: 2
            """);
  }

  static Study record(Path folder, String yaml) throws IOException {
    return Study.collect(write(folder, yaml), folder.resolve("out"));
  }

  /** The rows of every trace file of this name. */
  static List<NamedCsvRecord> rows(Path folder, String name) throws IOException {
    List<NamedCsvRecord> rows = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
      for (Path file : files.filter(path -> path.endsWith(name)).sorted().toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          CsvReader.builder()
              .ofNamedCsvRecord(name.endsWith(".gz") ? new GZIPInputStream(in) : in)
              .forEach(rows::add);
        }
      }
    }
    return rows;
  }

  static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }

  /** Packs one class as {@code app.jar}. */
  static void pack(Class<?> main, Path folder) throws IOException {
    String name = main.getName().replace('.', '/') + ".class";
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("app.jar")));
        InputStream bytes = main.getResourceAsStream("/" + name)) {
      jar.putNextEntry(new JarEntry(name));
      bytes.transferTo(jar);
    }
  }
}
