package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.model.Unit;
import java.util.Set;

/** What a metric's name says about it. Values are never rescaled, so a name stays true. */
public final class MetricNames {
  private static final Set<String> SECONDS = WordLists.of("metric.seconds");
  private static final Set<String> OTHER_TIME_UNITS = WordLists.of("metric.other-time-units");
  private static final Set<String> SPREAD = WordLists.of("metric.spread");
  private static final Set<String> RESOURCE = WordLists.of("metric.resource");

  private MetricNames() {}

  /** The metric of this name: its unit, its direction, and whether it scores a model. */
  public static Field field(String text) {
    ColumnName name = ColumnName.of(text);
    Better better = isSpread(name) ? Better.UNKNOWN : Better.ofName(text);
    Field field = Field.metric(text, unit(name), better);
    boolean resource =
        isTime(name)
            || name.hasAny(RESOURCE)
            || DirectionWords.isCost(name)
            || DirectionWords.isRate(name)
            || DirectionWords.SPEEDS.isIn(name);
    return !namesResult(text) || isSpread(name) || resource ? field : field.asQuality();
  }

  public static boolean isTime(ColumnName name) {
    return (DirectionWords.TIMES.isIn(name) || DirectionWords.hasTimeUnit(name))
        && !DirectionWords.isRate(name)
        && !DirectionWords.SPEEDS.isIn(name);
  }

  /** Whether the name is that of a result, as "score" is, though it has no direction. */
  public static boolean namesResult(String text) {
    return DirectionWords.namesResult(text);
  }

  /** Whether it tells how much another metric varies. */
  public static boolean isSpread(ColumnName name) {
    return name.hasAny(SPREAD) && !name.has("explained");
  }

  /** Whether the name itself says seconds, which is otherwise assumed of a time. */
  public static boolean saysSeconds(ColumnName name) {
    return name.hasAny(SECONDS);
  }

  private static Unit unit(ColumnName name) {
    if (name.has("core") && saysSeconds(name)) {
      return Unit.CORE_SECONDS;
    }
    if (isTime(name)) {
      boolean minutes = name.endsWithAny(Set.of("min")) && !saysSeconds(name);
      return minutes || name.hasAny(OTHER_TIME_UNITS) ? Unit.NONE : Unit.SECONDS;
    }
    if (name.has("joules")
        || (name.has("energy") && name.has("j"))
        || name.joined().equals("energy")) {
      return Unit.JOULES;
    }
    return name.has("bytes") && !name.has("per") ? Unit.BYTES : Unit.NONE;
  }
}
