package dev.tunelens.internal.load.requests;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The roles of the columns in any table of requests: as the user gave them, or by their names. */
final class RequestColumns {
  /** One row. Column −1 is empty. */
  interface Fields {
    String text(int column);

    /** NaN if the cell holds no number. */
    double number(int column);
  }

  private static final Pattern SUFFIX =
      Pattern.compile("(.*)_(s|ms|us|ns|sec|secs|seconds|millis|milliseconds)");
  private static final Pattern OF_RUNS = Pattern.compile("(params?|metrics|config)_.+");
  private static final Pattern SUCCESS =
      Pattern.compile(
          "(?i)[123]\\d\\d(\\.0| .*)?|1(\\.0)?|true|yes|ok|success(ful)?|succeeded|done|completed?|finished");
  private static final Pattern NO_STATUS = Pattern.compile("\\p{Punct}*|\\d{4,}");
  private static final Pattern NO_ERROR = Pattern.compile("(?i)0(\\.0)?|false|no|ok");
  private static final List<String> ONE_WAY = List.of("w", "a", "r", "s");
  private static final Times TIMES = new Times(ZoneOffset.UTC);
  private static final double YEAR = 365 * 86_400;

  final int label;

  /** How many of the unit in which requests are added make a second; NaN if it is not known. */
  final double perSecond;

  private final Source file;
  private final List<String> names;
  private final RequestOptions options;
  private final Map<String, Integer> roles = new LinkedHashMap<>();
  private final double[] units;
  private final int[] oneWay;
  private final int latency;
  private final int start;
  private final int end;
  private final int ttft;
  private final int firstToken;
  private final int status;
  private final int failed;

  RequestColumns(Source file, List<String> names, RequestOptions options) {
    this.file = file;
    this.names = names;
    this.options = options;
    units = names.stream().mapToDouble(this::unit).toArray();
    Map<String, String> given = options.columns();
    boolean spanGiven = given.containsKey("start") || given.containsKey("end");
    boolean timed = spanGiven || given.containsKey("latency");
    if (!timed && names.stream().anyMatch(name -> OF_RUNS.matcher(words(name)).matches())) {
      throw RequestLoader.refusal(
          file,
          "it looks like a table of runs. Use summary or, if each row is a request, name its latency with -m");
    }
    List<String> plain = names.stream().map(RequestColumns::words).toList();
    oneWay =
        !timed && plain.containsAll(ONE_WAY)
            ? ONE_WAY.stream().mapToInt(plain::indexOf).toArray()
            : new int[0];
    latency =
        spanGiven || oneWay.length > 0
            ? -1
            : find(
                "latency",
                "(e2e_|end_to_end_|request_|total_)?latency|e2el?|response_time|request_time|rtt|round_trip",
                "duration|elapsed");
    boolean span = latency < 0 && oneWay.length == 0;
    start = span ? find("start", "queued_ts", "(start|started|sent|arrival)(_time|_ts|_at)?") : -1;
    end =
        span
            ? find("end", "last_token_ts|(end|ended|finish|finished|completed)(_time|_ts|_at)?")
            : -1;
    if (span && (start < 0 || end < 0)) {
      throw RequestLoader.refusal(
          file,
          "it is no known request log, and no column is named as a latency. Give latency one with -m, or two with --columns start=A,end=B"
              + shownNames());
    }
    ttft = find("ttft", "ttft|time_to_first_token");
    firstToken = span && ttft < 0 ? find("first_token", "first_token(_time|_ts|_at)") : -1;
    label = find("label", "label", "endpoint", "route");
    status = find("status", "success|ok", "status_code|http_status|response_code", "status");
    failed = find("failed", "failed", "error", "error_code", "error_(msg|message)");
    double stated = latency >= 0 ? units[latency] : options.perSecond();
    perSecond = span || (oneWay.length > 0 && Double.isNaN(stated)) ? 1 : stated;
    if (ttft >= 0 && Double.isNaN(perSecond) && !Double.isNaN(units[ttft])) {
      throw RequestLoader.refusal(
          file, names.get(latency) + " states no unit. Give --unit, such as --unit ms");
    }
  }

  /**
   * The column that the user gave, or else the only one that fits the first pattern that any does.
   */
  private int find(String role, String... patterns) {
    String given = options.columns().get(role);
    int at = given == null ? -1 : names.indexOf(given);
    if (given != null && !given.isEmpty() && at < 0) {
      throw TraceException.usage(
          "%s has no column %s%s.".formatted(file.name(), Words.quote(given), shownNames()));
    }
    for (int i = 0; given == null && at < 0 && i < patterns.length; i++) {
      Pattern pattern = Pattern.compile(patterns[i]);
      List<String> fitting =
          names.stream()
              .filter(
                  name -> pattern.matcher(SUFFIX.matcher(words(name)).replaceFirst("$1")).matches())
              .toList();
      if (fitting.size() > 1) {
        throw RequestLoader.refusal(
            file,
            "its %s may be %s. Choose with --columns %s=NAME"
                .formatted(role, Words.either(fitting, 4), role));
      }
      at = fitting.isEmpty() ? -1 : names.indexOf(fitting.get(0));
    }
    if (at >= 0 && !"".equals(given)) {
      roles.put(role, at);
      return at;
    }
    return -1;
  }

  /** In a file with no header, the names would be a request's text. */
  private String shownNames() {
    return names.size() > 1
            && names.stream().allMatch(name -> name.matches("[\\w.()/-]{0,40}( \\(\\w+\\))?"))
        ? ". Its columns are " + Words.list(names, 12)
        : "";
  }

  /** "Latency (ms)" and "latencyMs" as "latency_ms". */
  private static String words(String name) {
    return name.replaceAll("([a-z])([A-Z])", "$1_$2")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}0-9]+", " ")
        .strip()
        .replace(' ', '_');
  }

  private double unit(String name) {
    Matcher parts = SUFFIX.matcher(words(name));
    return parts.matches()
        ? RequestOptions.UNITS.getOrDefault(
            parts.group(2), parts.group(2).startsWith("m") ? 1e3 : 1)
        : options.perSecond();
  }

  /** The names by which the header is found. */
  List<String> timeNames() {
    return IntStream.concat(IntStream.of(oneWay), IntStream.of(latency, start, end))
        .filter(at -> at >= 0)
        .mapToObj(names::get)
        .toList();
  }

  /** The columns that {@link #failed(Fields)} and the label rest on. */
  List<Integer> keys() {
    return List.of(label, status, failed);
  }

  NoteEntry note() {
    List<String> parts = new ArrayList<>();
    if (oneWay.length > 0) {
      parts.add("one-way delays w, a, r and s, with r + s as the latency");
    }
    roles.forEach((role, at) -> parts.add(role + "=" + names.get(at)));
    if (start >= 0 && Double.isNaN(units[start])) {
      parts.add("times as dates, seconds, or milliseconds since 1970");
    }
    if (status < 0 && failed < 0) {
      parts.add("no column for failures");
    }
    return NoteCode.REQUEST_COLUMNS
        .note("A table was read as requests. --columns and --unit change how.")
        .at(file.name() + ": " + String.join(", ", parts));
  }

  boolean failed(Fields row) {
    String state = row.text(status);
    String error = row.text(failed);
    int time = oneWay.length > 0 ? oneWay[0] : Math.max(latency, end);
    if (row.text(time).equals(names.get(time))) {
      throw new DamagedRow("it repeats the header");
    }
    if (!(NumberStyle.isMissing(error) || NO_ERROR.matcher(error).matches())) {
      return true;
    }
    if (status >= 0 && NO_STATUS.matcher(state).matches()) {
      throw new DamagedRow(names.get(status) + " holds no status, so the outcome is not known");
    }
    return status >= 0 && !SUCCESS.matcher(state).matches();
  }

  /** Adds a request that succeeded. */
  void add(Fields row, RequestTally.LabelTally own, RequestTally tally) {
    if (oneWay.length > 0) {
      double[] delays = new double[oneWay.length];
      Arrays.setAll(delays, i -> RequestTally.check(row.number(oneWay[i]), ONE_WAY.get(i)));
      own.add(delays[2] + delays[3], Double.NaN);
      for (int i = 0; i < delays.length; i++) {
        tally.oneWay(i).add(delays[i]);
      }
      return;
    }
    tally.sentAt(() -> row.text(start));
    double first = ttft < 0 ? Double.NaN : row.number(ttft);
    if (ttft >= 0 && !Double.isNaN(units[ttft])) {
      first *= perSecond / units[ttft];
    }
    if (latency >= 0) {
      own.add(row.number(latency), first);
    } else {
      own.add(since(row, end), firstToken < 0 ? first : since(row, firstToken));
    }
  }

  /** The seconds from the start to the time in a column. */
  private double since(Fields row, int column) {
    double from = row.number(start);
    double seconds =
        units[start] == units[column] && !Double.isNaN(from)
            ? (row.number(column) - from) / units[start]
            : instant(row, column) - instant(row, start);
    if (seconds < 0 || seconds > YEAR) {
      throw new DamagedRow(
          "%s is %s %s; the two must come from one clock"
              .formatted(
                  names.get(column),
                  seconds < 0 ? "before" : "over a year after",
                  names.get(start)));
    }
    return seconds;
  }

  private double instant(Fields row, int column) {
    double number = row.number(column);
    if (!Double.isNaN(number) && !Double.isNaN(units[column])) {
      return number / units[column];
    }
    if (Math.abs(number) < 1e11) {
      return number;
    }
    try {
      return TIMES.instant(names.get(column), row.text(column), NumberStyle.UNSURE);
    } catch (DamagedRow e) {
      throw new DamagedRow(
          names.get(column) + " is no date such as 2024-01-31 08:30:00, or needs --unit");
    }
  }
}
