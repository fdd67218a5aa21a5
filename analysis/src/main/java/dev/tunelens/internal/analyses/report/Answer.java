package dev.tunelens.internal.analyses.report;

import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.replay.ReplaySpec;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Sentences;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.runs.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a report says first, on the page and in the terminal. The takeaways are chosen by their
 * priority and topic alone, so a new analysis takes part by declaring its codes.
 *
 * @param overview what was read; may be empty
 * @param blockers what the user must settle before there is an answer, each with its remedy
 * @param points the findings, the main one first
 */
public record Answer(String overview, List<String> blockers, List<Answer.Point> points) {
  /** The budget. Blockers count as findings, and the overview's words count too. */
  public static final int MOST_FINDINGS = 5;

  public static final int MOST_WORDS = 120;

  private static final int MOST_WORDS_EACH = 50;
  private static final int MOST_BLOCKERS = 2;

  /** With fewer findings on the whole input than this, those on single groups are added. */
  private static final int FEWEST_FINDINGS = 2;

  /** Without one of these, a report lacks what it was made for. */
  private static final List<AnalysisSpec> ESSENTIAL =
      List.of(RecommendSpec.ANALYSIS, ImpactSpec.ANALYSIS, ReplaySpec.ANALYSIS);

  private static final Set<String> BLOCKING_NOTES = Set.of("constraint-undefined");

  /** A takeaway as the answer words it. */
  public record Point(String text, CitedTakeaway takeaway, Findings findings) {
    public boolean blocks() {
      return takeaway.code().topic() == Topic.BLOCKED;
    }
  }

  /** {@code turn} counts the earlier takeaways of its topic and priority. */
  private record Ranked(Point point, boolean furtherMetric, int turn) {
    TakeawayCode code() {
      return point.takeaway().code();
    }
  }

  public static Answer of(List<Findings> all) {
    String overview =
        all.stream()
            .flatMap(findings -> findings.overall().stream())
            .filter(one -> one.code().topic() == Topic.OVERVIEW)
            .map(one -> Sentences.within(one.brief(), MOST_WORDS_EACH / 2))
            .findFirst()
            .orElse("");
    Answer answer = new Answer(overview, blockers(all), List.of());
    boolean several = Digest.workloads(all).size() > 1;
    // What to ship for one workload among several is for the table of all of them.
    List<Findings> speaking =
        all.stream()
            .filter(findings -> !(several && findings.analysis().equals(RecommendSpec.ANALYSIS)))
            .toList();
    List<Point> ship = several ? shipping(all).stream().toList() : List.of();
    // It has the first claim on the budget, and stands last.
    Answer reserved = answer.adding(ship);
    List<Point> points =
        new ArrayList<>(
            reserved.adding(ranked(speaking, one -> one.context().isEmpty(), several)).points());
    if (points.size() - reserved.points().size() < FEWEST_FINDINGS) {
      points = new ArrayList<>(reserved.adding(ranked(speaking, one -> true, several)).points());
    }
    Collections.rotate(points, -reserved.points().size());
    return new Answer(overview, answer.blockers(), points);
  }

  /** What to ship for several workloads, as one finding: their headlines, or else their count. */
  private static Optional<Point> shipping(List<Findings> all) {
    List<Point> lines = new ArrayList<>();
    for (Findings findings : all) {
      findings.overall().stream()
          .filter(one -> findings.analysis().equals(RecommendSpec.ANALYSIS))
          .filter(one -> one.code().topic() == Topic.SHIP)
          .filter(
              one ->
                  one.code().priority() == Priority.MAIN
                      || one.code().equals(RecommendSpec.WINNERS))
          .forEach(one -> lines.add(new Point(worded(findings, one, true), one, findings)));
    }
    if (lines.size() < 2) {
      return lines.stream().findFirst();
    }
    Findings findings = lines.get(0).findings();
    String text =
        lines.stream()
            .map(line -> Sentences.first(line.text()))
            .collect(Collectors.joining(" ", "What to ship, by workload. ", ""));
    List<Row> rows = findings.rows(Ship.TABLE);
    CitedTakeaway first = lines.get(0).takeaway();
    return Optional.of(
        new Point(
            Sentences.within(text, MOST_WORDS_EACH),
            rows.isEmpty() ? first : CitedTakeaway.citing(first.code(), text, rows),
            findings));
  }

  /** A takeaway in brief, after the name of the runs that it is about, where that is needed. */
  private static String worded(Findings findings, CitedTakeaway takeaway, boolean several) {
    String subject = takeaway.context().isEmpty() ? "" : findings.label(takeaway.context());
    if (several && findings.table(takeaway.table()).spec().equals(Ship.TABLE)) {
      Map<String, String> workload =
          findings.table(takeaway.table()).row(takeaway.rows().get(0)).context();
      subject =
          findings.labels().entrySet().stream()
              .filter(group -> Group.workload(group.getKey()).equals(workload))
              .map(group -> Group.workloadLabel(group.getKey(), group.getValue()))
              .findFirst()
              .orElse("");
    }
    return Sentences.within(
        (subject.isEmpty() ? "" : subject + ": ") + takeaway.brief(), MOST_WORDS_EACH);
  }

  private static List<String> blockers(List<Findings> all) {
    List<NoteEntry> notes = all.stream().flatMap(findings -> findings.notes().stream()).toList();
    Map<String, List<AnalysisSpec>> skipped = new LinkedHashMap<>();
    for (AnalysisSpec analysis : ESSENTIAL) {
      notes.stream()
          .flatMap(note -> Survey.reasonForSkipping(analysis, note).stream())
          .forEach(why -> skipped.computeIfAbsent(why, key -> new ArrayList<>()).add(analysis));
    }
    return Stream.concat(
            skipped.entrySet().stream().map(one -> lacking(one.getValue().get(0)) + one.getKey()),
            FoldedNote.fold(notes).stream()
                .filter(note -> BLOCKING_NOTES.contains(note.code()))
                .map(FoldedNote::text))
        .limit(MOST_BLOCKERS)
        .map(text -> Sentences.within(text, (MOST_WORDS - MOST_WORDS_EACH / 2) / MOST_BLOCKERS))
        .toList();
  }

  private static String lacking(AnalysisSpec analysis) {
    return analysis.equals(RecommendSpec.ANALYSIS)
        ? "There is no recommendation yet. "
        : "There is no " + analysis.id() + " section yet. ";
  }

  /** By priority; then each topic has a turn before any has a second. */
  private static List<Point> ranked(
      List<Findings> all, Predicate<CitedTakeaway> wanted, boolean several) {
    List<Ranked> ranked = new ArrayList<>();
    Map<List<Object>, Integer> turns = new HashMap<>();
    for (Findings findings : all) {
      String first = "";
      for (CitedTakeaway one : findings.takeaways().stream().filter(wanted).toList()) {
        first = first.isEmpty() ? one.metric() : first;
        boolean further = !one.metric().isEmpty() && !one.metric().equals(first);
        Priority priority = one.code().priority();
        if (priority == Priority.MAIN || (priority == Priority.USUAL && !further)) {
          String text = worded(findings, one, several);
          int turn = turns.merge(List.of(one.code().topic(), priority, further), 1, Integer::sum);
          ranked.add(new Ranked(new Point(text, one, findings), further, turn));
        }
      }
    }
    return ranked.stream()
        .sorted(
            Comparator.comparing((Ranked one) -> !one.point().blocks())
                .thenComparing(Ranked::furtherMetric)
                .thenComparing(one -> one.code().priority())
                .thenComparingInt(Ranked::turn)
                .thenComparing(one -> one.code().topic()))
        .map(Ranked::point)
        .toList();
  }

  /** Adds those that fit. A remark on noise does not take the place of a finding that did not. */
  private Answer adding(List<Point> ranked) {
    List<Point> chosen = new ArrayList<>(points);
    int words = words();
    boolean crowded = false;
    for (Point point : ranked) {
      int more = Sentences.words(point.text());
      crowded |= words + more > MOST_WORDS;
      if (blockers.size() + chosen.size() < MOST_FINDINGS
          && words + more <= MOST_WORDS
          && !(crowded && point.takeaway().code().topic() == Topic.NOISE)
          && isNew(point.takeaway(), chosen)) {
        chosen.add(point);
        words += more;
      }
    }
    return new Answer(overview, blockers, chosen);
  }

  /** Nothing is said again for a second metric, and only what to ship more than twice. */
  private static boolean isNew(CitedTakeaway next, List<Point> chosen) {
    List<CitedTakeaway> alike =
        chosen.stream().map(Point::takeaway).filter(one -> one.code().equals(next.code())).toList();
    return alike.size() < (next.code().topic() == Topic.SHIP ? MOST_FINDINGS : 2)
        && alike.stream()
            .allMatch(one -> one.metric().equals(next.metric()) && !one.rows().equals(next.rows()));
  }

  private int words() {
    return Sentences.words(overview)
        + Stream.concat(blockers.stream(), points.stream().map(Point::text))
            .mapToInt(Sentences::words)
            .sum();
  }
}
