package dev.tunelens.internal.load.saved;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.ResultJson;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Copies;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.RunFormat;
import dev.tunelens.internal.load.tables.StatusWords;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.History;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.model.saved.ApplicationRecord;
import dev.tunelens.internal.model.saved.DetailsRecord;
import dev.tunelens.internal.model.saved.StudyRecord;
import dev.tunelens.internal.model.spark.Application;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Loads what {@code runs --format json} wrote. Keys may come in any order; unknown ones are passed
 * over.
 */
public final class SavedStudy implements RunFormat {
  private static final int SCHEMA_VERSION = 1;
  private static final Set<Field> OURS = Set.of(Field.REPEAT, Field.STATUS, Field.BASELINE);

  @Override
  public String name() {
    return "study";
  }

  @Override
  public String description() {
    return "a study saved by 'runs --format json'";
  }

  @Override
  public boolean recognizes(Input input) {
    return !input.files().isEmpty() && input.files().stream().allMatch(ResultJson::isOurs);
  }

  @Override
  public void read(List<Input> inputs, RunsBuilder runs) {
    List<Source> seen = new ArrayList<>();
    for (Input input : inputs) {
      List<Application> applications = new ArrayList<>();
      List<String> sources = new ArrayList<>();
      for (Source file : input.files()) {
        if (seen.stream().anyMatch(file::hasBytesOf)) {
          runs.note(Copies.REPEATED.at(file.name()));
        } else if (input.files().size() == 1 || isWhole(file, runs)) {
          seen.add(file);
          sources.addAll(read(file, runs, applications));
        }
      }
      runs.origin(input.origin(name(), input.files(), applications).savedFrom(sources));
    }
  }

  /** Tries one of a folder's studies apart, as half a study would give answers that look whole. */
  private static boolean isWhole(Source file, RunsBuilder runs) {
    try {
      read(file, new RunsBuilder(), new ArrayList<>());
      return true;
    } catch (RuntimeException e) {
      runs.note(DamagedFile.of(file.name(), e).note());
      return false;
    }
  }

  /** Returns the names of what the study was saved from. */
  private static List<String> read(Source file, RunsBuilder runs, List<Application> applications) {
    try {
      StudyReader reader = new StudyReader(file, runs);
      reader.read(applications);
      return reader.sources;
    } catch (IOException e) {
      throw TraceException.input(
          "Cannot read the saved study %s: %s. Save it again with 'runs --format json'."
              .formatted(file.name(), JsonText.cause(e, file.name())),
          e);
    }
  }

  /** Takes the value at which the parser stands. */
  private interface ValueReader {
    void read(JsonParser json) throws IOException;
  }

  private interface ItemReader {
    void read(JsonNode item) throws IOException;
  }

  /** One file, in two passes: its columns, and then its rows and cells, which are streamed. */
  private static final class StudyReader {
    private final Source file;
    private final RunsBuilder runs;
    private final int first;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<NoteEntry> notes = new ArrayList<>();
    private final List<Map<String, SearchRange>> spaces = new ArrayList<>();
    private final List<RunDetails> details = new ArrayList<>();
    private final SavedCurves curves = new SavedCurves();
    private final Map<List<String>, String> written = new HashMap<>();
    private final List<String> sources = new ArrayList<>();
    private int lastCellRow = -1;

    StudyReader(Source file, RunsBuilder runs) {
      this.file = file;
      this.runs = runs;
      this.first = runs.size();
    }

    void read(List<Application> applications) throws IOException {
      List<JsonNode> columns = new ArrayList<>();
      pass(
          Map.of(
              "/schema_version",
              json -> version(json, SCHEMA_VERSION),
              "/tables/runs/saved/version",
              json -> version(json, StudyRecord.VERSION),
              "/tables/runs/columns",
              each(columns::add),
              "/tables/runs/saved/spaces",
              each(space -> spaces.add(DetailsRecord.readSpace(space))),
              "/tables/runs/saved/infinite_points",
              each(curves::infinite),
              "/tables/runs/saved/written",
              each(this::written),
              "/provenance/inputs",
              each(this::source),
              "/tables/runs/saved/notes",
              each(note -> notes.add(StudyRecord.readNote(note)))));
      if (columns.isEmpty()) {
        throw TraceException.input(
            "Cannot read "
                + file.name()
                + ": it is the result of an analysis, and holds no runs. To save a study, use 'runs --format json'.");
      }
      Limits.checkColumns(columns.size(), file.name());
      for (JsonNode column : columns) {
        Field field = StudyRecord.field(column);
        Field own =
            field.role() == Role.STATUS
                ? Field.STATUS
                : OURS.contains(field) ? field : runs.admit(field);
        runs.keep(own);
        fields.put(field.name(), own);
      }
      pass(
          Map.of(
              "/tables/runs/rows",
              each(this::row),
              "/tables/runs/saved/cells",
              each(this::cell),
              "/tables/runs/saved/details",
              each(this::details),
              "/tables/curves/rows",
              each(curves::add),
              "/tables/runs/saved/applications",
              each(one -> applications.add(ApplicationRecord.read(one)))));
      int size = runs.size() - first;
      if (lastCellRow >= size || details.size() > size || curves.byRow().ceilingKey(size) != null) {
        throw new StudyRecord.Malformed("rows were removed from it");
      }
      for (int row = 0; row < size; row++) {
        RunDetails saved = row < details.size() ? details.get(row) : RunDetails.NONE;
        // The history is a label too, and comes back from that.
        List<Curve> own =
            curves.byRow().getOrDefault(row, List.of()).stream()
                .filter(
                    c -> !(c.name().equals(History.FIELD.name()) && fields.containsKey(c.name())))
                .toList();
        runs.change(first + row, added -> saved.withCurves(own).ended(added.status()));
      }
      notes.forEach(runs::note);
    }

    private void source(JsonNode input) {
      sources.add(input.path("name").asText());
      input.path("saved_from").forEach(name -> sources.add(name.asText()));
    }

    private void written(JsonNode level) {
      written.put(
          List.of(level.path("column").asText(), level.path("value").asText()),
          level.path("as").asText());
    }

    private void details(JsonNode run) throws IOException {
      RunDetails before = details.isEmpty() ? RunDetails.NONE : details.get(details.size() - 1);
      details.add(DetailsRecord.read(run, before, spaces));
    }

    private void version(JsonParser json, int latest) throws IOException {
      if (json.getValueAsInt() > latest) {
        throw TraceException.input(
            "Cannot read %s: a later release of tunelens saved it, in version %s of the format. Upgrade to read it."
                .formatted(file.name(), json.getValueAsInt()));
      }
      json.skipChildren();
    }

    private void row(JsonNode cells) throws IOException {
      boolean unfinished = cells.path(Field.STATUS.name()).asText().equals(Status.UNFINISHED);
      int row =
          runs.add(
              unfinished
                  ? StatusWords.ofUnfinished(cells.path(Field.REPORTED_STATUS.name()).asText())
                  : Status.FINISHED);
      Limits.checkRuns(runs.size(), file.name());
      for (Map.Entry<String, JsonNode> cell : cells.properties()) {
        Field field = fields.get(cell.getKey());
        JsonNode value = cell.getValue();
        if (field == null
            || value.isContainerNode()
            || (field.role() == Role.METRIC && !value.isNumber() && !value.isNull())) {
          throw new StudyRecord.Malformed("row " + (row - first + 1) + " does not fit the columns");
        }
        if (field.role() == Role.METRIC) {
          runs.set(row, field, value.asDouble(Double.NaN));
        } else if (!value.isNull()) {
          boolean number = value.isNumber() && Double.isFinite(value.asDouble());
          String text = number ? Level.format(value.decimalValue()) : value.asText();
          runs.set(row, field, written.getOrDefault(List.of(cell.getKey(), text), text));
        }
      }
    }

    private void cell(JsonNode cell) throws IOException {
      Field metric = fields.get(cell.path("column").asText());
      int row = cell.path("row").asInt(-1);
      if (metric == null || metric.role() != Role.METRIC || row < 0 || row >= Limits.RUNS) {
        throw new StudyRecord.Malformed("a sketch or a resolution belongs to no row and metric");
      }
      lastCellRow = Math.max(lastCellRow, row);
      StudyRecord.restore(cell, first + row, metric, runs);
    }

    private static ValueReader each(ItemReader item) {
      return json -> {
        if (json.currentToken() != JsonToken.START_ARRAY) {
          throw new StudyRecord.Malformed(json.currentName() + " is not a list");
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
          item.read(JsonText.tree(json));
        }
      };
    }

    private void pass(Map<String, ValueReader> parts) throws IOException {
      try (JsonParser json = JsonText.parser(file)) {
        json.nextToken();
        walk(json, "", parts);
      }
    }

    private static void walk(JsonParser json, String path, Map<String, ValueReader> parts)
        throws IOException {
      ValueReader part = parts.get(path);
      if (part != null) {
        part.read(json);
      } else if (json.isExpectedStartObjectToken()
          && parts.keySet().stream().anyMatch(p -> p.startsWith(path + "/"))) {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          json.nextToken();
          walk(json, path + "/" + key, parts);
        }
      } else {
        json.skipChildren();
      }
    }
  }
}
