package dev.tunelens.internal.load.tools;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.SearchRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Folders of TensorBoard event files. One run may be spread over a folder and those below it. */
final class TensorBoard implements ToolReader {
  private static final Set<String> SPLITS =
      ColumnName.vocabulary("train training validation valid val eval test metrics");

  @Override
  public String name() {
    return "tensorboard";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        EventFile.isNamedSo(file.source)
            || (file.named && EventFile.startsWithRecord(file.source)));
  }

  @Override
  public Optional<Path> folder(Source main) {
    return Folders.of(main).map(own -> isSplit(own) ? Folders.parent(own) : own);
  }

  /** Whether the folder holds one part of a run, as Keras's train and validation do. */
  static boolean isSplit(Path folder) {
    return SPLITS.contains(Folders.name(folder));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    Map<Path, List<EventSession>> folders = new TreeMap<>();
    for (Source file : files) {
      EventFile.read(file, notes)
          .forEach(own -> folders.computeIfAbsent(own.folder, key -> new ArrayList<>()).add(own));
    }
    List<LoggedRun> runs = new ArrayList<>();
    byRun(folders, notes)
        .forEach(
            (home, sessions) -> split(sessions).forEach(own -> runs.add(run(home, own, folders))));
    return runs;
  }

  /** The sessions under the folders of their runs. */
  private static Map<Path, List<EventSession>> byRun(
      Map<Path, List<EventSession>> folders, Consumer<NoteEntry> notes) {
    Map<Path, Long> children =
        folders.keySet().stream()
            .filter(folder -> hasSettings(folders.getOrDefault(folder, List.of())))
            .collect(Collectors.groupingBy(Folders::parent, Collectors.counting()));
    Map<Path, List<EventSession>> runs = new TreeMap<>(Folders.IN_ORDER);
    folders.forEach(
        (folder, sessions) -> {
          if (hasSettings(sessions)) {
            // PyTorch's add_hparams writes to a folder of its own, and leaves the curves above it.
            Path parent = Folders.parent(folder);
            boolean only =
                children.getOrDefault(parent, 0L) == 1
                    && (hasScalars(folders.getOrDefault(parent, List.of()))
                        || Folders.name(folder).matches("\\d{10}\\.\\d+"));
            runs.computeIfAbsent(
                    only || (isSplit(folder) && !hasRivals(folder, folders)) ? parent : folder,
                    key -> new ArrayList<>())
                .addAll(sessions);
          }
        });
    Set<Path> homes = Set.copyOf(runs.keySet());
    folders.forEach(
        (folder, sessions) -> {
          boolean damaged = sessions.stream().anyMatch(own -> !own.status.isEmpty());
          if (hasSettings(sessions) || !(hasScalars(sessions) || damaged)) {
            return;
          }
          Optional<Path> home =
              Stream.iterate(folder, Folders::parent).limit(3).filter(homes::contains).findFirst();
          if (home.isEmpty() && children.containsKey(folder)) {
            notes.accept(
                NoteCode.FILE_IGNORED
                    .note(
                        "Scalars in a folder above several runs belong to none of them, and are left out.")
                    .at(folder.toString()));
          } else {
            Path own =
                isSplit(folder) || isSeries(folder, sessions) ? Folders.parent(folder) : folder;
            runs.computeIfAbsent(home.orElse(own), key -> new ArrayList<>()).addAll(sessions);
          }
        });
    Set<Path> used = new HashSet<>();
    runs.keySet()
        .forEach(home -> Stream.iterate(home, Folders::parent).limit(4).forEach(used::add));
    for (Path folder : folders.keySet()) {
      if (!used.contains(folder)
          && Stream.iterate(folder, Folders::parent).limit(3).noneMatch(runs::containsKey)) {
        notes.accept(
            DamagedFile.unreadable(
                    folder + ": its event files hold no scalars and no hyperparameters")
                .note());
      }
    }
    return runs;
  }

  /** Whether a folder beside this one is a run, or has other settings. Then its name is a run's. */
  private static boolean hasRivals(Path folder, Map<Path, List<EventSession>> folders) {
    List<EventSession> own = requireNonNull(folders.get(folder));
    return folders.values().stream()
        .flatMap(List::stream)
        .filter(
            other ->
                !other.hyperparameters.isEmpty()
                    && !other.folder.equals(folder)
                    && Folders.parent(other.folder).equals(Folders.parent(folder)))
        .anyMatch(
            other ->
                !isSplit(other.folder)
                    || own.stream()
                        .anyMatch(
                            one ->
                                EventSession.conflict(one.hyperparameters, other.hyperparameters)));
  }

  /** PyTorch's add_scalars writes each series of a tag to a folder named TAG_SERIES. */
  private static boolean isSeries(Path folder, List<EventSession> sessions) {
    return hasScalars(sessions)
        && sessions.stream()
            .flatMap(own -> own.tags().stream())
            .allMatch(tag -> Folders.name(folder).startsWith(tag.replace('/', '_') + "_"));
  }

  private static boolean hasSettings(List<EventSession> sessions) {
    return sessions.stream().anyMatch(own -> !own.hyperparameters.isEmpty());
  }

  private static boolean hasScalars(List<EventSession> sessions) {
    return sessions.stream().anyMatch(own -> !own.tags().isEmpty());
  }

  /** A folder that was used again with other hyperparameters holds several runs, in time order. */
  private static List<List<EventSession>> split(List<EventSession> sessions) {
    List<List<EventSession>> runs = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    for (EventSession session :
        sessions.stream().sorted(Comparator.comparingDouble(own -> own.start)).toList()) {
      if (runs.isEmpty() || EventSession.conflict(session.hyperparameters, settings)) {
        runs.add(new ArrayList<>());
        settings.clear();
      }
      settings.putAll(session.hyperparameters);
      runs.get(runs.size() - 1).add(session);
    }
    return runs;
  }

  private static LoggedRun run(
      Path home, List<EventSession> sessions, Map<Path, List<EventSession>> folders) {
    LoggedRun run = Folders.run(home, sessions.get(0).file);
    Map<String, SearchRange> ranges = new HashMap<>();
    folders
        .getOrDefault(Folders.parent(home), List.of())
        .forEach(experiment -> ranges.putAll(experiment.ranges));
    for (EventSession session : sessions) {
      run.settings.putAll(session.hyperparameters);
      ranges.putAll(session.ranges);
    }
    run.details = run.details.sampledFrom(ranges);
    EventSession.writeTo(sessions, home, run);
    return run;
  }
}
