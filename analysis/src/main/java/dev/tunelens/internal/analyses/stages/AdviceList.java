package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.SettingAliases;
import dev.tunelens.internal.model.spark.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The advice on one application so far, and what every rule needs to know of that application. */
final class AdviceList {
  static final long MIB = 1 << 20;

  /** The least gain, as a share of the time in which stages ran. */
  private static final double WORTHWHILE = 0.05;

  private static final double LEAST_SECONDS = 0.5;

  final Application application;
  final Detail detail;
  final double stageTime;

  /** The most tasks that could run at once; 0 if unknown. */
  final int slots;

  private final Map<Long, Query> queries = new HashMap<>();
  private final Map<Integer, Stage> stages = new HashMap<>();
  private final List<Advice> advice = new ArrayList<>();

  AdviceList(Application application) {
    this.application = application;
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

  /** The value that earlier advice gave a key, which later advice must not contradict. */
  Optional<String> advised(String key) {
    return advice.stream().flatMap(one -> Stream.ofNullable(one.settings().get(key))).findFirst();
  }

  void add(Advice one) {
    advice.add(one);
  }

  /**
   * Adds advice whose remedy is these settings, then {@code otherwise}, then its gain. Settings are
   * given as key, value, key, value; a key that has been advised keeps that value.
   */
  void add(
      AdviceKind kind,
      String subject,
      double gain,
      String evidence,
      String otherwise,
      String... pairs) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      settings.put(pairs[i], advised(pairs[i]).orElse(pairs[i + 1]));
    }
    double capped = Math.min(gain, stageTime);
    String outcome =
        Double.isNaN(gain)
            ? "The gain is unknown."
            : "That would save an estimated " + seconds(capped) + ".";
    String remedy =
        Stream.of(sentence(settings), otherwise, outcome)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" "));
    advice.add(new Advice(kind, subject, capped, Double.NaN, evidence, remedy, settings));
  }

  /** "Set K to V (now P)."; empty for no settings. */
  String sentence(Map<String, String> settings) {
    List<String> each = new ArrayList<>();
    settings.forEach(
        (key, value) ->
            each.add(
                "%s to %s (now %s)"
                    .formatted(key, value, text(key).isEmpty() ? "unset" : text(key))));
    return each.isEmpty() ? "" : "Set " + Words.list(each, each.size()) + ".";
  }

  boolean isWorthwhile(double gain) {
    return gain >= LEAST_SECONDS && gain >= WORTHWHILE * stageTime;
  }

  /** A present setting; empty if unset. */
  String text(String key) {
    return SettingAliases.value(application.settings(), key);
  }

  /** A present setting, in bytes or seconds where it has a unit; NaN if it is no number. */
  double number(String key, double unset) {
    return text(key).isEmpty() ? unset : Level.setting(key, text(key)).number();
  }

  boolean is(String key, boolean value) {
    return text(key).equalsIgnoreCase(Boolean.toString(value));
  }

  /** Whether tasks ran in the driver, where no executor's setting has any effect. */
  boolean isLocal() {
    return text("spark.master").matches("local(\\[.*)?");
  }

  /** There the cluster's size and node type decide the executors, and Spark's settings do not. */
  boolean isDatabricks() {
    return application.settings().keySet().stream()
        .anyMatch(key -> key.startsWith("spark.databricks.clusterUsageTags."));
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
