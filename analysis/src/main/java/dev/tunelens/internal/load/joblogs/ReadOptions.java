package dev.tunelens.internal.load.joblogs;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to read a job log.
 *
 * @param format empty to go by content
 * @param header the columns of a file that has no header
 * @param roles pairs of one of our names and the file's name for it
 * @param zone that of the times which name none
 */
public record ReadOptions(
    String format, List<String> header, Map<String, String> roles, ZoneId zone) {
  private static final List<String> KEYS = List.of("from", "columns", "time-zone");

  /** Takes the values of the flags of these names. */
  public static ReadOptions of(Map<String, String> options, @Nullable String format) {
    for (String key : options.keySet()) {
      if (!KEYS.contains(key)) {
        throw NearMatches.unknown("option", key, KEYS);
      }
    }
    List<String> header = new ArrayList<>();
    Map<String, String> roles = new LinkedHashMap<>();
    String columns = options.getOrDefault("columns", "");
    for (String part : columns.isBlank() ? new String[0] : columns.split(",", -1)) {
      int equals = part.indexOf('=');
      if (equals < 0) {
        // sacct's own -o takes widths, as in JobName%30.
        header.add(part.strip().replaceFirst("%-?\\d+$", ""));
      } else if (roles.put(part.substring(0, equals).strip(), part.substring(equals + 1).strip())
          != null) {
        throw TraceException.usage(
            "--columns names " + Words.quote(part.substring(0, equals)) + " twice.");
      }
    }
    if (!header.isEmpty() && !roles.isEmpty()) {
      throw TraceException.usage(
          "--columns takes either pairs, as in submit=created,gpus=cards, or all the names of a file with no header, but not both.");
    }
    return new ReadOptions(
        options.getOrDefault("from", format == null ? "" : format),
        header,
        roles,
        zone(options.get("time-zone")));
  }

  private static ZoneId zone(@Nullable String name) {
    try {
      return name == null ? ZoneOffset.UTC : ZoneId.of(name);
    } catch (DateTimeException e) {
      throw TraceException.usage(
          "--time-zone takes a name such as America/Los_Angeles or an offset such as +08:00, not "
              + Words.quote(String.valueOf(name))
              + ".");
    }
  }
}
