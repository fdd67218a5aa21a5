package dev.tunelens.internal.dml;

import dev.tunelens.internal.stats.Sketch;
import dev.tunelens.internal.text.BadRow;
import dev.tunelens.internal.text.Damage;
import dev.tunelens.internal.text.Layout;
import dev.tunelens.internal.text.Line;
import dev.tunelens.internal.text.Source;
import java.util.List;

/** What a file of samples measures, and from which of its columns. */
record Gauge(TraceFile kind, int first, int second) {

  /** The columns that a file of this kind must have. */
  static List<String> required(TraceFile kind) {
    return switch (kind) {
      case CPU -> RunKey.columnsAnd("CpuUsage");
      case NETWORK -> RunKey.columnsAnd("NetIn", "NetOut");
      default -> RunKey.COLUMNS;
    };
  }

  static Gauge of(TraceFile kind, Layout layout, Source file) throws Damage {
    if (kind != TraceFile.MEMORY) {
      return new Gauge(
          kind,
          layout.column(kind == TraceFile.CPU ? "CpuUsage" : "NetIn"),
          kind == TraceFile.CPU ? -1 : layout.column("NetOut"));
    }
    // Only some files have memoryUsage, which is 1 − MemFree / MemTotal.
    if (layout.column("MemFree") >= 0 && layout.column("MemTotal") >= 0) {
      return new Gauge(kind, layout.column("MemFree"), layout.column("MemTotal"));
    }
    if (layout.column("memoryUsage") < 0) {
      throw Damage.unreadable(file.name() + ": its header lacks MemTotal and MemFree");
    }
    return new Gauge(kind, layout.column("memoryUsage"), -1);
  }

  /** The row's sample; NaN when it is missing. */
  double read(Line line) {
    double value = line.number(first);
    if (second >= 0) {
      value =
          kind == TraceFile.NETWORK ? value + line.number(second) : 1 - value / line.number(second);
    }
    if (Double.isInfinite(value)) {
      throw new BadRow("the sample is infinite");
    }
    return value;
  }

  /** Records a phase's samples: bytes as their total, and fractions as their mean. */
  void record(Readings run, Phase phase, Sketch samples, boolean miscounts) {
    if (kind != TraceFile.NETWORK) {
      run.put(
          phase.own(kind == TraceFile.CPU ? Metrics.CPU : Metrics.MEMORY), samples.mean(), samples);
    } else if (!miscounts) {
      // Rows are in no order, so lost or repeated rows could spoil any run's total.
      run.put(phase.own(Metrics.NETWORK), samples.sum(), samples);
    }
  }
}
