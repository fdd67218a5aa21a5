package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.GuessedRoles;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Takes a metric's direction from the values, where its name is silent or vague. */
final class MetricDirections {
  /** The rank correlation from which two metrics are taken to measure one thing. */
  private static final double ALIKE = 0.9;

  private static final int MOST_METRICS = 40;

  private MetricDirections() {}

  static void infer(ColumnRoles roles) {
    List<TextColumn> metrics = roles.with(Role.METRIC);
    // A time is no guide: better scores take longer as often as not.
    List<TextColumn> scores =
        metrics.stream()
            .filter(c -> roles.field(c).quality() && !MetricNames.isVague(roles.profile(c).name))
            .toList();
    scores.forEach(score -> fromSign(roles, score));
    List<TextColumn> ranks =
        roles.with(Role.LABEL).stream()
            .filter(c -> ColumnName.of(c.name()).startsWithAny(Set.of("rank")))
            .toList();
    for (TextColumn metric : metrics) {
      ColumnName name = roles.profile(metric).name;
      boolean open = roles.field(metric).better() == Better.UNKNOWN || MetricNames.isVague(name);
      if (open && !MetricNames.isSpread(name)) {
        ranks.stream()
            .map(rank -> ranked(metric, rank))
            .filter(better -> better != Better.UNKNOWN)
            .findFirst()
            .ifPresentOrElse(
                better -> roles.change(metric, field -> field.withBetter(better)),
                () ->
                    fromScores(roles, metric, metrics.size() > MOST_METRICS ? List.of() : scores));
      }
    }
  }

  /** No accuracy or error is below 0, unless it was negated for an optimiser. */
  private static void fromSign(ColumnRoles roles, TextColumn score) {
    ValueProfile profile = roles.profile(score);
    boolean positive =
        profile.name.hasAny(Set.of("accuracy", "acc", "f1", "auc", "mse", "rmse", "mae"))
            && profile.name.words().stream()
                .allMatch(
                    word ->
                        word.matches("accuracy|acc|f1|auc|r?mse|mae|val|test|train|cv|mean|best"))
            && Character.isLetter(score.name().charAt(0));
    if (positive
        && profile.numbers.length > 0
        && DoubleStream.of(profile.numbers).allMatch(x -> x < 0)) {
      turn(roles, score, opposite(roles.field(score).better()), "all its values are negative");
    }
  }

  private static void fromScores(ColumnRoles roles, TextColumn metric, List<TextColumn> scores) {
    Better found = Better.UNKNOWN;
    String evidence = "";
    for (TextColumn score : scores) {
      double rho = roles.sample().correlation(metric, score);
      if (Math.abs(rho) >= ALIKE) {
        Better own = roles.field(score).better();
        Better implied = rho > 0 ? own : opposite(own);
        if (found == opposite(implied)) {
          return;
        }
        found = implied;
        evidence = "it %s when %s rises".formatted(rho > 0 ? "rises" : "falls", score.name());
      }
    }
    // A count, such as of epochs, may go with a score without being one.
    boolean count = roles.profile(metric).isWhole() && !roles.field(metric).quality();
    if (found != Better.UNKNOWN && found != roles.field(metric).better() && !count) {
      turn(roles, metric, found, evidence);
    }
  }

  static void turn(ColumnRoles roles, TextColumn metric, Better better, String evidence) {
    roles.change(metric, field -> field.withBetter(better).asQuality());
    roles.note(GuessedRoles.unsureDirection(roles.field(metric), evidence));
  }

  private static Better opposite(Better better) {
    return better == Better.LOW ? Better.HIGH : Better.LOW;
  }

  private static Better ranked(TextColumn metric, TextColumn rank) {
    TreeMap<Double, Double> byRank = new TreeMap<>();
    for (int i = 0; i < rank.count(); i++) {
      MetricCell place = MetricCell.of(rank.cell(i));
      MetricCell value = MetricCell.of(metric.text(rank.row(i)));
      if (place != null && value != null && Double.isFinite(place.value() + value.value())) {
        byRank.put(place.value(), value.value());
      }
    }
    double[] values = byRank.values().stream().mapToDouble(v -> v).toArray();
    long rises = IntStream.range(1, values.length).filter(i -> values[i] > values[i - 1]).count();
    long falls = IntStream.range(1, values.length).filter(i -> values[i] < values[i - 1]).count();
    return rises >= 3 && falls == 0
        ? Better.LOW
        : falls >= 3 && rises == 0 ? Better.HIGH : Better.UNKNOWN;
  }
}
