package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.tables.LoggedRun;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Lightning's log folders: {@code hparams.yaml}, with {@code metrics.csv} or event files. */
final class Lightning implements ToolReader {
  private static final String SETTINGS = "hparams.yaml";
  private static final String METRICS = "metrics.csv";

  @Override
  public String name() {
    return "lightning";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    if (!file.name.equals(SETTINGS) && !file.name.equals(METRICS)) {
      return List.of();
    }
    Path folder = Folders.of(file.source).orElseThrow();
    Optional<Source> settings = Folders.file(folder, SETTINGS);
    boolean version = Folders.name(folder).matches("version_\\d+");
    boolean steps =
        Folders.file(folder, METRICS)
            .filter(own -> new ListedFile(own, true).hasColumns("step"))
            .isPresent();
    if (settings.isEmpty()) {
      return file.mainIf(version && steps);
    }
    return version || steps || !events(folder).isEmpty() ? List.of(settings.get()) : List.of();
  }

  @Override
  public Optional<Path> folder(Source main) {
    return Folders.of(main);
  }

  private static List<Source> events(Path folder) {
    return Folders.below(folder).stream().filter(EventFile::isNamedSo).toList();
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    List<Source> ordered =
        files.stream()
            .sorted(Comparator.comparing(file -> Folders.of(file).orElseThrow(), Folders.IN_ORDER))
            .toList();
    return ToolReader.each(ordered, notes, file -> List.of(run(file, notes)));
  }

  private static LoggedRun run(Source main, Consumer<NoteEntry> notes) throws DamagedFile {
    Path folder = Folders.of(main).orElseThrow();
    LoggedRun run = Folders.run(folder, main);
    if (Folders.name(folder).startsWith("version_")) {
      run.details = run.details.numbered(Folders.number(folder));
    }
    Optional<Source> settings = Folders.file(folder, SETTINGS);
    if (settings.isPresent()) {
      run.settings.putAll(Documents.cells(YamlTree.read(settings.get())));
    }
    Optional<Source> metrics = Folders.file(folder, METRICS).filter(file -> file.size() > 0);
    if (metrics.isPresent()) {
      StepLog log = new StepLog();
      log.add(TableFile.read(metrics.get(), notes));
      log.writeTo(run);
    } else {
      EventFile.writeAll(events(folder), folder, run, notes);
    }
    return run;
  }
}
