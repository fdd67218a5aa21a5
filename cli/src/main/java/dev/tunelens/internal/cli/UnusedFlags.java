package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The shared flags that have no effect on a verb. Neither its help nor completion offers them.
 *
 * @param hidden those that are still parsed, since release 0.1.0 took them
 * @param refused the rest
 */
record UnusedFlags(List<String> hidden, List<String> refused) {
  static final UnusedFlags NONE = new UnusedFlags(List.of(), List.of());

  /** For verbs that pick a winner. */
  static final List<String> WINNER = List.of("--baseline", "--require");

  /** For verbs that pick a winner, give an interval or draw at random. */
  static final List<String> STATISTICS =
      List.of("--baseline", "--require", "--confidence", "--seed");

  /** For verbs that analyse the metrics of runs. */
  static final List<String> METRICS =
      List.of("--metric", "--minimize", "--maximize", "--price-per-core-hour", "--price-per-kwh");

  UnusedFlags hiding(List<String> flags) {
    return new UnusedFlags(Stream.concat(hidden.stream(), flags.stream()).toList(), refused);
  }

  UnusedFlags hiding(String flag) {
    return hiding(List.of(flag));
  }

  UnusedFlags refusing(List<String> flags) {
    return new UnusedFlags(hidden, Stream.concat(refused.stream(), flags.stream()).toList());
  }

  UnusedFlags refusing(String flag) {
    return refusing(List.of(flag));
  }

  /** Takes a word of the command line, such as {@code --seed=2}. */
  boolean refuses(String word) {
    return refused.contains(word.equals("-m") ? "--metric" : word.split("=", 2)[0]);
  }

  void applyTo(CommandSpec verb) {
    for (String name : hidden) {
      OptionSpec flag = requireNonNull(verb.findOption(name), name);
      verb.remove(flag).addOption(flag.toBuilder().hidden(true).build());
    }
    refused.forEach(name -> verb.remove(requireNonNull(verb.findOption(name), name)));
  }
}
