package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A verb that reads runs, asks one thing of them and writes the result. */
abstract class TableVerb extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "A file, a folder, or - for standard input.")
  List<String> inputs = new ArrayList<>();

  @Mixin StudyFlags flags = new StudyFlags();
  @Mixin OutputFlags output = new OutputFlags();

  abstract Result answer(Study study, String[] metrics);

  @Override
  public Integer call() throws IOException {
    output.check();
    Result result = answer(flags.read(inputs), flags.metrics());
    return deliver(result, output);
  }
}
