package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.History;
import java.util.HashMap;
import java.util.Map;

/** Reads objective.csv: each run's training objective at each iteration. */
final class ObjectiveFile {
  private ObjectiveFile() {}

  static FileValues read(Source file) throws DamagedFile {
    Layout layout = Layout.of(file, RunKey.columnsAnd("iteration", "objective"));
    int[] at = RunKey.positions(layout, "iteration", "objective");
    Map<RunKey, RunValues> runs = new HashMap<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              double iteration = line.number(at[3]);
              double objective = line.number(at[4]);
              History.add(
                  runs.computeIfAbsent(RunKey.of(line, at), key -> new RunValues()).objective,
                  iteration,
                  objective);
            });
    return FileValues.of(runs, errors, file);
  }
}
