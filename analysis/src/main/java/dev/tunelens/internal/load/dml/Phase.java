package dev.tunelens.internal.load.dml;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.model.runs.Field;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a run that a measurement belongs to. */
enum Phase {
  TRAIN("train_"),
  INFERENCE("inference_"),
  /** The file has no phase column. */
  WHOLE("");

  /** One copy of each, since every run holds a dozen. */
  private static final Map<Phase, Memo<Field, Field>> PREFIXED =
      Stream.of(values())
          .collect(Collectors.toMap(phase -> phase, phase -> new Memo<>(phase::prefixed)));

  private final String prefix;

  Phase(String prefix) {
    this.prefix = prefix;
  }

  static Phase of(Line line, int column) {
    if (column < 0) {
      return WHOLE;
    }
    return switch (line.text(column).toLowerCase(Locale.ROOT)) {
      case "train", "fit", "training" -> TRAIN;
      case "test", "transform", "inference" -> INFERENCE;
      default ->
          throw new DamagedRow(
              "phase " + Words.quote(line.text(column)) + " is neither train nor test");
    };
  }

  /** The metric as measured in this phase: cpu becomes train_cpu. */
  Field metric(Field metric) {
    return requireNonNull(PREFIXED.get(this)).of(metric);
  }

  private Field prefixed(Field metric) {
    Field field = metric.named(prefix + metric.name());
    return this == TRAIN && metric.equals(DmlMetrics.ENERGY) ? field.asHeadline() : field;
  }
}
