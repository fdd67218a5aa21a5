package dev.tunelens.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.TraceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder {@code .collect} in the output, which holds every ended run's raw measurements. A run
 * is written in a draft folder and renamed into {@code runs/}, so it is there whole or not at all.
 */
final class Journal implements AutoCloseable {
  private static final String FOLDER = ".collect";
  private static final String OUTCOME = "outcome.json";
  private static final String CHOICES = "choices.json";
  private static final String SOURCE = "sweep.path";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path root;
  private final FileChannel lock;
  private @Nullable RunFolder draft;

  private Journal(Path root, FileChannel lock) {
    this.root = root;
    this.lock = lock;
  }

  /** Refuses a folder that holds anything but this sweep's own recording. Changes nothing. */
  static void check(Path output, String fingerprint) throws IOException {
    if (!Files.exists(output)) {
      return;
    }
    if (!Files.isDirectory(output)) {
      throw TraceException.input(output + " is a file. Name a new folder for the traces.");
    }
    Path stamp = output.resolve(FOLDER).resolve("sweep.sha256");
    if (Files.exists(stamp) && Files.readString(stamp).equals(fingerprint)) {
      return;
    }
    if (!list(output.resolve(FOLDER).resolve("runs")).isEmpty()) {
      throw TraceException.input(
          output
              + " holds the runs of another sweep. Name a new folder, or undo the changes to the"
              + " sweep file to resume (only its timeout and an adaptive budget may differ).");
    }
    if (list(output).stream().anyMatch(path -> !path.endsWith(FOLDER))) {
      throw TraceException.input(
          output + " already holds other files. Name a new or an empty folder.");
    }
  }

  static Journal open(Path output, Path sweepFile, String fingerprint) throws IOException {
    check(output, fingerprint);
    Path root = output.toAbsolutePath().normalize().resolve(FOLDER);
    Files.createDirectories(root.resolve("runs"));
    FileChannel lock = FileChannel.open(root.resolve("collect.lock"), CREATE, WRITE);
    try {
      if (!acquire(lock)) {
        throw TraceException.input(
            output + " is being recorded by another collect. Wait for it, or name another folder.");
      }
      check(output, fingerprint);
      if (list(root.resolve("runs")).isEmpty()) {
        // They may be those of another sweep, whose runs were deleted.
        Files.deleteIfExists(root.resolve(CHOICES));
      }
      replace(root.resolve("sweep.sha256"), fingerprint);
      replace(root.resolve(SOURCE), sweepFile.toString());
      Files.createDirectories(root.resolve("drafts"));
      return new Journal(root, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Where the sweep file was when a folder was last recorded in. */
  static Optional<Path> source(Path output) throws IOException {
    Path file = output.resolve(FOLDER).resolve(SOURCE);
    return Files.exists(file) ? Optional.of(Path.of(Files.readString(file))) : Optional.empty();
  }

  /** What adaptive designs have chosen so far, in order. */
  List<Plan.Choice> choices() throws IOException {
    Path file = root.resolve(CHOICES);
    return Files.exists(file)
        ? List.of(JSON.readValue(file.toFile(), Plan.Choice[].class))
        : List.of();
  }

  /**
   * A choice is kept before it is run, so that a resumed sweep need not make the same one again.
   */
  void keep(List<Plan.Choice> choices) throws IOException {
    replace(root.resolve(CHOICES), JSON.writeValueAsString(choices));
  }

  private static void replace(Path file, String text) throws IOException {
    Path draft = Files.write(file.resolveSibling("sweep.new"), text.getBytes(UTF_8));
    sync(draft);
    Files.move(draft, file, ATOMIC_MOVE);
  }

  private static boolean acquire(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    }
  }

  Path sparkLock() {
    return root.resolve("worker.lock");
  }

  Path applicationLock() {
    return root.resolve("application.lock");
  }

  Path workerLog() {
    return root.resolve("spark.log");
  }

  /** A new name each time, because a killed sweep's Spark may still be writing to its own. */
  RunFolder newDraft() throws IOException {
    draft =
        new RunFolder(
            Files.createDirectory(root.resolve("drafts").resolve("run" + System.nanoTime())));
    return draft;
  }

  /** Makes the latest draft this run's record. */
  void commit(PlannedRun run, RunOutcome outcome) throws IOException {
    if (draft == null) {
      throw new IllegalStateException("no draft to commit");
    }
    JSON.writeValue(draft.path().resolve(OUTCOME).toFile(), outcome);
    for (Path file : list(draft.path())) {
      if (Files.isRegularFile(file)) {
        sync(file);
      }
    }
    Files.move(draft.path(), folder(run).path(), ATOMIC_MOVE);
    draft = null;
  }

  boolean has(PlannedRun run) {
    return Files.isDirectory(folder(run).path());
  }

  RunFolder folder(PlannedRun run) {
    return new RunFolder(root.resolve("runs").resolve(Integer.toString(run.number())));
  }

  RunOutcome outcome(PlannedRun run) throws IOException {
    return JSON.readValue(folder(run).path().resolve(OUTCOME).toFile(), RunOutcome.class);
  }

  static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }

  private static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.force(true);
    }
  }

  /** Drops the drafts of warm-ups and interrupted runs. */
  @Override
  public void close() throws IOException {
    try (lock;
        Stream<Path> drafts = Files.walk(root.resolve("drafts"))) {
      for (Path path : drafts.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
