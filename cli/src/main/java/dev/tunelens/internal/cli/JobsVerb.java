package dev.tunelens.internal.cli;

import dev.tunelens.JobLog;
import dev.tunelens.Result;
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
  Result answer(JobLog log) {
    return log.jobs();
  }
}
