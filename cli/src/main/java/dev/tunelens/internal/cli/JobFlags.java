package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.JobLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that only a job log takes. */
final class JobFlags {
  @Option(
      names = "--gpus",
      paramLabel = "N",
      order = 10,
      description = "The size of a job log's pool. Default: the most GPUs held at once.")
  @Nullable Integer gpus;

  @Option(
      names = "--rho",
      paramLabel = "NAME",
      order = 14,
      description = "The definition of finish-time fairness: share (default) or themis.")
  @Nullable String rho;

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      order = 30,
      description =
          "What a job table's columns mean (submit=created,gpus=cards), or all the names of a job log with no header.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      order = 31,
      description = "The zone of a job log's times, where they name none. Default: UTC.")
  @Nullable String zone;

  @Option(
      names = "--anonymize",
      order = 32,
      description = "Replace a job log's user and job names by numbers.")
  boolean anonymize;

  JobLog read(Inputs inputs, SharedFlags shared) {
    Map<String, List<String>> selections = Selections.of(shared.where).ofJobs();
    Map<String, String> options = new HashMap<>(Map.of("columns", String.join(",", columns)));
    if (zone != null) {
      options.put("time-zone", zone);
    }
    JobLog log = JobLog.read(options, inputs);
    for (Map.Entry<String, List<String>> selection : selections.entrySet()) {
      List<String> values = selection.getValue();
      log = log.where(selection.getKey(), values.get(0), values.stream().skip(1).toArray());
    }
    log = shared.by == null ? log : log.by(StudyFlags.names(shared.by));
    log = shared.seed == null ? log : log.seed(shared.seed);
    log = gpus == null ? log : log.gpus(gpus);
    log = rho == null ? log : log.rho(rho);
    return anonymize ? log.anonymize() : log;
  }
}
