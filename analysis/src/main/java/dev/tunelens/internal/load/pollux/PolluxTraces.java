package dev.tunelens.internal.load.pollux;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.History;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads folders of {@code validation-BATCH.csv}, one training run each, and {@code
 * scalability.csv}, the time of a step by replicas and batch on each.
 */
public final class PolluxTraces implements RunFormat {
  private static final Pattern CURVE = Pattern.compile("validation-([1-9]\\d{0,8})\\.csv(\\.gz)?");
  private static final Pattern TIMES = Pattern.compile("scalability\\.csv(\\.gz)?");

  private static final Field WORKLOAD = Field.of("workload", Role.CONTEXT);
  private static final Field REPLICAS = Field.parameter("num_replicas", Layer.PLATFORM);
  private static final Field LOCAL_BATCH = Field.parameter("local_bsz", Layer.HYPER);
  private static final Field NODES = Field.of("num_nodes", Role.LABEL);
  private static final Field STEP_TIME =
      Field.metric("step_time", Unit.SECONDS, Better.LOW).asHeadline();
  private static final Field SYNC_TIME = Field.metric("sync_time", Unit.SECONDS, Better.LOW);

  @Override
  public String name() {
    return "pollux";
  }

  @Override
  public String description() {
    return "folders that hold scalability.csv and validation-BATCH.csv";
  }

  @Override
  public boolean recognizes(Input input) {
    return input.isFolder() && folders(input).values().stream().anyMatch(PolluxTraces::isModel);
  }

  private static Map<Path, List<Source>> folders(Input input) {
    Map<Path, List<Source>> folders = new LinkedHashMap<>();
    for (Source file : input.files()) {
      file.path()
          .map(path -> path.toAbsolutePath().normalize().getParent())
          .ifPresent(folder -> folders.computeIfAbsent(folder, key -> new ArrayList<>()).add(file));
    }
    return folders;
  }

  private static boolean isModel(List<Source> files) {
    return Stream.of(CURVE, TIMES)
        .allMatch(kind -> files.stream().anyMatch(file -> match(kind, file).matches()));
  }

  private static Matcher match(Pattern kind, Source file) {
    return kind.matcher(file.path().map(Path::getFileName).map(Path::toString).orElse(""));
  }

  @Override
  public void read(List<Input> inputs, RunsBuilder runs) {
    Map<Path, List<Source>> all = new LinkedHashMap<>();
    for (Input input : inputs) {
      all.putAll(folders(input));
      runs.origin(input.origin(name(), input.files(), List.of()));
    }
    all.forEach(
        (folder, files) -> {
          long namesakes =
              all.keySet().stream()
                  .filter(other -> Objects.equals(other.getFileName(), folder.getFileName()))
                  .count();
          readModel(String.valueOf(namesakes > 1 ? folder : folder.getFileName()), files, runs);
        });
  }

  private static void readModel(String model, List<Source> files, RunsBuilder runs) {
    TreeSet<Double> timed = new TreeSet<>();
    TreeMap<Integer, Source> curves = new TreeMap<>();
    for (Source file : files) {
      Matcher curve = match(CURVE, file);
      if (match(TIMES, file).matches()) {
        readTimes(model, file, timed, runs);
      } else if (!curve.matches()
          || curves.putIfAbsent(Integer.valueOf(curve.group(1)), file) != null) {
        runs.note(
            NoteCode.FILE_IGNORED
                .note(
                    "A file that is neither a curve nor step times, or that repeats one, was not read.")
                .at(file.name()));
      }
    }
    if (curves.isEmpty()) {
      return;
    }
    // The files give only the global batch. The smallest is taken to be that of one replica.
    double each = curves.firstKey();
    double local =
        timed.stream()
            .min(Comparator.comparingDouble(batch -> Math.abs(Math.log(batch / each))))
            .orElse(each);
    runs.note(
        NoteCode.REPLICAS_ASSUMED
            .note(
                "A curve's replicas are taken to be its batch over the smallest batch, and its local_bsz the nearest one that was timed.")
            .about(Map.of(WORKLOAD.name(), model))
            .at(model + ": batch " + Level.exact(each) + ", timed at " + Level.exact(local)));
    curves.forEach(
        (batch, file) -> {
          SortedMap<Double, Double> values = readCurve(file, runs);
          if (!values.isEmpty()) {
            runs.set(
                add(model, batch / each, local, RunDetails.NONE.readAt(file.name(), 0), runs),
                History.FIELD,
                History.format(values));
          }
        });
  }

  private static int add(
      String model, double replicas, double local, RunDetails details, RunsBuilder runs) {
    int row = runs.add(Status.FINISHED, details);
    runs.set(row, WORKLOAD, model);
    runs.set(row, REPLICAS, Level.exact(replicas));
    runs.set(row, LOCAL_BATCH, Level.exact(local));
    return row;
  }

  private static void readTimes(String model, Source file, Set<Double> timed, RunsBuilder runs) {
    try {
      Layout layout =
          Layout.of(file, List.of(REPLICAS.name(), LOCAL_BATCH.name(), STEP_TIME.name()));
      int[] rowsRead = {0};
      Consumer<Line> rows =
          line -> {
            double replicas = line.number(layout.column(REPLICAS.name()));
            double local = line.number(layout.column(LOCAL_BATCH.name()));
            double step = line.number(layout.column(STEP_TIME.name()));
            double sync = line.number(layout.column(SYNC_TIME.name()));
            if (!(replicas > 0 && local > 0)) {
              throw new DamagedRow("num_replicas and local_bsz must be above 0");
            }
            int row =
                add(
                    model,
                    replicas,
                    local,
                    RunDetails.NONE.named(file.name() + ", row " + ++rowsRead[0]),
                    runs);
            runs.set(row, STEP_TIME, step);
            runs.set(row, SYNC_TIME, sync);
            runs.set(row, NODES, line.setting(layout.column(NODES.name())));
            timed.add(local);
          };
      DelimitedReader.read(file, layout, rows).notes(file).forEach(runs::note);
    } catch (DamagedFile e) {
      runs.note(e.note());
    } catch (RuntimeException e) {
      runs.note(DamagedFile.of(file.name(), e).note());
    }
  }

  private static SortedMap<Double, Double> readCurve(Source file, RunsBuilder runs) {
    SortedMap<Double, Double> values = new TreeMap<>();
    try {
      Layout layout = Layout.of(file, List.of("iteration", "metric"));
      DelimitedReader.read(
              file,
              layout,
              line ->
                  History.add(
                      values,
                      line.number(layout.column("iteration")),
                      line.number(layout.column("metric"))))
          .notes(file)
          .forEach(runs::note);
      if (values.isEmpty()) {
        runs.note(DamagedFile.unreadable(file.name() + ": it holds no curve").note());
      }
    } catch (DamagedFile e) {
      runs.note(e.note());
    } catch (RuntimeException e) {
      runs.note(DamagedFile.of(file.name(), e).note());
    }
    return values;
  }
}
