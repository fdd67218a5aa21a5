package dev.tunelens.internal.spark;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * A CSV file that Spark's threads add to. It takes its name on closing, so a driver that dies
 * leaves no half row. An application's next SparkContext carries on where the last one ended.
 */
final class RowFile implements AutoCloseable {
  private final Path file;
  private final Path draft;
  private final CsvWriter writer;
  private boolean closed;

  RowFile(Path file, List<String> header) {
    this.file = file;
    draft = file.resolveSibling(file.getFileName() + ".new");
    try {
      boolean continued = Files.exists(file);
      if (continued) {
        Files.move(file, draft, StandardCopyOption.ATOMIC_MOVE);
      }
      writer =
          CsvWriter.builder().build(draft, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      if (!continued && !header.isEmpty()) {
        writer.writeRecord(header);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized void add(List<?> cells) {
    if (!closed) {
      writer.writeRecord(cells.stream().map(String::valueOf).toList());
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      writer.close();
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
