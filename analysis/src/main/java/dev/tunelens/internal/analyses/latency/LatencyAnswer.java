package dev.tunelens.internal.analyses.latency;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.requests.RequestFiles;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.UnitMultiple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The tables, takeaways and notes of {@code latency}, while they are filled in. */
final class LatencyAnswer {
  final LatencyOptions options;

  private final Map<TableSpec<?>, TableBuilder<?>> tables = new LinkedHashMap<>();
  private final List<CitedTakeaway> takeaways = new ArrayList<>();
  private final List<NoteEntry> notes;
  private final boolean several;
  private final int sharedFolder;
  private final DoubleFunction<String> time;

  LatencyAnswer(LatencyOptions options) {
    this.options = options;
    List<Requests> logs = options.files.logs();
    notes = new ArrayList<>(options.files.notes());
    several = logs.size() > 1;
    String first = logs.get(0).name();
    int shared = 0;
    for (int at = first.indexOf('/'); at >= 0; at = first.indexOf('/', at + 1)) {
      String folder = first.substring(0, at + 1);
      shared = logs.stream().allMatch(log -> log.name().startsWith(folder)) ? at + 1 : shared;
    }
    sharedFolder = shared;
    time = timeFormat(options.files);
    LatencySpec.ANALYSIS.tables().forEach(spec -> tables.put(spec, start(spec)));
  }

  /** Starts a table with the columns that suit these logs. */
  private <S> TableBuilder<S> start(TableSpec<S> spec) {
    boolean binned = options.files.logs().stream().anyMatch(Requests::binned);
    TableBuilder<S> table = new TableBuilder<>(spec, List.of());
    for (Column<?> column : spec.columns()) {
      if (!several && column.equals(LatencySpec.LogColumn.LOG)) {
        table.without(column);
      } else if (column.unit() == Unit.SECONDS) {
        boolean hidden = !binned && column.equals(LatencySpec.Percentiles.ABOVE);
        table.change(
            column.in(options.files.unit()).ranked(hidden ? Column.Rank.HIDDEN : column.rank()));
      }
    }
    return table;
  }

  /** A log's path, less the folders that all logs share. */
  String name(Requests log) {
    return log.name().substring(sharedFolder);
  }

  @SuppressWarnings("unchecked") // Each builder was started from the spec that is its key.
  <S> void add(TableSpec<S> spec, S source) {
    ((TableBuilder<S>) requireNonNull(tables.get(spec))).add(Map.of(), source);
  }

  /** Adds a takeaway about a log, which rests on the last so many rows of a table. */
  void say(TakeawayCode code, Requests log, TableSpec<?> spec, int rows, String text) {
    int size = requireNonNull(tables.get(spec)).size();
    takeaways.add(
        CitedTakeaway.of(
            code,
            several ? name(log) + ": " + text : text,
            "",
            spec.name(),
            IntStream.range(size - rows, size).boxed().toList()));
  }

  void note(NoteEntry note) {
    notes.add(note);
  }

  /** One unit for every sentence, which suits the medians and the tails. */
  private static DoubleFunction<String> timeFormat(RequestFiles files) {
    DoubleStream usual =
        files.logs().stream()
            .map(log -> log.all().latency())
            .flatMapToDouble(all -> DoubleStream.of(0.5, 0.9, 0.99).map(all::percentile));
    Optional<UnitMultiple> multiple = UnitMultiple.forAxis(usual, files.unit());
    return value ->
        multiple.isPresent() && Double.isFinite(value)
            ? multiple.get().format(value)
            : NumberText.number(value, files.unit());
  }

  String time(double value) {
    return time.apply(value);
  }

  Findings findings() {
    return new Findings(
        LatencySpec.ANALYSIS,
        tables.values().stream().map(TableBuilder::build).toList(),
        notes,
        takeaways,
        Map.of(),
        options.provenance());
  }
}
