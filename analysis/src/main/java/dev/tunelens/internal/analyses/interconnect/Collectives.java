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
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.model.interconnect.CollectiveTest.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Whether nccl-tests are as fast as their peers, and as the wiring allows. */
public final class Collectives {
  /** These do not run on rings, so only a switch or a single pair gives them a known ceiling. */
  private static final Set<String> POINT_TO_POINT =
      Set.of("alltoall", "alltoallv", "sendrecv", "gather", "scatter", "hypercube");

  /** One message size of the test that has this index. */
  record TestTiming(int index, CollectiveTest test, Timing timing) {}

  /** A host that was tested in pairs. */
  record PairedHost(String name, int pairs, int badPairs, boolean suspect) {}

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
    List<CheckedTest> checked = new ArrayList<>();
    List<Integer> ahead = new ArrayList<>();
    for (CollectiveTest test : tests) {
      PeerGroup peers = isComparable(test) ? groups.get(PeerGroup.key(test)) : null;
      if (peers != null && peers.isFarAhead(test)) {
        ahead.add(checked.size());
      }
      checked.add(check(test, peers == null ? Double.NaN : peers.ofMedian(test)));
    }
    List<CheckedTest> worst = worstOfEachPair(checked);
    ResultTable main = table(TestResults.TABLE, checked);
    ResultTable pairs = table(HostPairs.TABLE, worst);
    ResultTable hosts = table(PairedHosts.TABLE, hosts(worst));
    machines.forEach(machine -> notes.addAll(machine.notes()));
    return new Findings(
        CollectivesSpec.ANALYSIS,
        List.of(main, hosts, pairs, table(MessageSizes.TABLE, timings())),
        notes,
        CollectivesTakeaways.of(
            main.rows(), hosts.rows(), pairs.rows(), ahead.stream().map(main::row).toList()),
        Map.of(),
        options.provenance(Map.of()));
  }

  private static boolean isComparable(CollectiveTest test) {
    return test.finished() && test.largest() > 0;
  }

  private CheckedTest check(CollectiveTest test, double ofMedian) {
    double ceiling = ceiling(test);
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
    return new CheckedTest(test, ofMedian, ceiling, AlphaBetaFit.of(test.timings()));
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

  private static List<CheckedTest> worstOfEachPair(List<CheckedTest> checked) {
    Comparator<CheckedTest> badness =
        Comparator.comparing(CheckedTest::health)
            .thenComparing(CheckedTest::ofMedian, Comparator.reverseOrder());
    Map<String, CheckedTest> worst = new TreeMap<>();
    for (CheckedTest one : checked) {
      List<String> hosts = one.test().hosts();
      if (hosts.size() == 2) {
        worst.merge(String.join(" ", hosts), one, BinaryOperator.maxBy(badness));
      }
    }
    return List.copyOf(worst.values());
  }

  private static List<PairedHost> hosts(List<CheckedTest> worst) {
    SuspectHosts pairs = new SuspectHosts();
    worst.forEach(one -> pairs.add(one.test().hosts(), one.health() != Health.OK));
    Set<String> suspects = pairs.suspects();
    return pairs.hosts().stream()
        .map(
            host ->
                new PairedHost(
                    host,
                    pairs.partners(host),
                    pairs.badPartners(host).size(),
                    suspects.contains(host)))
        .toList();
  }

  private List<TestTiming> timings() {
    List<TestTiming> timings = new ArrayList<>();
    for (int i = 0; i < tests.size(); i++) {
      for (Timing timing : tests.get(i).timings()) {
        timings.add(new TestTiming(i, tests.get(i), timing));
      }
    }
    return timings;
  }

  private static <S> ResultTable table(TableSpec<S> spec, List<S> sources) {
    TableBuilder<S> table = new TableBuilder<>(spec, List.of());
    sources.forEach(source -> table.add(Map.of(), source));
    return table.build();
  }
}
