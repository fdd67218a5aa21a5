package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.stats.Sketch;
import java.util.List;

/** What a file of samples measures, and from which of its columns. */
record SampleKind(TraceFileKind kind, int first, int second) {

  /** The columns that a file of this kind must have. */
  static List<String> required(TraceFileKind kind) {
    return switch (kind) {
      case CPU -> RunKey.columnsAnd("CpuUsage");
      case NETWORK -> RunKey.columnsAnd("NetIn", "NetOut");
      default -> RunKey.COLUMNS;
    };
  }

  static SampleKind of(TraceFileKind kind, Layout layout, Source file) throws DamagedFile {
    if (kind == TraceFileKind.CPU) {
      return new SampleKind(kind, layout.column("CpuUsage"), -1);
    }
    if (kind == TraceFileKind.NETWORK) {
      return new SampleKind(kind, layout.column("NetIn"), layout.column("NetOut"));
    }
    // Only some files have memoryUsage, which is 1 − MemFree / MemTotal.
    if (layout.column("MemFree") >= 0 && layout.column("MemTotal") >= 0) {
      return new SampleKind(kind, layout.column("MemFree"), layout.column("MemTotal"));
    }
    if (layout.column("memoryUsage") < 0) {
      throw DamagedFile.unreadable(file.name() + ": its header lacks MemTotal and MemFree");
    }
    return new SampleKind(kind, layout.column("memoryUsage"), -1);
  }

  /** The row's sample; NaN when it is missing. */
  double read(Line line) {
    double value = line.number(first);
    if (second >= 0) {
      value =
          kind == TraceFileKind.NETWORK
              ? value + line.number(second)
              : 1 - value / line.number(second);
    }
    if (Double.isInfinite(value)) {
      throw new DamagedRow("the sample is infinite");
    }
    return value;
  }

  /** Records a phase's samples: bytes as their total, and fractions as their mean. */
  void record(RunValues run, Phase phase, Sketch samples, boolean unreliableCounts) {
    if (kind != TraceFileKind.NETWORK) {
      run.put(
          phase.metric(kind == TraceFileKind.CPU ? DmlMetrics.CPU : DmlMetrics.MEMORY),
          samples.mean(),
          samples);
    } else if (!unreliableCounts) {
      // Rows are in no order, so lost or repeated rows could spoil any run's total.
      run.put(phase.metric(DmlMetrics.NETWORK), samples.sum(), samples);
    }
  }
}
