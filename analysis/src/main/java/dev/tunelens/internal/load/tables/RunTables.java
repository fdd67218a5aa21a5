package dev.tunelens.internal.load.tables;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.UnitColumn;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Loads tables with a row for each run, from any tool, in files or folders. */
public final class RunTables implements RunFormat {
  static final Dialect PLAIN = new PlainTable();
  private static final Dialect MLFLOW = new Mlflow();

  /** In the order in which they are asked. */
  private static final List<Dialect> TOOLS =
      List.of(new Optuna(), new ScikitLearn(), MLFLOW, new RayTune(), new WeightsAndBiases());

  private static final List<Dialect> ALL =
      Stream.concat(Stream.of(new OwnCsv()), Stream.concat(TOOLS.stream(), Stream.of(PLAIN)))
          .toList();

  private final List<Dialect> dialects;

  private RunTables(List<Dialect> dialects) {
    this.dialects = dialects;
  }

  /** Reads each table as what its columns show it to be. */
  public static RunFormat any() {
    return new RunTables(ALL);
  }

  /** Adds the tables of MLflow's databases, given by their names. */
  public static void addMlflow(Map<String, RawTable> tables, RunsBuilder runs) {
    TablePool pool = new TablePool(runs);
    tables.forEach((name, table) -> pool.add(MLFLOW, table, name));
    pool.finish();
  }

  /** The runs in a table that a program made, read as they would be from a file. */
  public static Runs of(RawTable table) {
    if (table.size() == 0 || table.columns().isEmpty()) {
      throw TraceException.input("The table is empty. Give one that has a row for each run.");
    }
    RunsBuilder runs = new RunsBuilder();
    Dialect dialect = ALL.stream().filter(d -> d.recognizes(table)).findFirst().orElseThrow();
    TablePool pool = new TablePool(runs);
    pool.add(dialect, table, table.file());
    pool.finish();
    runs.origin(new Origin(table.file(), dialect.name(), List.of(), 0, 0, List.of()));
    Runs read = runs.build();
    return UnitColumn.convert(read, read);
  }

  @Override
  public List<RunFormat> variants() {
    return Stream.concat(TOOLS.stream(), Stream.of(PLAIN))
        .<RunFormat>map(d -> new RunTables(List.of(d)))
        .toList();
  }

  @Override
  public String name() {
    return dialects.get(dialects.size() - 1).name();
  }

  @Override
  public String description() {
    return "a CSV, TSV, JSON, Parquet or Excel table with a header and a row for each run, or an mlruns folder";
  }

  @Override
  public boolean recognizes(Input input) {
    return new TableSearch(input).findsAny();
  }

  @Override
  public void read(List<Input> inputs, RunsBuilder runs) {
    TablePool pool = new TablePool(runs);
    Set<Object> seen = new HashSet<>();
    for (Input input : inputs) {
      TableSearch found = new TableSearch(input);
      Set<String> formats = new LinkedHashSet<>();
      if (!found.store.files().isEmpty()) {
        pool.add(MLFLOW, found.store.read(runs::note), input.name());
        formats.add(MLFLOW.name());
      }
      for (Source file : found.tables) {
        if (seen.add(Input.identity(file))) {
          read(file, input, pool, runs).ifPresent(formats::add);
        }
      }
      found.others.forEach(
          file ->
              runs.note(
                  NoteCode.FILE_IGNORED
                      .note(
                          "Files in a folder are read only if they are named as tables: .csv, .tsv, .json, .jsonl, .parquet or .xlsx.")
                      .at(file.name())));
      Set<String> emitted = pool.addUnlessEmitted();
      List<Source> files =
          Stream.concat(
                  found.store.files().stream(),
                  found.tables.stream().filter(file -> !emitted.contains(file.name())))
              .toList();
      runs.origin(
          input.origin(formats.isEmpty() ? name() : String.join(", ", formats), files, List.of()));
    }
    pool.finish();
  }

  /** Returns the name of the table's format, if it was read. */
  private Optional<String> read(Source file, Input input, TablePool pool, RunsBuilder runs) {
    boolean inFolder = input.isFolder();
    try {
      if (TableSearch.isForeign(file)) {
        throw DamagedFile.unreadable(
            file.name() + ": it is not a table of runs; name it as an input of its own");
      }
      RawTable table = Partitions.restore(TableFile.read(file, runs::note), file, input);
      if (table.size() == 0) {
        runs.note(NoteCode.TABLE_EMPTY.note("A table has no rows.").at(file.name()));
        return Optional.empty();
      }
      if (inFolder && WeightsAndBiases.isChart(table)) {
        throw DamagedFile.unreadable(
            file.name() + ": it is a W&B chart export, not a table of runs");
      }
      Dialect dialect =
          dialects.stream()
              .filter(d -> d.recognizes(table))
              .findFirst()
              .orElseGet(() -> forced(table));
      if (inFolder) {
        pool.addFromFolder(dialect, table, file);
      } else {
        pool.add(dialect, table, file.name());
      }
      return Optional.of(dialect.name());
    } catch (DamagedFile e) {
      runs.note(e.note());
      return Optional.empty();
    } catch (RuntimeException e) {
      // Too many runs in all is no fault of the last file.
      if (pool.isFull()) {
        throw e;
      }
      runs.note(DamagedFile.among(inFolder, file, e).note());
      return Optional.empty();
    }
  }

  /** Trackers let users leave out any column, but the other tools' prefixes cannot be absent. */
  private Dialect forced(RawTable table) {
    Dialect dialect = dialects.get(0);
    if (dialect instanceof Mlflow || dialect instanceof WeightsAndBiases) {
      return dialect;
    }
    throw TraceException.input(
        "Cannot read %s as %s: it lacks that format's columns. Leave out --from to have it recognised."
            .formatted(table.file(), dialect.name()));
  }
}
