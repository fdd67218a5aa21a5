package dev.tunelens.internal.load.joblogs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.JsonRecords;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.jobs.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads Philly's cluster_job_log, a JSON array, one job at a time. */
final class PhillyJobs implements JobFormat {
  private static final Pattern GPU = Pattern.compile("(?:gpu)?(\\d{1,2})");

  @Override
  public String name() {
    return "philly";
  }

  @Override
  public boolean recognizes(Source file, String head) {
    String text = head.stripLeading();
    return (text.startsWith("[") || text.startsWith("{"))
        && text.contains("\"attempts\"")
        && Stream.of("\"jobid\"", "\"submitted_time\"", "\"vc\"").anyMatch(text::contains);
  }

  @Override
  public void read(Source file, JobsBuilder jobs) {
    jobs.notes.addAll(JsonRecords.read(file, (record, line) -> add(record, jobs)).notes(file));
  }

  private static void add(JsonNode record, JobsBuilder jobs) {
    if (!(record.has("jobid") || record.has("attempts"))) {
      throw new DamagedRow("it is not a job, having neither jobid nor attempts");
    }
    PartialJob job = new PartialJob();
    job.id = text(record, "jobid");
    job.user = text(record, "user");
    job.tenant = text(record, "vc");
    job.labels = Map.of("vc", job.tenant);
    job.state = text(record, "status");
    job.submit = time(record, "submitted_time", jobs);
    job.showsRetries = true;
    JsonNode attempts = record.path("attempts");
    if (attempts.isObject()
        || (attempts.isValueNode() && !Times.isMissing(text(record, "attempts")))) {
      throw new DamagedRow("attempts is not a list");
    }
    List<JsonNode> details = new ArrayList<>();
    for (int i = 0; i < attempts.size(); i++) {
      double start = time(attempts.get(i), "start_time", jobs);
      double end = time(attempts.get(i), "end_time", jobs);
      JsonNode detail = attempts.get(i).path("detail");
      int gpus = detail.valueStream().mapToInt(server -> server.path("gpus").size()).sum();
      // Some attempts list no GPUs, so the size is that of the first which does.
      if (job.gpus == 0) {
        job.gpus = gpus;
        job.servers =
            (int)
                detail
                    .valueStream()
                    .filter(server -> !server.path("gpus").isEmpty())
                    .map(server -> text(server, "ip"))
                    .distinct()
                    .count();
      }
      if (!Double.isNaN(start) || !Double.isNaN(end) || !job.attempts.isEmpty()) {
        // No end on the last attempt means still running; on an earlier one, a gap in the log.
        job.attempts.add(
            new PartialJob.Attempt(
                start, end, end - start, gpus, Double.isNaN(end) && i == attempts.size() - 1));
        details.add(detail);
      }
    }
    if (jobs.add(job)) {
      IntStream.range(0, details.size())
          .forEach(i -> place(job, job.attempts.get(i), details.get(i), jobs));
      if (job.progress() == Job.Progress.ENDED
          && !job.attempts.stream().allMatch(PartialJob.Attempt::isTimed)) {
        jobs.notes.add(
            NoteCode.ATTEMPTS_UNTIMED
                .note(
                    "A job has an attempt with no start or no end, which adds no run time or GPU time.")
                .at(job.id));
      }
    }
  }

  private static void place(
      PartialJob job, PartialJob.Attempt attempt, JsonNode detail, JobsBuilder jobs) {
    double end = attempt.open() ? Double.POSITIVE_INFINITY : attempt.end();
    if (end > attempt.start()) {
      for (JsonNode server : detail) {
        for (JsonNode gpu : server.path("gpus")) {
          Matcher index = GPU.matcher(gpu.asText());
          if (index.matches()) {
            jobs.placements.add(
                text(server, "ip"), Integer.parseInt(index.group(1)), attempt.start(), end, job);
          }
        }
      }
    }
  }

  private static String text(JsonNode record, String field) {
    return record.path(field).asText("").strip();
  }

  private static double time(JsonNode record, String field, JobsBuilder jobs) {
    return jobs.times.instant(field, text(record, field), NumberStyle.POINT);
  }
}
