package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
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

  /** Says how much of event logs to read. Most verbs need only their totals. */
  Inputs prepare(Inputs listed) {
    return listed.totalsOnly();
  }

  Study read() {
    return flags.read(
        inputs, () -> prepare(Inputs.of(inputs.toArray(String[]::new)).as(flags.shared.format)));
  }

  @Override
  public Integer call() throws IOException {
    output.check();
    Result result = answer(read(), flags.metrics());
    return deliver(result, output);
  }

  /** Writes what the result emits in place of a table, and leaves its notes to the caller. */
  Result emit(String style, String what) {
    if (output.format != null || output.table != null) {
      throw TraceException.usage(
          "--emit writes " + what + " alone, so it takes no --format or --table.");
    }
    if (output.figures.folder != null) {
      throw TraceException.usage(
          "--emit writes " + what + " alone. Run the verb again for --figures.");
    }
    output.check();
    Result result = answer(read(), flags.metrics());
    if (output.file == null || output.file.equals("-")) {
      out().print(result.emit(style));
    } else {
      result.emit(style, output.file);
    }
    out().flush();
    // The caveats must not get lost with the table.
    result.takeaways().forEach(takeaway -> tell(takeaway.text()));
    return result;
  }
}
