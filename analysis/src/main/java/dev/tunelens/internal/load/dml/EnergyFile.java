package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads energy.csv: joules for each run and phase, summed over nodes if it names them. */
final class EnergyFile {
  private EnergyFile() {}

  static FileValues read(Source file) throws DamagedFile {
    Layout layout = Layout.of(file, RunKey.columnsAnd("Energy", "phase"));
    int[] at = RunKey.positions(layout, "Energy", "phase", "node");
    Map<RunKey, RunValues> runs = new HashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              RunKey run = RunKey.of(line, at);
              double joules = line.number(at[3]);
              Phase phase = Phase.of(line, at[4]);
              if (!seen.add(List.of(run, phase, line.text(at[5])))) {
                throw new DamagedRow("an earlier row has the same run and phase");
              }
              runs.computeIfAbsent(run, key -> new RunValues())
                  .values
                  .merge(phase.metric(DmlMetrics.ENERGY), joules, Double::sum);
            });
    return FileValues.of(runs, errors, file);
  }
}
