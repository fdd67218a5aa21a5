package dev.tunelens.internal.load.joblogs;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Streams rows of a time, a machine and its values. A row has a value for each of its machine's
 * GPUs, whatever the header says, and {@code BulkReader} takes its slow path for any such row.
 */
final class MachineSamples {
  static final int ANY_NUMBER = 0;
  private static final int MOST_VALUES = 64;
  private static final int BUFFER = 1 << 18;

  /** Takes one row. It may throw {@link DamagedRow}. */
  interface Sink {
    void accept(double time, String machine, double[] values, int count);
  }

  private final Layout layout;
  private final int leastValues;
  private final Times times;
  private final Sink sink;
  private final RowErrors errors = new RowErrors();
  private final byte[] buffer = new byte[BUFFER];
  private final int[] ends = new int[MOST_VALUES + 3];
  private final double[] values = new double[MOST_VALUES];

  /** Each minute is spelt once for each machine. */
  private final Map<String, Double> minutes = new HashMap<>();

  MachineSamples(Layout layout, int leastValues, Times times, Sink sink) {
    this.layout = layout;
    this.leastValues = Math.max(1, leastValues);
    this.times = times;
    this.sink = sink;
  }

  RowErrors read(Source file) {
    if (!layout.plain()) {
      return readCarefully(file);
    }
    int filled = 0;
    try (InputStream in = file.open()) {
      for (int n; (n = in.read(buffer, filled, BUFFER - filled)) > 0; ) {
        filled += n;
        int rest = scan(filled);
        System.arraycopy(buffer, rest, buffer, 0, filled - rest);
        filled -= rest;
      }
      errors.reach(errors.line() + 1);
      if (filled == BUFFER) {
        errors.cut("the line is longer than " + (BUFFER >> 10) + " KiB");
      } else if (filled > 0) {
        errors.reach(errors.line() - 1);
        buffer[filled] = '\n';
        scan(filled + 1);
      }
    } catch (IOException e) {
      errors.cut(Words.cause(e));
    }
    return errors;
  }

  /** Reads the whole lines in the buffer, and returns where the rest starts. */
  private int scan(int filled) {
    int start = 0;
    int fields = 0;
    for (int at = 0; at < filled; at++) {
      byte c = buffer[at];
      if (c == ',' || c == '\n') {
        ends[Math.min(fields++, ends.length - 1)] = at;
        if (c == '\n') {
          errors.reach(errors.line() + 1);
          try {
            row(start, fields);
          } catch (DamagedRow e) {
            errors.skip(String.valueOf(e.getMessage()));
          }
          start = at + 1;
          fields = 0;
        }
      }
    }
    return start;
  }

  private void row(int start, int fields) {
    if (fields > MOST_VALUES + 2) {
      throw new DamagedRow("it has more than " + MOST_VALUES + " values");
    }
    String time = text(start, ends[0]);
    boolean blank = time.isEmpty() && (fields == 1 || text(ends[0] + 1, ends[1]).isEmpty());
    if (blank || errors.line() == 1 || time.equals(layout.names().get(0))) {
      return;
    }
    if (fields < 2 + leastValues) {
      throw new DamagedRow(
          Words.count(fields, "field") + " where at least " + (2 + leastValues) + " are needed");
    }
    for (int i = 2; i < fields; i++) {
      values[i - 2] = number(ends[i - 1] + 1, ends[i]);
    }
    sink.accept(instant(time), text(ends[0] + 1, ends[1]), values, fields - 2);
  }

  private String text(int from, int to) {
    String text = new String(buffer, from, to - from, StandardCharsets.UTF_8).strip();
    return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
        ? text.substring(1, text.length() - 1)
        : text;
  }

  private double number(int from, int to) {
    if (from == to || (to - from == 2 && buffer[from] == 'N' && buffer[from + 1] == 'A')) {
      return Double.NaN;
    }
    try {
      byte last = buffer[buffer[to - 1] == '\r' ? Math.max(from, to - 2) : to - 1];
      return last >= '0' && last <= '9'
          ? JavaDoubleParser.parseDouble(buffer, from, to - from)
          : layout.numbers().parse(text(from, to));
    } catch (NumberFormatException e) {
      throw new DamagedRow(Words.quote(text(from, to)) + " is not a number");
    }
  }

  private double instant(String text) {
    Double known = minutes.get(text);
    if (known != null) {
      return known;
    }
    double time = times.instant("time", text, layout.numbers());
    if (Double.isNaN(time)) {
      throw new DamagedRow("it has no time");
    }
    if (minutes.size() > 250_000) {
      minutes.clear();
    }
    minutes.put(text, time);
    return time;
  }

  /** For a file that has been through a spreadsheet. */
  private RowErrors readCarefully(Source file) {
    List<String> names = new ArrayList<>(layout.names());
    while (names.size() < MOST_VALUES + 2) {
      names.add("value " + (names.size() - 1));
    }
    return DelimitedReader.read(
        file,
        new Layout(layout.separator(), layout.headerLine(), names, layout.numbers(), false),
        2 + leastValues,
        line -> {
          if (!line.text(0).equals(names.get(0))) {
            Arrays.setAll(values, i -> line.number(i + 2));
            sink.accept(instant(line.text(0)), line.text(1), values, values.length);
          }
        });
  }
}
