package dev.tunelens.internal.load.events;

import dev.tunelens.TraceException;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.model.runs.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a log again for a row on each task that ended, under the names that sweep folders use. */
public final class TaskRows {
  private TaskRows() {}

  /** Takes the log's name, as {@link LogFiles#name} gave it. */
  public static void read(String name, Consumer<Map<String, String>> rows) throws DamagedFile {
    LogFiles log =
        LogFiles.group(files(name)).stream()
            .filter(found -> found.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    DamagedFile.unreadable(
                        name + ": the log is not there, or not on this machine"));
    if (FileSignature.of(log.parts().get(0)).kind() == FileSignature.FileType.TASK_TABLE) {
      throw TraceException.input(name + " is a table of tasks already. Read it with Table.read().");
    }
    for (Source part : PartOrder.of(log).parts()) {
      new EventStream(
              part,
              new EventParser(false),
              0,
              event -> {
                if (event instanceof Event.TaskEnd end) {
                  rows.accept(cells(end));
                }
              })
          .read();
    }
  }

  /** The name of a log in an archive goes on after the archive's own. */
  private static List<Source> files(String name) {
    int inside = name.indexOf("!/");
    if (inside > 0 && Files.isRegularFile(Path.of(name.substring(0, inside)))) {
      return Archive.entries(Source.of(Path.of(name.substring(0, inside))), note -> {});
    }
    // A rolled log's name is a pattern for the files of a folder.
    Path path = Path.of(name.replace('*', '_'));
    Path folder = path.getParent();
    return Input.of(
            Files.exists(path) || !name.contains("*")
                ? name
                : folder == null ? "." : folder.toString())
        .files();
  }

  private static Map<String, String> cells(Event.TaskEnd end) {
    Task task = end.task();
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("stageId", known(end.stage()));
    cells.put("stageAttemptId", known(end.attempt()));
    cells.put("taskId", known(end.id()));
    cells.put("reason", end.reason());
    cells.put("launchTime", known(task.launch() > 0 ? task.launch() : -1));
    cells.put("finishTime", known(task.finish() > 0 ? task.finish() : -1));
    cells.put("duration", known(task.isTimed() ? task.held() : -1));
    cells.put("executorRunTime", known(task.run()));
    cells.put("executorCpuTime", task.cpu() < 0 ? "" : Level.exact(task.cpu() / 1e6));
    cells.put("jvmGCTime", known(task.gc()));
    cells.put("bytesRead", known(task.input()));
    cells.put("bytesWritten", known(task.output()));
    cells.put("shuffleTotalBytesRead", known(task.shuffleRead()));
    cells.put("shuffleBytesWritten", known(task.shuffleWrite()));
    cells.put("memoryBytesSpilled", known(task.memorySpill()));
    cells.put("diskBytesSpilled", known(task.diskSpill()));
    cells.put("peakExecutionMemory", known(task.peakMemory()));
    return cells;
  }

  private static String known(long number) {
    return number < 0 ? "" : Long.toString(number);
  }
}
