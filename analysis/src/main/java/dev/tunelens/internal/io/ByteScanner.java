package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * Reads a stretch of a plain comma-separated file, 64 bytes at a time and without copying. A line
 * with anything unusual in it (a quote, a wrong field count, a bad value) goes to FastCSV.
 */
final class ByteScanner {
  /** Also the longest line: no row of samples comes near it. */
  private static final int BUFFER = 1 << 18;

  private final Consumer<Line> rows;
  private final Line line;
  private final RowErrors errors = new RowErrors();
  private final DelimitedReader fallback;
  private final byte[] buffer = new byte[BUFFER + Long.SIZE];

  /** Whether the line that was split last has no quote, a field for each column, and a value. */
  private boolean usual;

  ByteScanner(Layout layout, Consumer<Line> rows) {
    this.rows = rows;
    this.line = new Line(layout);
    this.fallback = new DelimitedReader(layout, layout.names().size(), rows, errors);
    line.bytes = buffer;
  }

  /**
   * Reads the lines that start after the stream's first byte and at most {@code length} bytes into
   * it. The first line, whole or not, is the header or belongs to the stretch before.
   */
  RowErrors scan(InputStream in, long length) {
    long offset = 0;
    int filled = 0;
    boolean discarding = true;
    try {
      for (int n; (n = in.read(buffer, filled, BUFFER - filled)) >= 0; ) {
        filled += n;
        int at = 0;
        if (discarding) {
          at = afterLineBreak(0, filled);
          discarding = at < 0;
          at = discarding ? filled : at;
        }
        int end = filled;
        while (end > at && buffer[end - 1] != '\n') {
          end--;
        }
        while (at < end && at <= length - offset) {
          at = scanLine(at);
        }
        if (at > length - offset) {
          return errors;
        }
        if (at == 0 && filled == BUFFER) {
          errors.reach(errors.line() + 1);
          errors.skip("the line is longer than " + (BUFFER >> 10) + " KiB");
          discarding = true;
          at = filled;
        }
        System.arraycopy(buffer, at, buffer, 0, filled - at);
        offset += at;
        filled -= at;
      }
      if (filled > 0) {
        errors.reach(errors.line() + 1);
        parseSlowly(0, filled, true);
      }
    } catch (IOException e) {
      errors.reach(errors.line() + 1);
      errors.cut(Words.cause(e));
    }
    return errors;
  }

  private int afterLineBreak(int from, int to) {
    for (int at = from; at < to; at++) {
      if (buffer[at] == '\n') {
        return at + 1;
      }
    }
    return -1;
  }

  /** Reads the line at {@code start}, whose break is in the buffer, and returns the next start. */
  private int scanLine(int start) {
    int next = split(start);
    errors.reach(errors.line() + 1);
    if (!usual || !tryAccept()) {
      parseSlowly(start, line.bounds[line.bounds.length - 1], false);
    }
    return next;
  }

  private int split(int start) {
    byte[] bytes = buffer;
    int[] bounds = line.bounds;
    int last = bounds.length - 1;
    int commas = 0;
    boolean quoted = false;
    bounds[0] = start - 1;
    for (int at = start; ; at += Long.SIZE) {
      // Comma, quote and line break are all below '-', and little else in such files is.
      for (long hits = EightBytes.below(bytes, at, '-'); hits != 0; hits &= hits - 1) {
        // The trailing zeros, counted without the branches of Java's own method.
        int hit = at + Long.bitCount(~hits & (hits - 1));
        byte c = bytes[hit];
        if (c == ',') {
          bounds[++commas < last ? commas : last] = hit;
        } else if (c == '\n') {
          int end = hit > start && bytes[hit - 1] == '\r' ? hit - 1 : hit;
          bounds[last] = end;
          usual = !quoted && commas == last - 1 && end - start != commas;
          return hit + 1;
        } else if (c == '"') {
          quoted = true;
        }
      }
    }
  }

  private boolean tryAccept() {
    try {
      rows.accept(line);
      return true;
    } catch (DamagedRow e) {
      return false;
    }
  }

  private void parseSlowly(int from, int to, boolean open) {
    try {
      Layout.parser(',')
          .ofCsvRecord(new String(buffer, from, to - from, UTF_8))
          .forEach(row -> fallback.accept(Layout.clean(row), open));
    } catch (CsvParseException e) {
      errors.skip("its quotes do not match");
    }
  }
}
