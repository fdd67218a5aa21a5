package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.BulkReader;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reduces cpu.csv, mem.csv or net.csv: about one sample a second from each node, in no order. */
final class IndexedSamples implements BulkReader.RowReducer<IndexedSamples> {
  private final SampleKind sampleKind;
  private final int index;
  private final Map<RunPhase, PhaseSamples> tallies = new HashMap<>();
  private final KeyCache<PhaseSamples> cache;

  private static final class PhaseSamples {
    final Sketch samples = new Sketch();
    final Set<String> nodes = new HashSet<>();
    long rows;
    double lastIndex;

    /** Whether there are more rows than nodes and seconds, as when a file was appended twice. */
    boolean repeatsRows() {
      return rows > nodes.size() * (lastIndex + 1);
    }
  }

  private IndexedSamples(Layout layout, SampleKind sampleKind) {
    int[] at = RunKey.positions(layout, "phase", "node");
    this.sampleKind = sampleKind;
    this.index = layout.column("node") < 0 ? -1 : layout.column("timeIndex");
    // A phase recurs with each node, and a node with each phase, so each is worked out once.
    KeyCache<PhaseSamples> phases =
        new KeyCache<>(
            RunKey.positions(layout, "phase"),
            line -> tallies.computeIfAbsent(RunPhase.of(line, at), runPhase -> new PhaseSamples()));
    KeyCache<String> nodes =
        new KeyCache<>(new int[] {at[4]}, line -> RunKey.id(line.setting(at[4])));
    this.cache =
        new KeyCache<>(
            at,
            line -> {
              PhaseSamples tally = phases.get(line);
              tally.nodes.add(nodes.get(line));
              return tally;
            });
  }

  static FileValues read(Source file, Layout layout, SampleKind sampleKind) throws DamagedFile {
    BulkReader.Reduced<IndexedSamples> reduced =
        BulkReader.read(file, layout, () -> new IndexedSamples(layout, sampleKind));
    IndexedSamples all = reduced.reducer();
    boolean indexed = all.index >= 0;
    boolean repeated = indexed && all.tallies.values().stream().anyMatch(PhaseSamples::repeatsRows);
    boolean unreliableCounts = reduced.errors().isCut() || repeated;
    boolean countsSeconds = indexed && !unreliableCounts;
    Map<RunKey, RunValues> runs = new HashMap<>();
    all.tallies.forEach(
        (runPhase, tally) -> {
          RunValues run = runs.computeIfAbsent(runPhase.run(), key -> new RunValues());
          sampleKind.record(run, runPhase.phase(), tally.samples, unreliableCounts);
          if (countsSeconds && runPhase.phase() == Phase.TRAIN) {
            run.trainSamples = (double) tally.rows / tally.nodes.size();
          }
        });
    List<NoteEntry> notes = new ArrayList<>(reduced.errors().notes(file));
    if (repeated) {
      notes.add(
          NoteCode.SAMPLES_REPEATED
              .note(
                  "A sample file has more rows than its runs have nodes and seconds, so it gives means only. Remove the repeated rows.")
              .at(file.name()));
    }
    return new FileValues(runs, notes);
  }

  @Override
  public void accept(Line line) {
    double value = sampleKind.read(line);
    double second = line.number(index);
    PhaseSamples tally = cache.get(line);
    tally.rows++;
    if (second > tally.lastIndex) {
      tally.lastIndex = second;
    }
    if (!Double.isNaN(value)) {
      tally.samples.add(value);
    }
  }

  @Override
  public void merge(IndexedSamples next) {
    next.tallies.forEach(
        (runPhase, theirs) -> {
          PhaseSamples ours = tallies.computeIfAbsent(runPhase, key -> new PhaseSamples());
          ours.samples.merge(theirs.samples);
          ours.nodes.addAll(theirs.nodes);
          ours.rows += theirs.rows;
          ours.lastIndex = Math.max(ours.lastIndex, theirs.lastIndex);
        });
  }
}
