package dev.tunelens;

import dev.tunelens.internal.analyses.latency.Latency;
import dev.tunelens.internal.analyses.latency.LatencyOptions;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.requests.RequestLoader;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.tail.Quorum;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The requests of one or more load tests, and the choices under which to analyse them. Each file is
 * a log of its own, and later ones are compared with the first. It is immutable.
 *
 * <pre>{@code
 * var log = RequestLog.read("sample-traces/generated-requests/before.jtl");
 * log.underLoad(8, 60).latency().only("under_load").print();
 * }</pre>
 *
 * <p>Any method may throw {@link TraceException}.
 */
public final class RequestLog {
  private final LatencyOptions options;

  private RequestLog(LatencyOptions options) {
    this.options = options;
  }

  /**
   * Reads the logs of vLLM, LLMPerf, MLPerf, JMeter, k6 or HdrHistogram, or tables of requests.
   *
   * @param inputs files, folders, or {@code -} for standard input
   * @return the logs
   */
  public static RequestLog read(String... inputs) {
    return read(Map.of(), Inputs.of(inputs));
  }

  /**
   * Reads files that need explaining.
   *
   * @param options {@code columns} or {@code unit}, each with a value that the flag of its name
   *     takes, as in {@code Map.of("columns", "latency=took", "unit", "ms")}
   * @param inputs the inputs
   * @return the logs
   */
  public static RequestLog read(Map<String, String> options, Inputs inputs) {
    return new RequestLog(
        new LatencyOptions(new RequestLoader(options).load(inputs.all(), inputs.format())));
  }

  /**
   * Adds a gate. If a later log fails it, the result has the takeaway {@code latency-gate-failed}.
   *
   * @param percentile such as 99
   * @param tolerance the fraction by which it may exceed the first log's, such as 0.05
   * @return the logs with that gate
   */
  public RequestLog failIfWorse(double percentile, double tolerance) {
    Options.require(
        percentile > 0 && percentile < 100,
        "--percentile takes a number between 0 and 100, such as 99.9.");
    Options.require(
        percentile >= 1, "--percentile takes a percentage, such as 99, and not a fraction.");
    Options.require(tolerance >= 0, "--fail-if-worse cannot be negative.");
    Options.require(
        options.files.logs().size() > 1,
        "--fail-if-worse needs two logs. Name the baseline, and then the candidate.");
    Options.require(
        options.files.ordered(),
        "Cannot tell which of the folder's logs is the baseline. Name it, and then the candidate.");
    return with(
        copy -> {
          copy.percentile = percentile;
          copy.tolerance = tolerance;
        });
  }

  /**
   * Sets how long a request runs before its copy is sent, or a rebuilt answer is used.
   *
   * @param delay above zero; the default is the log's p95
   * @return the logs with that delay
   */
  public RequestLog delay(Duration delay) {
    double seconds = (double) delay.toSeconds() + delay.toNanosPart() / 1e9;
    Options.require(seconds > 0, "--delay takes a time above zero, such as 200ms.");
    Options.require(
        options.files.unit() == Unit.SECONDS, "--delay needs the log's unit. Give --unit.");
    return with(copy -> copy.delay = seconds);
  }

  /**
   * Fills the table {@code under_load}, by simulating a queue.
   *
   * @param servers how many serve the queue
   * @param rate how many requests arrive in a second
   * @return the logs with that load
   */
  public RequestLog underLoad(int servers, double rate) {
    Options.require(servers >= 1 && servers <= 1000, "--servers takes a number from 1 to 1,000.");
    Options.require(
        rate >= 1e-6 && rate <= 1e9,
        "--rate takes the requests in a second, from 0.000001 to 1e9.");
    Options.require(
        options.files.unit() == Unit.SECONDS, "--rate needs the log's unit. Give --unit.");
    return with(
        copy -> {
          copy.servers = servers;
          copy.rate = rate;
        });
  }

  /**
   * Adds a replicated store's setting to the tables {@code staleness} and {@code versions}.
   *
   * @param replicas N
   * @param reads R, the replies that a read waits for
   * @param writes W, the acknowledgements that a write waits for
   * @return the logs with that setting too
   */
  public RequestLog quorum(int replicas, int reads, int writes) {
    Options.require(
        replicas <= 30 && Math.min(reads, writes) >= 1 && Math.max(reads, writes) <= replicas,
        "--quorum takes N,R,W with R and W from 1 to N, and N at most 30, such as 3,1,1.");
    return with(
        copy -> copy.quorums = Options.plus(copy.quorums, new Quorum(replicas, reads, writes)));
  }

  /**
   * Sets the seed of the simulations. The default is fixed.
   *
   * @param seed any number
   * @return the logs with that seed
   */
  public RequestLog seed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /**
   * Tells what was wrong or unusual in the input.
   *
   * @return the loaders' notes, warnings first
   */
  public List<Note> notes() {
    return Note.of(options.files.notes());
  }

  /**
   * Tells how bad the tail is, and what would shorten it.
   *
   * @return the table {@code latency}, and others such as {@code first_token}, {@code changes} and
   *     {@code what_if}
   */
  public Result latency() {
    return new Result(Latency.of(options));
  }

  /** Returns the number of requests. */
  @Override
  public String toString() {
    long requests = options.files.logs().stream().mapToLong(log -> log.all().requests()).sum();
    return "%s in %s. Call latency()."
        .formatted(
            Words.count(requests, "request"), Words.count(options.files.logs().size(), "log"));
  }

  private RequestLog with(Consumer<LatencyOptions> change) {
    return new RequestLog(options.with(change));
  }
}
