package dev.tunelens.internal.collect;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.collect.RecordedRun.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a journal's runs in the layout of the released DML traces. */
final class Traces {
  private Traces() {}

  static Recording.Recorded write(Sweep sweep, List<PlannedRun> runs, Journal journal, Path output)
      throws IOException {
    Map<Path, List<PlannedRun>> folders = new LinkedHashMap<>();
    for (PlannedRun run :
        runs.stream().sorted(Comparator.comparingInt(PlannedRun::number)).toList()) {
      Workload workload = run.workload();
      Path folder =
          output.resolve(
              Path.of(
                  workload.library(),
                  sweep.cluster(),
                  workload.dataset(),
                  workload.method(),
                  run.layers().folder));
      folders.computeIfAbsent(folder, key -> new ArrayList<>()).add(run);
    }
    int finished = 0;
    int ended = 0;
    List<PlannedRun> disturbed = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    for (Map.Entry<Path, List<PlannedRun>> entry : folders.entrySet()) {
      List<RecordedRun> measured = new ArrayList<>();
      for (PlannedRun run : entry.getValue()) {
        if (journal.has(run)) {
          measured.add(RecordedRun.read(run, journal));
        }
      }
      if (measured.isEmpty()) {
        continue;
      }
      Path folder = entry.getKey();
      settings(folder, entry.getValue());
      results(folder.resolve("Applicative"), measured, sweep.eventLogs());
      tasks(folder.resolve("Platform/platform.csv.gz"), measured);
      notes.addAll(SystemTraces.write(folder.resolve("System"), measured));
      for (RecordedRun one : measured) {
        ended++;
        if (one.phases().stream()
            .anyMatch(phase -> one.timeline().lostCoresBefore(phase.span().end()))) {
          disturbed.add(one.run());
        }
        finished += one.outcome().succeeded() ? 1 : 0;
        for (Path log : Journal.list(one.folder().eventLogs())) {
          Files.move(
              log,
              Files.createDirectories(output.resolve("event-logs")).resolve(log.getFileName()));
        }
      }
    }
    return new Recording.Recorded(finished, ended - finished, List.copyOf(notes), disturbed);
  }

  /** The first of the planned runs is the baseline. */
  private static void settings(Path folder, List<PlannedRun> planned) throws IOException {
    PlannedRun baseline = planned.get(0);
    // Traces get shared, and a sweep file may hold the keys to the data.
    List<String> keys = new ArrayList<>(baseline.platform().keySet());
    keys.removeIf(
        key ->
            Secrets.hide(key, requireNonNull(baseline.platform().get(key))).equals(Secrets.HIDDEN));
    List<String> pairs = new ArrayList<>(List.of("algorithm", "acronym"));
    for (int i = 1; i <= baseline.hyper().size(); i++) {
      pairs.addAll(List.of("hp" + i, "val" + i));
    }
    try (var platforms =
            new TraceWriter(
                folder.resolve("configuration.csv"), join(List.of("platformId"), keys));
        var algorithms = new TraceWriter(folder.resolve("hyperparameters.csv"), pairs);
        var mark =
            new TraceWriter(folder.resolve("baseline.csv"), List.of("platformId", "algorithm"))) {
      Set<Integer> platformsSeen = new HashSet<>();
      Set<String> algorithmsSeen = new HashSet<>();
      for (PlannedRun run : planned) {
        if (platformsSeen.add(run.platformId())) {
          platforms.add(
              join(
                  List.of("" + run.platformId()),
                  keys.stream()
                      .map(key -> Secrets.hide(key, requireNonNull(run.platform().get(key))))
                      .toList()));
        }
        if (algorithmsSeen.add(run.algorithm())) {
          List<String> row = new ArrayList<>(List.of(run.algorithm(), run.workload().method()));
          run.hyper()
              .forEach((name, value) -> row.addAll(List.of(name, Secrets.hide(name, value))));
          algorithms.add(row);
        }
      }
      mark.add(List.of(baseline.platformId(), baseline.algorithm()));
      platforms.publish();
      algorithms.publish();
      mark.publish();
    }
  }

  private static void results(Path folder, List<RecordedRun> measured, boolean withAppId)
      throws IOException {
    List<String> scores =
        measured.stream()
            .flatMap(one -> one.scores().values().keySet().stream())
            .distinct()
            .toList();
    List<String> columns =
        join(List.of("family", "status", "error", "fitTime", "transformTime", "cores"), scores);
    try (var results =
            TraceWriter.ofRuns(
                folder.resolve("applicative.csv"),
                withAppId ? join(columns, List.of("appId")) : columns);
        var curves =
            TraceWriter.ofRuns(
                folder.resolve("objective.csv"), List.of("iteration", "objective"))) {
      for (RecordedRun one : measured) {
        List<Phase> phases = one.phases();
        List<String> row =
            new ArrayList<>(
                List.of(
                    one.run().workload().family(), one.outcome().status(), one.outcome().error()));
        for (int i = 0; i < 2; i++) {
          row.add(i < phases.size() ? TraceWriter.number(phases.get(i).span().millis(), 1) : "");
        }
        row.add(
            phases.isEmpty() ? "" : TraceWriter.number(one.timeline().cores(phases.get(0).span())));
        scores.forEach(
            name ->
                row.add(TraceWriter.number(one.scores().values().getOrDefault(name, Double.NaN))));
        results.add(one.run(), withAppId ? join(row, List.of(one.timeline().appId())) : row);
        List<Double> objective = one.scores().objective();
        for (int i = 0; i < objective.size(); i++) {
          curves.add(one.run(), List.of(i, TraceWriter.number(objective.get(i))));
        }
      }
      results.publish();
      curves.publish();
    }
  }

  /** A task belongs to the phase in which it was launched. Loading and scoring are in neither. */
  private static void tasks(Path file, List<RecordedRun> measured) throws IOException {
    List<RecordedRun> having =
        measured.stream()
            .filter(one -> one.outcome().succeeded() && Files.exists(one.folder().tasks()))
            .toList();
    if (having.isEmpty()) {
      return;
    }
    List<String> columns;
    try (Stream<List<String>> rows = RecordedRun.stream(having.get(0).folder().tasks())) {
      columns = rows.findFirst().orElseThrow();
    }
    int launchTime = columns.indexOf("launchTime");
    try (var tasks = TraceWriter.ofRuns(file, join(List.of("phase"), columns))) {
      for (RecordedRun one : having) {
        try (Stream<List<String>> rows = RecordedRun.stream(one.folder().tasks())) {
          for (Iterator<List<String>> each = rows.skip(1).iterator(); each.hasNext(); ) {
            List<String> row = each.next();
            long launched = Long.parseLong(row.get(launchTime));
            for (Phase phase : one.phases()) {
              if (Math.floor(phase.span().start()) <= launched && launched < phase.span().end()) {
                tasks.add(one.run(), join(List.of(phase.ofTasks()), row));
                break;
              }
            }
          }
        }
      }
      tasks.publish();
    }
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
