package dev.tunelens.internal.dml;

import dev.tunelens.internal.model.History;
import dev.tunelens.internal.text.Damage;
import dev.tunelens.internal.text.DelimitedReader;
import dev.tunelens.internal.text.Faults;
import dev.tunelens.internal.text.Layout;
import dev.tunelens.internal.text.Source;
import java.util.HashMap;
import java.util.Map;

/** Reads objective.csv: each run's training objective at each iteration. */
final class ObjectiveFile {
  private ObjectiveFile() {}

  static Reading read(Source file) throws Damage {
    Layout layout = Layout.of(file, RunKey.columnsAnd("iteration", "objective"));
    int[] at = RunKey.positions(layout, "iteration", "objective");
    Map<RunKey, Readings> runs = new HashMap<>();
    Faults faults =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              double iteration = line.number(at[3]);
              double objective = line.number(at[4]);
              History.add(
                  runs.computeIfAbsent(RunKey.of(line, at), key -> new Readings()).objective,
                  iteration,
                  objective);
            });
    return Reading.of(runs, faults, file);
  }
}
