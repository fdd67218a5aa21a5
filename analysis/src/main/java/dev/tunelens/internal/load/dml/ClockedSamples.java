package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.BulkReader;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a sample file that has {@code time} in place of {@code timeIndex}. There, node k repeats
 * the rows of all earlier nodes, and network columns are cumulative counters. Telling copies apart
 * takes memory for each distinct sample of the file being read.
 */
final class ClockedSamples implements BulkReader.RowReducer<ClockedSamples> {
  /** "04/20/21 12 2021 16:12:13. 312": the second field repeats the minute. */
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d\\d?)/(\\d\\d?)/(\\d\\d) +\\d+ +\\d{4} +(\\d\\d?):(\\d\\d):(\\d\\d)\\. *(\\d{1,3})");

  /** The groups of {@link #TIME}, from the year down. */
  private static final int[] MOST_SIGNIFICANT_FIRST = {3, 1, 2, 4, 5, 6, 7};

  private final SampleKind sampleKind;

  private final int node;

  /** For each distinct sample, the first node that has it: the one that took it. */
  private final Map<RunPhase, Map<TimedValue, Double>> owners = new HashMap<>();

  private final KeyCache<Map<TimedValue, Double>> cache;

  private final KeyCache<Long> instants;

  private record TimedValue(long instant, double value) {
    // A record's generated hashCode and equals are slow until the JIT has optimised them.
    @Override
    public int hashCode() {
      return Long.hashCode(instant * 31 + Double.doubleToLongBits(value));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof TimedValue that
          && instant == that.instant
          && Double.compare(value, that.value) == 0;
    }
  }

  private ClockedSamples(Layout layout, SampleKind sampleKind) {
    int[] at = RunKey.positions(layout, "phase");
    this.sampleKind = sampleKind;
    int time = layout.column("time");
    this.instants = new KeyCache<>(new int[] {time}, line -> instant(line.text(time)));
    this.node = layout.column("node");
    this.cache =
        new KeyCache<>(
            at, line -> owners.computeIfAbsent(RunPhase.of(line, at), runPhase -> new HashMap<>()));
  }

  static FileValues read(Source file, Layout layout, SampleKind sampleKind) throws DamagedFile {
    BulkReader.Reduced<ClockedSamples> reduced =
        BulkReader.read(file, layout, () -> new ClockedSamples(layout, sampleKind));
    Map<RunKey, RunValues> runs = new HashMap<>();
    ClockedSamples all = reduced.reducer();
    all.owners.forEach(
        (runPhase, owners) ->
            sampleKind.record(
                runs.computeIfAbsent(runPhase.run(), key -> new RunValues()),
                runPhase.phase(),
                sketch(owners, sampleKind.kind() == TraceFileKind.NETWORK),
                reduced.errors().isCut()));
    List<NoteEntry> notes = new ArrayList<>(reduced.errors().notes(file));
    notes.add(
        NoteCode.SAMPLES_REPAIRED
            .note(
                "In sample files with clock times, rows copied between nodes were dropped and network counters turned into differences.")
            .at(file.name()));
    return new FileValues(runs, notes);
  }

  private static Sketch sketch(Map<TimedValue, Double> owners, boolean cumulative) {
    List<TimedValue> ordered = new ArrayList<>(owners.keySet());
    ordered.sort(
        Comparator.comparingLong(TimedValue::instant).thenComparingDouble(TimedValue::value));
    Sketch sketch = new Sketch();
    Map<Double, Double> counters = new HashMap<>();
    for (TimedValue sample : ordered) {
      Double before =
          cumulative ? counters.put(owners.get(sample), sample.value()) : Double.valueOf(0);
      // A counter that falls was reset, and says nothing about that second.
      if (before != null && sample.value() >= before) {
        sketch.add(sample.value() - before);
      }
    }
    return sketch;
  }

  @Override
  public void accept(Line line) {
    TimedValue sample = new TimedValue(instants.get(line), sampleKind.read(line));
    double owner = line.number(node);
    Map<TimedValue, Double> runPhase = cache.get(line);
    if (!Double.isNaN(sample.value())) {
      runPhase.merge(sample, owner, Math::min);
    }
  }

  /** A number that orders times. It is not a duration. */
  private static long instant(String text) {
    Matcher fields = TIME.matcher(text);
    if (!fields.matches()) {
      throw new DamagedRow(
          "time " + Words.quote(text) + " is not like 04/20/21 12 2021 16:12:13. 312");
    }
    long instant = 0;
    for (int group : MOST_SIGNIFICANT_FIRST) {
      instant =
          instant * (group == 7 ? 1000 : 100)
              + Integer.parseInt(text, fields.start(group), fields.end(group), 10);
    }
    return instant;
  }

  @Override
  public void merge(ClockedSamples next) {
    next.owners.forEach(
        (runPhase, theirs) -> {
          Map<TimedValue, Double> ours = owners.computeIfAbsent(runPhase, key -> new HashMap<>());
          theirs.forEach((sample, owner) -> ours.merge(sample, owner, Math::min));
        });
  }
}
