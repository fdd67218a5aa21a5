package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.requests.RequestFiles;
import dev.tunelens.internal.stats.tail.Quorum;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Request logs, with the user's choices. A number that was not chosen is NaN.
 *
 * @param percentile the one that is compared and gated, from 0 to 100
 * @param tolerance by what fraction it may grow
 * @param delay in seconds, before a copy is sent or a rebuilt answer used
 * @param servers how many to simulate; 0 for no simulation
 * @param rate requests a second
 */
public record LatencyQuestion(
    RequestFiles files,
    double percentile,
    double tolerance,
    double delay,
    int servers,
    double rate,
    List<Quorum> quorums,
    long seed) {
  public static LatencyQuestion of(RequestFiles files) {
    return new LatencyQuestion(files, 99, Double.NaN, Double.NaN, 0, Double.NaN, List.of(), 1);
  }

  public LatencyQuestion withGate(double at, double most) {
    require(at > 0 && at < 100, "--percentile takes a number between 0 and 100, such as 99.9.");
    require(at >= 1, "--percentile takes a percentage, such as 99, and not a fraction.");
    require(most >= 0, "--fail-if-worse cannot be negative.");
    require(
        files.logs().size() > 1,
        "--fail-if-worse needs two logs. Name the baseline, and then the candidate.");
    require(
        files.ordered(),
        "Cannot tell which of the folder's logs is the baseline. Name it, and then the candidate.");
    return new LatencyQuestion(files, at, most, delay, servers, rate, quorums, seed);
  }

  public LatencyQuestion withDelay(double seconds) {
    require(seconds > 0, "--delay takes a time above zero, such as 200ms.");
    require(files.unit() == Unit.SECONDS, "--delay needs the log's unit. Give --unit.");
    return new LatencyQuestion(files, percentile, tolerance, seconds, servers, rate, quorums, seed);
  }

  public LatencyQuestion withLoad(int count, double perSecond) {
    require(count >= 1 && count <= 1000, "--servers takes a number from 1 to 1,000.");
    require(
        perSecond >= 1e-6 && perSecond <= 1e9,
        "--rate takes the requests in a second, from 0.000001 to 1e9.");
    require(files.unit() == Unit.SECONDS, "--rate needs the log's unit. Give --unit.");
    return new LatencyQuestion(
        files, percentile, tolerance, delay, count, perSecond, quorums, seed);
  }

  public LatencyQuestion withQuorum(int replicas, int reads, int writes) {
    require(
        replicas <= 30 && Math.min(reads, writes) >= 1 && Math.max(reads, writes) <= replicas,
        "--quorum takes N,R,W with R and W from 1 to N, and N at most 30, such as 3,1,1.");
    List<Quorum> more = new ArrayList<>(quorums);
    more.add(new Quorum(replicas, reads, writes));
    return new LatencyQuestion(
        files, percentile, tolerance, delay, servers, rate, List.copyOf(more), seed);
  }

  public LatencyQuestion withSeed(long other) {
    return new LatencyQuestion(files, percentile, tolerance, delay, servers, rate, quorums, other);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw Refusal.usage(message);
    }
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
