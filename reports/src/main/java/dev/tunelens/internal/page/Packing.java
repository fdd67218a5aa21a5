package dev.tunelens.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.internal.base.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Makes JSON safe inside a script element, and small. page.js undoes it. */
final class Packing {
  private static final int LONGEST_PLAIN = 1 << 20;
  private static final int PARTS_IN_PIECE = 200;

  /** Below the default, 6, which is slower and saves little. */
  private static final int LEVEL = 4;

  private Packing() {}

  /**
   * The JSON without "&lt;" if it is short; else pieces of it, gzipped, in base64, a line each. The
   * parts are spelled a few at a time, so that the whole is never in memory.
   */
  static String pack(List<Supplier<String>> parts) {
    List<Integer> starts =
        IntStream.iterate(0, at -> at < parts.size(), at -> at + PARTS_IN_PIECE).boxed().toList();
    return String.join(
        "\n",
        Parallel.map(
            starts,
            at -> {
              String piece =
                  parts.stream()
                      .skip(at)
                      .limit(PARTS_IN_PIECE)
                      .map(Supplier::get)
                      .collect(Collectors.joining());
              return starts.size() == 1 && piece.length() <= LONGEST_PLAIN
                  ? piece.replace("<", "\\u003c")
                  : Base64.getEncoder().encodeToString(gzip(piece.getBytes(UTF_8)));
            }));
  }

  private static byte[] gzip(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new GZIPOutputStream(packed, 1 << 16) {
          {
            def.setLevel(LEVEL);
          }
        }) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
