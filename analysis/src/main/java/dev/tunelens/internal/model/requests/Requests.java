package dev.tunelens.internal.model.requests;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.tail.Empirical;
import java.util.List;

/**
 * One file of requests. It holds times and labels, and no other text.
 *
 * @param labels none if the log has none, or too many
 * @param start when its first request was sent, in seconds since 1970; NaN if it does not say
 * @param unit seconds, or none if the file does not state its own
 * @param binned whether each latency is only the upper end of its row in a histogram
 * @param correlation of the ranks of successive latencies; NaN if it is not known
 * @param oneWay a store's delays of write, acknowledgement, read and reply; or none
 */
public record Requests(
    String name,
    RequestGroup all,
    List<RequestGroup> labels,
    double start,
    Unit unit,
    boolean binned,
    double correlation,
    List<Empirical> oneWay) {}
