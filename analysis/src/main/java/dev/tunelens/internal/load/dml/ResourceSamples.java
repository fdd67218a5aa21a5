package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.BulkReader;
import dev.tunelens.internal.io.BulkReader.RowReducer;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.runs.ResourceSample;
import java.io.File;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the CPU, memory and network samples of a few runs of one sweep again, with their times. */
public final class ResourceSamples {
  private static final List<TraceFileKind> KINDS =
      List.of(TraceFileKind.CPU, TraceFileKind.MEMORY, TraceFileKind.NETWORK);

  private ResourceSamples() {}

  /** The stored size of the files that {@link #read} goes through; 0 if they are not there. */
  public static long bytes(String folder) {
    return files(folder).values().stream().mapToLong(Source::size).sum();
  }

  /**
   * Takes the row of each wanted run, by its id. Damaged files and rows are passed over, as they
   * were named in a note when the runs were loaded. So are files with clock times in place of a
   * timeIndex, whose rows are repeated and whose counters are cumulative.
   */
  public static List<ResourceSample> read(String folder, Map<String, Integer> wanted) {
    List<ResourceSample> all = new ArrayList<>();
    files(folder).forEach((kind, file) -> all.addAll(read(kind, file, wanted)));
    return all;
  }

  private static List<ResourceSample> read(
      TraceFileKind kind, Source file, Map<String, Integer> wanted) {
    try {
      Layout layout = Layout.of(file, SampleKind.required(kind));
      if (layout.column("timeIndex") < 0) {
        return List.of();
      }
      SampleKind measure = SampleKind.of(kind, layout, file);
      return BulkReader.read(file, layout, () -> new Picker(kind, layout, measure, wanted))
          .reducer()
          .samples;
    } catch (DamagedFile e) {
      return List.of();
    }
  }

  /** Keeps the samples of the wanted runs. */
  private static final class Picker implements RowReducer<Picker> {
    final List<ResourceSample> samples = new ArrayList<>();
    private final String resource;
    private final SampleKind measure;
    private final int time;
    private final int phase;
    private final KeyCache<Integer> runs;

    Picker(TraceFileKind kind, Layout layout, SampleKind measure, Map<String, Integer> wanted) {
      int[] key = RunKey.positions(layout);
      this.resource = kind.name().toLowerCase(Locale.ROOT);
      this.measure = measure;
      this.time = layout.column("timeIndex");
      this.phase = layout.column("phase");
      this.runs = new KeyCache<>(key, line -> wanted.getOrDefault(RunKey.of(line, key).name(), -1));
    }

    @Override
    public void accept(Line line) {
      int run = runs.get(line);
      if (run >= 0 && line.number(time) >= 0 && !Double.isNaN(measure.read(line))) {
        Phase own = Phase.of(line, phase);
        String during = own == Phase.WHOLE ? "" : own.name().toLowerCase(Locale.ROOT);
        samples.add(
            new ResourceSample(run, resource, during, (int) line.number(time), measure.read(line)));
      }
    }

    @Override
    public void merge(Picker later) {
      samples.addAll(later.samples);
    }
  }

  private static Map<TraceFileKind, Source> files(String folder) {
    Map<TraceFileKind, Source> files = new EnumMap<>(TraceFileKind.class);
    if (!folder.isEmpty() && new File(folder).isDirectory()) {
      SweepFolder.find(Input.of(folder), note -> {}).stream()
          .filter(sweep -> sweep.shown().equals(folder))
          .forEach(sweep -> files.putAll(sweep.files()));
    }
    files.keySet().retainAll(KINDS);
    return files;
  }
}
