package dev.tunelens.internal.model.interconnect;

import java.util.List;

/**
 * One run of an nccl-tests program.
 *
 * @param line where it starts in its file
 * @param named the collective, if the log names it, and else empty
 * @param reduction such as sum; empty if the log has none
 * @param ranks those of one group; 0 if the log does not list them
 * @param groups how many groups of ranks ran the collective at once
 * @param hosts sorted; none if the log does not list them
 * @param gpu the models of its GPUs; empty if the log does not list them
 * @param wrong whether its check of the data failed
 * @param failure the first error that it printed; may be empty
 */
public record CollectiveTest(
    String file,
    int line,
    String named,
    String reduction,
    int ranks,
    int groups,
    List<String> hosts,
    String gpu,
    List<Timing> timings,
    boolean finished,
    boolean wrong,
    String failure) {

  /** One message size, out of place. In bytes, seconds and bytes a second. */
  public record Timing(long size, double time, double algbw, double busbw) {}

  /** The highest bus bandwidth among messages of up to this size; NaN if there are none. */
  public double peak(long limit) {
    return timings.stream()
        .filter(t -> t.size() <= limit)
        .mapToDouble(Timing::busbw)
        .max()
        .orElse(Double.NaN);
  }

  public double peak() {
    return peak(Long.MAX_VALUE);
  }

  public long largest() {
    return timings.stream().mapToLong(Timing::size).max().orElse(0);
  }

  /** Empty if unknown. Only in an all-reduce is busbw above algbw. */
  public String collective() {
    return named.isEmpty() && timings.stream().anyMatch(t -> t.busbw() > t.algbw())
        ? "all_reduce"
        : named;
  }

  public String place() {
    return line == 1 ? file : file + ":" + line;
  }
}
