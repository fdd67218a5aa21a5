package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a log may record for only some of its jobs, as when files of two kinds are read together.
 */
public enum OptionalFact {
  WAITS("submit and start times", "Waits and recorded fairness"),
  STATES("a final state", "Failures"),
  RETRIES("attempts", "Retries and lost GPU time"),
  UTILIZATION("utilisation samples", "Figures on utilisation");

  private final String fact;
  private final String figures;

  OptionalFact(String fact, String figures) {
    this.fact = fact;
    this.figures = figures;
  }

  Coverage coverage(List<Job> jobs) {
    return switch (this) {
      case WAITS -> Coverage.ofStarted(jobs, job -> !Double.isNaN(job.waited()));
      case STATES -> Coverage.of(jobs, job -> !job.state().isEmpty());
      case RETRIES -> Coverage.ofStarted(jobs, job -> !Double.isNaN(job.usage().retries()));
      case UTILIZATION -> Coverage.ofStarted(jobs, job -> job.usage().samples() > 0);
    };
  }

  /** Says that the log has it for only some of a group's jobs. */
  NoteEntry note(Map<String, String> group) {
    Map<String, String> context = new HashMap<>(group);
    context.put("optional fact", name());
    return NoteCode.PARTLY_IN_LOG
        .note("The log has " + fact + " for only some jobs. " + figures + " rest on those alone.")
        .about(context);
  }

  /** Whether a note is {@link #note} for this group. */
  public boolean isNotedBy(NoteEntry note, Map<String, String> group) {
    NoteEntry own = note(group);
    return note.code().equals(own.code()) && note.context().equals(own.context());
  }

  /** The sentence that follows a takeaway; empty if nearly all jobs are covered. */
  String caveat(Coverage coverage) {
    return coverage.isPartial()
        ? " The log has " + fact + " for only " + coverage.inWords() + "."
        : "";
  }
}
