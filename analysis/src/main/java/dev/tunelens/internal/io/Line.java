package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The fields of the row being read. It is reused for the next row, so keep nothing of it. */
public final class Line {
  private final Layout layout;

  /** Has room to read eight bytes at the start of any field. */
  byte[] bytes = new byte[256];

  /** Field i lies between bounds[i] + 1 and bounds[i + 1]. */
  int[] bounds;

  /** The byte between fields, which no field holds. */
  byte separator = ',';

  private boolean whole = true;

  Line(Layout layout) {
    this.layout = layout;
    this.bounds = new int[layout.names().size() + 1];
  }

  /** Takes fields that were parsed elsewhere. Any that are lacking are empty. */
  void fill(List<String> fields) {
    whole = fields.size() >= layout.names().size();
    // No UTF-8 has this byte.
    separator = (byte) 0xFF;
    int at = 0;
    bounds[0] = -1;
    for (int i = 0; i + 1 < bounds.length; i++) {
      byte[] field = (i < fields.size() ? fields.get(i) : "").getBytes(StandardCharsets.UTF_8);
      if (at + field.length + Long.BYTES > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * (at + field.length + Long.BYTES));
      }
      System.arraycopy(field, 0, bytes, at, field.length);
      at += field.length;
      bytes[at] = separator;
      bounds[i + 1] = at++;
    }
  }

  /** Whether the row had a field for every column. */
  public boolean isWhole() {
    return whole;
  }

  /** The field without stray spaces; empty for column −1. */
  public String text(int column) {
    return column < 0 ? "" : Layout.strip(decode(bounds[column] + 1, bounds[column + 1]));
  }

  /** The scanner is chosen by a file's start, and a first accent can come later. */
  private String decode(int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    return text.indexOf('\uFFFD') < 0 ? text : Decoding.text(Arrays.copyOfRange(bytes, from, to));
  }

  /** The field as a setting: a number gets a decimal point, and anything else stays as it is. */
  public String setting(int column) {
    return layout.numbers().normalize(text(column));
  }

  /**
   * The field as a number; NaN when it is missing, and for column −1.
   *
   * @throws DamagedRow if it is something else
   */
  public double number(int column) {
    if (column < 0) {
      return Double.NaN;
    }

    int from = bounds[column] + 1;
    int to = bounds[column + 1];
    if (to > from && to - from <= Long.BYTES) {
      long whole = EightBytes.digits(EightBytes.at(bytes, from), to - from);
      if (whole >= 0) {
        return (double) whole;
      }
    }
    return longerNumber(column, from, to);
  }

  private double longerNumber(int column, int from, int to) {
    long digits = 0;
    int at = from;
    for (int digit; at < to && (digit = bytes[at] - '0') >= 0 && digit <= 9; at++) {
      digits = digits * 10 + digit;
    }
    if (at == to && to - from < 19) {
      return from == to ? Double.NaN : (double) digits;
    }
    try {
      // Java's syntax is wider than ours ("1.5f", "0x1p3"), but not for text of this shape.
      boolean decimal = at < to && bytes[at] == '.' && bytes[to - 1] >= '0' && bytes[to - 1] <= '9';
      if (decimal && layout.plain()) {
        return JavaDoubleParser.parseDouble(bytes, from, to - from);
      }
    } catch (NumberFormatException e) {
      return slowNumber(column);
    }
    return slowNumber(column);
  }

  private double slowNumber(int column) {
    try {
      return layout.numbers().parse(text(column));
    } catch (NumberFormatException e) {
      throw new DamagedRow(layout.names().get(column) + " " + e.getMessage());
    }
  }
}
