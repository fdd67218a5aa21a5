package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.internal.findings.write.Emit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A verb that gives advice on Spark applications, and can write its settings for Spark. */
abstract class AdviceVerb extends TableVerb {
  @Option(
      names = "--emit",
      paramLabel = "STYLE",
      order = 49,
      description = "Write only the advised settings: spark-defaults, spark-submit or json.")
  @Nullable String emit;

  @Override
  Inputs prepare(Inputs listed) {
    return listed;
  }

  @Override
  public Integer call() throws IOException {
    if (emit == null) {
      return super.call();
    }
    Emit.named(emit);
    return finish(emit(emit, "the settings").notes());
  }
}
