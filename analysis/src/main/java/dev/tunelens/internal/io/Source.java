package dev.tunelens.internal.io;

import dev.tunelens.internal.base.Progress;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes, wherever they are kept. It can be sent to a cluster if its opener can. */
public final class Source implements Serializable {
  static final int HEAD_BYTES = 1 << 16;

  private final String name;
  private final long size;
  private final @Nullable Path path;
  private final @Nullable String remotePlace;
  private final Opener opener;

  /** Opens the stored bytes from their start. It may be called more than once. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  private Source(
      String name, long size, @Nullable Path path, @Nullable String remotePlace, Opener opener) {
    this.remotePlace = remotePlace;
    this.name = name;
    this.size = size;
    this.path = path;
    this.opener = opener;
  }

  public static Source of(Path file) {
    long size = file.toFile().length();

    AtomicLong furthest = new AtomicLong();
    return new Source(
        file.toString(), size, file, null, () -> counted(Files.newInputStream(file), furthest));
  }

  /** Loaders look at a file's start before they read it, so only new bytes are progress. */
  private static InputStream counted(InputStream in, AtomicLong furthest) {
    return new ProxyInputStream(in) {
      private long position;

      @Override
      protected void afterRead(int bytes) {
        position += Math.max(0, bytes);
        Progress.READING.advance(
            Math.max(0, position - furthest.getAndAccumulate(position, Math::max)));
      }

      @Override
      public long skip(long bytes) throws IOException {
        long skipped = super.skip(bytes);
        position += skipped;
        return skipped;
      }
    };
  }

  public static Source of(String name, long size, Opener opener) {
    return new Source(name, size, null, null, opener);
  }

  /** A file of another file system, where its absolute path is {@code place}. */
  public static Source remote(String name, String place, long size, Opener opener) {
    return new Source(name, size, null, place, opener);
  }

  /**
   * Its absolute path in whatever file system holds it. Use it to group files by folder, never to
   * open one.
   */
  public Optional<Path> place() {
    return remotePlace != null
        ? Optional.of(Path.of(remotePlace))
        : path().map(file -> file.toAbsolutePath().normalize());
  }

  /** The name to use in messages. */
  public String name() {
    return name;
  }

  /** The stored size in bytes. */
  public long size() {
    return size;
  }

  /** The local file, if that is what this is. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  /** Whether both are local files with the same bytes. */
  public boolean hasBytesOf(Source other) {
    try {
      return size == other.size
          && path != null
          && other.path != null
          && Files.mismatch(path, other.path) < 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** The bytes as stored. */
  public InputStream openStored() throws IOException {
    return opener.open();
  }

  /** The content, decompressed if it is gzip, whatever its name. */
  public InputStream open() throws IOException {
    InputStream in = new BufferedInputStream(opener.open());
    try {
      return isGzip(in) ? new GZIPInputStream(in, 1 << 16) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  public boolean compressed() throws IOException {
    try (InputStream in = new BufferedInputStream(opener.open(), 2)) {
      return isGzip(in);
    }
  }

  private static boolean isGzip(InputStream in) throws IOException {
    in.mark(2);
    boolean gzip = in.read() == 0x1f && in.read() == 0x8b;
    in.reset();
    return gzip;
  }

  /** The start of the content: as much of 64 KiB as can be read. */
  public byte[] head() throws IOException {
    return head(HEAD_BYTES);
  }

  /** As much of this many bytes as can be read. */
  byte[] head(int bytes) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try (InputStream in = open()) {
      IOUtils.copyLarge(in, head, 0, bytes);
    } catch (EOFException | ZipException e) {
      // Damage further on is reported by whoever reads that far.
      if (head.size() == 0) {
        throw e;
      }
    }
    return head.toByteArray();
  }

  /** Whether the content is the stand-in that Git leaves when Git LFS has not fetched a file. */
  public static boolean isLfsPointer(byte[] head) {
    String start = new String(head, 0, Math.min(head.length, 40), StandardCharsets.ISO_8859_1);
    return start.startsWith("version https://git-lfs.");
  }
}
