package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the output of Slurm's sacct, with any set of columns. */
final class Sacct implements JobFormat {
  static final String COMMAND =
      "sacct -a -X -D -P -S FROM -E TO -o JobID,User,Account,Partition,State,Submit,Eligible,Start,End,ElapsedRaw,NNodes,NodeList,ReqTRES,AllocTRES";

  private static final String[] GPU_COLUMNS = {"AllocTRES", "AllocGRES", "ReqTRES", "ReqGRES"};
  private static final List<String> LABELS =
      List.of("Account", "Partition", "QOS", "Cluster", "Group", "Reservation", "WCKey");
  private static final Pattern STATE =
      Pattern.compile(
          "(?:^|\\|)(?:COMPLETED|FAILED|CANCELLED|TIMEOUT|RUNNING|PENDING|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|REQUEUED)\\b");
  private static final Pattern JOB_ID = Pattern.compile("(?:^|\\|)\\d+(?:[_+.][^|]*)?\\|");

  /**
   * gres/gpu=2 and gres/gpu:a100=2, or gpu:2 and gpu:a100:2 before Slurm 20.11. Not gres/gpumem.
   * Some versions write 7696487, their number for "gpu".
   */
  private static final Pattern GPUS =
      Pattern.compile("(?:^|,)(?:gres[/:])?(?:gpu|7696487)(:[^=,]+)?[=:](\\d{1,6})(?=,|\\(|$)");

  @Override
  public String name() {
    return "sacct";
  }

  @Override
  public boolean recognizes(Source file, String head) {
    return hasHeader(file, head) || lacksHeader(head);
  }

  private static boolean hasHeader(Source file, String head) {
    String lower = head.toLowerCase(Locale.ROOT);
    return (lower.contains("jobid") || lower.contains("tres"))
        && SacctRows.of(file, head)
            .map(SacctRows::layout)
            .filter(
                layout ->
                    layout.column(GPU_COLUMNS) >= 0
                        || ((layout.separator() == '|' || layout.separator() == ' ')
                            && layout.names().contains("JobID")
                            && layout.names().contains("State")
                            && layout.column(JobField.GPUS.names()) < 0))
            .isPresent();
  }

  private static boolean lacksHeader(String head) {
    String first = head.stripLeading().lines().findFirst().orElse("");
    return JOB_ID.matcher(first).find() && (STATE.matcher(first).find() || first.contains("cpu="));
  }

  /** Whether these names, given for a file with no header, are sacct's. */
  static boolean isHeader(List<String> names) {
    return names.stream().anyMatch(name -> Stream.of(GPU_COLUMNS).anyMatch(name::equalsIgnoreCase));
  }

  @Override
  public void read(Source file, JobsBuilder jobs) throws DamagedFile {
    Optional<SacctRows> headed = SacctRows.of(file, Headers.head(file));
    if (headed.isEmpty() && jobs.options.header().isEmpty()) {
      throw new DamagedFile(
          NoteCode.SACCT_NO_HEADER,
          "The sacct dump has no header. Name all its columns in order, as in --columns JobID,User,State,Submit,Start,End,AllocTRES, or run sacct again without -n.",
          file.name());
    }
    SacctRows rows =
        headed.isPresent()
            ? headed.get()
            : SacctRows.under(Headers.given(file, jobs.options.header()));
    Layout layout = rows.layout();
    boolean timed =
        layout.column("ElapsedRaw", "Elapsed") >= 0
            || (layout.column("Start") >= 0 && layout.column("End") >= 0);
    if (layout.column(GPU_COLUMNS) < 0 || !timed) {
      throw new DamagedFile(
          NoteCode.SACCT_COLUMNS,
          "The sacct dump lacks a column that is needed. Run: " + COMMAND,
          file.name() + ": no " + (timed ? "AllocTRES" : "ElapsedRaw, nor Start and End"));
    }
    Map<String, Integer> positions = new HashMap<>();
    long[] steps = {0};
    SacctCuts cuts = new SacctCuts(layout);
    RowErrors errors =
        rows.read(
            file,
            row -> {
              Cells cells =
                  new Cells(
                      row, name -> positions.computeIfAbsent(name, layout::column), jobs.times);
              // A step repeats its job's GPUs.
              if (cuts.isStep(cells::text)) {
                steps[0]++;
              } else {
                jobs.add(cuts.restore(cells.job()));
              }
            });
    jobs.notes.addAll(errors.notes(file));
    cuts.note(file).ifPresent(jobs.notes::add);
    if (steps[0] > 0) {
      jobs.notes.add(
          NoteCode.JOB_STEPS
              .note("Rows of job steps repeat their job's GPUs, and are not counted.")
              .at(file.name() + ": " + Words.count(steps[0], "row")));
    }
  }

  /** The untyped count, which includes the typed ones; or else the sum of those. */
  static int gpus(String resources) {
    int typed = 0;
    for (Matcher count = GPUS.matcher(resources); count.find(); ) {
      if (count.group(1) == null) {
        return Integer.parseInt(count.group(2));
      }
      typed += Integer.parseInt(count.group(2));
    }
    if (resources.endsWith("+")) {
      throw new DamagedRow("sacct cut " + Words.quote(resources) + " short; run it with -P");
    }
    return typed;
  }

  /** One row's cells, by sacct's names. */
  private record Cells(IntFunction<String> row, Function<String, Integer> positions, Times times) {
    PartialJob job() {
      PartialJob job = new PartialJob();
      job.id = text("JobID", "JobIDRaw");
      if ((has("JobID") || has("JobIDRaw"))
          && !(job.id.length() > 0 && Character.isDigit(job.id.charAt(0)))) {
        throw new DamagedRow(Words.quote(job.id) + " is not a job id");
      }
      job.name = text("JobName");
      job.user = text("User", "UID");
      job.tenant = text("Account");
      // "CANCELLED by 1234"; "CANCELLED+" when cut to a width.
      job.state = SacctCuts.state(text("State"));
      job.servers = servers();
      job.gpus = gpusHeld(job.servers);
      job.submit = instant("Submit");
      job.showsRetries = true;
      job.labels = new HashMap<>();
      LABELS.stream().filter(this::has).forEach(label -> job.labels.put(label, text(label)));
      addAttempt(job);
      return job;
    }

    /** A cluster that does not account for GPUs as TRES has them only in the GRES columns. */
    private int gpusHeld(int servers) {
      int allocated = gpus(text("AllocGRES"));
      int count = allocated > 0 ? allocated : gpus(text("AllocTRES", "ReqTRES"));
      // ReqGRES is for each node.
      return count > 0 ? count : gpus(text("ReqGRES")) * Math.max(1, servers);
    }

    private void addAttempt(PartialJob job) {
      double start = instant("Start");
      double end = instant("End");
      double elapsed = Times.length("Elapsed", text("ElapsedRaw", "Elapsed"), NumberStyle.POINT);
      if (has("ElapsedRaw") && elapsed > Math.floor(elapsed)) {
        throw new DamagedRow(
            "ElapsedRaw " + Words.quote(text("ElapsedRaw")) + " is not whole seconds");
      }
      // Elapsed leaves out suspension, and is right across a change of the clocks.
      double seconds = Double.isNaN(elapsed) ? end - start : elapsed;
      JobStatus outcome = JobStatus.of(job.state);
      // Older Slurm gives a job that was cancelled in the queue a start, equal to its end.
      boolean unplaced =
          (has("Start") && Double.isNaN(start))
              || text("NodeList").equals("None assigned")
              || (has("AllocTRES") && text("AllocTRES").isEmpty());
      if (outcome == JobStatus.PENDING || (unplaced && !(seconds > 0))) {
        job.withdrawn = end;
        job.servers = 0;
        return;
      }
      boolean open =
          outcome == JobStatus.RUNNING
              ? !job.state.equals("RESIZING")
              : outcome == JobStatus.UNKNOWN && has("End") && Double.isNaN(end);
      start = Double.isNaN(start) ? end - seconds : start;
      end = Double.isNaN(end) ? start + seconds : end;
      job.attempts.add(
          new PartialJob.Attempt(start, open ? Double.NaN : end, seconds, job.gpus, open));
    }

    private int servers() {
      String count = text("NNodes", "AllocNodes");
      if (count.isEmpty()) {
        count = text("AllocTRES").replaceFirst("^(?:.*,)?node=(\\d+).*", "$1");
      }
      // Large counts are written as 2K, and a pending job's as a range. Those stay unknown.
      return count.matches("\\d{1,6}") ? Integer.parseInt(count) : 0;
    }

    private boolean has(String column) {
      return positions.apply(column) >= 0;
    }

    /** The first of these cells that is not empty. */
    String text(String... columns) {
      for (String column : columns) {
        String text = row.apply(positions.apply(column));
        if (!text.isEmpty()) {
          return text;
        }
      }
      return "";
    }

    private double instant(String column) {
      double time = times.instant(column, text(column), NumberStyle.POINT);
      // A spreadsheet turns dates into counts of days.
      if (time < Job.DATED_FROM) {
        throw new DamagedRow(column + " " + Words.quote(text(column)) + " is not a date");
      }
      return time;
    }
  }
}
