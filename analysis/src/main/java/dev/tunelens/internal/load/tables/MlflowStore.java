package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** An {@code mlruns/} folder, or any part of it, as the table that MLflow would export. */
final class MlflowStore {
  private static final String META = "meta.yaml";

  /** The files below each folder that has a meta.yaml: runs, experiments and models. */
  private final Map<Path, List<Source>> folders = new TreeMap<>();

  MlflowStore(List<Source> files) {
    for (Source file : files) {
      file.path()
          .filter(path -> path.endsWith(META))
          .map(Path::getParent)
          .filter(MlflowStore::isOurs)
          .ifPresent(folder -> folders.put(folder, new ArrayList<>()));
    }
    for (Source file : files) {
      Path folder = file.path().orElse(null);
      while (folder != null && !folders.containsKey(folder)) {
        folder = folder.getParent();
      }
      if (folder != null) {
        requireNonNull(folders.get(folder)).add(file);
      }
    }
  }

  private static boolean isOurs(Path folder) {
    return isRun(folder) || meta(folder).containsKey("experiment_id");
  }

  private static boolean isRun(Path folder) {
    return Files.isDirectory(folder.resolve("params"))
        || Files.isDirectory(folder.resolve("metrics"));
  }

  /** The files that belong to the store. Tables among its artifacts are not tables of runs. */
  List<Source> files() {
    return folders.values().stream().flatMap(List::stream).toList();
  }

  RawTable read(Consumer<NoteEntry> notes) {
    List<MlflowRun> runs = new ArrayList<>();
    List<Path> models = new ArrayList<>();
    for (Path folder : folders.keySet()) {
      Map<String, String> meta = meta(folder);
      Path parent = folder.toAbsolutePath().normalize().getParent();
      Map<String, String> experiment = parent == null ? Map.of() : meta(parent);
      if (meta.containsKey("model_id")) {
        models.add(folder);
      } else if (!meta.containsKey("run_id") && !meta.containsKey("run_uuid")) {
        if (isRun(folder)) {
          notes.accept(DamagedFile.unreadable(folder.resolve(META) + ": it names no run").note());
        }
      } else if (Stream.of(meta, experiment)
          .anyMatch(m -> "deleted".equals(m.get("lifecycle_stage")))) {
        notes.accept(MlflowRun.DELETED.at(folder.toString()));
      } else {
        MlflowRun run =
            new MlflowRun(
                folder.toString(),
                experiment.getOrDefault("name", meta.getOrDefault("experiment_id", "")),
                meta);
        each(folder, "params", notes, (name, file) -> run.cells.put("params." + name, value(file)));
        each(
            folder,
            "tags",
            notes,
            (name, file) -> {
              if (name.equals("mlflow.parentRunId")) {
                run.cells.put("tags." + name, value(file));
              }
            });
        each(
            folder,
            "metrics",
            notes,
            (name, file) ->
                points(file, notes, rest -> run.series(name, dataset(rest)))
                    .forEach(MlflowRun.Series::close));
        runs.add(run);
      }
    }
    Map<String, MlflowRun> byId = new HashMap<>();
    runs.forEach(run -> byId.put(run.id(), run));
    for (Path model : models) {
      Map<String, String> parameters = new TreeMap<>();
      each(model, "params", notes, (name, file) -> parameters.put(name, value(file)));
      MlflowRun.Model logged =
          new MlflowRun.Model(meta(model).getOrDefault("name", ""), parameters);
      // A model's lines name their run before their data set.
      each(
          model,
          "metrics",
          notes,
          (name, file) ->
              points(
                  file,
                  notes,
                  rest -> {
                    MlflowRun run = rest.isEmpty() ? null : byId.get(rest.get(0));
                    return run == null
                        ? null
                        : run.series(logged, name, dataset(rest.subList(1, rest.size())));
                  }));
    }
    return MlflowRun.table(runs);
  }

  private interface Entry {
    void read(String name, Source file) throws IOException;
  }

  /** Reads the files of one kind. A slash in a key is a folder on disk. */
  private void each(Path folder, String kind, Consumer<NoteEntry> notes, Entry entry) {
    Path base = folder.resolve(kind);
    for (Source file : requireNonNull(folders.get(folder))) {
      Path path = file.path().orElseThrow();
      try {
        if (path.startsWith(base) && !path.equals(base)) {
          entry.read(base.relativize(path).toString().replace(File.separatorChar, '/'), file);
        }
      } catch (IOException e) {
        notes.accept(DamagedFile.unreadable(file, e).note());
      } catch (RuntimeException e) {
        notes.accept(DamagedFile.of(file.name(), e).note());
      }
    }
  }

  private static String value(Source file) throws IOException {
    if (file.size() > Limits.CELL_BYTES) {
      throw Limits.tooLong(file.name());
    }
    return MlflowRun.cell(text(file));
  }

  private static String text(Source file) throws IOException {
    try (Reader in = ShortLines.of(file)) {
      return IOUtils.toString(in);
    }
  }

  /** A data set's name, which may hold spaces, is followed by its digest. */
  private static String dataset(List<String> words) {
    return String.join(" ", words.subList(0, Math.max(0, words.size() - 1)));
  }

  /**
   * Adds each line "timestamp value step ..." to the series that its further words name, if any.
   * Returns those series.
   */
  private static Set<MlflowRun.Series> points(
      Source file,
      Consumer<NoteEntry> notes,
      Function<List<String>, MlflowRun.@Nullable Series> named)
      throws IOException {
    Set<MlflowRun.Series> filled = new HashSet<>();
    RowErrors errors = new RowErrors();
    String text = text(file);
    long lastStep = Long.MIN_VALUE;
    int lastWidth = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      errors.reach(errors.line() + 1);
      List<String> parts = List.of(StringUtils.split(lines.next()));
      long step = parts.size() > 2 ? NumberUtils.toLong(parts.get(2), Long.MIN_VALUE) : 0;
      boolean sound =
          parts.size() > 1 && NumberUtils.isDigits(parts.get(0)) && step != Long.MIN_VALUE;
      // MLflow ends every line.
      if (!lines.hasNext()
          && !text.endsWith("\n")
          && (!sound || parts.size() < lastWidth || step < lastStep)) {
        errors.cut("it ends inside a line");
      } else if (sound) {
        MlflowRun.Series series =
            named.apply(parts.subList(Math.min(3, parts.size()), parts.size()));
        if (series != null) {
          series.add(
              (double) step, Double.parseDouble(parts.get(0)), MetricCell.number(parts.get(1)));
          filled.add(series);
        }
        lastStep = step;
        lastWidth = parts.size();
      } else if (!parts.isEmpty()) {
        errors.skip("it is not 'timestamp value step'");
      }
    }
    errors.notes(file).forEach(notes);
    return filled;
  }

  /** The top-level scalars of a meta.yaml, which is all that MLflow needs of YAML. */
  private static Map<String, String> meta(Path folder) {
    Map<String, String> meta = new HashMap<>();
    String text;
    try {
      text = Decoding.text(Source.of(folder.resolve(META)).head());
    } catch (IOException e) {
      // A run without it is reported where runs are read.
      return meta;
    }
    text.lines()
        .filter(line -> line.indexOf(':') > 0 && !Character.isWhitespace(line.charAt(0)))
        .forEach(
            line ->
                meta.put(
                    line.substring(0, line.indexOf(':')),
                    scalar(line.substring(line.indexOf(':') + 1).strip())));
    return meta;
  }

  private static String scalar(String text) {
    boolean quoted =
        text.length() > 1
            && "'\"".indexOf(text.charAt(0)) >= 0
            && text.endsWith(text.substring(0, 1));
    return quoted
        ? text.substring(1, text.length() - 1).replace("''", "'")
        : text.equals("null") ? "" : text;
  }
}
