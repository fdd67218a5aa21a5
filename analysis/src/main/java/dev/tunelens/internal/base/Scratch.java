package dev.tunelens.internal.base;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A temporary file or folder that does not outlast its process for good. It goes when it is closed,
 * or when the process ends. After a SIGKILL, the next process that works in the same folder removes
 * it: its owner holds a lock on a file beside it, so a lock that is free marks a leftover.
 */
public final class Scratch implements Closeable {
  private static final String PREFIX = ".tunelens-";
  private static final String LOCK = ".lock";
  private static final String CONTENT = ".tmp";

  /** By the names of their locks. To open one of those again and close it would release it. */
  private static final Map<String, Scratch> OPEN = new HashMap<>();

  private static final Set<Path> SWEPT = new HashSet<>();
  private static boolean hooked;
  private static boolean ending;

  private final Path lock;
  private final FileChannel channel;

  private Scratch(Path lock) throws IOException {
    this.lock = lock;
    this.channel = FileChannel.open(lock, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      channel.lock();
    } catch (IOException unsupported) {
      // Nobody else can lock it either, so nobody takes it for a leftover.
    }
  }

  /** A new folder in Java's temporary one, which only this user can read. */
  public static synchronized Scratch folder() throws IOException {
    Scratch scratch = in(temporary());
    if (temporary().getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectory(
          scratch.path(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(scratch.path());
    }
    return scratch;
  }

  /** A free name in this folder, under which the caller makes a file. */
  public static synchronized Scratch in(Path folder) throws IOException {
    if (ending) {
      throw new IOException("the process is ending");
    }
    if (!hooked) {
      Runtime.getRuntime().addShutdownHook(new Thread(Scratch::closeAll));
      hooked = true;
    }
    sweep(folder);
    String name = PREFIX + UUID.randomUUID() + LOCK;
    Scratch scratch = new Scratch(folder.resolve(name));
    OPEN.put(name, scratch);
    // Another process may have swept it away just before it was locked.
    if (!Files.exists(scratch.lock)) {
      scratch.close();
      return in(folder);
    }
    return scratch;
  }

  public Path path() {
    return content(lock);
  }

  @Override
  public void close() {
    synchronized (Scratch.class) {
      OPEN.remove(String.valueOf(lock.getFileName()));
      try (channel) {
        remove(lock);
      } catch (IOException | UncheckedIOException inUse) {
        // Its lock file stays, so the next process tries again.
      }
    }
  }

  /** Removes what killed processes left in Java's temporary folder. */
  public static void sweep() {
    sweep(temporary());
  }

  private static synchronized void sweep(Path folder) {
    String[] names = SWEPT.add(folder) ? folder.toFile().list() : null;
    for (String name : requireNonNullElse(names, new String[0])) {
      if (name.startsWith(PREFIX) && name.endsWith(LOCK) && !OPEN.containsKey(name)) {
        removeIfFree(folder.resolve(name));
      }
    }
  }

  private static void removeIfFree(Path lock) {
    try (FileChannel channel =
        FileChannel.open(
            lock, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      if (channel.tryLock() != null) {
        remove(lock);
      }
    } catch (IOException | UncheckedIOException | OverlappingFileLockException notOurs) {
      // It is another user's, or has just gone.
    }
  }

  private static void remove(Path lock) throws IOException {
    if (Files.exists(content(lock), LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> files = Files.walk(content(lock))) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
    Files.deleteIfExists(lock);
  }

  private static synchronized void closeAll() {
    ending = true;
    List.copyOf(OPEN.values()).forEach(Scratch::close);
  }

  private static Path content(Path lock) {
    return lock.resolveSibling(String.valueOf(lock.getFileName()).replace(LOCK, CONTENT));
  }

  private static Path temporary() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }
}
