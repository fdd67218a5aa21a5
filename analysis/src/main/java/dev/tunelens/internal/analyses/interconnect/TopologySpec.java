package dev.tunelens.internal.analyses.interconnect;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.interconnect.Topology.GpuPair;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code topology}. */
public interface TopologySpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec("topology", GpuSets.TABLE, SetCounts.TABLE, GpuLinks.TABLE);

  TakeawayCode BOUNDS = ANALYSIS.takeaway("topology-bounds", Topic.WIRING);
  TakeawayCode CHOICE = ANALYSIS.takeaway("topology-choice", Topic.WIRING);
  TakeawayCode DEVICES = ANALYSIS.takeaway("topology-devices", Topic.WIRING);

  /** Sets of GPUs, best first. Bounds are in links, and those with a unit need the link speed. */
  interface GpuSets {
    TableSpec<GpuSet> TABLE = new TableSpec<>("topology");
    Column<String> GPUS = TABLE.text("gpus", ESSENTIAL, s -> Topology.joined(s.gpus()));
    Column<String> FABRIC = TABLE.text("fabric", ESSENTIAL, s -> s.machine().fabric);
    Column<Long> BROADCAST = TABLE.count("broadcast", ESSENTIAL, GpuSet::broadcast);
    Column<Long> RINGS = TABLE.count("rings", ESSENTIAL, GpuSet::rings);
    Column<Double> ALL_REDUCE = TABLE.number("all_reduce", Unit.NONE, ESSENTIAL, GpuSet::allReduce);
    Column<Double> RING_ALL_REDUCE =
        TABLE.number("ring_all_reduce", Unit.NONE, USEFUL, GpuSet::ringAllReduce);
    Column<String> WORST_PATH = TABLE.text("worst_path", USEFUL, GpuSet::worstPath);
    Column<Double> CEILING =
        TABLE.number("ceiling", Unit.BYTES_PER_SECOND, USEFUL, GpuSet::ceiling);
  }

  /** How many sets of the size there are. */
  interface SetCounts {
    TableSpec<GpuChoice> TABLE = new TableSpec<>("sets");
    Column<Long> SIZE = TABLE.count("size", ESSENTIAL, c -> c.best().get(0).size());
    Column<Double> SETS = TABLE.number("sets", Unit.COUNT, ESSENTIAL, GpuChoice::sets);
    Column<Double> TIED = TABLE.number("tied", Unit.COUNT, ESSENTIAL, GpuChoice::tied);
    Column<Double> WITHOUT_RING =
        TABLE.number("without_ring", Unit.COUNT, ESSENTIAL, GpuChoice::ringless);
  }

  /** Each pair of GPUs, once. */
  interface GpuLinks {
    TableSpec<GpuPair> TABLE = new TableSpec<>("links");
    Column<Long> GPU = TABLE.integer("gpu", Unit.NONE, ESSENTIAL, GpuPair::gpu);
    Column<Long> OTHER = TABLE.integer("other", Unit.NONE, ESSENTIAL, GpuPair::other);
    Column<String> PATH = TABLE.text("path", ESSENTIAL, GpuPair::path);
    Column<Long> LINKS = TABLE.count("links", ESSENTIAL, GpuPair::links);
  }
}
