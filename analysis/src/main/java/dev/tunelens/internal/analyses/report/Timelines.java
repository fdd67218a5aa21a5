package dev.tunelens.internal.analyses.report;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.report.TimelinesSpec.ResourceUse;
import dev.tunelens.internal.analyses.report.TimelinesSpec.Unread;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.BaselineSearch;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.ResourceSample;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** CPU, memory and network over time, for a typical run of each baseline and of each winner. */
public final class Timelines {
  /** With several workloads, no more stored bytes of samples than this are read a second time. */
  private static final long MOST_BYTES = 3 << 20;

  private static final int MOST_POINTS = 100;
  private static final List<String> PHASES = List.of("", "train", "inference");

  private final AnalysisInput input;
  private final ToLongFunction<String> bytes;
  private final BiFunction<String, Map<String, Integer>, List<ResourceSample>> reader;

  /**
   * A run's samples of one resource over some seconds of one phase.
   *
   * @param role "winner" or "baseline"
   * @param time the seconds since the run's first phase began
   */
  record TimelinePoint(String role, String run, long time, List<ResourceSample> samples) {
    String resource() {
      return samples.get(0).resource();
    }

    String phase() {
      return samples.get(0).phase();
    }

    private boolean isSummed() {
      return resource().equals("network");
    }

    double value() {
      long count =
          isSummed()
              ? samples.stream().map(ResourceSample::second).distinct().count()
              : samples.size();
      return samples.stream().mapToDouble(ResourceSample::value).sum() / count;
    }

    Unit unit() {
      return isSummed() ? Unit.BYTES : Unit.FRACTION;
    }
  }

  /**
   * Takes the means to read a sweep's folder.
   *
   * @param bytes the size of its samples
   * @param reader the samples of some runs, given their rows by id
   */
  public Timelines(
      AnalysisInput input,
      ToLongFunction<String> bytes,
      BiFunction<String, Map<String, Integer>, List<ResourceSample>> reader) {
    this.input = input;
    this.bytes = bytes;
    this.reader = reader;
  }

  /** For the choices of a recommendation; nothing unless they come from sweeps with samples. */
  public Optional<Findings> of(Findings recommended) {
    Runs runs = input.runs();
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    TableBuilder<TimelinePoint> use = builder.table(ResourceUse.TABLE);
    TableBuilder<String> unread = builder.table(Unread.TABLE);
    List<Row> choices = recommended.rows(Ship.TABLE);
    long room = choices.size() > 1 ? MOST_BYTES : Long.MAX_VALUE;
    for (Row choice : choices) {
      Map<String, String> key = new HashMap<>(choice.context());
      key.put(Field.SWEEP.name(), choice.text(Ship.SWEEP));
      Group group =
          builder.groups().stream().filter(one -> one.key().equals(key)).findFirst().orElse(null);
      Map<String, Integer> shown = group == null ? Map.of() : typicalRuns(group, choice);
      if (group == null || shown.isEmpty()) {
        continue;
      }
      String folder = runs.details(shown.values().iterator().next()).file();
      long size = bytes.applyAsLong(folder);
      if (size > room) {
        unread.add(group.key(), folder);
      } else if (size > 0) {
        room -= size;
        Map<String, Integer> wanted = new HashMap<>();
        shown.values().stream()
            .filter(row -> runs.details(row).file().equals(folder))
            .forEach(row -> wanted.put(runs.id(row), row));
        List<ResourceSample> samples = reader.apply(folder, wanted);
        shown.forEach(
            (role, row) ->
                add(use, group, role, samples.stream().filter(one -> one.run() == row).toList()));
      }
    }
    return use.size() + unread.size() == 0
        ? Optional.empty()
        : Optional.of(
            new Findings(
                TimelinesSpec.ANALYSIS,
                List.of(use.build(), unread.build()),
                List.of(),
                List.of(),
                recommended.labels(),
                recommended.provenance()));
  }

  /** The winner's and the baseline's runs with the median result. */
  private Map<String, Integer> typicalRuns(Group group, Row choice) {
    Runs runs = input.runs();
    MetricColumn metric = runs.findMetric(choice.metric()).or(runs::time).orElse(null);
    Map<String, Integer> typical = new LinkedHashMap<>();
    if (metric == null) {
      return typical;
    }
    int[] finished = IntStream.of(group.rows()).filter(runs::isFinished).toArray();
    Set<String> ids = Set.copyOf(List.of(choice.text(Ship.RUN_IDS).split(", ", -1)));
    int[] winner = IntStream.of(finished).filter(row -> ids.contains(runs.id(row))).toArray();
    median(winner, metric).ifPresent(row -> typical.put("winner", row));
    BaselineSearch.find(input, group, Configuration.of(finished, group.varied()))
        .filter(baseline -> !ids.contains(runs.id(baseline.rows()[0])))
        .flatMap(baseline -> median(baseline.rows(), metric))
        .ifPresent(row -> typical.put("baseline", row));
    return typical;
  }

  private static Optional<Integer> median(int[] rows, MetricColumn metric) {
    return IntStream.of(rows)
        .boxed()
        .sorted(Comparator.comparingDouble(metric::value))
        .skip(rows.length / 2)
        .findFirst();
  }

  /** Lays a run's phases end to end. A long run's seconds are averaged into fewer points. */
  private void add(
      TableBuilder<TimelinePoint> table, Group group, String role, List<ResourceSample> samples) {
    Map<String, Long> lengths = new HashMap<>();
    samples.forEach(one -> lengths.merge(one.phase(), one.second() + 1L, Math::max));
    long step = 1 + lengths.values().stream().mapToLong(Long::longValue).sum() / MOST_POINTS;
    for (String resource : samples.stream().map(ResourceSample::resource).distinct().toList()) {
      long start = 0;
      for (String phase : PHASES) {
        Map<Long, List<ResourceSample>> points =
            samples.stream()
                .filter(one -> one.resource().equals(resource) && one.phase().equals(phase))
                .collect(
                    Collectors.groupingBy(
                        one -> one.second() / step * step, TreeMap::new, Collectors.toList()));
        for (Map.Entry<Long, List<ResourceSample>> point : points.entrySet()) {
          List<ResourceSample> own = point.getValue();
          String run = input.runs().id(own.get(0).run());
          table.add(group.key(), new TimelinePoint(role, run, start + point.getKey(), own));
        }
        start += lengths.getOrDefault(phase, 0L);
      }
    }
  }
}
