package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "paper",
    header =
        "The figures of Djebrouni et al. (Middleware 2023), recomputed, and its claims judged.",
    description = {
      "With -o FILE.html it writes the figures as one page. Otherwise it writes a table.",
      "Tables: paper (a row for each heat-map cell), claims, boxes, strategies, joint, layers, confounded."
    },
    footer = {
      "  tunelens paper DMLCharacterization/traces -o paper.html --figures figures",
      "  tunelens paper sample-traces/mllib --table claims"
    })
final class PaperVerb extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Trace folders in the layout of the paper's release.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "K=V",
      order = 2,
      description = "Keep the runs whose column K is V.")
  List<String> where = new ArrayList<>();

  @Mixin OutputFlags output = new OutputFlags();

  @Override
  public Integer call() throws IOException {
    output.check();
    Result result = Selections.of(where).from(Study.read(inputs.toArray(String[]::new))).paper();
    return deliver(result, output, output.pageByDefault());
  }
}
