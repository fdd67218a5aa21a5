package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.compare.CompareSpec.OperatorDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.PartDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.QueryDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.StageDiff;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What accounts for a change in duration between two sets of applications: by call site, by query,
 * and by query and operator. In each table the differences sum to the whole.
 */
final class StageChanges {
  private static final String OUTSIDE = "(outside queries)";
  private static final int NAMED = 3;
  private static final double WORTH_NAMING = 0.1;

  private final TableBuilder<?> sites;
  private final TableBuilder<?> queries;
  private final TableBuilder<?> operators;
  private final Map<Integer, Application> baselines;
  private final Map<Integer, Application> candidates;

  private record Part<K>(K key, Effort before, Effort after) {
    double difference() {
      return after.seconds() - before.seconds();
    }
  }

  StageChanges(FindingsBuilder builder, Runs baseline, Runs candidate) {
    baselines = Applications.byRow(baseline);
    candidates = Applications.byRow(candidate);
    sites = builder.table(StageDiff.TABLE);
    queries = builder.table(QueryDiff.TABLE);
    operators = builder.table(OperatorDiff.TABLE);
  }

  /** Adds the rows of one context, if both sides have finished applications. */
  void add(Group baseline, Group candidate) {
    List<Application> earlier = finished(baselines, baseline);
    List<Application> later = finished(candidates, candidate);
    if (earlier.isEmpty() || later.isEmpty()) {
      return;
    }
    QueryMatches matches = new QueryMatches();
    DurationParts before = new DurationParts(earlier, matches);
    DurationParts after = new DurationParts(later, matches);
    for (Part<String> part : parts(before.bySite, after.bySite)) {
      fill(sites.row(baseline.key()).set(StageDiff.STAGE, part.key()), part, List.of());
    }
    // Beside a side that was saved without its queries, all of the other's would seem new.
    boolean recorded =
        Stream.concat(earlier.stream(), later.stream()).allMatch(one -> one.detail().recorded());
    if (recorded && !(before.queries.isEmpty() && after.queries.isEmpty())) {
      addQueries(baseline.key(), before, after);
    }
  }

  private void addQueries(Map<String, String> key, DurationParts before, DurationParts after) {
    for (Part<Integer> part : parts(before.byQuery, after.byQuery)) {
      Query was = before.queries.get(part.key());
      Query is = after.queries.get(part.key());
      RowBuilder row =
          queries
              .row(key)
              .set(QueryDiff.QUERY, label(part.key(), before, after))
              .set(QueryDiff.BASELINE_ID, was == null ? null : Long.valueOf(was.id()))
              .set(QueryDiff.CANDIDATE_ID, is == null ? null : Long.valueOf(is.id()));
      fill(row, part, was == null || is == null ? List.of() : QueryMatches.planChanges(was, is));
    }
    for (Part<DurationParts.OfQuery> part : parts(before.byOperator, after.byOperator)) {
      fill(
          operators
              .row(key)
              .set(QueryDiff.QUERY, label(part.key().match(), before, after))
              .set(OperatorDiff.OPERATOR, part.key().operator()),
          part,
          List.of());
    }
  }

  /** By the candidate's id, where it ran the query. */
  private static String label(int match, DurationParts before, DurationParts after) {
    Query was = before.queries.get(match);
    Query is = after.queries.get(match);
    return is != null ? is.label() : was != null ? "the baseline's " + was.label() : OUTSIDE;
  }

  /** Largest change first. */
  private static <K> List<Part<K>> parts(Map<K, Effort> before, Map<K, Effort> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(
            key ->
                new Part<>(
                    key,
                    before.getOrDefault(key, Effort.NONE),
                    after.getOrDefault(key, Effort.NONE)))
        .sorted(Comparator.comparingDouble(part -> -Math.abs(part.difference())))
        .toList();
  }

  private static void fill(RowBuilder row, Part<?> part, List<String> planChanges) {
    Effort before = part.before();
    Effort after = part.after();
    row.set(PartDiff.BASELINE, before.seconds())
        .set(PartDiff.CANDIDATE, after.seconds())
        .set(PartDiff.DIFFERENCE, part.difference())
        .set(PartDiff.BASELINE_STAGES, before.stages())
        .set(PartDiff.CANDIDATE_STAGES, after.stages())
        .set(PartDiff.BASELINE_TASKS, before.tasks())
        .set(PartDiff.CANDIDATE_TASKS, after.tasks())
        .set(PartDiff.BASELINE_INPUT, before.input())
        .set(PartDiff.CANDIDATE_INPUT, after.input())
        .set(
            PartDiff.CHANGES,
            Stream.concat(planChanges.stream(), before.changesTo(after).stream())
                .collect(Collectors.joining("; ")));
  }

  private static List<Application> finished(Map<Integer, Application> byRow, Group group) {
    return IntStream.of(group.rows())
        .filter(group.runs()::isFinished)
        .mapToObj(byRow::get)
        .filter(Objects::nonNull)
        .filter(one -> one.duration() >= 0)
        .toList();
  }

  /** The tables that have rows. */
  List<ResultTable> build() {
    return Stream.of(sites, queries, operators)
        .filter(table -> table.size() > 0)
        .map(TableBuilder::build)
        .toList();
  }

  /** Takeaways for each context whose duration has changed. */
  static List<CitedTakeaway> takeaways(Findings comparison) {
    List<CitedTakeaway> takeaways = new ArrayList<>();
    Map<Map<String, String>, List<Row>> sites =
        Row.group(comparison.rows(StageDiff.TABLE), Row::context);
    Map<Map<String, String>, List<Row>> queries =
        Row.group(comparison.rows(QueryDiff.TABLE), Row::context);
    for (Row row : comparison.main().rows()) {
      if (row.metric().equals("duration") && !row.is(Changes.VERDICT, ChangeVerdict.NOISE)) {
        Stream.concat(
                bySite(sites.getOrDefault(row.context(), List.of())),
                byQuery(queries.getOrDefault(row.context(), List.of())))
            .forEach(one -> takeaways.add(sites.size() > 1 ? one.about(row.context()) : one));
      }
    }
    return takeaways;
  }

  private static double whole(List<Row> rows) {
    return rows.stream().mapToDouble(row -> row.number(PartDiff.DIFFERENCE)).sum();
  }

  private static List<Row> largest(List<Row> rows) {
    double whole = whole(rows);
    return rows.stream()
        .filter(
            row ->
                Math.abs(whole) >= 0.0005
                    && row.number(PartDiff.DIFFERENCE) / whole >= WORTH_NAMING)
        .limit(NAMED)
        .toList();
  }

  private static Stream<CitedTakeaway> bySite(List<Row> rows) {
    List<Row> largest = largest(rows);
    if (largest.isEmpty()) {
      return Stream.empty();
    }
    DoubleFunction<String> signed = signed(rows);
    Row top = largest.get(0);
    List<String> next =
        largest.stream()
            .skip(1)
            .map(
                row ->
                    "%s (%s%s)"
                        .formatted(
                            site(row), signed.apply(row.number(PartDiff.DIFFERENCE)), changes(row)))
            .toList();
    String text =
        "The change in duration comes most from %s.\nIt changed by %s%s, and the whole by %s.%s"
            .formatted(
                site(top),
                signed.apply(top.number(PartDiff.DIFFERENCE)),
                top.get(PartDiff.CHANGES) == null ? "" : " (" + top.text(PartDiff.CHANGES) + ")",
                signed.apply(whole(rows)),
                next.isEmpty() ? "" : " Next: " + Words.list(next, NAMED) + ".");
    return Stream.of(CitedTakeaway.citing(CompareSpec.STAGES_DIFFER, text, largest));
  }

  private static String site(Row row) {
    return switch (row.text(StageDiff.STAGE)) {
      case DurationParts.NO_STAGE -> "the time with no stage running";
      case DurationParts.WAITING -> "waiting for executors";
      default -> row.text(StageDiff.STAGE);
    };
  }

  private static Stream<CitedTakeaway> byQuery(List<Row> rows) {
    return largest(rows).stream()
        .filter(row -> !row.is(QueryDiff.QUERY, OUTSIDE))
        .map(
            row ->
                CitedTakeaway.citing(
                    CompareSpec.QUERY_DIFFERS,
                    "Of that change, %s is in %s.%s"
                        .formatted(
                            signed(rows).apply(row.number(PartDiff.DIFFERENCE)),
                            row.text(QueryDiff.QUERY),
                            row.get(PartDiff.CHANGES) == null
                                ? ""
                                : "\nWhat differs" + changes(row) + "."),
                    List.of(row)));
  }

  private static String changes(Row row) {
    return row.get(PartDiff.CHANGES) == null ? "" : ": " + row.text(PartDiff.CHANGES);
  }

  /** Formats the whole change and its largest parts, in one unit and with their signs. */
  private static DoubleFunction<String> signed(List<Row> rows) {
    DoubleFunction<String> time =
        NumberText.durations(
            DoubleStream.concat(
                    DoubleStream.of(whole(rows)),
                    largest(rows).stream().mapToDouble(row -> row.number(PartDiff.DIFFERENCE)))
                .toArray());
    return seconds -> (seconds > 0 ? "+" : "") + time.apply(seconds);
  }
}
