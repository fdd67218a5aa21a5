package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.JsonRecords;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * Reads the table of tasks that sparkMeasure saves, as CSV or JSON. It names no application or
 * setting.
 */
final class TaskTable {
  private static final List<String> REQUIRED =
      List.of("stageId", "launchTime", "finishTime", "executorRunTime");

  private final StageTracker stages = new StageTracker();

  private long rows;

  /** One row's cells by their column's name. */
  private interface TaskRow {
    String text(String column);
  }

  static boolean isNamedIn(String head) {
    String loose = head.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
    return REQUIRED.stream().allMatch(column -> loose.contains(column.toLowerCase(Locale.ROOT)));
  }

  /** Whether a file that names the columns is such a table, and no sweep's trace or mere prose. */
  static boolean isTable(Source file) {
    String head = FileSignature.of(file).head().strip();
    try {
      return head.startsWith("{")
          || head.startsWith("[")
          || Layout.of(plain(file), REQUIRED).column("runId") < 0;
    } catch (DamagedFile e) {
      return false;
    }
  }

  private static Source plain(Source file) {
    return Source.of(file.name(), file.size(), () -> Codec.open(file));
  }

  static LogRun read(LogFiles files, List<NoteEntry> notes) throws DamagedFile {
    // Rows come in any order, and the timeline needs its start. So find that first.
    long[] first = {Long.MAX_VALUE};
    for (Source part : files.parts()) {
      notes.addAll(
          rows(
                  part,
                  (task, cells) ->
                      first[0] =
                          Math.min(first[0], task.isTimed() ? task.launch() : Long.MAX_VALUE))
              .notes(part));
    }
    if (first[0] == Long.MAX_VALUE) {
      throw DamagedFile.unreadable(files.name() + ": it lists no task with its times");
    }
    TaskTable table = new TaskTable();
    table.stages.begin(first[0]);
    boolean cut = false;
    for (Source part : files.parts()) {
      cut |= rows(part, table::add).isCut();
    }
    return table.finish(files, cut ? Status.DAMAGED : Status.FINISHED);
  }

  private static RowErrors rows(Source part, BiConsumer<Task, TaskRow> tasks) throws DamagedFile {
    String head = FileSignature.of(part).head().strip();
    Source plain = plain(part);
    if (head.startsWith("{") || head.startsWith("[")) {
      ObjLongConsumer<JsonNode> row =
          (record, line) -> {
            TaskRow cells = column -> record.path(column).asText("");
            tasks.accept(task(cells), cells);
          };
      return JsonRecords.read(plain, row);
    }
    if (head.isEmpty()) {
      return new RowErrors();
    }
    Layout layout = Layout.of(plain, REQUIRED);
    Map<String, Integer> columns = new HashMap<>();
    Consumer<Line> row =
        line -> {
          TaskRow cells = column -> line.setting(columns.computeIfAbsent(column, layout::column));
          tasks.accept(task(cells), cells);
        };
    return DelimitedReader.read(plain, layout, row);
  }

  private static Task task(TaskRow row) {
    for (String column : REQUIRED) {
      if (number(row, column, -1) < 0) {
        throw new DamagedRow(column + " is missing");
      }
    }
    StageTracker.checkInstant(number(row, "launchTime", 0));
    StageTracker.checkInstant(number(row, "finishTime", 0));
    long held = number(row, "finishTime", 0) - number(row, "launchTime", 0);
    if (number(row, "executorRunTime", 0) > 10 * Math.max(0, held) + 500) {
      throw new DamagedRow(
          "launchTime and finishTime are too close for its run time; they must be milliseconds");
    }
    // Refused here, before the row has been counted anywhere.
    number(row, "jobId", -1);
    long cpu = number(row, "executorCpuTime", -1);
    return new Task(
        number(row, "launchTime", 0),
        number(row, "finishTime", 0),
        number(row, "executorRunTime", 0),
        // Unlike Spark, sparkMeasure gives CPU time in milliseconds.
        cpu < 0 ? -1 : cpu * 1_000_000,
        number(row, "jvmGCTime", 0),
        number(row, "bytesRead", 0),
        number(row, "bytesWritten", 0),
        number(row, "shuffleTotalBytesRead", 0),
        number(row, "shuffleBytesWritten", 0),
        number(row, "memoryBytesSpilled", 0),
        number(row, "diskBytesSpilled", 0),
        number(row, "peakExecutionMemory", -1));
  }

  private static long number(TaskRow row, String column, long absent) {
    String text = row.text(column);
    try {
      double value = NumberStyle.isMissing(text) ? (double) absent : Double.parseDouble(text);
      // A spreadsheet may have written 2000 as 2.000.
      if (value != Math.rint(value) || Double.isInfinite(value) || text.matches("\\d{1,3}\\.000")) {
        throw new DamagedRow(column + " is not a whole number");
      }
      return (long) value;
    } catch (NumberFormatException e) {
      throw new DamagedRow(column + " is not a number");
    }
  }

  private void add(Task task, TaskRow row) {
    StageTotals stage = stages.stage((int) number(row, "stageId", 0), 0);
    boolean successful = !row.text("successful").matches("(?i)false|0");
    stage.job = (int) number(row, "jobId", -1);
    stage.status = Stage.COMPLETE;
    stage.complete += successful ? 1 : 0;
    stage.failed += successful ? 0 : 1;
    stages.add(stage, task, successful);
    rows++;
  }

  private LogRun finish(LogFiles files, String status) {
    Application application =
        new Application(
            files.fallbackId(),
            "",
            (stages.latest() - stages.start()) / 1e3,
            Double.NaN,
            Double.NaN,
            0,
            stages.build(name -> name),
            stages.timeline(List.of()),
            List.of(),
            Map.of(),
            List.of(),
            Detail.NONE);
    return new LogRun(
        files.name(),
        "",
        status,
        "",
        stages.start(),
        rows,
        AppSettings.UNKNOWN,
        application,
        Double.NaN,
        Double.NaN,
        Double.NaN,
        stages.taskTimes);
  }
}
