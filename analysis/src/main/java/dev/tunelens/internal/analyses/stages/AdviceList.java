package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The advice on one application so far, and what every rule needs to know of that application. */
final class AdviceList {
  static final long MIB = 1 << 20;

  /** The least gain, as a share of the time in which stages ran. */
  private static final double WORTHWHILE = 0.05;

  private static final double LEAST_SECONDS = 0.5;

  final Application application;
  final Detail detail;
  final SettingsInForce settings;
  final double stageTime;

  /** The most tasks that could run at once; 0 if unknown. */
  final int slots;

  private final Map<Long, Query> queries = new HashMap<>();
  private final Map<Integer, Stage> stages = new HashMap<>();
  private final Map<SparkKey, String> advised = new EnumMap<>(SparkKey.class);
  private final List<Advice> advice = new ArrayList<>();

  AdviceList(ApplicationRun run) {
    this.application = run.application();
    this.settings = new SettingsInForce(run);
    this.detail = application.detail();
    this.stageTime = Stage.covered(application.stages());
    this.slots = new TaskReplay(application).mostSlots();
    detail.queries().forEach(query -> queries.put(query.id(), query));
    Stage.inOrder(application.stages()).forEach(stage -> stages.put(stage.id(), stage));
  }

  /** Largest gain first, but a lack of memory that made tasks fail before all else. */
  List<Advice> sorted() {
    return advice.stream()
        .sorted(
            Comparator.comparing(
                    (Advice one) ->
                        one.kind() != AdviceKind.HEAP || one.subject().equals("executors"))
                .thenComparingDouble(one -> -one.weight(application)))
        .toList();
  }

  boolean has(AdviceKind kind) {
    return advice.stream().anyMatch(one -> one.kind() == kind);
  }

  /** Whether earlier advice gave a key a value, which later advice must not contradict. */
  boolean isAdvised(SparkKey key) {
    return advised.containsKey(key);
  }

  void add(Advice one) {
    advice.add(one);
  }

  /** Adds advice that no setting helps with. */
  void add(AdviceKind kind, String subject, double gain, String evidence, String remedy) {
    add(kind, subject, gain, evidence, remedy, Map.of());
  }

  /** Adds advice whose remedy is these settings, then {@code otherwise}, then its gain. */
  void add(
      AdviceKind kind,
      String subject,
      double gain,
      String evidence,
      String otherwise,
      Map<SparkKey, String> values) {
    double capped = Math.min(gain, stageTime);
    String outcome =
        Double.isNaN(gain)
            ? "The gain is unknown."
            : "That would save an estimated " + seconds(capped) + ".";
    add(kind, subject, capped, Double.NaN, evidence, (otherwise + " " + outcome).strip(), values);
  }

  /**
   * Adds advice whose remedy is these settings, and then the rest. A key that has been advised
   * keeps that value. One that the program sets is left to the program, as {@code --conf} would do
   * nothing.
   */
  void add(
      AdviceKind kind,
      String subject,
      double gain,
      double coreGain,
      String evidence,
      String rest,
      Map<SparkKey, String> values) {
    Map<String, String> emitted = new LinkedHashMap<>();
    List<String> each = new ArrayList<>();
    StringBuilder inProgram = new StringBuilder();
    values.forEach(
        (key, wanted) -> {
          String value = advised.computeIfAbsent(key, first -> wanted);
          String name = settings.name(key);
          if (settings.isSetInProgram(key)) {
            inProgram.append(
                "The program sets %s to %s, so --conf has no effect: change it there to %s. "
                    .formatted(name, settings.text(key), value));
          } else {
            emitted.put(name, value);
            each.add(
                "%s to %s (now %s)"
                    .formatted(
                        name, value, settings.text(key).isEmpty() ? "unset" : settings.text(key)));
          }
        });
    String remedy =
        (each.isEmpty() ? "" : "Set " + Words.list(each, each.size()) + ". ") + inProgram + rest;
    advice.add(new Advice(kind, subject, gain, coreGain, evidence, remedy, emitted));
  }

  boolean isWorthwhile(double gain) {
    return gain >= LEAST_SECONDS && gain >= WORTHWHILE * stageTime;
  }

  Optional<Query> query(Stage stage) {
    return Optional.ofNullable(queries.get(detail.of(stage).query()));
  }

  /** The operators that a stage's tasks updated. */
  Stream<Operator> operators(Stage stage) {
    return query(stage).stream()
        .flatMap(query -> query.plan().stream())
        .filter(one -> one.stages().contains(stage.id()));
  }

  /** The last attempts of the stages whose tasks updated an operator. */
  List<Stage> stages(Operator operator) {
    return operator.stages().stream().flatMap(id -> Stream.ofNullable(stages.get(id))).toList();
  }

  boolean isAdaptive(Query query) {
    return query.plan().stream().anyMatch(one -> one.name().equals("AdaptiveSparkPlan"));
  }

  /** The longest of some stages by name, and how many more there are. */
  String label(List<Stage> some) {
    String longest =
        application.label(Collections.max(some, Comparator.comparingDouble(Stage::duration)));
    return some.size() == 1
        ? longest
        : longest + " and " + Words.count(some.size() - 1L, "more stage");
  }

  static String seconds(double value) {
    return NumberText.number(value, Unit.SECONDS);
  }

  static String bytes(double value) {
    return NumberText.number(value, Unit.BYTES);
  }

  /** A size as Spark takes it, rounded up to whole mebibytes. */
  static String size(double bytes) {
    long mebibytes = Math.max(1, (long) Math.ceil(bytes / MIB));
    return mebibytes % 1024 == 0 ? mebibytes / 1024 + "g" : mebibytes + "m";
  }
}
