package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Status;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The runs and notes from one log, or one archive of logs. The same code makes it on a thread and
 * on a cluster.
 */
record LogSummary(List<LogRun> runs, List<NoteEntry> notes) implements Serializable {
  private static final Pattern NOT_A_LOG =
      Pattern.compile(
          "(?i).*\\.(md|txt|csv|tsv|html?|ya?ml|sh|py|png|pdf|xlsx|crc|ini|db|svg|conf)|readme|license|std(out|err)");

  /** Problems in the files become notes. An archive is opened only if it is {@code outermost}. */
  static LogSummary of(LogFiles log, LogDepth depth, int lookahead, boolean outermost) {
    LogSummary summary = new LogSummary(new ArrayList<>(), new ArrayList<>());
    summary.read(log, depth, lookahead, outermost);
    return summary;
  }

  private void read(LogFiles log, LogDepth depth, int lookahead, boolean outermost) {
    FileSignature content = FileSignature.of(log.parts().get(0));
    for (int i = 1; i < log.parts().size() && content.kind() == FileSignature.FileType.OTHER; i++) {
      content = FileSignature.of(log.parts().get(i));
    }
    try {
      if (content.kind() == FileSignature.FileType.EVENTS) {
        replay(log, depth, lookahead);
      } else if (content.kind() == FileSignature.FileType.TASK_TABLE
          && log.parts().stream().anyMatch(TaskTable::isTable)) {
        runs.add(TaskTable.read(log, notes));
      } else if (content.kind() == FileSignature.FileType.ZIP && outermost) {
        List<LogFiles> logs = LogFiles.group(Archive.entries(log.parts().get(0), notes::add));
        if (logs.isEmpty()) {
          throw DamagedFile.unreadable(log.name() + ": the archive holds no files");
        }
        Function<LogFiles, LogSummary> read = entry -> of(entry, depth, 0, false);
        for (LogSummary entry :
            lookahead > 0 ? Parallel.map(logs, read) : logs.stream().map(read).toList()) {
          runs.addAll(entry.runs);
          notes.addAll(entry.notes);
        }
      } else if (NOT_A_LOG.matcher(LogFiles.fileName(log.parts().get(0))).matches()
          && !LogFiles.isNamedLikeLog(log.parts().get(0))) {
        notes.add(
            NoteCode.FILE_IGNORED
                .note("A file is not an event log, and was passed over.")
                .at(log.name()));
      } else {
        throw DamagedFile.unreadable(log.name() + ": " + content.problem());
      }
    } catch (DamagedFile e) {
      notes.add(e.note());
    } catch (RuntimeException e) {
      notes.add(DamagedFile.of(log.name(), e).note());
    }
  }

  private void replay(LogFiles log, LogDepth depth, int lookahead) throws DamagedFile {
    PartOrder order = PartOrder.of(log);
    DetailTracker details = depth == LogDepth.TOTALS ? null : new DetailTracker(depth);
    ApplicationTracker tracker = new ApplicationTracker(details);
    String lost = order.gap().isEmpty() ? "" : log.name() + ": " + order.gap();
    String cut = "";
    for (Source part : order.parts()) {
      // Only the last part may end early.
      lost = lost.isEmpty() ? cut : lost;
      EventStream events =
          new EventStream(part, new EventParser(details != null), lookahead, tracker::accept);
      events.read();
      events.skipped().ifPresent(notes::add);
      cut = events.isCut() ? events.cut() : "";
    }
    if (tracker.holdsSeveralApplications()) {
      throw DamagedFile.unreadable(
          log.name() + ": it joins the logs of several applications, which need a file each");
    }
    if (tracker.isEmpty()) {
      throw DamagedFile.unreadable(
          cut.isEmpty() ? log.name() + ": it ends before its application starts" : cut);
    }
    if (lost.isEmpty() && !tracker.hasStart() && !order.compacted()) {
      lost = log.name() + ": the application's start is missing";
    }
    Optional<String> missing = tracker.markMissingTasks();
    runs.add(tracker.finish(log, status(log, order, tracker, lost, cut)));
    if (details != null) {
      details.refusedPlans(log.name()).ifPresent(notes::add);
    }
    if (missing.isPresent() && lost.isEmpty() && !order.compacted()) {
      notes.add(
          NoteCode.TASKS_MISSING
              .note(
                  "A log lacks the ends or metrics of some tasks, so sums over its tasks are missing and it gets no advice. Spark drops events when spark.scheduler.listenerbus.eventqueue.capacity is too low.")
              .at(log.name() + ": " + missing.get()));
    }
    if (tracker.unstartedTasks() > 0 && lost.isEmpty() && !order.compacted()) {
      notes.add(
          NoteCode.EVENTS_DROPPED
              .note(
                  "A log lacks the starts of some tasks, so its sums leave them out, as the History Server's do, and it gets no advice. Spark drops events when spark.scheduler.listenerbus.eventqueue.capacity is too low.")
              .at(log.name() + ": " + Words.count(tracker.unstartedTasks(), "task")));
    }
  }

  private String status(
      LogFiles log, PartOrder order, ApplicationTracker tracker, String lost, String cut) {
    if (!lost.isEmpty()) {
      notes.add(
          NoteCode.LOG_DAMAGED
              .note(
                  "A log has lost some of its events, so its run is left out of rankings by default. Copy all of it again.")
              .at(lost));
      return Status.DAMAGED;
    }
    if (order.compacted()) {
      notes.add(
          NoteCode.LOG_COMPACTED
              .note(
                  "A log was compacted and has lost its finished tasks, so its totals are too low and its run is left out of rankings by default.")
              .at(log.name()));
      return Status.COMPACTED;
    }
    if (!tracker.isOver()) {
      notes.add(
          NoteCode.LOG_UNFINISHED
              .note(
                  "A log has no end: its application is running, or died, or the file is cut short. Its run is left out of rankings by default.")
              .at(cut.isEmpty() ? log.name() : cut));
      return Status.UNFINISHED;
    }
    return tracker.hasFailed() ? Status.FAILED : Status.FINISHED;
  }
}
