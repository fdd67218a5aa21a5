package dev.tunelens;

import dev.tunelens.internal.analyses.latency.Latency;
import dev.tunelens.internal.analyses.latency.LatencyQuestion;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.requests.RequestLoader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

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
  private final LatencyQuestion question;

  private RequestLog(LatencyQuestion question) {
    this.question = question;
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
    return of(
        () -> LatencyQuestion.of(new RequestLoader(options).read(inputs.all(), inputs.format())));
  }

  /**
   * Adds a gate. If a later log fails it, the result has the takeaway {@code latency-gate-failed}.
   *
   * @param percentile such as 99
   * @param tolerance the fraction by which it may exceed the first log's, such as 0.05
   * @return the logs with that gate
   */
  public RequestLog failIfWorse(double percentile, double tolerance) {
    return of(() -> question.withGate(percentile, tolerance));
  }

  /**
   * Sets how long a request runs before its copy is sent, or a rebuilt answer is used.
   *
   * @param delay above zero; the default is the log's p95
   * @return the logs with that delay
   */
  public RequestLog delay(Duration delay) {
    return of(() -> question.withDelay((double) delay.toSeconds() + delay.toNanosPart() / 1e9));
  }

  /**
   * Fills the table {@code under_load}, by simulating a queue.
   *
   * @param servers how many serve the queue
   * @param rate how many requests arrive in a second
   * @return the logs with that load
   */
  public RequestLog underLoad(int servers, double rate) {
    return of(() -> question.withLoad(servers, rate));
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
    return of(() -> question.withQuorum(replicas, reads, writes));
  }

  /**
   * Sets the seed of the simulations. The default is fixed.
   *
   * @param seed any number
   * @return the logs with that seed
   */
  public RequestLog seed(long seed) {
    return new RequestLog(question.withSeed(seed));
  }

  /**
   * Tells what was wrong or unusual in the input.
   *
   * @return the loaders' notes, warnings first
   */
  public List<Note> notes() {
    return Note.of(question.files().notes());
  }

  /**
   * Tells how bad the tail is, and what would shorten it.
   *
   * @return the table {@code latency}, and others such as {@code first_token}, {@code changes} and
   *     {@code what_if}
   */
  public Result latency() {
    return new Result(TraceException.guard(() -> Latency.of(question)));
  }

  /** Returns the number of requests. */
  @Override
  public String toString() {
    long requests = question.files().logs().stream().mapToLong(log -> log.all().requests()).sum();
    return "%s in %s. Call latency()."
        .formatted(
            Words.count(requests, "request"), Words.count(question.files().logs().size(), "log"));
  }

  private static RequestLog of(Supplier<LatencyQuestion> question) {
    return new RequestLog(TraceException.guard(question));
  }
}
