package dev.tunelens.internal.cli;

import dev.tunelens.JobLog;
import dev.tunelens.Result;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "jobs",
    header = "How a shared GPU cluster is used: where the GPU time goes, and who waits.",
    description =
        "Tables: jobs, total, status, tenants, users, tenant_sizes, status_sizes, servers, quantiles, load, hosts, job_starts and, when asked for, per_job.",
    footer = {
      "  tunelens jobs sample-traces/generated-cluster",
      "  tunelens jobs sample-traces/generated-cluster --table users --anonymize"
    })
final class JobsVerb extends JobLogVerb {
  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.NONE.and("--seed");
  }

  @Override
  public Integer call() throws IOException {
    // replay has a table of that name, and the nearest names here are finer breakdowns.
    if ("sizes".equals(output.table)) {
      throw TraceException.usage(
          "No table is named "
              + Words.quote("sizes")
              + ". The main table, jobs, has a row for each size: leave out --table.");
    }
    return super.call();
  }

  @Override
  Result answer(JobLog log) {
    return log.jobs();
  }
}
