package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads Philly's side files: the machine list, and each minute's GPU, CPU and memory use. */
final class PhillyMachines implements JobFormat {
  private static final List<String> GPUS = List.of("time", "machineId", "gpu0_util");
  private static final List<String> CPU = List.of("time", "machine_id", "cpu_util");
  private static final List<String> MEMORY = List.of("time", "machine_id", "mem_total", "mem_free");
  private static final List<String> LIST = List.of("machineId", "number of GPUs");

  @Override
  public String name() {
    return "philly";
  }

  @Override
  public boolean recognizes(Source file, String head) {
    return head.toLowerCase(Locale.ROOT).contains("machine")
        && Stream.of(GPUS, CPU, MEMORY, LIST).anyMatch(columns -> Headers.has(file, columns));
  }

  @Override
  public void read(Source file, JobsBuilder jobs) throws DamagedFile {
    if (Headers.has(file, GPUS)) {
      readGpus(file, jobs);
    } else if (Headers.has(file, CPU)) {
      Sketch cpu = jobs.telemetry.host("cpu");
      samples(
          file, CPU, 1, jobs, (time, machine, values, count) -> addFraction(cpu, values[0] / 100));
    } else if (Headers.has(file, MEMORY)) {
      Sketch memory = jobs.telemetry.host("memory");
      samples(
          file,
          MEMORY,
          2,
          jobs,
          (time, machine, values, count) -> addFraction(memory, 1 - values[1] / values[0]));
    } else {
      readList(file, jobs);
    }
  }

  private static void addFraction(Sketch samples, double fraction) {
    if (Double.isFinite(fraction)) {
      samples.add(checked(fraction));
    }
  }

  private static double checked(double fraction) {
    if (fraction < 0 || fraction > 1.005) {
      throw new DamagedRow("a utilisation is not between 0 and 100%");
    }
    return fraction;
  }

  private static void readGpus(Source file, JobsBuilder jobs) throws DamagedFile {
    long[] credited = {0};
    samples(
        file,
        GPUS,
        MachineSamples.ANY_NUMBER,
        jobs,
        (time, machine, values, count) -> {
          for (int i = 0; i < count; i++) {
            values[i] = checked(values[i] / 100);
          }
          List<Placements.Gpu> gpus = jobs.placements.of(machine);
          for (int i = 0; i < Math.min(count, gpus.size()); i++) {
            // NA is a GPU that is offline, and not one that is idle.
            if (!Double.isNaN(values[i]) && gpus.get(i).credit(time, values[i], jobs.telemetry)) {
              credited[0]++;
            }
          }
        });
    if (credited[0] == 0) {
      jobs.notes.add(
          NoteCode.UTILIZATION_UNMATCHED
              .note(
                  "No GPU sample falls within a job. Check that the files are of one cluster and period, and --time-zone.")
              .at(file.name()));
    }
  }

  private static void samples(
      Source file, List<String> columns, int values, JobsBuilder jobs, MachineSamples.Sink sink)
      throws DamagedFile {
    Layout layout = Layout.of(file, columns);
    if (IntStream.range(0, columns.size()).anyMatch(i -> layout.column(columns.get(i)) != i)) {
      throw DamagedFile.unreadable(
          "%s: its columns must begin with %s, in that order"
              .formatted(file.name(), Words.list(columns, 4)));
    }
    jobs.notes.addAll(new MachineSamples(layout, values, jobs.times, sink).read(file).notes(file));
  }

  private static void readList(Source file, JobsBuilder jobs) throws DamagedFile {
    Layout layout = Layout.of(file, LIST);
    int column = layout.column(LIST.get(1));
    List<Integer> gpus = new ArrayList<>();
    RowErrors errors =
        DelimitedReader.read(
            file,
            layout,
            line ->
                gpus.add(
                    Math.max(0, Times.count(LIST.get(1), line.text(column), layout.numbers()))));
    jobs.notes.addAll(errors.notes(file));
    jobs.notes.add(
        NoteCode.MACHINE_LIST
            .note(
                "The machine list is not taken as the size of the pool, since Philly's is known to be too low. To use it, give --gpus.")
            .at(
                Words.count(gpus.stream().mapToLong(n -> n).sum(), "GPU")
                    + " on "
                    + Words.count(gpus.size(), "machine")));
  }
}
