package dev.tunelens.internal.load.joblogs;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a table with a row for each job: Helios, Acme, ITP, or any other through --columns. */
final class JobTable implements JobFormat {
  /** The headers of published traces. */
  private static final List<List<String>> SIGNATURES =
      List.of(
          List.of("job_id", "gpu_num", "submit_time"),
          List.of("job_id", "submission_time", "duration", "num_gpu"),
          List.of("timestamp", "duration", "num_gpus", "gpu_time", "cluster"));

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(total|sum):?");

  @Override
  public String name() {
    return "job-table";
  }

  @Override
  public boolean recognizes(Source file, String head) {
    return head.toLowerCase(Locale.ROOT).contains("gpu")
        && (SIGNATURES.stream().anyMatch(columns -> Headers.has(file, columns))
            || holdsOnlyJobs(file));
  }

  /** A table of runs may have a submit time and GPUs too, but also a setting and a metric. */
  private static boolean holdsOnlyJobs(Source file) {
    return Stream.of(JobField.GPUS.names())
        .flatMap(column -> Headers.find(file, List.of(column)).stream())
        .limit(1)
        .anyMatch(
            layout ->
                layout.column(JobField.SUBMIT.names()) >= 0
                    && layout.column(JobField.SUBMIT.names()) != layout.column("timestamp")
                    && Stream.of(JobField.values())
                            .filter(field -> layout.column(field.names()) >= 0)
                            .count()
                        >= layout.names().size() - 1);
  }

  @Override
  public void read(Source file, JobsBuilder jobs) throws DamagedFile {
    Map<JobField, String> chosen = chosen(jobs.options.roles());
    Layout layout = layout(file, jobs.options.header(), chosen);
    Map<JobField, Integer> at = positions(file, layout, chosen);
    int[] labels =
        IntStream.range(0, layout.names().size())
            .filter(
                i ->
                    Stream.of(
                            JobField.ID,
                            JobField.NAME,
                            JobField.SUBMIT,
                            JobField.START,
                            JobField.END,
                            JobField.DURATION,
                            JobField.WAIT)
                        .noneMatch(field -> Objects.equals(at.get(field), i)))
            .filter(i -> !layout.names().get(i).endsWith("_time"))
            .toArray();
    // ITP has a file for each cluster, and no column that names it.
    String tenant =
        jobs.severalFiles ? file.name().replaceAll(".*[/\\\\]|(\\.\\w{2,3})+$", "") : "";
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line -> {
              PartialJob job = new Cells(line, layout, at, jobs.times).job();
              job.tenant = at.containsKey(JobField.TENANT) ? job.tenant : tenant;
              job.labels = new HashMap<>();
              for (int column : labels) {
                job.labels.put(layout.names().get(column), jobs.shared(line.text(column)));
              }
              jobs.add(job);
            });
    jobs.notes.addAll(errors.notes(file));
  }

  private static Map<JobField, String> chosen(Map<String, String> roles) {
    Map<JobField, String> chosen = new TreeMap<>();
    roles.forEach(
        (role, column) ->
            chosen.put(
                JobField.named(role)
                    .orElseThrow(
                        () ->
                            TraceException.usage(
                                "--columns takes pairs of a meaning and a column, and "
                                    + Words.quote(role)
                                    + " is not a meaning. "
                                    + NearMatches.hint(
                                        role,
                                        Stream.of(JobField.values())
                                            .map(JobField::label)
                                            .toList()))),
                column));
    return chosen;
  }

  private static Layout layout(Source file, List<String> header, Map<JobField, String> chosen)
      throws DamagedFile {
    if (!header.isEmpty()) {
      return Headers.find(file, header).orElse(Headers.given(file, header));
    }
    // Any one column finds the header, and then the message can say which others are wrong.
    return Stream.concat(
            chosen.values().stream(),
            Stream.of(JobField.GPUS, JobField.DURATION, JobField.SUBMIT)
                .flatMap(field -> Stream.of(field.names())))
        .flatMap(column -> Headers.find(file, List.of(column)).stream())
        .findFirst()
        .orElseThrow(
            () ->
                notJobs(
                    file,
                    chosen.isEmpty()
                        ? "it has no column of GPUs"
                        : "it has none of the columns " + Words.list(chosen.values(), 5)));
  }

  private static Map<JobField, Integer> positions(
      Source file, Layout layout, Map<JobField, String> chosen) throws DamagedFile {
    Map<JobField, Integer> at = new EnumMap<>(JobField.class);
    chosen.forEach(
        (field, name) -> {
          if (layout.column(name) < 0) {
            throw TraceException.usage(
                "%s has no column %s. %s"
                    .formatted(
                        file.name(), Words.quote(name), NearMatches.hint(name, layout.names())));
          }
          at.put(field, layout.column(name));
        });
    for (JobField field : JobField.values()) {
      int column = layout.column(field.names());
      // In Helios and Acme, queue is the wait. Elsewhere it is the name of a queue.
      if (field == JobField.WAIT
          && column < 0
          && layout.column("gpu_num") >= 0
          && layout.column("node_num") >= 0) {
        column = layout.column("queue");
      }
      if (column >= 0 && !at.containsValue(column)) {
        at.putIfAbsent(field, column);
      }
    }
    if (!at.containsKey(JobField.GPUS)) {
      throw notJobs(file, "it has no column of GPUs");
    }
    if (!at.containsKey(JobField.DURATION)
        && !(at.containsKey(JobField.START) && at.containsKey(JobField.END))) {
      throw notJobs(file, "it has neither a duration nor a start and an end");
    }
    return at;
  }

  private static DamagedFile notJobs(Source file, String why) {
    return new DamagedFile(
        NoteCode.NOT_A_JOB_LOG,
        "A file is not a job log, and was not read. If it is a table of jobs, say what its columns mean, as in --columns submit=created,duration=seconds,gpus=cards. If it holds runs, use describe, impact or report.",
        file.name() + ": " + why);
  }

  /** One row's cells, by meaning. */
  private record Cells(Line line, Layout layout, Map<JobField, Integer> at, Times times) {
    PartialJob job() {
      if (TOTAL.matcher(line.text(0)).matches()) {
        throw new DamagedRow("it is a total, and not a job");
      }
      PartialJob job = new PartialJob();
      job.id = text(JobField.ID);
      job.name = text(JobField.NAME);
      job.user = text(JobField.USER);
      job.tenant = text(JobField.TENANT);
      job.state = text(JobField.STATE).replaceFirst(" by \\S+$", "");
      job.gpus = count(JobField.GPUS);
      if (job.gpus < 0) {
        throw new DamagedRow(name(JobField.GPUS) + " is missing");
      }
      job.servers = Math.max(0, count(JobField.SERVERS));
      job.submit = instant(JobField.SUBMIT);
      addAttempt(job);
      return job;
    }

    private void addAttempt(PartialJob job) {
      double start = instant(JobField.START);
      double end = instant(JobField.END);
      double seconds = Double.isNaN(end - start) ? length(JobField.DURATION) : end - start;
      if (Math.abs(length(JobField.DURATION) / seconds / 86_400 - 1) < 0.01
          && start < Job.DATED_FROM) {
        throw new DamagedRow(
            "its times count days, as a spreadsheet's do; write them as 2024-01-31 08:30:00");
      }
      JobStatus outcome = JobStatus.of(job.state);
      if (outcome == JobStatus.PENDING
          || (at.containsKey(JobField.START)
              && Double.isNaN(start)
              && (Double.isNaN(seconds) || seconds == 0))) {
        job.withdrawn = end;
        return;
      }
      start = Double.isNaN(start) ? job.submit + length(JobField.WAIT) : start;
      start = Double.isNaN(start) ? end - seconds : start;
      boolean open =
          outcome == JobStatus.RUNNING
              || (outcome == JobStatus.UNKNOWN && Double.isNaN(seconds) && !Double.isNaN(start));
      job.attempts.add(
          new PartialJob.Attempt(
              start, open ? Double.NaN : start + seconds, seconds, job.gpus, open));
    }

    private String text(JobField field) {
      return line.text(at.getOrDefault(field, -1));
    }

    private String name(JobField field) {
      return layout.names().get(at.getOrDefault(field, 0));
    }

    private int count(JobField field) {
      return Times.count(name(field), text(field), layout.numbers());
    }

    private double instant(JobField field) {
      return times.instant(name(field), text(field), layout.numbers());
    }

    private double length(JobField field) {
      return Times.length(name(field), text(field), layout.numbers());
    }
  }
}
