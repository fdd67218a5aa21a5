package dev.tunelens.internal.model.runs;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What is known of one run beyond its columns.
 *
 * @param name what its tool calls it: a trial number, a run id or a path; may be empty
 * @param file where it was read; may be empty
 * @param line its line in that file, or its place among the file's records; 0 if it has neither
 * @param number its place in the tool's own count of runs; −1 if there is none
 * @param start seconds since 1970; NaN if unknown. A time without a zone is taken as UTC
 * @param ranges what each parameter was sampled from, by its column's name. Runs share one map
 * @param status {@link Status#PRUNED} or {@link Status#RUNNING}, if that is why it is unfinished
 */
public record RunDetails(
    String name,
    String file,
    long line,
    long number,
    double start,
    Map<String, SearchRange> ranges,
    List<Curve> curves,
    String status)
    implements Serializable {
  public static final RunDetails NONE =
      new RunDetails("", "", 0, -1, Double.NaN, Map.of(), List.of(), "");

  public RunDetails named(String other) {
    return new RunDetails(other, file, line, number, start, ranges, curves, status);
  }

  public RunDetails readAt(String otherFile, long otherLine) {
    return new RunDetails(name, otherFile, otherLine, number, start, ranges, curves, status);
  }

  /** Sets the trial number, which also names a run that has no name. */
  public RunDetails numbered(long trial) {
    String own = name.isEmpty() ? Long.toString(trial) : name;
    return new RunDetails(own, file, line, trial, start, ranges, curves, status);
  }

  public RunDetails startedAt(double seconds) {
    return new RunDetails(name, file, line, number, seconds, ranges, curves, status);
  }

  public RunDetails sampledFrom(Map<String, SearchRange> other) {
    return new RunDetails(name, file, line, number, start, other, curves, status);
  }

  public RunDetails ended(String how) {
    return new RunDetails(name, file, line, number, start, ranges, curves, how);
  }

  /** Adds curves, less those that are empty. Their names must differ. */
  public RunDetails withCurves(List<Curve> more) {
    List<Curve> all = new ArrayList<>(curves);
    more.stream().filter(curve -> curve.size() > 0).forEach(all::add);
    return new RunDetails(name, file, line, number, start, ranges, List.copyOf(all), status);
  }
}
