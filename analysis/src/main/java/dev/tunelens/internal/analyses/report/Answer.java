package dev.tunelens.internal.analyses.report;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a report says first, on the page and in the terminal. The takeaways are chosen by their
 * priority and topic alone, so a new analysis takes part by declaring its codes.
 *
 * @param overview what was read, if any analysis says so
 * @param points the findings: what blocks an answer, and then the main one
 */
public record Answer(Optional<Answer.Point> overview, List<Answer.Point> points) {
  /** The budget. The overview's words count too. */
  public static final int MOST_FINDINGS = 5;

  public static final int MOST_WORDS = 120;

  /** With fewer findings on the whole input than this, those on single groups are added. */
  private static final int FEWEST_FINDINGS = 2;

  /** A takeaway, with the findings that hold its evidence. */
  public record Point(CitedTakeaway takeaway, Findings findings) {
    public boolean blocks() {
      return takeaway.code().topic() == Topic.BLOCKED;
    }

    public List<Row> evidence() {
      ResultTable table = findings.table(takeaway.table());
      return takeaway.rows().stream().map(table::row).toList();
    }

    private int words() {
      return Words.in(takeaway.text());
    }

    private Point withoutDetail() {
      return new Point(takeaway.withoutDetail(), findings);
    }
  }

  /** {@code turn} counts the earlier takeaways of its topic and priority. */
  private record Ranked(Point point, boolean furtherMetric, int turn) {
    TakeawayCode code() {
      return point.takeaway().code();
    }

    /** What to ship for each of a few workloads is one answer, and so is what the paper claims. */
    int place() {
      return code().topic() == Topic.CLAIMS || code().equals(RecommendSpec.WINNER) ? 1 : turn;
    }
  }

  public static Answer of(List<Findings> all) {
    Optional<Point> overview =
        all.stream()
            .flatMap(
                findings ->
                    findings.overall().stream()
                        .filter(one -> one.code().topic() == Topic.OVERVIEW)
                        .map(one -> new Point(one, findings)))
            .findFirst();
    int room = MOST_WORDS - overview.map(Point::words).orElse(0);
    String lead = overview.map(point -> point.takeaway().metric()).orElse("");
    List<Point> points = within(room, ranked(all, lead, one -> one.context().isEmpty()));
    return new Answer(
        overview,
        points.size() < FEWEST_FINDINGS ? within(room, ranked(all, lead, one -> true)) : points);
  }

  /**
   * By priority; then each topic has a turn before any has a second. An analysis speaks of the
   * leading metric if it can, and else of its own first.
   */
  private static List<Point> ranked(
      List<Findings> all, String lead, Predicate<CitedTakeaway> wanted) {
    List<Ranked> ranked = new ArrayList<>();
    Map<List<Object>, Integer> turns = new HashMap<>();
    for (Findings findings : all) {
      List<CitedTakeaway> own = findings.takeaways().stream().filter(wanted).toList();
      String first = own.stream().anyMatch(one -> one.metric().equals(lead)) ? lead : "";
      for (CitedTakeaway one : own) {
        first = first.isEmpty() ? one.metric() : first;
        boolean further = !one.metric().isEmpty() && !one.metric().equals(first);
        Priority priority = one.code().priority();
        if (priority == Priority.MAIN || (priority == Priority.USUAL && !further)) {
          int turn = turns.merge(List.of(one.code().topic(), priority, further), 1, Integer::sum);
          CitedTakeaway named =
              one.context().isEmpty()
                  ? one
                  : one.introduced(findings.label(one.context())).about(one.context());
          ranked.add(new Ranked(new Point(named, findings), further, turn));
        }
      }
    }
    return ranked.stream()
        .sorted(
            Comparator.comparing((Ranked one) -> !one.point().blocks())
                .thenComparing(one -> !one.point().takeaway().context().isEmpty())
                .thenComparing(Ranked::furtherMetric)
                .thenComparing(one -> one.code().priority())
                .thenComparingInt(Ranked::place)
                .thenComparing(one -> one.code().topic()))
        .map(Ranked::point)
        .toList();
  }

  /**
   * Those that fit. The main findings come before any detail, so each may stand as its headline.
   * Others stand whole or not at all.
   */
  private static List<Point> within(int room, List<Point> ranked) {
    List<Point> main = new ArrayList<>();
    int left = room;
    for (Point point : ranked) {
      if (point.takeaway().code().priority() == Priority.MAIN
          && main.size() < MOST_FINDINGS
          && isNew(point, main)
          && (main.isEmpty()
              || point.withoutDetail().words()
                  <= left - main.get(0).words() + main.get(0).withoutDetail().words())) {
        main.add(point);
        left -= point.withoutDetail().words();
      }
    }
    List<Point> chosen = new ArrayList<>();
    for (Point point : main) {
      int detail = point.words() - point.withoutDetail().words();
      chosen.add(detail <= left ? point : point.withoutDetail());
      left -= detail <= left ? detail : 0;
    }
    for (Point point : ranked) {
      if (chosen.size() < MOST_FINDINGS
          && !main.contains(point)
          && point.words() <= left
          && isNew(point, chosen)) {
        chosen.add(point);
        left -= point.words();
      }
    }
    return chosen;
  }

  /** Nothing is said again for a second metric, and only what to ship more than twice. */
  private static boolean isNew(Point point, List<Point> chosen) {
    CitedTakeaway next = point.takeaway();
    List<CitedTakeaway> alike =
        chosen.stream().map(Point::takeaway).filter(one -> one.code().equals(next.code())).toList();
    return alike.size() < (next.code().topic() == Topic.SHIP ? MOST_FINDINGS : 2)
        && alike.stream()
            .allMatch(
                one ->
                    one.metric().equals(next.metric())
                        && !one.rows().equals(next.rows())
                        && one.context().isEmpty() == next.context().isEmpty());
  }
}
