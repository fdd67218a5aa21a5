package dev.tunelens.internal.load.requests;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.stats.tail.Empirical;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads HdrHistogram's percentile distribution, alone or within the output of a tool such as wrk2.
 */
final class Hgrm {
  private static final Pattern ROW =
      Pattern.compile(
          "(\\d{1,15}(?:\\.\\d+)?)[\\s,]+([01](?:\\.\\d+)?)[\\s,]+(\\d{1,18})(?:[\\s,]+\\S+)?");
  private static final Pattern MEAN = Pattern.compile("#\\[Mean\\s*=\\s*(\\d+(?:\\.\\d+)?),.*");

  private Hgrm() {}

  static Requests read(Source file, double perSecond, List<NoteEntry> notes) throws IOException {
    double divisor = Double.isNaN(perSecond) ? 1 : perSecond;
    TreeMap<Long, Double> rows = new TreeMap<>();
    double mean = Double.NaN;
    boolean started = false;
    boolean whole = false;
    try (BufferedReader in = ShortLines.of(file)) {
      int number = 1;
      for (String raw = in.readLine(); raw != null; raw = in.readLine(), number++) {
        String line = raw.replaceAll("\\e\\[[\\d;]*m", "").strip();
        Matcher row = ROW.matcher(line);
        if (line.contains("TotalCount") && started) {
          notes.add(
              NoteCode.HISTOGRAM_SKIPPED
                  .note(
                      "A file holds several histograms, and only the first was read. Save each to a file of its own.")
                  .at(file.name() + ", line " + number));
          break;
        } else if (line.contains("TotalCount")) {
          started = true;
        } else if (started && !whole && !line.isEmpty() && !line.startsWith("#")) {
          if (!row.matches()) {
            throw RequestLoader.refusal(
                file,
                "line %s is not a row of value, percentile and count. Copy the histogram again"
                    .formatted(number));
          }
          double value = Double.parseDouble(row.group(1)) / divisor;
          long count = Long.parseLong(row.group(3));
          if (!rows.isEmpty() && (count < rows.lastKey() || value < rows.lastEntry().getValue())) {
            throw RequestLoader.refusal(
                file,
                "line %s has a lower value or count than the one before. Copy the histogram again"
                    .formatted(number));
          }
          rows.putIfAbsent(count, value);
          // Rows before the last may be rounded to 1 too, but have a finite fourth column.
          whole = Double.parseDouble(row.group(2)) == 1 && !line.matches(".*\\.\\d+");
        } else if (row.usePattern(MEAN).matches()) {
          mean = Double.parseDouble(row.group(1)) / divisor;
        }
      }
    }
    rows.remove(0L);
    if (!whole || rows.isEmpty()) {
      throw RequestLoader.refusal(
          file,
          "the histogram ends before its 100th percentile, so its tail is lost. Copy it again");
    }
    notes.add(
        NoteCode.HISTOGRAM_BOUNDS
            .note(
                "A histogram records no failures, and knows a percentile only between two rows. The upper one is shown; the table percentiles has both.")
            .at(file.name()));
    Empirical latency =
        Empirical.histogram(
            rows.values().stream().mapToDouble(value -> value).toArray(),
            rows.keySet().stream().mapToLong(count -> count).toArray(),
            mean);
    return new Requests(
        file.name(),
        new RequestGroup(RequestGroup.ALL, 0, latency, Empirical.union(List.of())),
        List.of(),
        Double.NaN,
        Double.isNaN(perSecond) ? Unit.NONE : Unit.SECONDS,
        true,
        Double.NaN,
        List.of());
  }
}
