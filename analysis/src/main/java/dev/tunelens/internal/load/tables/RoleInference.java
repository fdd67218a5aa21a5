package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.ParameterNames;
import dev.tunelens.internal.model.runs.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Gives roles to the columns that a format leaves open, from their names, values and order. */
final class RoleInference {
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)(?:params?|parameters|config|hparams|hyperparameters|hyperparams)[./](.+)");
  private static final Pattern METRIC =
      Pattern.compile("(?i)(?:metrics?|summary|results?|scores)[./](.+)");
  private static final Pattern TAG = Pattern.compile("(?i)(tags[./].+)");
  private static final Pattern HOST =
      Pattern.compile(
          "(?i)([a-z]+-?)?(node|host|server|worker|compute)[-_]?\\d+|(ip-)?\\d+([.-]\\d+){3}\\.[a-z.\\d-]+|[\\w.-]+\\.(local|internal|lan|edu)");

  private static final Pattern PATH = Pattern.compile(".+/.+\\.\\p{L}{2,4}");

  /** An id that somebody chose, unlike run-7 or a hash. */
  private static final Pattern WORDS =
      Pattern.compile("(?!(?i)(run|trial|job|exp)[-_ ]?\\d+$|[-\\p{XDigit}]{7,}$).*\\p{L}{2}.*");

  /** The log odds of a role that is already given. */
  private static final double CERTAIN = 20;

  /** Log odds nearer to 0 than this are a close call. */
  private static final double CLOSE = 1;

  private final ColumnRoles roles;
  private final int rows;

  RoleInference(ColumnRoles roles) {
    this.roles = roles;
    this.rows = roles.table.size();
  }

  /** Takes the first column that tells how runs ended. */
  RoleInference status() {
    for (TextColumn column : roles.open()) {
      Optional<UnaryOperator<String>> reading = StatusWords.reading(roles.profile(column));
      if (reading.isPresent() && roles.statusColumn().isEmpty()) {
        roles.status(column, reading.get());
      }
    }
    return this;
  }

  /** Takes the roles that the prefixes of nested JSON give: params.lr, metrics.loss. */
  RoleInference prefixed() {
    roles.each(PARAMETER, this::setting);
    roles.each(METRIC, this::reported);
    roles.each(TAG, roles::label);
    return this;
  }

  /** W&amp;B's own entries among a run's results start with an underscore. */
  private void reported(TextColumn column, String name) {
    if (name.startsWith("_") && !name.equals("_runtime")) {
      roles.label(column, name);
    } else {
      roles.metric(column, name);
    }
  }

  /**
   * Assigns a role to something that a tracker logged as a setting. Nobody tunes a seed or a data
   * set.
   */
  void setting(TextColumn column, String name) {
    ColumnName words = ColumnName.of(name);
    if (Vocabulary.isRepeat(words) && roles.with(Role.REPEAT).isEmpty() && variesMost(column)) {
      guess(column, Field.of(name, Role.REPEAT));
    } else if (words.startsWithAny(Set.of("dataset")) && Vocabulary.isContext(words)) {
      guess(column, Field.of(name, Role.CONTEXT));
    } else if (Vocabulary.isLabel(words)
        && !words.has("rank")
        && roles.profile(column).distinct > 1
        && roles.profile(column).isUnique()) {
      guess(column, Field.of(name, Role.LABEL));
    } else {
      roles.parameter(column, name);
    }
  }

  /** Of several seeds, some are often fixed or unset. */
  private boolean variesMost(TextColumn seed) {
    return roles.open().stream()
        .filter(other -> Vocabulary.isRepeat(ColumnName.of(other.name())))
        .allMatch(other -> roles.profile(other).distinct <= roles.profile(seed).distinct);
  }

  /** Guesses what is left of a tracker's export, by its order first, and picks the main score. */
  void asTrackerExport() {
    ColumnOrder.assignRoles(roles);
    remaining();
    HeadlineMetrics.score(roles);
  }

  /** Guesses all that is left. */
  RoleInference remaining() {
    roles.open().forEach(this::byName);
    List<TextColumn> open = roles.open();
    List<String> names = open.stream().map(TextColumn::name).toList();
    // Where keys were sorted, their order says nothing, unless they were numbered: c1, c2, c3.
    boolean ordered =
        names.size() < 4
            || !names.equals(names.stream().sorted().toList())
            || names.stream().map(name -> name.replaceAll("\\d", "").length()).distinct().count()
                == 1;
    Map<TextColumn, Double> evidence = new HashMap<>(RoleEvidence.of(roles, open));
    roles.with(Role.METRIC).forEach(column -> evidence.put(column, CERTAIN));
    roles.with(Role.PARAMETER).forEach(column -> evidence.put(column, -CERTAIN));
    // Repeats, context and names that lead a table are its inputs. Further on, they say nothing.
    roles.table.columns().stream()
        .takeWhile(column -> !evidence.containsKey(column))
        .filter(c -> roles.assigned().contains(c) && !roles.profile(c).isDates())
        .filter(c -> roles.field(c).role() != Role.LABEL || !roles.profile(c).numeric)
        .toList()
        .forEach(column -> evidence.put(column, -CERTAIN));
    List<TextColumn> columns =
        roles.table.columns().stream().filter(evidence::containsKey).toList();
    double[] odds =
        RoleSequence.odds(
            columns.stream().mapToDouble(c -> evidence.getOrDefault(c, 0.0)).toArray(), ordered);
    for (int at = 0; at < odds.length; at++) {
      if (roles.isOpen(columns.get(at))) {
        assign(roles.profile(columns.get(at)), odds[at]);
      }
    }
    return this;
  }

  private void assign(ValueProfile profile, double odds) {
    TextColumn column = profile.column;
    if (odds <= 0 || (!profile.numeric && profile.distinct < 2)) {
      parameter(column);
    } else {
      metric(column);
    }
    if (Math.abs(odds) < CLOSE && profile.distinct > 1 && (odds > 0 || profile.numeric)) {
      roles.doubt(column, odds > 0 ? Role.PARAMETER : Role.METRIC);
    }
  }

  /**
   * A table must measure something, and tables put that last. And something must tell runs apart.
   */
  void complete() {
    if (roles.with(Role.METRIC).isEmpty()) {
      roles.with(Role.PARAMETER).stream()
          .filter(column -> roles.field(column).guessed() && roles.profile(column).numeric)
          .filter(column -> !Vocabulary.isSetting(roles.profile(column)))
          .reduce((a, b) -> b)
          .ifPresent(
              column -> {
                metric(column);
                roles.doubt(column, Role.PARAMETER);
              });
    }
    // The part of a study that a run belongs to does not tell it from the others in that part.
    if (roles.with(Role.PARAMETER).stream()
        .allMatch(
            c ->
                (c.count() == rows && roles.profile(c).distinct < 2)
                    || Vocabulary.isPartOfStudy(roles.profile(c).name))) {
      roles.with(Role.LABEL).stream()
          .filter(column -> roles.field(column).guessed())
          .filter(
              column -> {
                ValueProfile profile = roles.profile(column);
                return profile.distinct > 1
                    && !profile.isDates()
                    && !profile.isSerial()
                    && !profile.all(HOST)
                    && !isReport(profile)
                    && !Vocabulary.isRepeat(profile.name)
                    && (!Vocabulary.isLabel(profile.name)
                        || (profile.name.has("unnamed") && !profile.numeric)
                        || (profile.name.isAny(Set.of("id")) && profile.all(WORDS))
                        || profile.name.isAny(
                            Set.of("name", "config", "configuration", "experiment", "description")))
                    && !Vocabulary.isRunNumber(profile.name);
              })
          .findFirst()
          .ifPresent(
              name -> {
                roles.with(Role.PARAMETER).stream()
                    .filter(c -> Vocabulary.isPartOfStudy(roles.profile(c).name))
                    .forEach(c -> guess(c, Field.of(c.name(), Role.LABEL)));
                parameter(name);
              });
    }
  }

  private void byName(TextColumn column) {
    ValueProfile profile = roles.profile(column);
    ColumnName name = profile.name;
    boolean counted =
        Vocabulary.isRunNumber(name)
            && profile.numeric
            && !profile.isUnique()
            && profile.isDiscrete();
    if (profile.values.isEmpty()
        && !Vocabulary.isMeasured(profile)
        && !Vocabulary.isSetting(profile)) {
      roles.label(column, column.name());
    } else if (profile.values.isEmpty() && Vocabulary.isMeasured(profile)) {
      metric(column);
    } else if (ParameterNames.isEngineKey(column.name()) && !name.endsWithAny(Set.of("id"))) {
      return;
    } else if (name.joined().equals("baseline")
        && profile.values.stream().allMatch(v -> v.matches("(?i)true|false"))) {
      roles.put(column, Field.BASELINE);
    } else if ((Vocabulary.isRepeat(name) || counted) && roles.with(Role.REPEAT).isEmpty()) {
      guess(column, Field.of(column.name(), Role.REPEAT));
    } else if ((Vocabulary.isContext(name) || (Vocabulary.isInputSize(name) && !profile.numeric))
        && (!profile.isUnique() || profile.distinct == 1)) {
      guess(column, Field.of(column.name(), Role.CONTEXT));
    } else if (isLabel(profile) || isFreeText(profile)) {
      guess(column, Field.of(column.name(), Role.LABEL));
    }
  }

  private boolean isLabel(ValueProfile profile) {
    ColumnName name = profile.name;
    // In ALS and LoRA, rank is a setting. A rank of runs differs from run to run, up to their
    // number.
    if (name.startsWithAny(Set.of("rank"))
        && (profile.isDiscrete() || DoubleStream.of(profile.numbers).allMatch(r -> r % 2 == 0))) {
      return false;
    }
    boolean known =
        Vocabulary.isSetting(profile)
            || Vocabulary.isPlatform(profile)
            || Vocabulary.isMeasured(profile);
    return Vocabulary.isLabel(name)
        || Vocabulary.isRepeat(name)
        || Vocabulary.isRunNumber(name)
        || name.isAny(Set.of("status"))
        || (name.endsWithAny(Set.of("job")) && name.words().size() < 3 && profile.isUnique())
        || profile.isDates()
        || (profile.all(HOST) && profile.distinct > 1)
        || (!known && (profile.isCounter(rows) || profile.isSerial()));
  }

  private static boolean isFreeText(ValueProfile profile) {
    if (profile.numeric || Vocabulary.isSetting(profile)) {
      return false;
    }
    boolean report = profile.isNested() ? Vocabulary.isMeasured(profile) : isReport(profile);
    return report || ((profile.values.size() >= 6 || profile.all(PATH)) && profile.isUnique());
  }

  /** Whether its name says that it tells how a run went, which nobody chose. */
  private static boolean isReport(ValueProfile profile) {
    return profile.name.isAny(Set.of("status", "error", "errors", "exception", "exceptions"));
  }

  private void parameter(TextColumn column) {
    roles.parameter(column, column.name());
    roles.change(column, field -> field.withGuessed(true));
  }

  void metric(TextColumn column) {
    roles.metric(column, column.name());
    roles.change(column, field -> field.withGuessed(true));
  }

  private void guess(TextColumn column, Field field) {
    boolean ours =
        field.role() == Role.REPEAT && field.name().equalsIgnoreCase(Field.REPEAT.name());
    roles.put(column, ours ? Field.REPEAT : field.withGuessed(true));
  }
}
