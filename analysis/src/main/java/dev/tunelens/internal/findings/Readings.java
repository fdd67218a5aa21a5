package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The cells of some rows in human form, with one unit down each column wherever its values all stay
 * readable in one. Rows of different metrics are not held to each other's unit.
 */
public final class Readings {
  /** For each row's index, the units of its columns. Rows that are read together share a map. */
  private final Map<Integer, Map<String, Denomination>> units = new HashMap<>();

  private Readings() {}

  /** For rows that stand in one table. */
  public static Readings of(List<Row> rows) {
    return read(rows, false);
  }

  /** For rows that stand in a table for each group. */
  public static Readings byGroup(List<Row> rows) {
    return read(rows, true);
  }

  private static Readings read(List<Row> rows, boolean byGroup) {
    Readings readings = new Readings();
    if (rows.isEmpty()) {
      return readings;
    }
    Sheet sheet = rows.get(0).sheet();
    Map<String, List<Heading>> families = new HashMap<>();
    for (Heading heading : sheet.headings()) {
      boolean measure = heading.type() == Heading.Type.MEASURE;
      if (heading.rank() != Heading.HIDDEN
          && (measure || !Denomination.of(heading.unit()).isEmpty())) {
        // A row's measures are compared with each other, as a value is with its interval.
        String family =
            measure ? "" : heading.unit() + heading.name().replaceFirst("_(low|high)$", "");
        families.computeIfAbsent(family, name -> new ArrayList<>()).add(heading);
      }
    }
    if (families.isEmpty()) {
      return readings;
    }
    List<String> apart = new ArrayList<>(byGroup ? sheet.context() : List.of());
    if (families.containsKey("")) {
      apart.add(Heading.UNIT.name());
    }
    if (sheet.has(Heading.METRIC.name())) {
      apart.add(Heading.METRIC.name());
    }
    for (List<Row> alike : Row.group(rows, row -> cells(row, apart)).values()) {
      Map<String, Denomination> own = new HashMap<>();
      families.values().forEach(family -> choose(alike, family, own));
      alike.forEach(row -> readings.units.put(row.index(), own));
    }
    return readings;
  }

  private static List<String> cells(Row row, List<String> columns) {
    List<String> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(row.text(column)));
    return cells;
  }

  /** Gives the columns one unit or, failing that, one each. */
  private static void choose(List<Row> rows, List<Heading> family, Map<String, Denomination> own) {
    Heading first = family.get(0);
    Unit unit = first.type() == Heading.Type.MEASURE ? rows.get(0).unit() : first.unit();
    if (Denomination.of(unit).isEmpty()) {
      return;
    }
    DoubleStream.Builder values = DoubleStream.builder();
    family.forEach(heading -> rows.forEach(row -> values.add(row.number(heading.name()))));
    Optional<Denomination> shared = Denomination.shared(values.build(), unit);
    if (shared.isPresent()) {
      family.forEach(heading -> own.put(heading.name(), shared.get()));
    } else if (family.size() > 1) {
      family.forEach(heading -> choose(rows, List.of(heading), own));
    }
  }

  /** A cell of one of the rows; empty when missing. */
  public String shown(Row row, Heading heading) {
    Denomination unit = units.getOrDefault(row.index(), Map.of()).get(heading.name());
    double value = unit == null ? Double.NaN : row.number(heading.name());
    return unit != null && Double.isFinite(value) ? unit.spell(value) : row.shown(heading);
  }
}
