package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.model.jobs.Job;

/** One job of a schedule. */
record ScheduledJob(Schedule schedule, int index) {
  Job job() {
    return schedule.job(index);
  }
}
