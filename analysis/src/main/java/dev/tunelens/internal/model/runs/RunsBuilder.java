package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Collects runs from loaders. Columns appear as they are first set; empty ones are dropped. */
public final class RunsBuilder {
  /** Columns of result tables, which a user's column would otherwise collide with. */
  private static final Set<String> RESERVED =
      Set.of(
          "repeat",
          "status",
          "baseline",
          "metric",
          "unit",
          "parameter",
          "rank",
          "basis",
          "tied",
          "verdict");

  private final Map<String, GrowingColumn> columns = new LinkedHashMap<>();

  /** The same columns by their names as they were given, which need no folding. */
  private final Map<String, GrowingColumn> bySpelling = new HashMap<>();

  private final Map<Field, Field> usersFields = new HashMap<>();
  private final List<NoteEntry> notes = new ArrayList<>();
  private final List<Origin> origins = new ArrayList<>();
  private final Set<GrowingColumn> kept = new HashSet<>();
  private final Set<String> exports = new HashSet<>();
  private final Set<String> taken = new HashSet<>();
  private final List<RunDetails> details = new ArrayList<>();

  /** A builder of more columns for runs that exist. See {@link Runs#plus}. */
  public static RunsBuilder beside(Runs runs) {
    RunsBuilder builder = new RunsBuilder();
    builder.details.addAll(Collections.nCopies(runs.size(), RunDetails.NONE));
    runs.columns().forEach(column -> builder.taken.add(column.name().toLowerCase(Locale.ROOT)));
    return builder;
  }

  /** Fixes the order of columns ahead of their values. */
  public void declare(List<Field> fields) {
    fields.forEach(this::cells);
  }

  /**
   * The field to use for a column that the user named. It is renamed, with a note, if the name is
   * one of ours, has another role already, or differs from another only by case.
   */
  public Field admit(Field wanted) {
    Field known = usersFields.get(wanted);
    if (known != null) {
      return known;
    }
    Field field =
        wanted.named(
            NameClashes.rename(wanted.name(), name -> clashes(wanted.named(name)), this::note));
    usersFields.put(wanted, field);
    return cells(field).field;
  }

  /** Whether the runs that this builder adds columns to have one of that name. */
  public boolean isTaken(Field field) {
    return taken.contains(field.name().toLowerCase(Locale.ROOT));
  }

  private boolean clashes(Field field) {
    String name = field.name().toLowerCase(Locale.ROOT);
    GrowingColumn other = columns.get(name);
    return RESERVED.contains(name)
        || isTaken(field)
        || (other != null
            && (other.field.role() != field.role() || !other.field.name().equals(field.name())));
  }

  /** Starts a run, and returns its row. */
  public int add(String status) {
    return add(status, RunDetails.NONE);
  }

  /** Starts a run that has an identity, a place in time, ranges or curves. */
  public int add(String status, RunDetails run) {
    int row = size();
    details.add(Status.shown(status).equals(status) ? run : run.ended(status));
    Limits.checkCells(size(), columns.size(), "the input");
    set(row, Field.STATUS, Status.shown(status));
    return row;
  }

  /** Changes the details of a run that was added. */
  public void change(int row, UnaryOperator<RunDetails> change) {
    details.set(row, change.apply(details.get(row)));
  }

  /**
   * Records that a run's study optimises a metric in this direction. Call it for each of the
   * study's runs, whether or not it has a value.
   */
  public void setObjective(int row, Field metric, Better better) {
    cells(metric).objectives.put(row, better);
  }

  /** Sets a column that is not a metric. Empty text leaves it unset. */
  public void set(int row, Field field, String text) {
    if (!text.isEmpty()) {
      cells(field).put(row, text);
    }
  }

  /** Sets a metric. NaN leaves it missing. */
  public void set(int row, Field metric, double value) {
    if (!Double.isNaN(value)) {
      cells(metric).put(row, value);
    }
  }

  /** Records that a metric's value is known only to within this step. */
  public void setResolution(int row, Field metric, double step) {
    if (Double.isFinite(step)) {
      cells(metric).resolutions.put(row, step);
    }
  }

  /** Keeps the distribution of the samples that a metric's value sums up. */
  public void setSketch(int row, Field metric, Sketch sketch) {
    cells(metric).sketches.put(row, sketch);
  }

  /** Keeps a column even if no run has a value in it. */
  public void keep(Field field) {
    kept.add(cells(field));
  }

  /** Says that no more of a column's values will follow soon, which frees memory. */
  public void releaseLookups(Field field) {
    cells(field).releaseLookups();
  }

  public void note(NoteEntry note) {
    notes.add(note);
  }

  public void origin(Origin origin) {
    origins.add(origin);
  }

  /** The names of the files that look like what {@code runs} writes. Loaders add to it. */
  public Set<String> exports() {
    return exports;
  }

  public int size() {
    return details.size();
  }

  public Runs build() {
    List<GrowingColumn> used =
        columns.values().stream().filter(c -> !c.isEmpty() || kept.contains(c)).toList();
    List<RunColumn> built = Parallel.map(used, c -> c.build(size()));
    return SecretFilter.runs(details, built, notes, origins);
  }

  private GrowingColumn cells(Field field) {
    GrowingColumn column = bySpelling.get(field.name());
    if (column == null) {
      column =
          columns.computeIfAbsent(
              field.name().toLowerCase(Locale.ROOT), name -> new GrowingColumn(field));
      bySpelling.put(field.name(), column);
      Limits.checkCells(size(), columns.size(), "the input");
    }
    return column;
  }
}
