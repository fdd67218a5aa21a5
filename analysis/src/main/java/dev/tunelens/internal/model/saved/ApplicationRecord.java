package dev.tunelens.internal.model.saved;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers.DoubleDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.CoreTimeline;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.RecomputedRdd;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A Spark application as a saved study holds it. Stages are many, so each {@link Stage}, followed
 * by its {@link TaskTotals}, and each {@link RecomputedRdd} is a list of its components' values. So
 * is each of the many parts of its {@link Detail}, which is under a key that older files lack.
 *
 * <p>Users keep these files, so never rename or reorder a component. Every one must be there when a
 * file is read, so one that is added, as a key or at a list's end, needs a default for older files.
 */
public record ApplicationRecord(
    String id,
    String attempt,
    double duration,
    double allocated,
    double storage,
    int skippedStages,
    Map<String, String> settings,
    List<String> withheld,
    double step,
    List<Double> allocatedByStep,
    List<Double> busyByStep,
    List<List<Object>> stages,
    List<RecomputedRdd> recomputed) {
  /** Where a stage's list goes on with the values of its tasks. */
  private static final int TASKS_FROM = 8;

  private static final String DETAIL = "detail";

  private static final ObjectMapper MAPPER = mapper();

  private static ObjectMapper mapper() {
    // JSON has no NaN, so it is stored as null.
    DoubleDeserializer number = new DoubleDeserializer(Double.class, Double.NaN);
    ObjectMapper mapper =
        JsonMapper.builder()
            .addModule(
                new SimpleModule()
                    .addDeserializer(double.class, number)
                    .addDeserializer(Double.class, number))
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
    for (Class<?> type :
        List.of(
            Stage.class,
            TaskTotals.class,
            RecomputedRdd.class,
            StageDetail.class,
            Operator.class,
            Operator.Reading.class,
            Detail.CoreCount.class)) {
      mapper.configOverride(type).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    }
    return mapper;
  }

  static Map<String, Object> of(Application application) {
    ApplicationRecord stored =
        new ApplicationRecord(
            application.id(),
            application.attempt(),
            application.duration(),
            application.allocated(),
            application.storage(),
            application.skippedStages(),
            new TreeMap<>(application.settings()),
            application.withheld(),
            application.timeline().step(),
            application.timeline().allocated(),
            application.timeline().busy(),
            application.stages().stream().map(ApplicationRecord::values).toList(),
            application.recomputed());
    Map<String, Object> values =
        MAPPER.convertValue(stored, new TypeReference<Map<String, Object>>() {});
    if (application.detail().recorded()) {
      values.put(DETAIL, MAPPER.convertValue(application.detail(), Object.class));
    }
    return values;
  }

  private static List<Object> values(Stage stage) {
    List<Object> values = MAPPER.convertValue(stage, new TypeReference<List<Object>>() {});
    values.addAll((List<?>) values.remove(TASKS_FROM));
    return values;
  }

  public static Application read(JsonNode json) throws StudyRecord.Malformed {
    try {
      if (json instanceof ObjectNode stored) {
        if (!stored.has("withheld")) {
          // An older file does not say which Java options it lacks, so all are in doubt.
          ArrayNode withheld = stored.putArray("withheld");
          stored.path("settings").properties().stream()
              .map(Map.Entry::getKey)
              .filter(key -> key.endsWith("JavaOptions"))
              .forEach(withheld::add);
        }
        if (stored.get(DETAIL) instanceof ObjectNode detail) {
          detail.putIfAbsent("set_in_program", detail.arrayNode());
          detail.putIfAbsent("cached", detail.booleanNode(false));
          detail.putIfAbsent("exited_with_error", detail.booleanNode(false));
        }
        return MAPPER
            .convertValue(json, ApplicationRecord.class)
            .application(
                json.hasNonNull(DETAIL)
                    ? MAPPER.convertValue(json.get(DETAIL), Detail.class)
                    : Detail.NONE);
      }
      throw new IllegalArgumentException("not an object");
    } catch (IllegalArgumentException e) {
      throw new StudyRecord.Malformed("an application lacks a value, or has one of the wrong kind");
    }
  }

  private Application application(Detail detail) {
    boolean timelineFits = allocatedByStep.isEmpty() || allocatedByStep.size() == busyByStep.size();
    if (!timelineFits
        || settings.containsValue(null)
        || withheld.contains(null)
        || recomputed.contains(null)
        || stages.stream().anyMatch(values -> values == null || values.size() < TASKS_FROM)) {
      throw new IllegalArgumentException("values are missing");
    }
    return new Application(
        id,
        attempt,
        duration,
        allocated,
        storage,
        skippedStages,
        stages.stream().map(ApplicationRecord::stage).toList(),
        new CoreTimeline(step, allocatedByStep, busyByStep),
        recomputed,
        new TreeMap<>(settings),
        withheld,
        detail);
  }

  private static Stage stage(List<Object> values) {
    List<Object> nested = new ArrayList<>(values.subList(0, TASKS_FROM));
    // Thousands of stages share a few names.
    nested.replaceAll(value -> value instanceof String text ? text.intern() : value);
    nested.add(values.subList(TASKS_FROM, values.size()));
    return MAPPER.convertValue(nested, Stage.class);
  }
}
