package dev.tunelens.internal.model;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The direction in which a metric improves. */
public enum Better {
  LOW,
  HIGH,
  UNKNOWN;

  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+");
  private static final Set<String> LOW_WORDS =
      Set.of(
          "loss",
          "logloss",
          "error",
          "err",
          "mse",
          "rmse",
          "mae",
          "mape",
          "perplexity",
          "time",
          "runtime",
          "duration",
          "latency",
          "cost",
          "energy");
  private static final Set<String> HIGH_WORDS =
      Set.of(
          "accuracy",
          "acc",
          "f1",
          "precision",
          "recall",
          "auc",
          "r2",
          "silhouette",
          "score",
          "quality",
          "reward",
          "throughput");

  /** The direction that a metric's name implies. scikit-learn's "neg_" turns it around. */
  public static Better ofName(String name) {
    List<String> words =
        WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT)).toList();
    if (words.stream().anyMatch(LOW_WORDS::contains)) {
      return words.contains("neg") ? HIGH : LOW;
    }
    return words.stream().anyMatch(HIGH_WORDS::contains) ? HIGH : UNKNOWN;
  }

  /** The value with its sign chosen so that more is better. */
  public double merit(double value) {
    return this == LOW ? -value : value;
  }

  public @Nullable String label() {
    return this == UNKNOWN ? null : name().toLowerCase(Locale.ROOT);
  }
}
