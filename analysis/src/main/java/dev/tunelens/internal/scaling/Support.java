package dev.tunelens.internal.scaling;

import java.util.Locale;

/** What a conclusion about scale rests on. */
enum Support {
  /** The measured times show it. */
  MEASURED,
  /** A model that beat the naive guess in its backtest predicts it. */
  MODEL,
  /** Only a model that did not beat the naive guess predicts it. */
  UNPROVEN;

  static Support of(boolean measured, boolean earned) {
    return measured ? MEASURED : earned ? MODEL : UNPROVEN;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
