package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads hyperparameters.csv: name and value pairs for each algorithm. */
final class HyperSettings {
  private static final Pattern PAIR_IN_NAME =
      Pattern.compile("\\G-([A-Za-z][\\w.]*)-(-?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?(?=-|$)|[^-]+)");
  private static final Pattern NAME_COLUMN = Pattern.compile("(?i)hp(\\d*)");

  private HyperSettings() {}

  /** The settings by algorithm. The file may list some that never ran. */
  static Map<String, Map<String, String>> read(Source file, List<NoteEntry> notes)
      throws DamagedFile {
    Layout layout = Layout.of(file, List.of("algorithm"));
    int algorithm = layout.column("algorithm");
    int acronym = layout.column("acronym");
    List<int[]> pairs = new ArrayList<>();
    for (int i = 0; i < layout.names().size(); i++) {
      Matcher name = NAME_COLUMN.matcher(layout.names().get(i));
      if (name.matches()) {
        pairs.add(new int[] {i, layout.column("val" + name.group(1), "hpValue")});
      }
    }
    Map<String, Map<String, String>> byAlgorithm = new HashMap<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            layout.names().size() - 1,
            line -> {
              // The GBT platform sweeps leave out the acronym, so their pairs start a field early.
              boolean early =
                  acronym > algorithm
                      && lacksAcronym(line, algorithm, acronym, layout.names().size());
              if (!line.isWhole() && !early) {
                throw new DamagedRow("it is one field short");
              }
              Map<String, String> settings = new LinkedHashMap<>();
              for (int[] pair : pairs) {
                String name = line.text(pair[0] - (early ? 1 : 0));
                String value = line.setting(pair[1] - (early ? 1 : 0));
                if (!NumberStyle.isMissing(name) && !value.isEmpty()) {
                  settings.put(name, value);
                }
              }
              byAlgorithm.put(line.text(algorithm), settings);
            });
    notes.addAll(errors.notes(file));
    return byAlgorithm;
  }

  /** Also after a spreadsheet has padded the row to its full length. */
  private static boolean lacksAcronym(Line line, int algorithm, int acronym, int columns) {
    return line.text(columns - 1).isEmpty()
        && !line.text(algorithm).startsWith(line.text(acronym))
        && !Double.isNaN(
            Level.literal(line.setting(acronym + 1 < columns ? acronym + 1 : -1)).number());
  }

  /** The settings in a name such as KM-tol-1e-06-maxIter-10. */
  static Map<String, String> fromName(String algorithm) {
    Map<String, String> settings = new LinkedHashMap<>();
    Matcher pair = PAIR_IN_NAME.matcher(algorithm.substring(Math.max(0, algorithm.indexOf('-'))));
    while (pair.find()) {
      settings.put(pair.group(1), pair.group(2));
    }
    return settings;
  }
}
