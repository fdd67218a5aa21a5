package dev.tunelens;

import dev.tunelens.internal.InputKind;
import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.OwnResults;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.load.RunLoader;
import dev.tunelens.internal.load.events.LogDepth;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files that were listed but not yet read, for a program that does not know what they hold. A pipe
 * is kept in memory, so that it can be both recognised and read. It is immutable.
 *
 * <pre>{@code
 * var inputs = Inputs.of("sample-traces/generated-cluster");
 * inputs.kind();                          // "jobs"
 * Report.of(inputs).write("report.html");
 * }</pre>
 */
public final class Inputs {
  private final List<InputKind<?, ?>> kinds;
  private final List<Input> all;
  private final @Nullable String format;

  private final LogDepth depth;

  Inputs(List<InputKind<?, ?>> kinds, List<Input> all, @Nullable String format) {
    this(kinds, all, format, LogDepth.DETAIL);
  }

  private Inputs(
      List<InputKind<?, ?>> kinds, List<Input> all, @Nullable String format, LogDepth depth) {
    this.depth = depth;
    this.kinds = kinds;
    this.all = all;
    this.format = format;
  }

  /**
   * Lists the files.
   *
   * @param names files, folders, or {@code -} for standard input
   * @return the inputs, each to be recognised by its content
   * @throws TraceException if there are none, or one does not exist
   */
  public static Inputs of(String... names) {
    if (names.length == 0) {
      throw TraceException.usage(
          "Name at least one input: a file, a folder, or - for standard input.");
    }
    Scratch.sweep();
    return new Inputs(
        InputKinds.ALL,
        Stream.of(names).distinct().map(Input::of).map(OwnResults::leaveOut).toList(),
        null);
  }

  /**
   * Names the format, in place of recognising it.
   *
   * @param name one that {@code --from} takes; null to recognise it after all
   * @return the same inputs, as that format
   */
  public Inputs as(@Nullable String name) {
    return new Inputs(kinds, all, name, depth);
  }

  /**
   * Reads of Spark event logs only what a row of runs needs, which is faster. The study then has no
   * queries, memory peaks, failures or times of single tasks.
   *
   * @return the same inputs, to be read that way
   */
  public Inputs totalsOnly() {
    return new Inputs(kinds, all, format, LogDepth.TOTALS);
  }

  /**
   * Keeps the SQL text in Spark event logs, and each operator's line with its tables, paths and
   * literals. They then show in {@link Study#queries}, and in a study that is saved.
   *
   * @return the same inputs, to be read that way
   */
  public Inputs withSqlText() {
    return new Inputs(kinds, all, format, LogDepth.SQL_TEXT);
  }

  /**
   * Tells what the inputs hold.
   *
   * @return {@code jobs} for a {@link JobLog}, {@code requests} for a {@link RequestLog}, {@code
   *     interconnect} for an {@link Interconnect}, and {@code runs} for a {@link Study} or anything
   *     that is not recognised
   */
  public String kind() {
    return kindOf(all).id();
  }

  /** The last kind takes whatever no other does, and so is not asked. */
  private InputKind<?, ?> kindOf(List<Input> inputs) {
    for (InputKind<?, ?> kind : kinds.subList(0, kinds.size() - 1)) {
      if (format == null
          ? inputs.stream().anyMatch(kind.loader()::recognizes)
          : kind.loader().hasFormat(format)) {
        return kind;
      }
    }
    return kinds.get(kinds.size() - 1);
  }

  List<Input> all() {
    return all;
  }

  @Nullable String format() {
    return format;
  }

  List<Findings> survey() {
    return kindOf(all).survey(all, format);
  }

  /**
   * Reads runs. Most other kinds would pass for a table of them, so those are refused. A table of
   * requests is read with a warning, as its rows can be summed up like any others.
   */
  Runs runs() {
    List<Input> requests = new ArrayList<>();
    for (Input input : all) {
      InputKind<?, ?> kind = kindOf(List.of(input));
      if (kind.equals(InputKinds.REQUESTS) && format == null) {
        requests.add(input);
      } else if (!kind.equals(InputKinds.RUNS)) {
        throw TraceException.input(
            notRuns(input, kind) + " To read a table as runs anyway, give --from table.");
      }
    }
    if (requests.isEmpty()) {
      return RunLoader.reading(depth).load(all, format);
    }
    NoteEntry note =
        NoteCode.REQUESTS_AS_RUNS.note(
            "Each row of a log of requests is read as a run. For its percentiles use latency, or give --from table to keep to runs.");
    try {
      return RunLoader.reading(depth)
          .load(all, null)
          .noting(requests.stream().map(input -> note.at(input.name())).toList());
    } catch (TraceException e) {
      throw TraceException.input(notRuns(requests.get(0), InputKinds.REQUESTS), e);
    }
  }

  private static String notRuns(Input input, InputKind<?, ?> kind) {
    return "Cannot read %s as runs: it is %s".formatted(input.name(), kind.instead());
  }
}
