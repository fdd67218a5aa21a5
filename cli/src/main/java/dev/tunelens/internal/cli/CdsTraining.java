package dev.tunelens.internal.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs the usual verbs on the samples, so that the launcher can see which classes they load and
 * archive them. A command that fails here only leaves its classes out.
 */
public final class CdsTraining {
  /** The word after the verb is a path under the samples. */
  static final List<String> COMMANDS =
      List.of(
          "report mllib",
          "report optuna/trials.csv",
          "report spark/event-logs",
          "report generated-cluster",
          "paper mllib --where method=DT --format markdown",
          "impact optuna/trials.csv -m accuracy",
          "runs spark/MLlib --format csv",
          "summary spark/MLlib --format json",
          "stages spark/recompute",
          "report generated-scaling/runs.csv");

  private CdsTraining() {}

  /** Takes the folder of samples, and one to write in. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    COMMANDS.forEach(command -> run(command, Path.of(args[0]), Path.of(args[1])));
  }

  static int run(String command, Path samples, Path scratch) {
    List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.set(1, samples.resolve(words.get(1)).toString());
    if (command.startsWith("report ")) {
      words.addAll(List.of("-o", scratch.resolve("report.html").toString()));
    }
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return Main.run(nowhere, nowhere, words.toArray(String[]::new));
  }
}
