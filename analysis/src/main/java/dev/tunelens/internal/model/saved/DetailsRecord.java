package dev.tunelens.internal.model.saved;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Each run's identity, start and sampled ranges, as a saved study holds them. The points of its
 * curves are the rows of the table {@code curves}. As in {@link StudyRecord}, keys never change.
 */
public final class DetailsRecord {
  private DetailsRecord() {}

  /**
   * The entries {@code spaces} (each distinct set of ranges), {@code details} (one for each run)
   * and {@code infinite_points}, as JSON has no number for those.
   */
  static Map<String, Object> of(Runs runs) {
    Map<Map<String, SearchRange>, Integer> spaces = new LinkedHashMap<>();
    for (int row = 0; row < runs.size(); row++) {
      if (!runs.details(row).ranges().isEmpty()) {
        spaces.putIfAbsent(runs.details(row).ranges(), spaces.size());
      }
    }
    Iterable<Map<String, Object>> details =
        () -> IntStream.range(0, runs.size()).mapToObj(row -> run(runs, row, spaces)).iterator();
    Map<String, Object> saved = new LinkedHashMap<>();
    saved.put("spaces", spaces.keySet().stream().map(DetailsRecord::space).toList());
    saved.put("details", details);
    saved.put("infinite_points", infinitePoints(runs));
    return saved;
  }

  private static Map<String, Object> run(
      Runs runs, int row, Map<Map<String, SearchRange>, Integer> spaces) {
    RunDetails details = runs.details(row);
    Map<String, Object> stored = new LinkedHashMap<>();
    if (!details.name().isEmpty()) {
      stored.put("name", details.name());
    }
    // A file is named once, by the first of the runs that follow each other in it.
    if (!details.file().equals(row == 0 ? "" : runs.details(row - 1).file())) {
      stored.put("file", details.file());
    }
    if (details.line() > 0) {
      stored.put("line", details.line());
    }
    if (details.number() >= 0) {
      stored.put("number", details.number());
    }
    if (!Double.isNaN(details.start())) {
      stored.put("start", details.start());
    }
    if (!details.ranges().isEmpty()) {
      stored.put("space", spaces.get(details.ranges()));
    }
    return stored;
  }

  /** Reads what {@link #run} wrote, given the run before it. */
  public static RunDetails read(
      JsonNode run, RunDetails before, List<Map<String, SearchRange>> spaces)
      throws StudyRecord.Malformed {
    int space = run.path("space").asInt(-1);
    if (space >= spaces.size()) {
      throw new StudyRecord.Malformed("a run names a search space that is not there");
    }
    return new RunDetails(
        run.path("name").asText(),
        run.path("file").asText(before.file()),
        run.path("line").asLong(),
        run.path("number").asLong(-1),
        run.path("start").asDouble(Double.NaN),
        space < 0 ? Map.of() : spaces.get(space),
        List.of(),
        "");
  }

  private static Map<String, Object> space(Map<String, SearchRange> ranges) {
    Map<String, Object> stored = new TreeMap<>();
    ranges.forEach((name, range) -> stored.put(name, range(range)));
    return stored;
  }

  private static Map<String, Object> range(SearchRange range) {
    return range.isCategorical()
        ? Map.of("choices", range.choices())
        : new TreeMap<>(
            Map.of(
                "low", range.low(),
                "high", range.high(),
                "log", range.log(),
                "integer", range.integer(),
                "step", range.step()));
  }

  public static Map<String, SearchRange> readSpace(JsonNode space) {
    Map<String, SearchRange> ranges = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : space.properties()) {
      JsonNode range = entry.getValue();
      ranges.put(
          entry.getKey(),
          new SearchRange(
              range.path("low").asDouble(Double.NaN),
              range.path("high").asDouble(Double.NaN),
              range.path("log").asBoolean(),
              range.path("integer").asBoolean(),
              range.path("step").asDouble(),
              range.path("choices").valueStream().map(JsonNode::asText).toList()));
    }
    return ranges;
  }

  /** Pairs of a point's place in the table of curves, and its sign. */
  private static List<List<Long>> infinitePoints(Runs runs) {
    List<List<Long>> points = new ArrayList<>();
    long at = 0;
    for (int row = 0; row < runs.size(); row++) {
      for (Curve curve : runs.curves(row)) {
        for (int point = 0; point < curve.size(); point++, at++) {
          if (Double.isInfinite(curve.value(point))) {
            points.add(List.of(at, curve.value(point) > 0 ? 1L : -1L));
          }
        }
      }
    }
    return points;
  }
}
