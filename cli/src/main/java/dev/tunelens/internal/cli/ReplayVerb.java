package dev.tunelens.internal.cli;

import dev.tunelens.JobLog;
import dev.tunelens.Result;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "replay",
    header = "What another scheduler would have done with a cluster's jobs.",
    description = {
      "jct is the time from submission to end. rho is that time over the time in an equal share of the pool.",
      "Tables: replay, tenants, sizes, quantiles and, when asked for, per_job."
    },
    footer = {
      "  tunelens replay sample-traces/generated-cluster",
      "  tunelens replay sample-traces/generated-cluster --gpus 48 --policy fifo,themis"
    })
final class ReplayVerb extends JobLogVerb {
  @Mixin ReplayFlags replay = new ReplayFlags();

  @Override
  Result answer(JobLog log) {
    return replay.apply(log).replay(replay.policies());
  }
}
