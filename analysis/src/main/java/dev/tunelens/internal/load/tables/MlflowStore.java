package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Damage;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.RecordTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Level;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An {@code mlruns/} folder, or any part of it, as the table that MLflow would export. */
final class MlflowStore {
  static final NoteEntry DELETED =
      NoteEntry.info("runs-deleted", "Runs that were deleted in MLflow are left out.");
  private static final String META = "meta.yaml";
  private static final Map<String, String> STATUSES =
      Map.of("1", "RUNNING", "2", "SCHEDULED", "3", "FINISHED", "4", "FAILED", "5", "KILLED");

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
    List<Map.Entry<RawTable.Place, Map<String, String>>> records = new ArrayList<>();
    folders.forEach(
        (folder, files) -> {
          Map<String, String> meta = meta(folder);
          Path parent = folder.toAbsolutePath().normalize().getParent();
          Map<String, String> experiment = parent == null ? Map.of() : meta(parent);
          if (!meta.containsKey("run_id") && !meta.containsKey("run_uuid")) {
            if (isRun(folder) && !meta.containsKey("model_id")) {
              notes.accept(Damage.unreadable(folder.resolve(META) + ": it names no run").note());
            }
          } else if (Stream.of(meta, experiment)
              .anyMatch(m -> "deleted".equals(m.get("lifecycle_stage")))) {
            notes.accept(DELETED.at(folder.toString()));
          } else {
            Map<String, String> record = standard(meta);
            record.put(
                "experiment",
                experiment.getOrDefault("name", meta.getOrDefault("experiment_id", "")));
            double start = Level.literal(meta.getOrDefault("start_time", "")).number();
            List<Curve> curves = new ArrayList<>();
            files.forEach(
                file -> logged(folder, file, record, start, notes).ifPresent(curves::add));
            records.add(Map.entry(new RawTable.Place(folder.toString(), 0, curves), record));
          }
        });
    return table(records);
  }

  /** The table of these runs, from the earliest. */
  static RawTable table(List<Map.Entry<RawTable.Place, Map<String, String>>> records) {
    RecordTable table = new RecordTable();
    records.stream()
        .sorted(Comparator.comparing(entry -> entry.getValue().getOrDefault("Start Time", "")))
        .forEach(entry -> table.add(entry.getValue(), entry.getKey()));
    RawTable all = table.build();
    // As in MLflow's export: parameters and metrics by name, after the standard columns.
    Comparator<TextColumn> order =
        Comparator.comparing(c -> c.name().contains(".") ? c.name() : "");
    return new RawTable(all.columns().stream().sorted(order).toList(), all.places());
  }

  /** The columns that every run has, from the fields that MLflow keeps of it. */
  static Map<String, String> standard(Map<String, String> meta) {
    Map<String, String> record = new LinkedHashMap<>();
    String start = meta.getOrDefault("start_time", "");
    String end = meta.getOrDefault("end_time", "");
    boolean started = start.matches("\\d{1,15}");
    boolean ended =
        started && end.matches("\\d{1,15}") && Long.parseLong(end) >= Long.parseLong(start);
    record.put("Start Time", started ? Instant.ofEpochMilli(Long.parseLong(start)).toString() : "");
    record.put("Duration", ended ? Long.parseLong(end) - Long.parseLong(start) + "ms" : "");
    record.put("Run ID", meta.getOrDefault("run_id", meta.getOrDefault("run_uuid", "")));
    record.put("Name", meta.getOrDefault("run_name", meta.getOrDefault("name", "")));
    record.put("User", meta.getOrDefault("user_id", ""));
    String status = meta.getOrDefault("status", "");
    record.put("Status", STATUSES.getOrDefault(status, status));
    return record;
  }

  /** Adds a parameter, or a metric and gives its curve. A slash in its key is a folder on disk. */
  private static Optional<Curve> logged(
      Path run, Source file, Map<String, String> record, double start, Consumer<NoteEntry> notes) {
    Path path = run.relativize(file.path().orElseThrow());
    String kind = path.getName(0).toString();
    boolean series = kind.equals("metrics");
    if (path.getNameCount() < 2
        || !(series
            || kind.equals("params")
            || path.equals(Path.of("tags", "mlflow.parentRunId")))) {
      return Optional.empty();
    }
    String name = path.subpath(1, path.getNameCount()).toString().replace(File.separatorChar, '/');
    try (BufferedReader in = ShortLines.of(file)) {
      if (!series && file.size() > Limits.CELL_BYTES) {
        throw Limits.tooLong(file.name());
      }
      Curve.Builder curve = Curve.named(name);
      record.put(
          kind + "." + name,
          !series
              ? in.lines().collect(Collectors.joining("\n")).strip()
              : latest(in, file, start, curve, notes));
      return Optional.of(curve.build());
    } catch (IOException e) {
      notes.accept(Damage.unreadable(file, e).note());
    } catch (UncheckedIOException e) {
      notes.accept(Damage.unreadable(file, requireNonNull(e.getCause())).note());
    } catch (RuntimeException e) {
      notes.accept(Damage.of(file.name(), e).note());
    }
    return Optional.empty();
  }

  /**
   * The value that MLflow shows: that of the highest step, then the latest time, then the greatest.
   */
  private static String latest(
      BufferedReader in, Source file, double start, Curve.Builder curve, Consumer<NoteEntry> notes)
      throws IOException {
    String value = "";
    long[] newest = {Long.MIN_VALUE, Long.MIN_VALUE};
    double greatest = Double.NaN;
    int number = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      number++;
      String[] parts = line.strip().split("\\s+", -1);
      String step = parts.length > 2 ? parts[2] : "0";
      if (parts.length > 1 && parts[0].matches("\\d{1,18}") && step.matches("-?\\d{1,18}")) {
        long[] when = {Long.parseLong(step), Long.parseLong(parts[0])};
        MetricCell cell = MetricCell.of(parts[1]);
        double logged = cell == null ? Double.NaN : cell.value();
        curve.add((double) when[0], ((double) when[1] - start) / 1000, logged);
        int order = Arrays.compare(when, newest);
        if (order > 0 || (order == 0 && (logged > greatest || Double.isNaN(greatest)))) {
          greatest = logged;
          newest = when;
          value = parts[1];
        }
      } else if (!line.isBlank()) {
        notes.accept(
            NoteEntry.warning(
                    "rows-skipped",
                    "Rows that could not be read were skipped. Mend them to have them counted.")
                .at(file.name() + ", line " + number + ": it is not 'timestamp value step'"));
      }
    }
    return value;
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
