package dev.tunelens.internal.base;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;

/** Writes a file whole or not at all, so that a failure leaves an earlier one as it was. */
public final class OutputFile {
  private OutputFile() {}

  /** Produces the file's text. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** Refuses now what {@link #write} would refuse, before any long work is done. */
  public static void check(Path file, Collection<Path> inputs) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw refusal(file, "it is a folder. Name a file.");
    }
    if (!Files.isDirectory(folder)) {
      throw refusal(file, "the folder " + folder + " does not exist. Create it first.");
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw refusal(file, "permission denied. Choose another place.");
    }
    try {
      for (Path input : inputs) {
        if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(file, input)) {
          throw TraceException.usage(
              "Cannot write " + file + ": it is an input. Choose another name.");
        }
      }
    } catch (IOException e) {
      throw refusal(file, Words.cause(e) + ".");
    }
  }

  /** Writes the file, which must not be one of the inputs, and returns it. */
  public static Path write(Path file, Collection<Path> inputs, Content content) {
    return fill(file, inputs, place -> writeDirectly(place, content));
  }

  public static Path writeBytes(Path file, Collection<Path> inputs, byte[] bytes) {
    return fill(file, inputs, place -> Files.write(place, bytes));
  }

  private interface Filler {
    void fill(Path place) throws IOException;
  }

  private static Path fill(Path file, Collection<Path> inputs, Filler content) {
    check(file, inputs);
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        content.fill(file);
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
      }
      return file;
    } catch (IOException e) {
      throw refusal(file, Words.cause(e) + ".");
    } catch (UncheckedIOException e) {
      throw refusal(file, Words.cause(requireNonNull(e.getCause())) + ".");
    }
  }

  private static void replace(Path file, Filler content) throws IOException {
    try (Scratch scratch = Scratch.in(requireNonNull(file.getParent()))) {
      Path draft = scratch.path();
      content.fill(draft);
      if (Files.exists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static void writeDirectly(Path file, Content content) throws IOException {
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(Files.newOutputStream(file), StandardCharsets.UTF_8), 1 << 16)) {
      content.writeTo(out);
    }
  }

  private static TraceException refusal(Path file, String cause) {
    return TraceException.input("Cannot write " + file + ": " + cause);
  }
}
