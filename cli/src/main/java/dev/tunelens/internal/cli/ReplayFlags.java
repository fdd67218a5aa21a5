package dev.tunelens.internal.cli;

import dev.tunelens.JobLog;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how jobs are replayed. */
final class ReplayFlags {
  private static final Pattern LENGTH = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(s|m|min|h|)");

  @Option(
      names = "--policy",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 11,
      description = "The policies to replay: fifo, sjf, backfill, las, themis. Default: all.")
  List<String> policies = new ArrayList<>();

  @Option(
      names = "--fairness",
      paramLabel = "F",
      order = 12,
      description = "Under themis, only the worst-off 1 - F of the jobs bid. Default: 0.8.")
  @Nullable Double fairness;

  @Option(
      names = "--lease",
      paramLabel = "TIME",
      order = 13,
      description =
          "How often las and themis share out all GPUs anew: seconds, or 10m or 1h. Default: 10m.")
  @Nullable String lease;

  String[] policies() {
    return StudyFlags.names(policies);
  }

  JobLog apply(JobLog log) {
    JobLog chosen = fairness == null ? log : log.fairness(fairness);
    return lease == null ? chosen : chosen.lease(length(lease));
  }

  private static Duration length(String text) {
    Matcher length = LENGTH.matcher(text.strip());
    if (!length.matches()) {
      throw Refusal.usage(
          "--lease takes a time such as 600, 600s, 10m or 1h, not " + Words.quote(text) + ".");
    }
    int seconds = length.group(2).startsWith("m") ? 60 : length.group(2).equals("h") ? 3600 : 1;
    return Duration.ofMillis(Math.round(Double.parseDouble(length.group(1)) * seconds * 1000));
  }
}
