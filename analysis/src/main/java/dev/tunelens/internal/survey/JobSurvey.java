package dev.tunelens.internal.survey;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.cluster.JobQuestion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.replay.Replay;
import dev.tunelens.internal.usage.ClusterUsage;
import java.util.List;

/** Runs each analysis that a job log can support, and says why it left out the replay. */
public final class JobSurvey {
  private JobSurvey() {}

  public static List<Findings> of(JobQuestion question, List<String> policies) {
    Replay.check(policies);
    Findings usage = ClusterUsage.of(question);
    try {
      return List.of(usage, Replay.of(question, policies));
    } catch (Refusal why) {
      return List.of(
          usage.with(
              List.of(
                  Notice.info(
                      "analysis-skipped",
                      "The report has no replay section. " + why.getMessage()))));
    }
  }
}
