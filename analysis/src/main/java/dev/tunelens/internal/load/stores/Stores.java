package dev.tunelens.internal.load.stores;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Database;
import dev.tunelens.internal.io.PostgresAddress;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.SqliteFile;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.tables.MlflowDatabase;
import dev.tunelens.internal.load.tables.RunTables;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Loads the databases of Optuna and MLflow, from SQLite or PostgreSQL, and Optuna's journal. */
public final class Stores implements RunFormat {
  private static final String OPTUNA = "optuna";
  private static final String MLFLOW = "mlflow";
  private static final Pattern JOURNAL_NAME =
      Pattern.compile("(?is).*(\\.log|\\.jsonl|journal[^/\\\\]*)(\\.gz)?");
  private static final Pattern TABLE_NAME =
      Pattern.compile("(?is).*\\.(csv|tsv|json|jsonl)(\\.gz)?");
  private static final Pattern ARTIFACT = Pattern.compile("(?s).*[/\\\\](ml)?artifacts[/\\\\].*");

  /** The tools whose stores are wanted. */
  private final List<String> tools;

  private Stores(List<String> tools) {
    this.tools = tools;
  }

  public static RunFormat any() {
    return new Stores(List.of(OPTUNA, MLFLOW));
  }

  @Override
  public List<RunFormat> variants() {
    return tools.stream().<RunFormat>map(tool -> new Stores(List.of(tool))).toList();
  }

  @Override
  public String name() {
    return tools.get(0);
  }

  @Override
  public String description() {
    return "a database of " + Words.either(tools, 2);
  }

  /** In a folder, only a sound store counts: a stray database must not hide the tables there. */
  @Override
  public boolean recognizes(Input input) {
    return input.server().isPresent()
        || stores(input).stream().anyMatch(file -> !input.isFolder() || isSound(file));
  }

  private static boolean isSound(Source file) {
    return OptunaJournal.recognizes(file)
        || SqliteFile.mayHave(file, List.of(OptunaDatabase.TABLES, MlflowDatabase.TABLES));
  }

  private List<Source> stores(Input input) {
    boolean named = !input.isFolder();
    return input.files().stream()
        .filter(
            file ->
                ((named || SqliteFile.isNamedAsOne(file)) && SqliteFile.recognizes(file))
                    || (tools.contains(OPTUNA)
                        && (named || JOURNAL_NAME.matcher(file.name()).matches())
                        && OptunaJournal.recognizes(file)))
        .toList();
  }

  @Override
  public void read(List<Input> inputs, RunsBuilder runs) {
    Contents contents = new Contents(runs);
    Set<Object> seen = new HashSet<>();
    for (Input input : inputs) {
      Set<String> formats = new TreeSet<>();
      List<Source> files = stores(input);
      PostgresAddress server = input.server().orElse(null);
      try {
        if (server != null && seen.add(server.toString())) {
          formats.add(server.read(database -> contents.add(database, input.name())));
        }
      } catch (DamagedFile e) {
        runs.note(e.note());
      }
      for (Source file : files) {
        try {
          if (seen.add(Input.identity(file))) {
            formats.add(contents.add(file));
          }
        } catch (DamagedFile e) {
          runs.note(e.note());
        } catch (RuntimeException e) {
          runs.note(DamagedFile.among(input.isFolder(), file, e).note());
        }
      }
      noteTables(input, files, runs);
      runs.origin(
          input
              .origin(formats.isEmpty() ? "database" : String.join(", ", formats), files, List.of())
              .protecting(files.stream().flatMap(file -> SqliteFile.logs(file).stream()).toList()));
    }
    OptunaRuns.add(contents.studies, runs);
    RunTables.addMlflow(contents.trackers, runs);
  }

  private static void noteTables(Input input, List<Source> stores, RunsBuilder runs) {
    for (Source file : input.files()) {
      if (TABLE_NAME.matcher(file.name()).matches()
          && !ARTIFACT.matcher(file.name()).matches()
          && !stores.contains(file)) {
        runs.note(
            NoteCode.TABLES_BESIDE_STORE
                .note(
                    "A folder holds a store, so the tables in it were not read. Name them as inputs, or give --from table.")
                .at(file.name()));
      }
    }
  }

  /** What the stores hold. A store adds nothing until it has been read to its end. */
  private final class Contents {
    final List<OptunaStudy> studies = new ArrayList<>();
    final Map<String, RawTable> trackers = new LinkedHashMap<>();
    private final RunsBuilder runs;

    Contents(RunsBuilder runs) {
      this.runs = runs;
    }

    /** Returns the tool whose store it is. */
    String add(Source file) throws DamagedFile {
      if (SqliteFile.recognizes(file)) {
        return SqliteFile.read(file, database -> add(database, file.name()));
      }
      studies.addAll(OptunaJournal.read(file, runs::note));
      return OPTUNA;
    }

    /** One database may serve both tools, which then most likely hold the same runs. */
    String add(Database database, String name) throws SQLException, DamagedFile {
      boolean optuna =
          tools.contains(OPTUNA) && database.tables().containsAll(OptunaDatabase.TABLES);
      boolean mlflow =
          tools.contains(MLFLOW) && database.tables().containsAll(MlflowDatabase.TABLES);
      if (optuna && mlflow) {
        throw Database.skipped(
            name,
            "it holds the tables of both Optuna and MLflow",
            "Choose with --from optuna or --from mlflow.");
      }
      if (mlflow) {
        trackers.put(name, MlflowDatabase.read(database, name, runs::note));
        return MLFLOW;
      }
      if (!optuna) {
        Set<String> tables = new TreeSet<>(database.tables());
        throw Database.skipped(
            name,
            tables.isEmpty() ? "it has no tables" : "it has other tables: " + Words.list(tables, 3),
            "It is not "
                + Words.either(
                    tools.stream()
                        .map(tool -> tool.equals(OPTUNA) ? "Optuna's" : "MLflow's")
                        .toList(),
                    2)
                + ", so export its table of runs as CSV.");
      }
      try {
        studies.addAll(OptunaDatabase.read(database, name));
      } catch (DamagedRow e) {
        throw Database.skipped(
            name, String.valueOf(e.getMessage()), "Check that its own tool can open it.");
      }
      return OPTUNA;
    }
  }
}
