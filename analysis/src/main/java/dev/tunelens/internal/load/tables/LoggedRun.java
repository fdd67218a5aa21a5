package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.RunDetails;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One run as its tool recorded it. A reader fills it in, and {@link LoggedRuns} imports it. */
public final class LoggedRun {
  /** What the tool says that it varied. */
  public final Map<String, String> parameters = new LinkedHashMap<>();

  /** A whole configuration, which may also hold seeds, paths and data sets. */
  public final Map<String, String> settings = new LinkedHashMap<>();

  /** Columns that are kept only if runs differ in them, such as a budget or a JDK version. */
  public final Map<Field, String> ifVarying = new LinkedHashMap<>();

  /** What was measured, such as a benchmark. Where runs do not differ in it, it is a label. */
  public final Map<Field, String> subject = new LinkedHashMap<>();

  public final Map<String, String> labels = new LinkedHashMap<>();
  public final Map<String, Double> metrics = new LinkedHashMap<>();

  /** The metrics of which the tool says more than their names do. */
  public final Map<String, Field> declared = new HashMap<>();

  public final Map<String, Better> objectives = new LinkedHashMap<>();

  public RunDetails details;

  /** The search or folder that it is part of; empty where the format has no such thing. */
  public String study = "";

  String status = "";
  String reportedStatus = "";

  public LoggedRun(String name, String file, long line) {
    details = RunDetails.NONE.named(name).readAt(file, line);
  }

  /** Sets a {@link Status}, with the tool's own word. Without one, a run with no result failed. */
  public void ended(String how, String reported) {
    status = how;
    reportedStatus = reported;
  }

  /** Sets a metric that the tool optimises. Its value may be NaN. */
  public void objective(String name, Better better, double value) {
    metrics.put(name, value);
    objectives.put(name, better);
  }

  public void measure(Field metric, double value) {
    metrics.put(metric.name(), value);
    declared.put(metric.name(), metric);
  }

  /** Keeps a curve of several points, unless the run has one of that name. */
  public void add(Curve curve) {
    if (curve.size() > 1
        && details.curves().stream().noneMatch(c -> c.name().equals(curve.name()))) {
      details = details.withCurves(List.of(curve));
    }
  }
}
