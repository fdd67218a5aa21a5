package dev.tunelens.internal.analyses.cluster;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The columns by which jobs can be selected and grouped, and those that result tables share. */
public final class JobColumns {
  public static final Column<String> TENANT = text("tenant");
  public static final Column<String> USER = text("user");
  public static final Column<String> STATE = text("state");
  public static final Column<JobStatus> STATUS = text("status");
  public static final Column<Long> GPUS = count("gpus");
  public static final Column<GpuBucket> SIZE = text("gpu_bucket");
  public static final Column<Long> SERVERS = count("servers");
  public static final Column<Long> JOBS = count("jobs");
  public static final Column<Double> QUANTILE =
      Column.of("quantile", Column.Type.NUMBER, Unit.FRACTION, ESSENTIAL);

  private static final Map<String, Function<Job, String>> OWN = new LinkedHashMap<>();

  static {
    OWN.put(TENANT.name(), job -> job.owner().tenant());
    OWN.put(USER.name(), job -> job.owner().user());
    OWN.put("name", job -> job.owner().name());
    OWN.put(STATE.name(), Job::state);
    OWN.put(STATUS.name(), job -> job.outcome().label());
    OWN.put(GPUS.name(), job -> Integer.toString(job.gpus()));
    OWN.put(SIZE.name(), job -> job.gpus() == 0 ? "" : job.size().label());
    OWN.put(SERVERS.name(), job -> job.servers() == 0 ? "" : Integer.toString(job.servers()));
    OWN.put("job_id", Job::id);
  }

  private JobColumns() {}

  private static <T> Column<T> text(String name) {
    return Column.of(name, Column.Type.TEXT, Unit.NONE, ESSENTIAL);
  }

  private static Column<Long> count(String name) {
    return Column.of(name, Column.Type.INTEGER, Unit.COUNT, ESSENTIAL);
  }

  /** Reads one of our columns or of the log's own, in any case. */
  public static Function<Job, String> named(String name, List<Job> jobs) {
    Set<String> names = new LinkedHashSet<>(OWN.keySet());
    jobs.forEach(job -> names.addAll(job.owner().labels().keySet()));
    String found =
        names.contains(name)
            ? name
            : names.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        TraceException.usage(
                            "The job log has no column %s to select or group by. %s"
                                .formatted(Words.quote(name), NearMatches.hint(name, names))));
    return OWN.getOrDefault(found, job -> job.owner().labels().getOrDefault(found, ""));
  }

  /** The jobs whose column holds any of the values. They are compared as text: 6214e9 is an id. */
  public static List<Job> where(List<Job> jobs, String name, List<String> values) {
    Function<Job, String> column = named(name, jobs);
    Set<String> present = jobs.stream().map(column).collect(Collectors.toCollection(TreeSet::new));
    for (String value : values) {
      if (!present.contains(value)) {
        present.remove("");
        throw TraceException.input(
            "No job has " + name + "=" + value + ". " + NearMatches.hint(value, present));
      }
    }
    return jobs.stream().filter(job -> values.contains(column.apply(job))).toList();
  }
}
