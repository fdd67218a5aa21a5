package dev.tunelens.internal.load.stores;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.load.tables.LoggedRuns;
import dev.tunelens.internal.load.tables.StatusWords;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.SearchRange;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes runs of Optuna's trials, with the columns that its export has, and a group for each study.
 */
final class OptunaRuns {
  private static final Times TIMES = new Times(ZoneOffset.UTC);
  private static final Set<String> OUR_LABELS =
      Set.of(
          "number", "datetime_start", "datetime_complete", "study", "reported_status", "feasible");

  /** For each attribute of the user's, whether it is a number in all trials, and so a metric. */
  private final Map<String, Boolean> numeric = new HashMap<>();

  private final Map<Map<String, SearchRange>, Map<String, SearchRange>> spaces = new HashMap<>();
  private final Field duration;

  private OptunaRuns(List<OptunaStudy> studies) {
    Set<String> objectives = new HashSet<>();
    for (OptunaStudy study : studies) {
      IntStream.range(0, study.directions.size())
          .mapToObj(study::objectiveName)
          .forEach(objectives::add);
      for (OptunaTrial trial : study.trials) {
        trial.attributes.forEach(
            (name, value) ->
                numeric.merge(name, value.isNumber() || value.isNull(), Boolean::logicalAnd));
      }
    }
    duration =
        Field.metric(
            NameClashes.free(
                "duration", name -> objectives.contains(name) || numeric.containsKey(name)),
            Unit.SECONDS,
            Better.LOW);
  }

  static void add(List<OptunaStudy> found, RunsBuilder runs) {
    List<OptunaStudy> studies = distinct(found, runs);
    OptunaRuns reader = new OptunaRuns(studies);
    LoggedRuns logged = new LoggedRuns(runs);
    for (OptunaStudy study : studies) {
      boolean namesakes =
          studies.stream().filter(other -> other.name.equals(study.name)).count() > 1;
      boolean constrained = study.trials.stream().anyMatch(trial -> !trial.constraints.isEmpty());
      boolean listed =
          study.trials.stream()
              .anyMatch(trial -> trial.constraints.containsKey(OptunaTrial.CONSTRAINTS));
      for (OptunaTrial trial : study.trials) {
        LoggedRun run = reader.run(study, trial);
        run.subject.put(Field.STUDY, namesakes ? study.name + " in " + study.store : study.name);
        // A trial that recorded no constraints is infeasible up to Optuna 4, and feasible since.
        boolean recorded = !trial.constraints.isEmpty();
        if (constrained && (recorded || trial.state.equals("COMPLETE"))) {
          run.labels.put(
              Field.FEASIBLE.name(),
              String.valueOf(recorded ? !trial.constraints.containsValue(false) : !listed));
        }

        logged.add(run);
      }
      study.trials.clear();
    }
    logged.finish("");
  }

  /** The studies that have trials. Of a study and its copy, the one that got further is kept. */
  private static List<OptunaStudy> distinct(List<OptunaStudy> found, RunsBuilder runs) {
    List<OptunaStudy> kept = new ArrayList<>();
    for (OptunaStudy study : found.stream().filter(one -> !one.trials.isEmpty()).toList()) {
      OptunaStudy longer =
          kept.stream().filter(other -> other.covers(study)).findFirst().orElse(null);
      List<OptunaStudy> copies =
          longer != null ? List.of(study) : kept.stream().filter(study::covers).toList();
      kept.add(study);
      kept.removeAll(copies);
      copies.forEach(
          copy ->
              runs.note(
                  NoteCode.RUNS_REPEATED
                      .note("Runs that another input holds too are read once.")
                      .at(
                          copy.store
                              + ": "
                              + Words.count(copy.trials.size(), "run")
                              + " of "
                              + copy.name)));
    }
    return kept;
  }

  private LoggedRun run(OptunaStudy study, OptunaTrial trial) {
    LoggedRun run = new LoggedRun("", study.store, 0);
    run.parameters.putAll(trial.parameters);
    double began = seconds(trial.start);
    run.study = "optuna";
    run.details =
        run.details
            .numbered(trial.number)
            .startedAt(began)
            .sampledFrom(spaces.computeIfAbsent(trial.ranges, Map::copyOf));
    // A pruned trial's value is its last report, so only a complete one is finished.
    run.ended(StatusWords.ofWord(trial.state), trial.state);
    Curve curve = trial.curve;
    for (int i = 0; i < study.directions.size(); i++) {
      int point = curve == null ? -1 : curve.pointAt(i);
      double value =
          !study.resultsInCurve
              ? trial.value(i)
              : point < 0 ? Double.NaN : requireNonNull(curve).value(point);
      run.objective(study.objectiveName(i), study.directions.get(i), value);
    }
    if (curve != null && !study.resultsInCurve && !study.directions.isEmpty()) {
      run.details = run.details.withCurves(List.of(curve.renamed(study.objectiveName(0))));
    }
    trial.attributes.forEach(
        (key, value) -> {
          String name =
              OUR_LABELS.contains(key) || run.objectives.containsKey(key)
                  ? "user_attrs_" + key
                  : key;
          if (numeric.getOrDefault(key, false)) {
            run.metrics.put(name, value.isNull() ? Double.NaN : value.asDouble());
          } else {
            run.labels.put(name, value.isContainerNode() ? value.toString() : value.asText(""));
          }
        });
    // The clock is local, so it may have gone back an hour.
    double took = Math.rint((seconds(trial.end) - began) * 1e6) / 1e6;
    run.measure(duration, took >= 0 ? took : Double.NaN);
    run.labels.put("number", Long.toString(trial.number));
    run.labels.put("datetime_start", trial.start);
    run.labels.put("datetime_complete", trial.end);
    run.labels.put(Field.REPORTED_STATUS.name(), trial.state);
    return run;
  }

  private static double seconds(String time) {
    try {
      return time.isEmpty() ? Double.NaN : TIMES.instant("", time, NumberStyle.UNSURE);
    } catch (DamagedRow e) {
      return Double.NaN;
    }
  }
}
