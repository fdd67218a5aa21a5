package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.Unit;
import java.util.Map;

/**
 * One column of a result table.
 *
 * @param rank how readily a narrow output leaves the column out; see the constants
 * @param attributes more facts for the JSON output, such as a column's role
 */
public record Heading(String name, Type type, Unit unit, int rank, Map<String, Object> attributes) {
  /** Says which group a row is about. Readable outputs turn such columns into subheadings. */
  public static final int KEY = 0;

  public static final int ESSENTIAL = 1;
  public static final int USEFUL = 2;
  public static final int DETAIL = 3;

  /** For programs only. */
  public static final int HIDDEN = 4;

  /** The unit of a row's {@link Type#MEASURE} columns. */
  public static final Heading UNIT = text("unit").ranked(HIDDEN);

  public static final Heading METRIC = text("metric").ranked(KEY);

  /** The kind of value in a column. */
  public enum Type {
    TEXT,
    NUMBER,
    /** A number in the unit that its row names. */
    MEASURE,
    INTEGER,
    BOOLEAN
  }

  public static Heading of(String name, Type type, Unit unit) {
    return new Heading(name, type, unit, ESSENTIAL, Map.of());
  }

  public static Heading text(String name) {
    return of(name, Type.TEXT, Unit.NONE);
  }

  public static Heading number(String name, Unit unit) {
    return of(name, Type.NUMBER, unit);
  }

  public static Heading fraction(String name) {
    return number(name, Unit.FRACTION);
  }

  public static Heading measure(String name) {
    return of(name, Type.MEASURE, Unit.NONE);
  }

  public static Heading count(String name) {
    return of(name, Type.INTEGER, Unit.COUNT);
  }

  public static Heading flag(String name) {
    return of(name, Type.BOOLEAN, Unit.NONE);
  }

  public Heading ranked(int other) {
    return new Heading(name, type, unit, other, attributes);
  }

  public Heading with(Map<String, Object> more) {
    return new Heading(name, type, unit, rank, more);
  }

  public boolean numeric() {
    return type != Type.TEXT && type != Type.BOOLEAN;
  }
}
