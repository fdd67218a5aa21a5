package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.Health;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.HostPairs;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.MessageSizes;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.PairedHosts;
import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.TestResults;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.model.interconnect.CollectiveTest.Timing;
import dev.tunelens.internal.stats.NonNegativeFit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether nccl-tests are as fast as their peers, and as the wiring allows. */
public final class Collectives {
  /** A test that sent {@link #LARGE} bytes or more is slow below this share of its ceiling. */
  static final double LEAST_SHARE = 0.5;

  private static final long LARGE = 1_000_000_000;

  /** These do not run on rings, so only a switch or a single pair gives them a known ceiling. */
  private static final Set<String> POINT_TO_POINT =
      Set.of("alltoall", "alltoallv", "sendrecv", "gather", "scatter", "hypercube");

  private final InterconnectOptions options;
  private final List<CollectiveTest> tests;
  private final List<Machine> machines;
  private final List<NoteEntry> notes;

  private Collectives(InterconnectOptions options) {
    this.options = options;
    tests = options.logs.tests();
    machines = options.machines();
    notes = new ArrayList<>(options.logs.notes());
  }

  public static Findings of(InterconnectOptions options) {
    if (options.logs.tests().isEmpty()) {
      throw TraceException.input(
          "Found no test. Give the output of nccl-tests, or use topology for a link matrix alone."
              + FoldedNote.reason(options.logs.notes()));
    }
    if (options.logs.matrices().isEmpty() && options.describesWiring()) {
      throw TraceException.usage(
          "--gpus, --model, --link-speed and --fabric describe a link matrix. Give the output of nvidia-smi topo -m as one more input."
              + FoldedNote.reason(options.logs.notes()));
    }
    return new Collectives(options).findings();
  }

  private Findings findings() {
    Map<List<Object>, PeerGroup> groups = new HashMap<>();
    tests.stream()
        .filter(Collectives::isComparable)
        .collect(Collectors.groupingBy(PeerGroup::key))
        .forEach((key, alike) -> groups.put(key, new PeerGroup(alike)));
    TableBuilder<?> results = new TableBuilder<>(TestResults.TABLE, List.of());
    List<Integer> ahead = new ArrayList<>();
    for (CollectiveTest test : tests) {
      PeerGroup peers = isComparable(test) ? groups.get(PeerGroup.key(test)) : null;
      if (peers != null && peers.isFarAhead(test)) {
        ahead.add(results.size());
      }
      describe(test, peers == null ? Double.NaN : peers.ofMedian(test), results.row(Map.of()));
    }
    ResultTable main = results.build();
    SuspectHosts suspects = new SuspectHosts();
    ResultTable pairs = pairs(main, suspects);
    ResultTable hosts = hosts(suspects);
    machines.forEach(machine -> notes.addAll(machine.notes()));
    return new Findings(
        CollectivesSpec.ANALYSIS,
        List.of(main, hosts, pairs, sizes()),
        notes,
        CollectivesTakeaways.of(
            main.rows(), hosts.rows(), pairs.rows(), ahead.stream().map(main::row).toList()),
        Map.of(),
        options.provenance(Map.of()));
  }

  private static boolean isComparable(CollectiveTest test) {
    return test.finished() && test.largest() > 0;
  }

  private void describe(CollectiveTest test, double ofMedian, TableBuilder.RowBuilder row) {
    double ceiling = ceiling(test);
    double share = ceiling > 0 ? test.peak() / ceiling : Double.NaN;
    boolean slow = ofMedian < PeerGroup.SLOW || (share < LEAST_SHARE && test.largest() >= LARGE);
    boolean measured = test.finished() && !test.timings().isEmpty();
    Health health =
        test.wrong()
            ? Health.WRONG
            : !measured ? Health.UNFINISHED : slow ? Health.SLOW : Health.OK;
    if (test.wrong()) {
      notes.add(NoteCode.NCCL_WRONG_VALUES.note("A test received wrong values.").at(test.place()));
    }
    if (!test.finished()) {
      notes.add(
          NoteCode.NCCL_UNFINISHED
              .note("A test has no closing lines: it failed or hung, or its log is cut.")
              .at(test.place() + (test.failure().isEmpty() ? "" : ": " + test.failure())));
    }
    if (test.ranks() == 0 && !Double.isNaN(ofMedian)) {
      notes.add(
          NoteCode.NCCL_RANKS_UNKNOWN
              .note(
                  "A log lists no ranks, so it was compared with others that may have run on other hardware.")
              .at(test.place()));
    }
    row.set(TestResults.FILE, test.file())
        .set(TestResults.COLLECTIVE, test.collective())
        .set(TestResults.FINISHED, test.finished())
        .set(TestResults.PEAK_BUSBW, test.peak())
        .set(TestResults.VERDICT, health)
        .set(TestResults.OF_MEDIAN, ofMedian)
        .set(TestResults.SHARE, share)
        .set(TestResults.CEILING_BUSBW, ceiling)
        .set(TestResults.GPU, test.gpu())
        .set(TestResults.LINE, (long) test.line())
        .set(TestResults.FAILURE, test.failure());
    if (test.groups() > 1) {
      row.set(TestResults.GROUPS, (long) test.groups());
    }
    if (test.ranks() > 0) {
      row.set(TestResults.RANKS, (long) test.ranks())
          .set(TestResults.HOST_COUNT, (long) test.hosts().size());
    }
    test.timings().stream()
        .max(Comparator.comparingDouble(Timing::busbw))
        .ifPresent(peak -> row.set(TestResults.PEAK_SIZE, peak.size()));
    fit(test.timings().stream().filter(timing -> timing.size() > 0).toList(), row);
  }

  /** Fits time = α + β·size with α, β ≥ 0, for the least squared relative error. */
  private static void fit(List<Timing> timings, TableBuilder.RowBuilder row) {
    if (timings.stream().mapToLong(Timing::size).distinct().count() < 2) {
      return;
    }
    double[][] terms =
        timings.stream()
            .map(t -> new double[] {1 / t.time(), t.size() / t.time()})
            .toArray(double[][]::new);
    double[] fit = NonNegativeFit.solve(terms, timings.stream().mapToDouble(t -> 1).toArray());
    row.set(TestResults.ALPHA, fit[0])
        .set(TestResults.BANDWIDTH, 1 / fit[1])
        .set(TestResults.HALF_SIZE, fit[0] / fit[1])
        .set(
            TestResults.FIT_ERROR,
            Stream.of(terms)
                .mapToDouble(t -> Math.abs(fit[0] * t[0] + fit[1] * t[1] - 1))
                .max()
                .orElseThrow());
  }

  /** The bus bandwidth that the NVLink rings of a test on one host allow; NaN if not known. */
  private double ceiling(CollectiveTest test) {
    if (machines.isEmpty() || test.hosts().size() > 1 || test.ranks() == 1 || !isComparable(test)) {
      return Double.NaN;
    }
    if (machines.size() > 1) {
      return noCeiling(test, "The link matrices differ. Give only that of the test's host.");
    }
    Machine machine = machines.get(0);
    List<Integer> gpus = machine.gpus(options.gpus);
    boolean anyAlike = machine.switched() && machine.isUniform(gpus) && test.ranks() <= gpus.size();
    // A log numbers its devices from 0 whichever were visible, and a paste does not list them.
    boolean same =
        test.ranks() == 0
            ? !options.gpus.isEmpty() || gpus.size() == 2
            : test.ranks() == gpus.size();
    if (!same && !anyAlike) {
      return noCeiling(
          test, "It is not known which GPUs of the matrix it ran on. Name them with --gpus.");
    }
    if (!machine.switched() && gpus.size() > 2 && POINT_TO_POINT.contains(test.collective())) {
      return noCeiling(test, "Its collective does not run on rings.");
    }
    int rings = machine.rings(gpus);
    double speed = options.linkSpeed(test.gpu());
    if (rings > 0 && Double.isNaN(speed)) {
      return noCeiling(test, "The speed of a link is not known. Give --model or --link-speed.");
    }
    return rings == 0 ? 0 : rings * speed;
  }

  private double noCeiling(CollectiveTest test, String why) {
    notes.add(NoteCode.CEILING_UNKNOWN.note("A test has no ceiling. " + why).at(test.place()));
    return Double.NaN;
  }

  private ResultTable pairs(ResultTable main, SuspectHosts suspects) {
    Comparator<Row> badness =
        Comparator.<Row, Health>comparing(
                row -> Health.valueOf(row.text(TestResults.VERDICT).toUpperCase(Locale.ROOT)))
            .thenComparing(row -> row.number(TestResults.OF_MEDIAN), Comparator.reverseOrder());
    Map<String, Row> worst = new TreeMap<>();
    for (Row row : main.rows()) {
      List<String> hosts = tests.get(row.index()).hosts();
      if (hosts.size() == 2) {
        worst.merge(String.join(" ", hosts), row, BinaryOperator.maxBy(badness));
      }
    }
    TableBuilder<?> pairs = new TableBuilder<>(HostPairs.TABLE, List.of());
    for (Row row : worst.values()) {
      List<String> hosts = tests.get(row.index()).hosts();
      suspects.add(hosts, !row.is(TestResults.VERDICT, Health.OK));
      pairs
          .row(Map.of())
          .set(HostPairs.HOST, hosts.get(0))
          .set(HostPairs.OTHER, hosts.get(1))
          .copy(row, HostPairs.PEAK_BUSBW, HostPairs.OF_MEDIAN, HostPairs.VERDICT, HostPairs.FILE);
    }
    return pairs.build();
  }

  private static ResultTable hosts(SuspectHosts pairs) {
    TableBuilder<?> hosts = new TableBuilder<>(PairedHosts.TABLE, List.of());
    Set<String> suspects = pairs.suspects();
    for (String host : pairs.hosts()) {
      hosts
          .row(Map.of())
          .set(PairedHosts.HOST, host)
          .set(PairedHosts.PAIRS, (long) pairs.partners(host))
          .set(PairedHosts.BAD_PAIRS, (long) pairs.badPartners(host).size())
          .set(PairedHosts.SUSPECT, suspects.contains(host));
    }
    return hosts.build();
  }

  private ResultTable sizes() {
    TableBuilder<?> sizes = new TableBuilder<>(MessageSizes.TABLE, List.of());
    for (int i = 0; i < tests.size(); i++) {
      String collective = tests.get(i).collective();
      for (Timing timing : tests.get(i).timings()) {
        sizes
            .row(Map.of())
            .set(MessageSizes.FILE, tests.get(i).file())
            .set(MessageSizes.COLLECTIVE, collective)
            .set(MessageSizes.SIZE, timing.size())
            .set(MessageSizes.TIME, timing.time())
            .set(MessageSizes.ALGBW, timing.algbw())
            .set(MessageSizes.BUSBW, timing.busbw())
            .set(MessageSizes.TEST, (long) i);
      }
    }
    return sizes.build();
  }
}
