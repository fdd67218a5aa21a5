package dev.tunelens.internal.load.stores;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.BadRow;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.ParameterNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes runs of Optuna's trials, with the columns that its export has, and a group for each study.
 */
final class OptunaRuns {
  private static final Times TIMES = new Times(ZoneOffset.UTC);
  private static final Set<String> OUR_LABELS =
      Set.of(
          "number", "datetime_start", "datetime_complete", "study", "reported_status", "feasible");

  private final RunsBuilder runs;
  private final Map<String, Field> parameters = new HashMap<>();
  private final Map<String, Field> objectives = new HashMap<>();
  private final Map<String, Field> attributes = new HashMap<>();
  private final Map<Map<String, SearchRange>, Map<String, SearchRange>> spaces = new HashMap<>();
  private final Field study;
  private final Field duration;
  private final Field number;
  private final Field start;
  private final Field end;
  private final Field state;
  private final Field feasible;

  /** The user's columns are admitted first, so that they keep their names. */
  private OptunaRuns(List<OptunaStudy> studies, RunsBuilder runs) {
    this.runs = runs;
    Map<String, Boolean> numeric = new LinkedHashMap<>();
    for (OptunaTrial trial : studies.stream().flatMap(one -> one.trials.stream()).toList()) {
      for (String name : trial.parameters.keySet()) {
        parameters.computeIfAbsent(
            name, key -> runs.admit(Field.parameter(name, ParameterNames.layer(name))));
      }
      trial.attributes.forEach(
          (name, value) ->
              numeric.merge(name, value.isNumber() || value.isNull(), Boolean::logicalAnd));
      Limits.checkColumns(parameters.size() + numeric.size(), studies.get(0).store);
    }
    for (OptunaStudy one : studies) {
      for (int i = 0; i < one.directions.size(); i++) {
        objectives.computeIfAbsent(one.objectiveName(i), name -> runs.admit(objective(name)));
      }
    }
    boolean constrained = studies.stream().anyMatch(OptunaRuns::isConstrained);
    this.feasible = constrained ? runs.admit(Field.FEASIBLE) : Field.FEASIBLE;
    numeric.forEach(
        (key, isNumeric) -> {
          String name = OUR_LABELS.contains(key) ? "user_attrs_" + key : key;
          attributes.put(
              key, runs.admit(isNumeric ? MetricNames.field(name) : Field.of(name, Role.LABEL)));
        });
    String time =
        NameClashes.free(
            "duration", name -> objectives.containsKey(name) || attributes.containsKey(name));
    this.duration = runs.admit(Field.metric(time, Unit.SECONDS, Better.LOW));
    // With one study there is nothing to keep apart, and compare can hold it against another.
    this.study = runs.admit(studies.size() > 1 ? Field.STUDY : label(Field.STUDY.name()));
    this.number = runs.admit(label("number"));
    this.start = runs.admit(label("datetime_start"));
    this.end = runs.admit(label("datetime_complete"));
    this.state = runs.admit(label("reported_status"));
  }

  static void add(List<OptunaStudy> found, RunsBuilder runs) {
    List<OptunaStudy> studies = distinct(found, runs);
    if (studies.isEmpty()) {
      return;
    }
    OptunaRuns adding = new OptunaRuns(studies, runs);
    for (OptunaStudy study : studies) {
      boolean namesakes =
          studies.stream().filter(other -> other.name.equals(study.name)).count() > 1;
      adding.add(study, namesakes ? study.name + " in " + study.store : study.name);
      Limits.checkRuns(runs.size(), study.store + " with the files before it");
    }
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
                  NoteEntry.info(
                          "runs-repeated", "Runs that another input holds too are read once.")
                      .at(
                          copy.store
                              + ": "
                              + Words.count(copy.trials.size(), "run")
                              + " of "
                              + copy.name)));
    }
    return kept;
  }

  private static Field label(String name) {
    return Field.of(name, Role.LABEL);
  }

  private static Field objective(String name) {
    Field field = MetricNames.field(name);
    return field.better() == Better.UNKNOWN ? field.asQuality() : field;
  }

  private static boolean isConstrained(OptunaStudy study) {
    return study.trials.stream().anyMatch(trial -> !trial.constraints.isEmpty());
  }

  private void add(OptunaStudy source, String name) {
    List<Field> own = new ArrayList<>();
    for (int i = 0; i < source.directions.size(); i++) {
      own.add(requireNonNull(objectives.get(source.objectiveName(i))));
    }
    boolean constrained = isConstrained(source);
    boolean listed =
        source.trials.stream()
            .anyMatch(trial -> trial.constraints.containsKey(OptunaTrial.CONSTRAINTS));
    for (OptunaTrial trial : source.trials) {
      String status = status(trial.state);
      double began = seconds(trial.start);
      Curve curve = trial.curve;
      boolean reported = curve != null && !source.resultsInCurve && !own.isEmpty();
      int row =
          runs.add(
              status,
              RunDetails.NONE
                  .readAt(source.store, 0)
                  .numbered(trial.number)
                  .startedAt(began)
                  .sampledFrom(spaces.computeIfAbsent(trial.ranges, this::byColumn))
                  .withCurves(
                      reported
                          ? List.of(requireNonNull(curve).renamed(own.get(0).name()))
                          : List.of()));
      trial.parameters.forEach(
          (key, text) -> runs.set(row, requireNonNull(parameters.get(key)), text));
      trial.attributes.forEach(
          (key, value) -> set(row, requireNonNull(attributes.get(key)), value));
      for (int i = 0; i < own.size(); i++) {
        int point = source.resultsInCurve && curve != null ? curve.pointAt(i) : -1;
        runs.set(
            row,
            own.get(i),
            !source.resultsInCurve
                ? trial.value(i)
                : point < 0 ? Double.NaN : requireNonNull(curve).value(point));
        runs.setObjective(row, own.get(i), source.directions.get(i));
      }
      // The clock is local, so it may have gone back an hour.
      double took = Math.rint((seconds(trial.end) - began) * 1e6) / 1e6;
      runs.set(row, duration, took >= 0 ? took : Double.NaN);
      runs.set(row, study, name);
      runs.set(row, number, Long.toString(trial.number));
      runs.set(row, start, trial.start);
      runs.set(row, end, trial.end);
      runs.set(row, state, trial.state);
      // A trial that recorded no constraints is infeasible up to Optuna 4, and feasible since.
      boolean recorded = !trial.constraints.isEmpty();
      if (constrained && (recorded || status.equals(Status.FINISHED))) {
        runs.set(
            row,
            feasible,
            String.valueOf(recorded ? !trial.constraints.containsValue(false) : !listed));
      }
    }
    // The runs have all of it now.
    source.trials.clear();
    parameters.values().forEach(runs::releaseLookups);
  }

  private Map<String, SearchRange> byColumn(Map<String, SearchRange> ranges) {
    Map<String, SearchRange> renamed = new HashMap<>();
    ranges.forEach(
        (name, range) -> renamed.put(requireNonNull(parameters.get(name)).name(), range));
    return Map.copyOf(renamed);
  }

  private void set(int row, Field attribute, JsonNode value) {
    if (attribute.role() == Role.METRIC) {
      runs.set(row, attribute, value.isNumber() ? value.asDouble() : Double.NaN);
    } else {
      runs.set(row, attribute, value.isContainerNode() ? value.toString() : value.asText(""));
    }
  }

  /** A pruned trial's value is its last report, so only a complete one is finished. */
  private static String status(String state) {
    return switch (state) {
      case "COMPLETE" -> Status.FINISHED;
      case "FAIL" -> Status.FAILED;
      default -> Status.UNFINISHED;
    };
  }

  private static double seconds(String time) {
    try {
      return time.isEmpty() ? Double.NaN : TIMES.instant("", time, NumberStyle.UNSURE);
    } catch (BadRow e) {
      return Double.NaN;
    }
  }
}
