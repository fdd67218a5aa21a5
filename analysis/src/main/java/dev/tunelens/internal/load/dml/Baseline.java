package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds which runs of a sweep have its reference configuration. */
final class Baseline {
  /** The release's joint sweeps do not mark their baseline. Its recorded times agree with these. */
  private static final Map<String, Map<String, String>> RELEASE_HYPER =
      Map.of(
          "DT", Map.of("maxDepth", "10", "maxBins", "32"),
          "GBT", Map.of("maxDepth", "10", "maxIter", "10"),
          "KM", Map.of("tol", "1e-4", "maxIter", "20"),
          "MLP", Map.of("tol", "1e-6", "maxIter", "100"));

  /** Id 0 of the release's platform sweeps, for a joint sweep that is read without them. */
  private static final Map<String, String> CLUSTER_1 =
      Map.of(PlatformSettings.EXECUTORS, "4", PlatformSettings.EXECUTOR_CORES, "4");

  private static final Map<String, String> CLUSTER_2 =
      Map.of(PlatformSettings.EXECUTORS, "24", PlatformSettings.EXECUTOR_CORES, "8");

  private Baseline() {}

  /** Reads baseline.csv, whose one row has a platformId and an algorithm. */
  static @Nullable RunKey read(Source file, List<NoteEntry> notes) throws DamagedFile {
    Layout layout = Layout.of(file, List.of("platformId", "algorithm"));
    int[] at = RunKey.positions(layout);
    List<RunKey> rows = new ArrayList<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line -> rows.add(new RunKey(line.text(at[0]), RunKey.id(line.setting(at[1])), "")));
    notes.addAll(errors.notes(file));
    return rows.isEmpty() ? null : rows.get(0);
  }

  /** Which runs are at the baseline. Other ids may repeat it, and they count too. */
  static Predicate<RunKey> of(SweepData sweep, List<SweepData> all) {
    RunKey recorded = sweep.recordedBaseline;
    if (recorded != null) {
      return run ->
          samePlatform(sweep, run, recorded.platformId())
              && same(sweep.hyper(run.algorithm()), sweep.hyper(recorded.algorithm()));
    }
    if (isOfPlatformOnly(sweep)) {
      return run -> samePlatform(sweep, run, "0");
    }
    if (sweep.folder.kind().equals(SweepFolder.HYPER)) {
      return run -> false;
    }
    Map<String, String> platform = jointPlatform(sweep, all);
    return run -> {
      Map<String, String> hyper = RELEASE_HYPER.get(run.method());
      return hyper != null
          && same(sweep.hyper(run.algorithm()), hyper)
          && contains(sweep.platform(run.platformId()), platform);
    };
  }

  private static boolean isOfPlatformOnly(SweepData sweep) {
    return sweep.runs.keySet().stream().map(RunKey::algorithm).distinct().count() == 1
        && sweep.platforms.containsKey("0");
  }

  /** The note that is owed when a sweep that marks no baseline is given the paper's. */
  static Optional<NoteEntry> assumed(SweepData sweep, Predicate<RunKey> baseline) {
    return sweep.recordedBaseline != null || isOfPlatformOnly(sweep)
        ? Optional.empty()
        : sweep.runs.keySet().stream()
            .filter(baseline)
            .findFirst()
            .map(
                run ->
                    NoteCode.BASELINE_ASSUMED
                        .note(
                            "A joint sweep marks no baseline, so that of the paper's sweeps is assumed. Name yours with --baseline, or in baseline.csv.")
                        .at(
                            "%s: %s on platform %s"
                                .formatted(
                                    sweep.folder.shown(), run.algorithm(), run.platformId())));
  }

  private static Map<String, String> jointPlatform(SweepData sweep, List<SweepData> all) {
    if (!sweep.platform("0").isEmpty()) {
      return sweep.platform("0");
    }
    Stream<Map<String, String>> siblings =
        all.stream()
            .filter(
                other ->
                    other.folder.kind().equals(SweepFolder.PLATFORM)
                        && !other.platform("0").isEmpty())
            .filter(
                other ->
                    IntStream.of(3, 4)
                        .allMatch(
                            up -> other.folder.ancestor(up).equals(sweep.folder.ancestor(up))))
            .map(other -> other.platform("0"));
    return Stream.concat(siblings, Stream.of(CLUSTER_1, CLUSTER_2))
        .filter(
            wanted ->
                sweep.platforms.values().stream().anyMatch(settings -> contains(settings, wanted)))
        .findFirst()
        .orElse(CLUSTER_1);
  }

  private static boolean samePlatform(SweepData sweep, RunKey run, String id) {
    return run.platformId().equals(id)
        || (sweep.platforms.containsKey(run.platformId())
            && sweep.platforms.containsKey(id)
            && same(sweep.platform(run.platformId()), sweep.platform(id)));
  }

  private static boolean same(Map<String, String> a, Map<String, String> b) {
    return a.size() == b.size() && contains(a, b);
  }

  private static boolean contains(Map<String, String> settings, Map<String, String> wanted) {
    for (Map.Entry<String, String> entry : wanted.entrySet()) {
      String name = entry.getKey();
      String value = settings.getOrDefault(name, "");
      if (!value.equals(entry.getValue())
          && !Level.setting(name, value)
              .key()
              .equals(Level.setting(name, entry.getValue()).key())) {
        return false;
      }
    }
    return true;
  }
}
