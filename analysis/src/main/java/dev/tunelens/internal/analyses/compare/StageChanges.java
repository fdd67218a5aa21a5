package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.compare.CompareSpec.OperatorDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.PartDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.QueryDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.StageDiff;
import dev.tunelens.internal.analyses.compare.DurationParts.OfQuery;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.Application;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What accounts for a change in duration between two sets of applications: by call site, by query,
 * and by query and operator. In each table the differences sum to the whole.
 */
final class StageChanges {

  private static final int NAMED = 3;
  private static final double WORTH_NAMING = 0.1;

  private final TableBuilder<PartChange> sites;
  private final TableBuilder<PartChange> queries;
  private final TableBuilder<PartChange> operators;
  private final Map<Integer, Application> baselines;
  private final Map<Integer, Application> candidates;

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
    parts(before.bySite, after.bySite, site -> site, site -> MatchedQuery.NONE)
        .forEach(part -> sites.add(baseline.key(), part));
    // Beside a side that was saved without its queries, all of the other's would seem new.
    boolean recorded =
        Stream.concat(earlier.stream(), later.stream()).allMatch(one -> one.detail().recorded());
    if (recorded && !(before.queries.isEmpty() && after.queries.isEmpty())) {
      addQueries(baseline.key(), before, after);
    }
  }

  private void addQueries(Map<String, String> key, DurationParts before, DurationParts after) {
    Function<Integer, MatchedQuery> query =
        match -> new MatchedQuery(before.queries.get(match), after.queries.get(match));
    parts(before.byQuery, after.byQuery, match -> "", query)
        .forEach(part -> queries.add(key, part));
    parts(before.byOperator, after.byOperator, OfQuery::operator, one -> query.apply(one.match()))
        .forEach(part -> operators.add(key, part));
  }

  /** Largest change first. */
  private static <K> List<PartChange> parts(
      Map<K, Effort> before,
      Map<K, Effort> after,
      Function<K, String> name,
      Function<K, MatchedQuery> query) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .map(
            key ->
                new PartChange(
                    name.apply(key),
                    query.apply(key),
                    before.getOrDefault(key, Effort.NONE),
                    after.getOrDefault(key, Effort.NONE)))
        .sorted(Comparator.comparingDouble(part -> -Math.abs(part.difference())))
        .toList();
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
        .filter(row -> !row.is(QueryDiff.QUERY, MatchedQuery.OUTSIDE))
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
