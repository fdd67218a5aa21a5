package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The flags that the user gave a verb which reads any kind of input. None may be ignored. */
record GivenFlags(CommandSpec verb) {
  /** Those that belong to these mixins. */
  List<String> of(String... mixins) {
    return verb.commandLine().getParseResult().matchedOptions().stream()
        .map(OptionSpec::longestName)
        .filter(
            name ->
                Stream.of(mixins)
                    .anyMatch(
                        mixin ->
                            requireNonNull(verb.mixins().get(mixin))
                                .optionsMap()
                                .containsKey(name)))
        .toList();
  }

  /** Refuses a flag for runs on an input of another kind. A job log takes those named here. */
  void checkFor(String kind, String... forJobsToo) {
    boolean jobs = kind.equals("jobs");
    for (String name : kind.equals("runs") ? List.<String>of() : of("flags")) {
      if (!name.equals("--from") && !(jobs && List.of(forJobsToo).contains(name))) {
        throw TraceException.usage(
            "%s is for runs, and the input is %s"
                .formatted(
                    name,
                    switch (kind) {
                      case "jobs" -> "a job log. Leave it out.";
                      case "requests" ->
                          "a log of requests. Leave it out, or use latency. If the rows are runs, add --from table.";
                      default -> "not runs. Leave it out.";
                    }));
      }
    }
  }
}
