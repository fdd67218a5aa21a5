package dev.tunelens.internal.load.stores;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Replays Optuna's journal, a line of JSON for each operation. Like Optuna, it passes over those
 * that lost a race: a second study of one name, a change to a trial that has ended.
 */
final class OptunaJournal {
  private static final Pattern FIRST =
      Pattern.compile(
          "(?m)\\A(?:\\s|(?:#|//).*$)*+(?:\\[\\s*)?\\{(?=[^}]*\"op_code\")(?=[^}]*\"worker_id\")");
  private static final List<String> STATES =
      List.of("RUNNING", "COMPLETE", "PRUNED", "FAIL", "WAITING");
  private static final int CREATE_STUDY = 0;
  private static final int DELETE_STUDY = 1;
  private static final int STUDY_USER_ATTRIBUTE = 2;
  private static final int STUDY_SYSTEM_ATTRIBUTE = 3;
  private static final int CREATE_TRIAL = 4;
  private static final int PARAMETER = 5;
  private static final int STATE = 6;
  private static final int REPORT = 7;
  private static final int USER_ATTRIBUTE = 8;
  private static final int SYSTEM_ATTRIBUTE = 9;

  /** It only frees a worker's memory. Optuna passes over it when it reads the journal. */
  private static final int DISCARD_TRIALS = 10;

  private final String store;

  /** Ids count the studies and the trials that were ever made, deleted ones included. */
  private final Map<Integer, OptunaStudy> studies = new LinkedHashMap<>();

  private final List<OptunaTrial> trials = new ArrayList<>();
  private final Map<OptunaTrial, Curve.Builder> reports = new HashMap<>();
  private final Map<String, OptunaDistribution> distributions = new HashMap<>();
  private int studiesMade;

  private OptunaJournal(String store) {
    this.store = store;
  }

  static boolean recognizes(Source file) {
    try {
      return FIRST.matcher(Decoding.text(file.head())).lookingAt();
    } catch (IOException e) {
      return false;
    }
  }

  /** The studies, as far as the first line that cannot be read: later ids would be wrong. */
  static List<OptunaStudy> read(Source file, Consumer<NoteEntry> notes) {
    OptunaJournal journal = new OptunaJournal(file.name());
    int line = 1;
    String cause = "";
    try (JsonParser json = JsonText.parser(file)) {
      while (json.nextToken() != null) {
        if (json.currentToken() == JsonToken.START_ARRAY
            || json.currentToken() == JsonToken.END_ARRAY) {
          // Someone made a list of the lines.
          continue;
        }
        line = json.currentTokenLocation().getLineNr();
        journal.apply(JsonText.tree(json));
        line = json.currentLocation().getLineNr() + 1;
      }
    } catch (IOException e) {
      cause = JsonText.cause(e, file.name());
    } catch (DamagedRow e) {
      cause = String.valueOf(e.getMessage());
    }
    if (!cause.isEmpty()) {
      notes.accept(
          NoteCode.FILE_CUT
              .note(
                  "A journal is read only up to a line that is cut or damaged. If a trial was writing it, read it again.")
              .at(file.name() + ", line " + line + ": " + cause));
    }
    journal.reports.forEach((trial, curve) -> trial.curve = curve.build());
    return List.copyOf(journal.studies.values());
  }

  private void apply(JsonNode operation) {
    int code = operation.path("op_code").asInt(-1);
    int studyId = operation.path("study_id").asInt(-1);
    OptunaStudy study = studies.get(studyId);
    switch (code) {
      case CREATE_STUDY -> createStudy(operation);
      case DELETE_STUDY -> studies.remove(studyId);
      case STUDY_USER_ATTRIBUTE, DISCARD_TRIALS -> {}
      case STUDY_SYSTEM_ATTRIBUTE -> {
        if (study != null) {
          operation.path("system_attr").forEachEntry(study::setSystemAttribute);
        }
      }
      case CREATE_TRIAL -> {
        if (study != null) {
          createTrial(study, operation);
        }
      }
      case PARAMETER, STATE, REPORT, USER_ATTRIBUTE, SYSTEM_ATTRIBUTE -> {
        int id = operation.path("trial_id").asInt(-1);
        if (id < 0 || id >= trials.size()) {
          throw new DamagedRow("it is about a trial that no earlier line creates");
        }
        if (isOpen(trials.get(id))) {
          change(trials.get(id), code, operation);
        }
      }
      default -> throw new DamagedRow("it is no operation of Optuna's");
    }
  }

  private void createStudy(JsonNode operation) {
    OptunaStudy study = new OptunaStudy(operation.path("study_name").asText(), store);
    operation
        .path("directions")
        .forEach(way -> study.directions.add(OptunaStudy.direction(way.asText())));
    if (studies.values().stream().noneMatch(other -> other.name.equals(study.name))) {
      studies.put(studiesMade++, study);
    }
  }

  /** A trial that was enqueued, added or copied comes with all that is known of it. */
  private void createTrial(OptunaStudy study, JsonNode operation) {
    OptunaTrial trial = new OptunaTrial(study.trials.size(), state(operation));
    study.trials.add(trial);
    trials.add(trial);
    Limits.checkRuns(trials.size(), store);
    operation
        .path("params")
        .forEachEntry(
            (name, value) ->
                setParameter(trial, name, operation.path("distributions").path(name), value));
    operation.path("user_attrs").forEachEntry(trial.attributes::put);
    operation.path("system_attrs").forEachEntry(trial::setSystemAttribute);
    operation
        .path("intermediate_values")
        .forEachEntry((step, value) -> report(trial, Level.literal(step).number(), value));
    trial.setValue(0, number(operation.path("value")));
    setOutcome(trial, operation);
  }

  private void change(OptunaTrial trial, int code, JsonNode operation) {
    switch (code) {
      case PARAMETER ->
          setParameter(
              trial,
              operation.path("param_name").asText(),
              operation.path("distribution"),
              operation.path("param_value_internal"));
      case REPORT ->
          report(trial, number(operation.path("step")), operation.path("intermediate_value"));
      case USER_ATTRIBUTE -> operation.path("user_attr").forEachEntry(trial.attributes::put);
      case SYSTEM_ATTRIBUTE ->
          operation.path("system_attr").forEachEntry(trial::setSystemAttribute);
      default -> {
        // Two workers may both take a waiting trial, and the first has it.
        if (!state(operation).equals(trial.state)) {
          trial.state = state(operation);
          setOutcome(trial, operation);
        }
      }
    }
  }

  private void setParameter(OptunaTrial trial, String name, JsonNode distribution, JsonNode value) {
    trial.setParameter(
        name,
        distributions.computeIfAbsent(
            distribution.asText(), text -> OptunaDistribution.of(OptunaDatabase.json(text))),
        number(value));
  }

  private void report(OptunaTrial trial, double step, JsonNode value) {
    if (!Double.isFinite(step)) {
      throw new DamagedRow("a report has no step");
    }
    reports.computeIfAbsent(trial, key -> Curve.named("")).add(step, number(value));
  }

  private void setOutcome(OptunaTrial trial, JsonNode operation) {
    trial.start = operation.path("datetime_start").asText(trial.start).replace('T', ' ');
    trial.end = operation.path("datetime_complete").asText(trial.end).replace('T', ' ');
    JsonNode values = operation.path("values");
    for (int i = 0; i < values.size(); i++) {
      trial.setValue(i, number(values.path(i)));
    }
    if (!isOpen(trial) && reports.containsKey(trial)) {
      trial.curve = reports.remove(trial).build();
    }
  }

  private static boolean isOpen(OptunaTrial trial) {
    return trial.state.equals("RUNNING") || trial.state.equals("WAITING");
  }

  private static String state(JsonNode operation) {
    int state = operation.path("state").asInt();
    if (state < 0 || state >= STATES.size()) {
      throw new DamagedRow("it gives a trial an unknown state");
    }
    return STATES.get(state);
  }

  private static double number(JsonNode value) {
    return value.isNumber() ? value.asDouble() : Double.NaN;
  }
}
