package dev.tunelens.internal.dml;

import dev.tunelens.internal.text.BadRow;
import dev.tunelens.internal.text.Damage;
import dev.tunelens.internal.text.DelimitedReader;
import dev.tunelens.internal.text.Faults;
import dev.tunelens.internal.text.Layout;
import dev.tunelens.internal.text.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads energy.csv: joules for each run and phase, summed over nodes if it names them. */
final class EnergyFile {
  private EnergyFile() {}

  static Reading read(Source file) throws Damage {
    Layout layout = Layout.of(file, RunKey.columnsAnd("Energy", "phase"));
    int[] at = RunKey.positions(layout, "Energy", "phase", "node");
    Map<RunKey, Readings> runs = new HashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    Faults faults =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              RunKey run = RunKey.of(line, at);
              double joules = line.number(at[3]);
              Phase phase = Phase.of(line, at[4]);
              if (!seen.add(List.of(run, phase, line.text(at[5])))) {
                throw new BadRow("an earlier row has the same run and phase");
              }
              runs.computeIfAbsent(run, key -> new Readings())
                  .values
                  .merge(phase.own(Metrics.ENERGY), joules, Double::sum);
            });
    return Reading.of(runs, faults, file);
  }
}
