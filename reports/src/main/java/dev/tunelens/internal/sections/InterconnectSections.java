package dev.tunelens.internal.sections;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.interconnect.CollectivesSpec;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.Health;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.HostPairs;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.MessageSizes;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.PairedHosts;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.TestResults;
import dev.tunelens.internal.analyses.interconnect.TopologySpec;
import dev.tunelens.internal.analyses.interconnect.TopologySpec.GpuLinks;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.HeatMap;
import dev.tunelens.internal.chart.HeatMap.Cell;
import dev.tunelens.internal.chart.HeatMap.Kind;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Bandwidth against size, the host pairs, and the link matrix. */
final class InterconnectSections {
  private static final int MOST_LINES = 60;
  private static final int MOST_HOSTS = 48;
  private static final Kind OK = Kind.LOW.named("ok");
  private static final Kind SLOW = new Kind("slow", Palette.RED, "#ffffff");
  private static final Kind FAILED = new Kind("× unfinished or wrong", Palette.INK, "#ffffff");
  private static final Kind MOST_LINKS = Kind.HIGH.named("most NVLinks");
  private static final Kind FEWER_LINKS = Kind.MEDIUM.named("fewer NVLinks");
  private static final Kind PCIE = new Kind("PCIe", Palette.PALE, Palette.INK);

  private InterconnectSections() {}

  static Section collectives(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(CollectivesSpec.ANALYSIS)) {
      List<Row> pairs = findings.rows(HostPairs.TABLE);
      List<Row> hosts = findings.rows(PairedHosts.TABLE);
      if (pairs.size() > 1) {
        blocks.add(new Block.Figure(Scope.ALWAYS, pairs(hosts, pairs)));
      }
      List<Row> tests = findings.main().rows();
      List<Row> sizes =
          findings.rows(MessageSizes.TABLE).stream()
              .filter(row -> row.number(MessageSizes.SIZE) > 0)
              .toList();
      Row.group(sizes, row -> kind(tests.get((int) row.number(MessageSizes.TEST))))
          .forEach(
              (kind, rows) ->
                  blocks.add(new Block.Figure(Scope.ALWAYS, bandwidth(kind, tests, rows))));
      blocks.add(new Block.Grid(Scope.ALWAYS, "Each test", findings, tests, false));
      if (!hosts.isEmpty()) {
        blocks.add(
            new Block.Grid(
                Scope.ALWAYS, "Each host that was tested in pairs", findings, hosts, false));
      }
    }
    return new Section(
        "Collectives",
        "Bus bandwidth is what nccl-tests prints as busbw, out of place. It can be held against the speed of the links.",
        blocks);
  }

  private static String kind(Row test) {
    String collective = test.text(TestResults.COLLECTIVE);
    return (collective.isEmpty() ? "an unnamed collective" : collective)
        + (test.get(TestResults.RANKS) == null
            ? ""
            : ", %s on %s"
                .formatted(
                    Words.count((long) test.number(TestResults.RANKS), "rank"),
                    Words.count((long) test.number(TestResults.HOST_COUNT), "host")));
  }

  private static Chart bandwidth(String kind, List<Row> tests, List<Row> rows) {
    Map<Row, List<Row>> lines =
        Row.group(rows, row -> tests.get((int) row.number(MessageSizes.TEST)));
    List<Row> drawn =
        Row.group(List.copyOf(lines.keySet()), test -> test.text(TestResults.VERDICT))
            .values()
            .stream()
            .flatMap(alike -> alike.stream().limit(MOST_LINES))
            .toList();
    Plot plot = new Plot(320);
    for (Row test : drawn) {
      List<Row> line = requireNonNull(lines.get(test));
      String verdict = test.text(TestResults.VERDICT);
      boolean ok = test.is(TestResults.VERDICT, Health.OK);
      plot.line(verdict, line)
          .x(MessageSizes.SIZE)
          .y(row -> row.number(MessageSizes.BUSBW) / 1e9)
          .dots("circle", 4)
          .width(1.4)
          .dash(ok ? "solid" : "dot")
          .colour(ok ? Palette.BLUE : kindOf(test).fill())
          .hover(
              row ->
                  List.of(
                      TestResults.name(test),
                      row.shown(MessageSizes.SIZE) + ": " + row.shown(MessageSizes.BUSBW)));
    }
    DoubleSummaryStatistics span =
        rows.stream().mapToDouble(row -> row.number(MessageSizes.SIZE)).summaryStatistics();
    drawn.stream()
        .mapToDouble(test -> test.number(TestResults.CEILING_BUSBW))
        .filter(ceiling -> ceiling > 0)
        .distinct()
        .forEach(ceiling -> plot.rule("NVLink ceiling", "y", ceiling / 1e9, span));
    plot.axis(
        "x",
        "message size",
        Unit.BYTES,
        rows.stream().mapToDouble(row -> row.number(MessageSizes.SIZE)));
    plot.axis("y", "bus bandwidth (GB/s)", Unit.NONE).set("rangemode", "tozero");
    return plot.chart(
        "Bandwidth against size: " + kind,
        drawn.size() == lines.size()
            ? "A line for each test."
            : "A line for each of the first %s tests of each verdict.".formatted(MOST_LINES),
        rows);
  }

  private static Kind kindOf(Row test) {
    return test.is(TestResults.VERDICT, Health.OK)
        ? OK
        : test.is(TestResults.VERDICT, Health.SLOW) ? SLOW : FAILED;
  }

  private static Chart pairs(List<Row> hosts, List<Row> pairs) {
    List<String> names =
        hosts.stream()
            .sorted(Comparator.comparingDouble(row -> -row.number(PairedHosts.BAD_PAIRS)))
            .limit(MOST_HOSTS)
            .map(row -> row.text(PairedHosts.HOST))
            .sorted()
            .toList();
    List<Cell> cells = new ArrayList<>();
    for (Row pair : pairs) {
      String host = pair.text(HostPairs.HOST);
      String other = pair.text(HostPairs.OTHER);
      if (names.contains(host) && names.contains(other)) {
        double share = pair.number(HostPairs.OF_MEDIAN);
        String mark =
            kindOf(pair).equals(FAILED) ? "×" : Double.isNaN(share) ? "" : HeatMap.percent(share);
        both(
            cells,
            new Cell(
                host,
                other,
                kindOf(pair),
                mark,
                List.of(
                    pair.text(HostPairs.FILE),
                    pair.text(HostPairs.VERDICT),
                    pair.shown(HostPairs.PEAK_BUSBW))));
      }
    }
    return new HeatMap(List.of(OK, SLOW, FAILED))
        .plot(names, names, cells)
        .chart(
            "Pairs of hosts",
            "Each pair's worst test, in percent of the median peak. A bad host shows as a whole row and column."
                + (names.size() < hosts.size()
                    ? " Only the %s hosts with the most bad pairs are drawn.".formatted(MOST_HOSTS)
                    : ""),
            pairs);
  }

  static Section topology(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(TopologySpec.ANALYSIS)) {
      Row.group(findings.rows(GpuLinks.TABLE), Row::context)
          .forEach(
              (machine, rows) ->
                  blocks.add(
                      new Block.Figure(Scope.ALWAYS, matrix(findings.label(machine), rows))));
      blocks.add(
          new Block.Grid(Scope.ALWAYS, "Bounds, in links", findings, findings.main().rows(), true));
    }
    return new Section(
        "Wiring",
        "NCCL sends data around rings. Spanning trees can use links that rings leave idle.",
        blocks);
  }

  private static Chart matrix(String machine, List<Row> links) {
    double most = links.stream().mapToDouble(row -> row.number(GpuLinks.LINKS)).max().orElse(0);
    Set<String> gpus = new LinkedHashSet<>();
    List<Cell> cells = new ArrayList<>();
    for (Row link : links) {
      String gpu = "GPU" + link.text(GpuLinks.GPU);
      String other = "GPU" + link.text(GpuLinks.OTHER);
      gpus.addAll(List.of(gpu, other));
      double count = link.number(GpuLinks.LINKS);
      String path = link.text(GpuLinks.PATH);
      both(
          cells,
          new Cell(
              gpu,
              other,
              count == 0 ? PCIE : count == most ? MOST_LINKS : FEWER_LINKS,
              count == 0 ? path.toLowerCase(Locale.ROOT) : link.text(GpuLinks.LINKS),
              List.of(gpu + " and " + other + ": " + path)));
    }
    Plot plot =
        new HeatMap(List.of(MOST_LINKS, FEWER_LINKS, PCIE))
            .plot(List.copyOf(gpus), List.copyOf(gpus), cells);
    // Each cell says what it is, and the labels are short.
    plot.layout().set("showlegend", false);
    return plot.wide(60 + 32 * gpus.size())
        .chart(
            "Links between GPUs" + (machine.isEmpty() ? "" : ": " + machine),
            "The number of NVLinks, or else the PCIe path: pix is the nearest, then pxb, phb, node and sys. Behind a switch, a GPU's links serve all its pairs together.",
            links);
  }

  private static void both(List<Cell> cells, Cell cell) {
    cells.add(cell);
    cells.add(
        new Cell(
            /* column= */ cell.row(),
            /* row= */ cell.column(),
            cell.kind(),
            cell.mark(),
            cell.hover()));
  }
}
