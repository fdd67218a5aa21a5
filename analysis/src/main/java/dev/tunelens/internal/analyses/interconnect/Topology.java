package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.interconnect.TopologySpec.GpuLinks;
import dev.tunelens.internal.analyses.interconnect.TopologySpec.GpuSets;
import dev.tunelens.internal.analyses.interconnect.TopologySpec.SetCounts;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TakeawayCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a machine's wiring allows, and which of its GPUs a job should get. */
public final class Topology {
  /** Two GPUs of a machine, and how they are connected. */
  record GpuPair(int gpu, int other, String path, int links) {}

  private final InterconnectOptions options;
  private final boolean several;
  private final TableBuilder<GpuSet> sets;
  private final TableBuilder<GpuChoice> counts;
  private final TableBuilder<GpuPair> links;
  private final List<CitedTakeaway> takeaways = new ArrayList<>();

  private Topology(InterconnectOptions options, boolean several) {
    this.options = options;
    this.several = several;
    List<String> context = several ? List.of("file") : List.of();
    sets = new TableBuilder<>(GpuSets.TABLE, context);
    counts = new TableBuilder<>(SetCounts.TABLE, context);
    links = new TableBuilder<>(GpuLinks.TABLE, context);
  }

  /** Ranks the sets of {@code pick} GPUs or, if that is null, gives the bounds of all together. */
  public static Findings of(InterconnectOptions options, @Nullable Integer pick) {
    List<Machine> machines = options.machines();
    List<NoteEntry> notes = new ArrayList<>(options.logs.notes());
    if (machines.isEmpty()) {
      throw TraceException.input(
          "Found no link matrix. Give the output of nvidia-smi topo -m, or use collectives for nccl-tests logs."
              + FoldedNote.reason(notes));
    }
    Topology topology = new Topology(options, machines.size() > 1);
    for (Machine machine : machines) {
      topology.add(machine, pick);
      notes.addAll(machine.notes());
    }
    return new Findings(
        TopologySpec.ANALYSIS,
        List.of(topology.sets.build(), topology.counts.build(), topology.links.build()),
        notes,
        topology.takeaways,
        Map.of(),
        options.provenance(pick == null ? Map.of() : Map.of("pick", pick)));
  }

  private void add(Machine machine, @Nullable Integer pick) {
    Map<String, String> key = Map.of("file", machine.name);
    List<Integer> among = machine.gpus(options.gpus);
    GpuChoice choice = GpuChoice.of(machine, among, pick == null ? among.size() : pick);
    List<Integer> best = choice.best().get(0);
    int first = sets.size();
    choice.best().forEach(set -> sets.add(key, new GpuSet(machine, set, options.linkSpeed)));
    counts.add(key, choice);
    for (int a = 0; a < machine.matrix.size(); a++) {
      for (int b = a + 1; b < machine.matrix.size(); b++) {
        links.add(key, new GpuPair(a, b, machine.matrix.cell(a, b), machine.matrix.links(a, b)));
      }
    }
    Row row = sets.build().row(first);
    String subject =
        best.size() == machine.matrix.size()
            ? "The " + best.size() + " GPUs"
            : "GPUs " + joined(best);
    say(
        TopologySpec.BOUNDS,
        machine,
        best.size() == 1 ? "One GPU alone uses no links." : bounds(subject, row),
        row);
    if (choice.sets() > 1 && best.size() > 1) {
      say(TopologySpec.CHOICE, machine, rivals(choice, best.size()), row);
    }
    if (pick != null) {
      say(
          TopologySpec.DEVICES,
          machine,
          "export CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=" + joined(best),
          row);
    }
  }

  private static String bounds(String subject, Row row) {
    String trees =
        "Trees could carry %s of broadcast, or %s of all-reduce."
            .formatted(
                Words.count((long) row.number(GpuSets.BROADCAST), "link"),
                row.shown(GpuSets.ALL_REDUCE));
    if (row.number(GpuSets.RINGS) == 0) {
      return "%s have no NVLink ring, so NCCL's rings cross PCIe, at worst by %s.\n%s"
          .formatted(
              subject,
              row.text(GpuSets.WORST_PATH),
              row.number(GpuSets.BROADCAST) > 0 ? " " + trees : "");
    }
    boolean switched = row.is(GpuSets.FABRIC, Machine.SWITCH);
    return "%s have %s%s%s.\n%s"
        .formatted(
            subject,
            Words.count((long) row.number(GpuSets.RINGS), "NVLink ring"),
            switched ? " through a switch" : "",
            row.get(GpuSets.CEILING) == null
                ? ""
                : ", for a bus bandwidth of up to " + row.shown(GpuSets.CEILING),
            switched ? "" : " " + trees);
  }

  private static String rivals(GpuChoice choice, int size) {
    if (choice.tied() == choice.sets()) {
      return "Any %s of the GPUs are as good.".formatted(size);
    }
    return "That is the best of %s sets of %s%s.%s"
        .formatted(
            Words.number((long) choice.sets()),
            size,
            choice.tied() > 1
                ? ", tied with " + Words.count((long) choice.tied() - 1, "other")
                : "",
            choice.ringless() > 0
                ? " No ring fits " + Words.number((long) choice.ringless()) + " of the sets."
                : "");
  }

  private void say(TakeawayCode code, Machine machine, String text, Row row) {
    takeaways.add(
        CitedTakeaway.citing(code, several ? machine.name + ": " + text : text, List.of(row)));
  }

  static String joined(List<Integer> gpus) {
    return gpus.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
