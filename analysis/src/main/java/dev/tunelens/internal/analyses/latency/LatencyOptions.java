package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.model.requests.RequestFiles;
import dev.tunelens.internal.stats.tail.Quorum;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Request logs, and what a user chose about their analysis. A number that was not chosen is NaN.
 */
public final class LatencyOptions extends Options<LatencyOptions> {
  public final RequestFiles files;

  /** The one that is compared and gated, from 0 to 100. */
  public double percentile = 99;

  /** The fraction by which that percentile may grow. */
  public double tolerance = Double.NaN;

  /** In seconds, before a copy is sent or a rebuilt answer used. */
  public double delay = Double.NaN;

  /** How many to simulate; 0 for no simulation. */
  public int servers;

  /** Requests a second. */
  public double rate = Double.NaN;

  public List<Quorum> quorums = List.of();

  public LatencyOptions(RequestFiles files) {
    this.files = files;
  }

  Provenance provenance() {
    Map<String, Object> options = new LinkedHashMap<>();
    if (!Double.isNaN(tolerance)) {
      options.put("percentile", percentile);
      options.put("fail_if_worse", tolerance);
    }
    if (!Double.isNaN(delay)) {
      options.put("delay", delay);
    }
    if (servers > 0) {
      options.put("servers", servers);
      options.put("rate", rate);
    }
    return new Provenance(files.origins(), options, seed);
  }
}
