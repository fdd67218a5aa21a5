package dev.tunelens.internal.load.requests;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.BulkReader;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.requests.Requests;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reduces delimited request logs on all cores: JMeter's, k6's and any table. */
final class RequestRows implements BulkReader.RowReducer<RequestRows> {
  /** Messages may all differ, and would then fill the cache. */
  private static final int MOST_CACHED = 10_000;

  /** What a row's text says about it. */
  private enum RowKind {
    SUCCEEDED,
    FAILED,
    NO_REQUEST,
    TRANSACTION
  }

  /** Where a format has its times. */
  private interface Timing {
    void add(Line line, RequestTally.LabelTally label, RequestTally tally);
  }

  /** How to read a format. The label and the kind of a row follow from its key columns alone. */
  private record RowRules(
      double perSecond,
      int label,
      List<Integer> keys,
      Function<Line, RowKind> kind,
      Timing timing) {}

  private record Destination(RowKind kind, RequestTally.LabelTally label) {}

  private final RowRules rules;
  private final RequestTally tally;
  private final KeyCache<Destination> cache;
  private int misses;
  private long transactions;

  private RequestRows(RowRules rules) {
    this.rules = rules;
    this.tally = new RequestTally(rules.perSecond());
    this.cache =
        new KeyCache<>(rules.keys().stream().mapToInt(i -> i).toArray(), this::destination);
  }

  static Requests jmeter(Source file, List<NoteEntry> notes) throws DamagedFile {
    Layout found = Layout.of(file, List.of("elapsed", "success"));
    // JMeter writes whole milliseconds, so a spreadsheet's 1.506 between semicolons is 1506.
    boolean grouped = found.separator() == ';' && found.numbers() == NumberStyle.UNSURE;
    Layout layout =
        grouped
            ? new Layout(';', found.headerLine(), found.names(), NumberStyle.COMMA, false)
            : found;
    int elapsed = layout.column("elapsed");
    int success = layout.column("success");
    int label = layout.column("label");
    int message = layout.column("responseMessage");
    Function<Line, RowKind> kind =
        line ->
            line.text(message).startsWith("Number of samples in transaction")
                ? RowKind.TRANSACTION
                : outcome(line.text(success), "success");
    Timing timing = timing(layout.column("timeStamp"), elapsed);
    return read(
        file,
        layout,
        new RowRules(1e3, label, List.of(label, success, message), kind, timing),
        notes);
  }

  static Requests k6(Source file, List<NoteEntry> notes) throws DamagedFile {
    Layout layout = Layout.of(file, List.of("metric_name", "metric_value"));
    int metric = layout.column("metric_name");
    int value = layout.column("metric_value");
    int expected = layout.column("expected_response");
    int status = layout.column("status");
    int label = layout.column("name", "url");
    Function<Line, RowKind> kind =
        line -> {
          if (!line.text(metric).equals(RequestJson.K6_METRIC)) {
            return RowKind.NO_REQUEST;
          }
          return RequestJson.k6Failed(line.text(expected), line.text(status))
              ? RowKind.FAILED
              : RowKind.SUCCEEDED;
        };
    Timing timing = timing(layout.column("timestamp"), value);
    return read(
        file,
        layout,
        new RowRules(1e3, label, List.of(label, metric, expected, status), kind, timing),
        notes);
  }

  static Requests table(Source file, RequestOptions options, List<NoteEntry> notes)
      throws DamagedFile {
    // A table of one column has no separator to be found by.
    Optional<Layout> found = Layout.find(file);
    List<String> names = found.isPresent() ? found.get().names() : List.of(firstLine(file));
    RequestColumns columns = new RequestColumns(file, names, options);
    Layout layout = Layout.of(file, columns.timeNames());
    RequestColumns placed = new RequestColumns(file, layout.names(), options);
    notes.add(placed.note());
    Function<Line, RowKind> kind =
        line -> placed.failed(cells(line)) ? RowKind.FAILED : RowKind.SUCCEEDED;
    Timing timing = (line, own, tally) -> placed.add(cells(line), own, tally);
    return read(
        file,
        layout,
        new RowRules(placed.perSecond, placed.label, placed.keys(), kind, timing),
        notes);
  }

  private static Timing timing(int sent, int latency) {
    return (line, own, tally) -> {
      tally.sentAt(() -> line.text(sent));
      own.add(number(line, latency), Double.NaN);
    };
  }

  private static String firstLine(Source file) throws DamagedFile {
    try {
      return RequestFormat.head(file).strip().lines().findFirst().orElse("").replace("\"", "");
    } catch (IOException e) {
      throw DamagedFile.unreadable(file, e);
    }
  }

  private static RequestColumns.Fields cells(Line line) {
    return new RequestColumns.Fields() {
      @Override
      public String text(int column) {
        return line.text(column);
      }

      @Override
      public double number(int column) {
        return RequestRows.number(line, column);
      }
    };
  }

  /** NaN for text, which the line's own message would quote. */
  private static double number(Line line, int column) {
    try {
      return line.number(column);
    } catch (DamagedRow e) {
      if (NumberStyle.isNumber(line.text(column))) {
        throw e;
      }
      return Double.NaN;
    }
  }

  private static RowKind outcome(String success, String column) {
    if (!success.equalsIgnoreCase("true") && !success.equalsIgnoreCase("false")) {
      throw new DamagedRow(column + " is neither true nor false");
    }
    return success.equalsIgnoreCase("true") ? RowKind.SUCCEEDED : RowKind.FAILED;
  }

  private static Requests read(Source file, Layout layout, RowRules rules, List<NoteEntry> notes)
      throws DamagedFile {
    BulkReader.Reduced<RequestRows> read =
        BulkReader.read(file, layout, () -> new RequestRows(rules));
    if (layout.plain() && read.errors().notes(file).size() > (read.errors().isCut() ? 1 : 0)) {
      // The scanner takes a line for a row, but a quoted message or prompt may span several.
      RequestRows careful = new RequestRows(rules);
      read = new BulkReader.Reduced<>(careful, DelimitedReader.read(file, layout, careful));
    }
    notes.addAll(read.errors().notes(file));
    if (read.reducer().transactions > 0) {
      notes.add(
          NoteCode.TRANSACTIONS_DROPPED
              .note("JMeter's transaction totals are sums of requests, and were left out.")
              .at(file.name() + ": " + Words.count(read.reducer().transactions, "row")));
    }
    return read.reducer().tally.build(file, notes);
  }

  private Destination destination(Line line) {
    misses++;
    RowKind kind = rules.kind().apply(line);
    boolean request = kind == RowKind.SUCCEEDED || kind == RowKind.FAILED;
    return new Destination(kind, tally.label(request ? line.text(rules.label()) : ""));
  }

  @Override
  public void accept(Line line) {
    Destination to = misses < MOST_CACHED ? cache.get(line) : destination(line);
    if (to.kind() == RowKind.SUCCEEDED) {
      rules.timing().add(line, to.label(), tally);
    } else if (to.kind() == RowKind.FAILED) {
      to.label().fail();
    } else if (to.kind() == RowKind.TRANSACTION) {
      transactions++;
    }
  }

  @Override
  public void merge(RequestRows next) {
    tally.merge(next.tally);
    transactions += next.transactions;
  }
}
