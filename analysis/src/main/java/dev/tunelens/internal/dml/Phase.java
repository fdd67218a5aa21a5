package dev.tunelens.internal.dml;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.text.BadRow;
import dev.tunelens.internal.text.Line;
import java.util.Locale;

/** The part of a run that a measurement belongs to. */
enum Phase {
  TRAIN("train_"),
  INFERENCE("inference_"),
  /** The file has no phase column. */
  WHOLE("");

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
          throw new BadRow(
              "phase " + Words.quote(line.text(column)) + " is neither train nor test");
    };
  }

  /** The metric as measured in this phase: cpu becomes train_cpu. */
  Field own(Field metric) {
    Field field = metric.named(prefix + metric.name());
    return this == TRAIN && metric.equals(Metrics.ENERGY) ? field.asHeadline() : field;
  }
}
