package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.RequestLog;
import dev.tunelens.Result;
import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.latency.LatencySpec;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "latency",
    header = "How bad a service's tail latency is, and what would shorten it.",
    description = {
      "Each file is a log of its own, and later ones are compared with the first.",
      "Tables: latency, first_token, percentiles, tail, changes, what_if, under_load, staleness and versions."
    },
    footer = {
      "  tunelens latency sample-traces/generated-requests/before.jtl --table what_if",
      "  tunelens latency main.jtl branch.jtl --fail-if-worse 10%%",
      "  tunelens latency requests.csv -m took --unit ms"
    })
final class LatencyVerb extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description =
          "A request log or any table of requests: a file, a folder, or - for standard input.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--fail-if-worse",
      paramLabel = "5%",
      order = 1,
      description =
          "Exit with 3 if a later log's percentile is worse by more than this, or more requests fail, unless that is noise. With --strict, also if that cannot be ruled out.")
  @Nullable String gate;

  @Option(
      names = "--percentile",
      paramLabel = "P",
      order = 2,
      description = "The percentile to gate. Default: 99.")
  @Nullable String percentile;

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      order = 3,
      converter = Seconds.class,
      description = "When a copy is sent, or a rebuilt answer used, such as 200ms. Default: p95.")
  @Nullable Double delay;

  @Option(
      names = "--servers",
      paramLabel = "N",
      order = 4,
      description = "Simulate this many servers behind one queue. Needs --rate.")
  @Nullable Integer servers;

  @Option(
      names = "--rate",
      paramLabel = "R",
      order = 5,
      description = "The requests that arrive in a second.")
  @Nullable Double rate;

  @Option(
      names = "--quorum",
      paramLabel = "N,R,W",
      order = 6,
      description = "How stale the reads of a replicated store would be. May be repeated.")
  List<String> quorums = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      order = 20,
      description = "Read the inputs as jmeter, k6, vllm, llmperf, mlperf, hgrm or request-table.")
  @Nullable String format;

  @Option(
      names = {"-m", "--metric"},
      paramLabel = "COLUMN",
      order = 21,
      description = "A table's column of latencies.")
  @Nullable String metric;

  @Option(
      names = "--columns",
      paramLabel = "ROLE=NAME",
      order = 22,
      description =
          "A table's columns, for the roles latency, start, end, ttft, first_token, label, status and failed.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--unit",
      paramLabel = "UNIT",
      order = 23,
      description = "s, ms, us or ns, for a histogram or columns that state none.")
  @Nullable String unit;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 41,
      description = "The seed of the simulations. Default: 1.")
  long seed = 1;

  @Mixin OutputFlags output = new OutputFlags();

  @Override
  public Integer call() throws IOException {
    output.check();
    if ((servers == null) != (rate == null)) {
      throw TraceException.usage("--servers and --rate go together. Give both.");
    }
    if (percentile != null && (gate == null || !percentile.matches("p?\\d+(\\.\\d+)?"))) {
      throw TraceException.usage(
          "--percentile takes a number such as 95, and goes with --fail-if-worse.");
    }
    double tolerance = gate == null ? Double.NaN : Percentage.fraction("--fail-if-worse", gate);
    Map<String, String> options = new HashMap<>();
    options.put(
        "columns", String.join(",", columns) + (metric == null ? "" : ",latency=" + metric));
    if (unit != null) {
      options.put("unit", unit);
    }
    RequestLog log =
        RequestLog.read(options, Inputs.of(inputs.toArray(String[]::new)).as(format)).seed(seed);
    if (gate != null) {
      log =
          log.failIfWorse(
              percentile == null ? 99 : Double.parseDouble(percentile.replace("p", "")), tolerance);
    }
    log = delay == null ? log : log.delay(Duration.ofNanos(Math.round(delay * 1e9)));
    log = servers == null || rate == null ? log : log.underLoad(servers, rate);
    for (String quorum : quorums) {
      if (!quorum.matches("\\d{1,9}(,\\d{1,9}){2}")) {
        throw TraceException.usage(
            "--quorum takes N,R,W, such as 3,1,1, not " + Words.quote(quorum) + ".");
      }
      int[] sizes = Stream.of(quorum.split(",", -1)).mapToInt(Integer::parseInt).toArray();
      log = log.quorum(sizes[0], sizes[1], sizes[2]);
    }
    Result result = log.latency();
    return gated(result, LatencySpec.GATE_FAILED.name(), deliver(result, output));
  }
}
