package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.analyses.stages.AdviceList.MIB;
import static dev.tunelens.internal.analyses.stages.AdviceList.bytes;
import static dev.tunelens.internal.analyses.stages.AdviceList.seconds;
import static dev.tunelens.internal.analyses.stages.AdviceList.size;
import static dev.tunelens.internal.base.Words.capitalized;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Advice from the operators of queries: small files, broadcasts and cross joins. */
final class PlanAdvice {
  private static final long GIB = 1024 * MIB;

  private static final int MANY_FILES = 100;
  private static final long SMALL_FILE = 3 * MIB;
  private static final double MANY_PAIRS = 1e10;

  /**
   * An operator with a problem.
   *
   * @param size the figure that the rule went by
   * @param seconds the time that the problem bears on
   */
  private record Case(Query query, Operator operator, double size, double seconds) {
    String label() {
      return "the %s of %s".formatted(operator.name(), query.label());
    }
  }

  private interface Rule {
    Optional<Case> find(Query query, Operator operator);
  }

  private final AdviceList list;

  PlanAdvice(AdviceList list) {
    this.list = list;
  }

  void give() {
    apply(this::smallReads, this::adviseSmallReads);
    apply(this::smallWrites, this::adviseSmallWrites);
    apply(this::largeBroadcast, this::adviseLargeBroadcast);
    apply(this::missedBroadcast, this::adviseMissedBroadcast);
    apply(this::crossJoin, this::adviseCrossJoin);
  }

  /** Hands on the cases, the costliest first, if together they are worth advice. */
  private void apply(Rule rule, Consumer<List<Case>> advise) {
    List<Case> cases = new ArrayList<>();
    for (Query query : list.detail.queries()) {
      query.plan().stream()
          .filter(one -> !one.repeated())
          .forEach(one -> rule.find(query, one).ifPresent(cases::add));
    }
    cases.sort(Comparator.comparingDouble(one -> -one.seconds()));
    if (list.isWorthwhile(total(cases))) {
      advise.accept(cases);
    }
  }

  private static double total(List<Case> cases) {
    return cases.stream().mapToDouble(Case::seconds).sum();
  }

  private static String others(List<Case> cases) {
    return cases.size() == 1
        ? ""
        : " The same holds for " + Words.count(cases.size() - 1L, "more operator") + ".";
  }

  private double time(Operator operator) {
    return Stage.covered(list.stages(operator));
  }

  static double filesRead(Operator one) {
    return one.metric("number of files read", "number of files");
  }

  private static double bytesRead(Operator one) {
    return one.metric("size of files read");
  }

  static boolean readsSmallFiles(Operator one) {
    return filesRead(one) > MANY_FILES && bytesRead(one) / filesRead(one) < SMALL_FILE;
  }

  /** The gain is the scan's share of its stages, less what reading the bytes at 50 MiB/s takes. */
  private Optional<Case> smallReads(Query query, Operator scan) {
    if (!readsSmallFiles(scan)) {
      return Optional.empty();
    }
    double run = list.stages(scan).stream().mapToDouble(stage -> stage.tasks().runTime()).sum();
    double scanning = scan.metric("scan time") < run ? scan.metric("scan time") : run;
    double share = run > 0 ? Math.max(0, scanning - bytesRead(scan) / (50 * MIB)) / run : 0;
    return Optional.of(new Case(query, scan, filesRead(scan), share * time(scan)));
  }

  private void adviseSmallReads(List<Case> cases) {
    Case first = cases.get(0);
    double read = bytesRead(first.operator());
    long tasks =
        list.stages(first.operator()).stream().mapToLong(stage -> stage.tasks().complete()).sum();
    // Spark packs files into a task as if each had this many more bytes.
    boolean packs =
        tasks > 8L * list.slots
            && list.settings.number(SparkKey.OPEN_COST)
                > Math.max((double) MIB, 2 * read / first.size());
    list.add(
        AdviceKind.SMALL_FILES,
        first.label(),
        total(cases),
        "%s read %s of %s on average.%s"
            .formatted(
                capitalized(first.label()),
                Words.count((long) first.size(), "file"),
                bytes(read / first.size()),
                others(cases)),
        (packs
                ? "That only takes fewer tasks, so also compact them into %s."
                : "Compact them into %s; no setting removes the cost of opening each.")
            .formatted(Words.count(Math.max(list.slots, files(read)), "file")),
        packs ? Map.of(SparkKey.OPEN_COST, "1m") : Map.of());
  }

  private static long files(double bytes) {
    return Math.max(1, Math.round(bytes / (128 * MIB)));
  }

  private Optional<Case> smallWrites(Query query, Operator write) {
    double files = write.metric("number of written files");
    return files > MANY_FILES && write.metric("written output") / files < SMALL_FILE
        ? Optional.of(new Case(query, write, files, query.duration() > 0 ? query.duration() : 0))
        : Optional.empty();
  }

  private void adviseSmallWrites(List<Case> cases) {
    Case first = cases.get(0);
    double written = first.operator().metric("written output");
    double folders = first.operator().metric("number of dynamic part");
    list.add(
        AdviceKind.SMALL_FILES,
        first.label(),
        Double.NaN,
        "%s wrote %s of %s on average.%s"
            .formatted(
                capitalized(first.label()),
                Words.count((long) first.size(), "file"),
                bytes(written / first.size()),
                others(cases)),
        folders > first.size() / 2
            ? "Most folders have one file, so partition the table by a coarser column."
            : folders > 0
                ? "Before the write, repartition by the table's partition columns, or add a REBALANCE hint."
                : "Before the write, repartition to %s, or add a REBALANCE hint."
                    .formatted(files(written)));
  }

  private Optional<Case> largeBroadcast(Query query, Operator exchange) {
    double size = exchange.metric("data size");
    return exchange.name().contains("BroadcastExchange") && size > GIB
        ? Optional.of(new Case(query, exchange, size, query.duration() > 0 ? query.duration() : 0))
        : Optional.empty();
  }

  private void adviseLargeBroadcast(List<Case> cases) {
    Case first = cases.get(0);
    Map<SparkKey, String> lowered = new EnumMap<>(SparkKey.class);
    Stream.of(SparkKey.BROADCAST, list.settings.broadcastKey(list.isAdaptive(first.query())))
        .filter(key -> list.settings.number(key) > 100 * MIB)
        .forEach(key -> lowered.put(key, "100m"));
    list.add(
        AdviceKind.BROADCAST,
        first.label(),
        Double.NaN,
        "%s sent %s through the driver to every executor.%s"
            .formatted(capitalized(first.label()), bytes(first.size()), others(cases)),
        !lowered.isEmpty()
            ? ""
            : "The threshold is far lower, so remove the join's broadcast hint, or refresh the table's statistics.",
        lowered);
  }

  /** The gain is the join's own stage, and the time that writing its larger side's shuffle took. */
  private Optional<Case> missedBroadcast(Query query, Operator join) {
    if (!join.name().contains("SortMergeJoin") || join.inputs().size() < 2) {
      return Optional.empty();
    }
    // Below another join or an aggregate, an exchange's size is not that of the side.
    List<Operator> sides =
        join.inputs().subList(0, 2).stream()
            .flatMap(
                id ->
                    query
                        .below(id, one -> one.isShuffle() || one.name().contains("Aggregate"))
                        .stream())
            .filter(one -> one.isShuffle() && one.metric("data size") >= 0)
            .toList();
    if (sides.size() < 2) {
      return Optional.empty();
    }
    int small = sides.get(0).metric("data size") < sides.get(1).metric("data size") ? 0 : 1;
    double smaller = sides.get(small).metric("data size");
    Operator large = sides.get(1 - small);
    double larger = large.metric("data size");
    // The side whose rows are all kept cannot be the one that is broadcast.
    boolean possible =
        join.variant()
            .matches(small == 0 ? "Inner|Cross|RightOuter" : "Inner|Cross|Left\\w+|ExistenceJoin");
    boolean missed =
        smaller < 10 * MIB ? larger > 4 * smaller : smaller < 100 * MIB && larger > 10 * GIB;
    if (!possible || !missed) {
      return Optional.empty();
    }
    double writing =
        list.stages(large).stream()
            .limit(1)
            .mapToDouble(
                stage ->
                    stage.duration()
                        * Math.min(1, large.metric("shuffle write time") / stage.tasks().runTime()))
            .filter(Double::isFinite)
            .sum();
    return Optional.of(new Case(query, join, smaller, time(join) + writing));
  }

  private void adviseMissedBroadcast(List<Case> cases) {
    Case first = cases.get(0);
    double largest = cases.stream().mapToDouble(Case::size).max().orElse(0);
    SparkKey threshold = list.settings.broadcastKey(list.isAdaptive(first.query()));
    boolean low = list.settings.number(threshold) < largest && !list.isAdvised(threshold);
    list.add(
        AdviceKind.BROADCAST,
        first.label(),
        total(cases),
        "%s shuffled and sorted both sides, though one is only %s. Its stage took %s.%s"
            .formatted(
                capitalized(first.label()),
                bytes(first.size()),
                seconds(time(first.operator())),
                others(cases)),
        low
            ? "If Spark still overestimates that side, give it a broadcast hint."
            : "It is within the threshold, but Spark did not expect that: give it a broadcast hint.",
        low ? Map.of(threshold, size(Math.max(10.0 * MIB, 1.5 * largest))) : Map.of());
  }

  private Optional<Case> crossJoin(Query query, Operator join) {
    if (!(join.name().contains("CartesianProduct") || join.name().contains("NestedLoopJoin"))
        || join.inputs().size() < 2) {
      return Optional.empty();
    }
    double left = rows(query, join.inputs().get(0));
    double right = rows(query, join.inputs().get(1));
    double pairs = left * right;
    if (join.name().contains("CartesianProduct")) {
      // Each task computes a partition of each side again, so both sides count many times over.
      pairs /=
          Math.max(
              1, list.stages(join).stream().mapToLong(stage -> stage.tasks().complete()).sum());
    }
    return pairs > MANY_PAIRS
        ? Optional.of(new Case(query, join, pairs, time(join)))
        : Optional.empty();
  }

  private static double rows(Query query, int input) {
    return query.below(input, one -> one.rows() >= 0).map(Operator::rows).orElse(Double.NaN);
  }

  private void adviseCrossJoin(List<Case> cases) {
    Case first = cases.get(0);
    list.add(
        AdviceKind.CROSS_JOIN,
        first.label(),
        Double.NaN,
        "%s paired rows %s times, in %s.%s"
            .formatted(
                capitalized(first.label()),
                NumberText.digits(first.size(), 3),
                seconds(first.seconds()),
                others(cases)),
        "No setting helps: join on an equality, or filter the sides first.");
  }
}
