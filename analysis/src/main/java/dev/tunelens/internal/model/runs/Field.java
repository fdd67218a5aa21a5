package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.model.Unit;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a column of runs is, apart from its values.
 *
 * @param layer set for parameters only
 * @param quality whether a metric scores the model, as opposed to what it cost
 * @param headline whether a metric is analysed when the user names none
 * @param confounder a metric that bears on this one and ought to stay fixed, such as the size of
 *     the test set for a score
 * @param guessed whether the role was inferred, and not stated by the format or the user
 */
public record Field(
    String name,
    Role role,
    @Nullable Layer layer,
    Unit unit,
    Better better,
    boolean quality,
    boolean headline,
    @Nullable String confounder,
    boolean guessed)
    implements Serializable {

  public static final Field REPEAT = of("repeat", Role.REPEAT);
  public static final Field STATUS = of("status", Role.STATUS);

  /** A label with the tool's own word for the status. */
  public static final Field REPORTED_STATUS = of("reported_status", Role.LABEL);

  /** A label that is {@code true} on the runs that the format names as the baseline. */
  public static final Field BASELINE = of("baseline", Role.LABEL);

  /** A label for runs that were made as one batch. One configuration may have several. */
  public static final Field BATCH = of("platform_id", Role.LABEL);

  /** The context that tells Spark applications apart. */
  public static final Field APP_NAME = of("app_name", Role.CONTEXT);

  /** With {@link #ATTEMPT}, the labels that name a run's Spark application. */
  public static final Field APP_ID = of("app_id", Role.LABEL);

  public static final Field ATTEMPT = of("attempt", Role.LABEL);

  /**
   * A label that is {@code true} where all that was set is known, so unset means Spark's default.
   */
  public static final Field SETTINGS_RECORDED = of("settings_recorded", Role.LABEL);

  public static final Field SPARK_VERSION = of("spark_version", Role.LABEL);

  /** The context that tells a workload's sweeps apart: hyper, platform or joint. */
  public static final Field SWEEP = of("sweep", Role.CONTEXT);

  /** A label for runs that were scored on the same cross-validation fold. */
  public static final Field FOLD = of("fold", Role.LABEL);

  /** A label that is {@code false} on the runs that break their tool's own constraints. */
  public static final Field FEASIBLE = of("feasible", Role.LABEL);

  /** The context that tells a store's studies apart. */
  public static final Field STUDY = of("study", Role.CONTEXT);

  public static Field of(String name, Role role) {
    Layer layer = role == Role.PARAMETER ? Layer.HYPER : null;
    return new Field(name, role, layer, Unit.NONE, Better.UNKNOWN, false, false, null, false);
  }

  public static Field parameter(String name, Layer layer) {
    return new Field(
        name, Role.PARAMETER, layer, Unit.NONE, Better.UNKNOWN, false, false, null, false);
  }

  public static Field metric(String name, Unit unit, Better better) {
    return new Field(name, Role.METRIC, null, unit, better, false, false, null, false);
  }

  /** Loaders look a field up for every cell, and its name tells nearly all fields apart. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  public Field asQuality() {
    return new Field(name, role, layer, unit, better, true, headline, confounder, guessed);
  }

  public Field asHeadline() {
    return withHeadline(true);
  }

  Field withHeadline(boolean chosen) {
    return new Field(name, role, layer, unit, better, quality, chosen, confounder, guessed);
  }

  public Field confoundedBy(String metric) {
    return new Field(name, role, layer, unit, better, quality, headline, metric, guessed);
  }

  public Field withBetter(Better direction) {
    return new Field(name, role, layer, unit, direction, quality, headline, confounder, guessed);
  }

  public Field named(String other) {
    return new Field(other, role, layer, unit, better, quality, headline, confounder, guessed);
  }

  public Field withUnit(Unit other) {
    return new Field(name, role, layer, other, better, quality, headline, confounder, guessed);
  }

  public Field withGuessed(boolean guess) {
    return new Field(name, role, layer, unit, better, quality, headline, confounder, guess);
  }
}
