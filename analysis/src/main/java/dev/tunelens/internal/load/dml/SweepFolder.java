package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One sweep's folder and the files in it.
 *
 * @param shown its path for messages
 * @param place its absolute path, for context: LIBRARY/CLUSTER/DATASET/METHOD/SWEEP
 * @param skipped notes about the files in it that are not read
 */
record SweepFolder(
    String shown, String place, Map<TraceFileKind, Source> files, List<NoteEntry> skipped)
    implements Serializable {
  static final String HYPER = "hyper";
  static final String PLATFORM = "platform";
  static final String JOINT = "joint";
  private static final Map<String, String> KINDS =
      Map.of(
          "tuning-hyper-parameters",
          HYPER,
          "tuning-platform-parameters",
          PLATFORM,
          "multi-level-tuning",
          JOINT);

  /** The sweeps in the input, or the one that it is a part of. */
  static List<SweepFolder> find(Input input, Consumer<NoteEntry> notes) {
    Map<Path, SweepFolder> folders = new LinkedHashMap<>();
    List<Source> files = input.files();
    Optional<Path> whole = input.path().flatMap(path -> enclosing(path, input.isFolder()));
    if (whole.isPresent()) {
      files = Input.of(whole.get().toString()).files();
      notes.accept(
          NoteCode.WHOLE_SWEEP
              .note("The input is part of a sweep, so the whole sweep was read.")
              .at(input.name()));
    }
    for (Source file : files) {
      file.place()
          .ifPresent(
              path ->
                  folders.computeIfAbsent(home(path), home -> empty(home, file)).take(path, file));
    }
    return folders.values().stream().filter(SweepFolder::isSweep).toList();
  }

  /** The sweep folder above a trace file or a subfolder such as System. */
  private static Optional<Path> enclosing(Path path, boolean folder) {
    Path absolute = path.toAbsolutePath().normalize();
    boolean part =
        folder
            ? TraceFileKind.isSubfolder(name(absolute))
            : TraceFileKind.of(subfolder(absolute), name(absolute)).isPresent();
    Path sweep = folder ? absolute.getParent() : home(absolute);
    return Optional.ofNullable(sweep)
        .filter(above -> part && KINDS.containsKey(name(above).toLowerCase(Locale.ROOT)));
  }

  Path absolute() {
    return Path.of(place);
  }

  private static SweepFolder empty(Path home, Source file) {
    // A path has no room for the two slashes of a URL.
    String shown =
        home(Path.of(file.name()))
            .toString()
            .replaceFirst(
                "^(\\w{2,}):/(?=[^/])", file.name().matches("\\w+://[^/].*") ? "$1://" : "$0");
    return new SweepFolder(
        shown, home.toString(), new EnumMap<>(TraceFileKind.class), new ArrayList<>());
  }

  private static String subfolder(Path file) {
    String parent = name(file.getParent());
    return TraceFileKind.isSubfolder(parent)
            && !name(file).toLowerCase(Locale.ROOT).startsWith("configuration.")
        ? parent
        : "";
  }

  private static Path home(Path file) {
    return file.resolve(subfolder(file).isEmpty() ? ".." : "../..").normalize();
  }

  private static String name(@Nullable Path path) {
    return path == null ? "" : Objects.toString(path.getFileName(), "");
  }

  private void take(Path path, Source file) {
    Optional<TraceFileKind> kind = TraceFileKind.of(subfolder(path), name(path));
    String lower = name(path).toLowerCase(Locale.ROOT);
    if (kind.isPresent() && files.putIfAbsent(kind.get(), file) != null) {
      skipped.add(
          NoteCode.FILE_SKIPPED
              .note(
                  "A file is there both plain and gzipped, and only one was read. Remove the other.")
              .at(file.name()));
    } else if (kind.isEmpty() && (lower.endsWith(".csv") || lower.endsWith(".csv.gz"))) {
      // Such as the release's applicativeOldExecutions.csv, a leftover with other columns.
      skipped.add(
          NoteCode.FILE_SKIPPED
              .note("A file is no part of the trace layout, and was skipped.")
              .at(file.name()));
    }
  }

  private boolean isSweep() {
    boolean named = KINDS.containsKey(name(absolute()).toLowerCase(Locale.ROOT));
    boolean measured =
        files.keySet().stream().anyMatch(kind -> kind.compareTo(TraceFileKind.APPLICATIVE) >= 0);
    return named
        ? !files.isEmpty()
        : files.containsKey(TraceFileKind.APPLICATIVE)
            || (measured && files.containsKey(TraceFileKind.CONFIGURATION));
  }

  /** Equal for one folder, however it was reached. */
  Path identity() {
    try {
      return absolute().toRealPath();
    } catch (IOException e) {
      return absolute();
    }
  }

  /** hyper, platform or joint; the folder's own name if it has none of the usual ones. */
  String kind() {
    return KINDS.getOrDefault(name(absolute()).toLowerCase(Locale.ROOT), name(absolute()));
  }

  /** Whether a library or a cluster is named where the layout puts one. */
  boolean isInTree() {
    return ancestor(3).toLowerCase(Locale.ROOT).startsWith("cluster")
        || List.of("MLlib", "BigDL").contains(ancestor(4));
  }

  /** The name of the folder this many levels up; empty above the root. */
  String ancestor(int up) {
    int index = absolute().getNameCount() - 1 - up;
    return index < 0 ? "" : absolute().getName(index).toString();
  }
}
