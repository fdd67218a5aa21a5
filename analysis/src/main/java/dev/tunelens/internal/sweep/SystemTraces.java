package dev.tunelens.internal.sweep;

import static dev.tunelens.internal.sweep.TraceFile.number;

import dev.tunelens.internal.sweep.Measurement.Phase;
import dev.tunelens.internal.sweep.Scores.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes a sweep's {@code System} folder: a row per node and second, and energy per phase. */
final class SystemTraces {
  private SystemTraces() {}

  /** Returns notes on what could not be measured. */
  static Set<String> write(Path folder, List<Measurement> measured) throws IOException {
    Set<String> notes = new LinkedHashSet<>();
    try (var cpu = samples(folder.resolve("cpu.csv"), "CpuUsage");
        var memory = samples(folder.resolve("mem.csv"), "MemTotal", "MemFree");
        var network = samples(folder.resolve("net.csv"), "NetIn", "NetOut");
        var energy = TraceFile.ofRuns(folder.resolve("energy.csv"), List.of("phase", "Energy"))) {
      for (Measurement one : measured) {
        if (!one.outcome().succeeded()) {
          continue;
        }
        List<NodeSeries> nodes = one.nodes();
        if (nodes.isEmpty()) {
          notes.add(
              one.run().workload().name()
                  + " has no task or system metrics: it ran no SparkContext to its end.");
          continue;
        }
        for (Phase phase : one.phases()) {
          List<Span> seconds = NodeSeries.seconds(phase.span());
          for (int node = 0; node < nodes.size(); node++) {
            NodeSeries series = nodes.get(node);
            for (int i = 0; i < seconds.size(); i++) {
              Span second = seconds.get(i);
              if (!series.covers(second)) {
                continue;
              }
              List<Object> keys = List.of(phase.ofSystem(), node, i);
              double middle = second.start() + second.millis() / 2;
              add(
                  cpu,
                  one.run(),
                  keys,
                  4,
                  series.growth(second, Reading::cpuBusy)
                      / series.growth(second, Reading::cpuTotal));
              add(
                  memory,
                  one.run(),
                  keys,
                  0,
                  series.at(middle, Reading::memoryTotalKib),
                  series.at(middle, Reading::memoryFreeKib));
              add(
                  network,
                  one.run(),
                  keys,
                  0,
                  series.growth(second, Reading::bytesIn),
                  series.growth(second, Reading::bytesOut));
            }
          }
          // A sum over only some of the nodes would pass for the whole, so one NaN voids it.
          double joules =
              nodes.stream()
                  .mapToDouble(series -> series.growth(phase.span(), Reading::joules))
                  .sum();
          add(energy, one.run(), List.of(phase.ofSystem()), 3, joules);
          if (Double.isNaN(joules)) {
            notes.add(
                "Energy was not recorded: RAPL (/sys/class/powercap) cannot be read on every node.");
          }
        }
      }
      for (TraceFile file : List.of(cpu, memory, network, energy)) {
        file.publish();
      }
    }
    return notes;
  }

  private static TraceFile samples(Path file, String... values) {
    List<String> columns = new ArrayList<>(List.of("phase", "node", "timeIndex"));
    columns.addAll(List.of(values));
    return TraceFile.ofRuns(file, columns);
  }

  private static void add(
      TraceFile file, Run run, List<Object> keys, int decimals, double... values)
      throws IOException {
    if (Double.isFinite(values[0])) {
      List<Object> row = new ArrayList<>(keys);
      for (double value : values) {
        row.add(number(value, decimals));
      }
      file.add(run, row);
    }
  }
}
