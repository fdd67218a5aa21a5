package dev.tunelens.internal.load.requests;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.stats.tail.Empirical;
import dev.tunelens.internal.stats.tail.EmpiricalBuilder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/** Collects the requests of one file, or of one stretch of it. */
final class RequestTally {
  private static final int MOST_LABELS = 500;

  /** How many of the first latencies are kept in order, for their correlation. */
  private static final int KEPT_IN_ORDER = 10_000;

  /** Beyond any request in any unit, and small enough to add up. */
  private static final double LONGEST = 1e15;

  private final double perSecond;
  private final double divisor;
  private final Map<String, LabelTally> labels = new TreeMap<>();
  private final double[] sequence = new double[KEPT_IN_ORDER];
  private final List<EmpiricalBuilder> oneWay = new ArrayList<>();
  private final Memo<String, String> safeNames =
      new Memo<>(name -> Secrets.hide(Cells.narrow(name)));
  private double start = Double.NaN;
  private int kept;
  private boolean tooManyLabels;

  /** Takes how many of the file's units make a second; NaN if that is not known. */
  RequestTally(double perSecond) {
    this.perSecond = perSecond;
    this.divisor = Double.isNaN(perSecond) ? 1 : perSecond;
  }

  /** The requests of one label. */
  final class LabelTally {
    private final EmpiricalBuilder latencies = new EmpiricalBuilder(divisor);
    private final EmpiricalBuilder firstTokens = new EmpiricalBuilder(divisor);
    private long failed;

    void fail() {
      failed++;
    }

    /** Adds a request that succeeded. Its time to first token may be NaN. */
    void add(double latency, double firstToken) {
      check(latency, "the latency");
      if (!Double.isNaN(firstToken)) {
        firstTokens.add(check(firstToken, "the time to first token"));
      }
      latencies.add(latency);
      if (kept < KEPT_IN_ORDER) {
        sequence[kept++] = latency;
      }
    }
  }

  static double check(double time, String what) {
    if (time >= 0 && time < LONGEST) {
      return time;
    }
    throw new DamagedRow(
        what
            + (Double.isNaN(time)
                ? " is missing or not a number"
                : time < 0 ? " is negative" : " is too large"));
  }

  LabelTally label(String name) {
    LabelTally known = labels.get(name);
    if (known != null) {
      return known;
    }
    tooManyLabels |= labels.size() >= MOST_LABELS;
    return labels.computeIfAbsent(
        tooManyLabels ? "" : safeNames.of(name), unused -> new LabelTally());
  }

  /**
   * Takes the time of the first request as the log's. One of no known clock or form says nothing.
   */
  void sentAt(Supplier<String> time) {
    if (kept == 0) {
      try {
        double seconds = new Times(ZoneOffset.UTC).instant("", time.get(), NumberStyle.UNSURE);
        start = seconds >= Job.DATED_FROM ? seconds : Double.NaN;
      } catch (DamagedRow e) {
        start = Double.NaN;
      }
    }
  }

  /** The values of one of a store's four one-way delays. */
  EmpiricalBuilder oneWay(int which) {
    while (oneWay.size() <= which) {
      oneWay.add(new EmpiricalBuilder(divisor));
    }
    return oneWay.get(which);
  }

  /** Takes in the stretch that follows. */
  void merge(RequestTally next) {
    start = kept == 0 ? next.start : start;
    next.labels.forEach(
        (name, theirs) -> {
          LabelTally ours = label(name);
          ours.failed += theirs.failed;
          ours.latencies.addAll(theirs.latencies);
          ours.firstTokens.addAll(theirs.firstTokens);
        });
    for (int i = 0; i < next.oneWay.size(); i++) {
      oneWay(i).addAll(next.oneWay.get(i));
    }
    for (int i = 0; i < next.kept && kept < KEPT_IN_ORDER; i++) {
      sequence[kept++] = next.sequence[i];
    }
    tooManyLabels |= next.tooManyLabels;
  }

  Requests build(Source file, List<NoteEntry> notes) {
    List<RequestGroup> groups = new ArrayList<>();
    labels.forEach(
        (name, own) ->
            groups.add(
                new RequestGroup(
                    name.isEmpty() ? "(none)" : name,
                    own.failed,
                    own.latencies.build(),
                    own.firstTokens.build())));
    groups.removeIf(group -> group.requests() == 0);
    if (tooManyLabels) {
      notes.add(
          NoteCode.LABELS_TOO_MANY
              .note("The log has over 500 labels, so it is shown only as a whole.")
              .at(file.name()));
    }
    return new Requests(
        file.name(),
        new RequestGroup(
            RequestGroup.ALL,
            groups.stream().mapToLong(RequestGroup::failed).sum(),
            Empirical.union(groups.stream().map(RequestGroup::latency).toList()),
            Empirical.union(groups.stream().map(RequestGroup::firstToken).toList())),
        tooManyLabels ? List.of() : groups,
        start,
        Double.isNaN(perSecond) ? Unit.NONE : Unit.SECONDS,
        false,
        kept < 4
            ? Double.NaN
            : new SpearmansCorrelation()
                .correlation(
                    Arrays.copyOf(sequence, kept - 1), Arrays.copyOfRange(sequence, 1, kept)),
        oneWay.stream().map(EmpiricalBuilder::build).toList());
  }
}
