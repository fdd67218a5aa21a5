package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results of Ultralytics' tuner, and training folders with their {@code args.yaml}. */
final class Ultralytics implements ToolReader {
  private static final String FITNESS = "fitness";
  private static final String SETTINGS = "args.yaml";
  private static final String EPOCHS = "results.csv";
  private static final Pattern PARAMETER = Pattern.compile("hyperparameters\\.(.+)");

  @Override
  public String name() {
    return "ultralytics";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    if (file.name.equals(SETTINGS) || file.name.equals(EPOCHS)) {
      Optional<Source> settings = Folders.beside(file.source, SETTINGS).filter(Ultralytics::isOurs);
      if (settings.isPresent()) {
        return List.of(settings.get());
      }
    }
    // Others name a file tune_results.csv too. With a search space of the user's own, lr0 may be
    // absent.
    return file.mainIf(
        file.hasKeys("iteration", FITNESS, "hyperparameters")
            || file.hasColumns(FITNESS, "lr0")
            || (file.name.equals("tune_results.csv") && file.head().startsWith(FITNESS + ",")));
  }

  private static boolean isOurs(Source settings) {
    String head = new ListedFile(settings, true).head();
    return head.contains("\nlr0:") && head.contains("\nimgsz:");
  }

  @Override
  public Optional<Path> folder(Source main) {
    return Folders.of(main).filter(folder -> main.name().endsWith(SETTINGS));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return ToolReader.each(
        files,
        notes,
        file -> folder(file).isPresent() ? List.of(training(file, notes)) : trials(file, notes));
  }

  private static List<LoggedRun> trials(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    RawTable table = TableFile.read(file, notes);
    TextColumn fitness =
        table
            .find(FITNESS)
            .orElseThrow(() -> DamagedFile.unreadable(file.name() + ": it has no fitness"));
    boolean nested = table.has(PARAMETER);
    Set<TextColumn> numeric =
        table.columns().stream()
            .filter(c -> c.cells().anyMatch(NumberStyle::isPlain))
            .collect(Collectors.toSet());
    List<LoggedRun> runs = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      LoggedRun run = new LoggedRun("", file.name(), table.places().get(row).line());
      run.study = file.name();
      run.details = run.details.numbered(row + 1L);
      double value = Documents.number(fitness.text(row));
      // A training that failed is written as a fitness of 0.
      run.objective(FITNESS, Better.HIGH, value == 0 ? Double.NaN : value);
      if (!(value > 0 || value < 0)) {
        run.ended(Status.FAILED, Status.FAILED);
      }
      for (TextColumn column : table.columns()) {
        String name = column.name();
        if (column == fitness || name.equals("iteration")) {
          continue;
        }
        if (!nested && !numeric.contains(column)) {
          run.labels.put(name, column.text(row));
        } else if (nested ? PARAMETER.matcher(name).matches() : !name.contains("/")) {
          run.parameters.put(PARAMETER.matcher(name).replaceFirst("$1"), column.text(row));
        } else {
          run.metrics.put(
              name.replaceFirst("^datasets\\.", ""), Documents.number(column.text(row)));
        }
      }
      runs.add(run);
    }
    return runs;
  }

  private static LoggedRun training(Source settings, Consumer<NoteEntry> notes) throws DamagedFile {
    LoggedRun run = Folders.run(Folders.of(settings).orElseThrow(), settings);
    run.settings.putAll(Documents.cells(YamlTree.read(settings)));
    run.settings.keySet().removeAll(Set.of("name", "project", "save_dir"));
    run.ifVarying.put(
        Field.of("data", Role.CONTEXT), Objects.toString(run.settings.remove("data"), ""));
    // The setting is a limit, and the logged column of that name is the time taken.
    run.settings.remove("time", Level.NONE);
    Optional<Source> epochs = Folders.beside(settings, EPOCHS);
    if (epochs.isPresent()) {
      StepLog log = new StepLog();
      RawTable table = TableFile.read(epochs.get(), notes);
      log.add(table);
      log.writeTo(run);
      takeBest(run, table);
    }
    Stream.of(
            "metrics/mAP50-95(M)",
            "metrics/mAP50-95(P)",
            "metrics/mAP50-95(B)",
            "metrics/accuracy_top1")
        .filter(run.metrics::containsKey)
        .findFirst()
        .ifPresent(name -> run.objectives.put(name, Better.HIGH));
    return run;
  }

  /** The tool keeps best.pt: the last epoch with the highest fitness, which sums these scores. */
  private static void takeBest(LoggedRun run, RawTable epochs) {
    List<TextColumn> scores =
        epochs.columns().stream()
            .filter(column -> column.name().matches("metrics/(mAP50-95.*|accuracy_top\\d)"))
            .toList();
    int best = -1;
    double highest = 0;
    for (int row = 0; row < epochs.size(); row++) {
      double fitness = 0;
      for (TextColumn score : scores) {
        fitness += Documents.number(score.text(row));
      }
      if (fitness >= highest) {
        highest = fitness;
        best = row;
      }
    }
    for (TextColumn column : epochs.columns()) {
      // The time is that of the whole training.
      if (best >= 0 && !column.name().equals("time") && !column.text(best).isEmpty()) {
        run.metrics.replace(column.name(), Documents.number(column.text(best)));
      }
    }
  }
}
