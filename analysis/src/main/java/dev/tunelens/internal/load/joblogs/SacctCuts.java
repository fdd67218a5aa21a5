package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Without -P, sacct cuts any field to its column's width, and ends it in "+". */
final class SacctCuts {
  /** Of two with one beginning, the more common is first. */
  private static final List<String> STATES =
      List.of(
          "COMPLETED COMPLETING CANCELLED FAILED TIMEOUT RUNNING PENDING PREEMPTED NODE_FAIL BOOT_FAIL OUT_OF_MEMORY DEADLINE REQUEUED RESIZING REVOKED SUSPENDED"
              .split(" ", -1));

  private final boolean fixedWidth;

  /** Columns that sacct fills for a job, and leaves empty for its steps. */
  private final List<String> ofJobsOnly;

  private final Map<String, Integer> cutIds = new HashMap<>();
  private final Set<String> cutNames = new TreeSet<>();
  private String lastJob = "";
  private boolean lastJobBilled;

  SacctCuts(Layout layout) {
    fixedWidth = layout.separator() == ' ';
    ofJobsOnly =
        Stream.of("User", "UID", "Group", "Partition", "QOS", "Timelimit", "ReqTRES")
            .filter(column -> layout.column(column) >= 0)
            .toList();
  }

  /** The state's whole word, from "CANCELLED by 1234" or "OUT_OF_ME+". */
  static String state(String text) {
    String word = text.replaceFirst("[ +].*", "");
    return text.endsWith("+") && !word.isEmpty()
        ? STATES.stream().filter(state -> state.startsWith(word)).findFirst().orElse(word)
        : word;
  }

  /** Whether a row, given as its cells by name, is a step. The dot in its id may have been cut. */
  boolean isStep(UnaryOperator<String> cell) {
    String id = cell.apply("JobID");
    String raw = cell.apply("JobIDRaw");
    if (id.contains(".") || raw.contains(".")) {
      return true;
    }
    boolean cut =
        (id.isEmpty() || id.endsWith("+")) && (raw.isEmpty() ? !id.isEmpty() : raw.endsWith("+"));
    String own = id.isEmpty() ? raw : id;
    if (cut && isCutStep(own, cell)) {
      return true;
    }
    lastJob = own;
    lastJobBilled = cell.apply("AllocTRES").contains("billing=");
    return false;
  }

  private boolean isCutStep(String id, UnaryOperator<String> cell) {
    if (!ofJobsOnly.isEmpty()) {
      return ofJobsOnly.stream().allMatch(column -> cell.apply(column).isEmpty());
    }
    // Steps follow their job, and are not billed.
    if (!lastJob.startsWith(id.substring(0, id.length() - 1))
        || cell.apply("AllocTRES").contains("billing=")) {
      return false;
    }
    if (lastJobBilled
        || !lastJob.endsWith("+")
        || cell.apply("JobName").matches("batch|extern|interactive")) {
      return true;
    }
    throw new DamagedRow(
        "sacct cut the id %s, so a job cannot be told from a step; run it with -X -P"
            .formatted(Words.quote(id)));
  }

  /** Keeps jobs apart whose ids were cut alike, as the tasks of an array are. */
  PartialJob restore(PartialJob job) {
    if (fixedWidth) {
      Stream.of(job.id, job.user, job.tenant).filter(t -> t.endsWith("+")).forEach(cutNames::add);
    }
    if (job.id.endsWith("+")) {
      int occurrence = cutIds.merge(job.id, 1, Integer::sum);
      job.id += occurrence > 1 ? "~" + occurrence : "";
    }
    return job;
  }

  Optional<NoteEntry> note(Source file) {
    return cutNames.isEmpty()
        ? Optional.empty()
        : Optional.of(
            NoteCode.SACCT_CUT
                .note(
                    "sacct cut ids or names short. Users or accounts that begin alike count as one, and a retry of a job with a cut id as another job. Run it with -P.")
                .at(file.name() + ": " + Words.list(cutNames, 3)));
  }
}
