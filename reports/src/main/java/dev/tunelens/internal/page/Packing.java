package dev.tunelens.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.internal.base.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Makes JSON safe inside a script element, and small. page.js undoes it. */
final class Packing {
  private static final int PIECE = 1 << 20;

  /** Below the default, 6, which is slower and saves little. */
  private static final int LEVEL = 4;

  private Packing() {}

  /** The JSON without "&lt;" if it is short; else pieces of it, gzipped, in base64, a line each. */
  static String pack(byte[] bytes) {
    if (bytes.length <= PIECE) {
      return new String(bytes, UTF_8).replace("<", "\\u003c");
    }

    List<Integer> starts =
        IntStream.iterate(0, at -> at < bytes.length, at -> at + PIECE).boxed().toList();
    return String.join(
        "\n", Parallel.map(starts, at -> Base64.getEncoder().encodeToString(gzip(bytes, at))));
  }

  private static byte[] gzip(byte[] bytes, int from) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new GZIPOutputStream(packed, 1 << 16) {
          {
            def.setLevel(LEVEL);
          }
        }) {
      out.write(bytes, from, Math.min(PIECE, bytes.length - from));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
