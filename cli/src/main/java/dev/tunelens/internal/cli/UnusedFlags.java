package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** The shared flags that have no effect on a verb, and that it therefore refuses. */
record UnusedFlags(List<String> names) {
  static final UnusedFlags NONE = new UnusedFlags(List.of());

  /** For verbs that pick a winner. */
  static final UnusedFlags WINNER = NONE.and("--baseline", "--require");

  /** For verbs that pick a winner, give an interval or draw at random. */
  static final UnusedFlags STATISTICS = WINNER.and("--confidence", "--seed");

  /** For verbs that analyse the metrics of runs. */
  static final UnusedFlags METRICS =
      STATISTICS.and(
          "--metric", "--minimize", "--maximize", "--price-per-core-hour", "--price-per-kwh");

  UnusedFlags andFigures() {
    return and("--figures", "--figure-format", "--figure-size");
  }

  UnusedFlags and(String... flags) {
    return new UnusedFlags(Stream.concat(names.stream(), Stream.of(flags)).toList());
  }

  /** Takes a word of the command line, such as {@code --seed=2}. */
  boolean refuses(String word) {
    return names.contains(word.equals("-m") ? "--metric" : word.split("=", 2)[0]);
  }

  void applyTo(CommandSpec verb) {
    names.forEach(name -> verb.remove(requireNonNull(verb.findOption(name), name)));
  }
}
