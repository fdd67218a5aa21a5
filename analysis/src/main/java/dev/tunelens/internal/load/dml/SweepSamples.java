package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads the rows of some runs from one of a sweep's files of samples. */
public final class SweepSamples {
  private SweepSamples() {}

  /**
   * Hands on each row with the number that {@code wanted} has for its run's id. Rows that cannot be
   * read are passed over, as they were named in a note when the runs were loaded.
   */
  public static void read(
      String folder,
      String kind,
      Map<String, Integer> wanted,
      BiConsumer<Integer, Map<String, String>> rows)
      throws DamagedFile {
    TraceFileKind fileKind = TraceFileKind.valueOf(kind.toUpperCase(Locale.ROOT));
    Source file =
        SweepFolder.find(Input.of(folder), note -> {}).stream()
            .filter(sweep -> sweep.shown().equals(folder))
            .findFirst()
            .map(sweep -> sweep.files().get(fileKind))
            .orElse(null);
    if (file == null) {
      return;
    }
    Layout layout = Layout.of(file, RunKey.COLUMNS);
    int[] key = RunKey.positions(layout);
    KeyCache<Integer> runs =
        new KeyCache<>(key, line -> wanted.getOrDefault(RunKey.of(line, key).name(), -1));
    DelimitedReader.read(
        file,
        layout,
        line -> {
          if (runs.get(line) >= 0) {
            Map<String, String> cells = new LinkedHashMap<>();
            for (int i = 0; i < layout.names().size(); i++) {
              String name = layout.names().get(i);
              cells.put(
                  name,
                  name.equalsIgnoreCase("phase")
                      ? Phase.of(line, i).name().toLowerCase(Locale.ROOT)
                      : line.setting(i));
            }
            cells.remove("");
            rows.accept(runs.get(line), cells);
          }
        });
  }
}
