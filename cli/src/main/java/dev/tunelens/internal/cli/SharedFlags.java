package dev.tunelens.internal.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that runs and job logs share. */
final class SharedFlags {
  @Option(
      names = "--where",
      paramLabel = "K=V",
      order = 2,
      description =
          "Keep the runs or jobs whose column K is V. Repeat a column to keep several of its values. For runs, also K!=V, K<V, K<=V, K>V or K>=V, in quotes.")
  List<String> where = new ArrayList<>();

  @Option(
      names = "--by",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 3,
      description = "Group by these columns in place of the default, and analyse each group apart.")
  @Nullable List<String> by;

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      order = 20,
      description = "Read the inputs as this format.")
  @Nullable String format;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 41,
      description = "The seed of methods that draw at random. Default: 1.")
  @Nullable Long seed;
}
