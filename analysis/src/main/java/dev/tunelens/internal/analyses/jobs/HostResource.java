package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.model.jobs.Telemetry;
import dev.tunelens.internal.stats.Sketch;
import java.util.List;

/** The share of one host resource in use, over all machines and minutes. */
record HostResource(String name, Sketch samples) {
  static List<HostResource> of(Telemetry telemetry) {
    return telemetry.hosts().entrySet().stream()
        .map(host -> new HostResource(host.getKey(), host.getValue()))
        .filter(resource -> resource.samples().count() > 0)
        .toList();
  }

  double quantile(double p) {
    return samples.quantiles(p)[0];
  }
}
