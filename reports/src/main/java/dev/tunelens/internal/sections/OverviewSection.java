package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.base.Sentences;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A row for each of several workloads: what to ship, and its main other finding. */
final class OverviewSection {
  private static final List<String> HEADINGS =
      List.of("Workload", "What to ship", "Its result", "Main finding");

  private static final String NONE = "No recommendation.";

  private OverviewSection() {}

  static Section of(ReportData data, Conclusions conclusions) {
    Map<String, List<Conclusions.Placed>> found = conclusions.byWorkload();
    Predicate<Conclusions.Placed> shipped = ShipSection.about(data);
    List<List<String>> rows = new ArrayList<>();
    for (String workload : data.workloads()) {
      List<Conclusions.Placed> own = found.getOrDefault(workload, List.of());
      String choice =
          own.stream()
              .filter(one -> one.takeaway().code().topic() == Topic.SHIP)
              .filter(one -> one.takeaway().code().priority() == Priority.MAIN)
              .filter(shipped)
              .map(one -> one.claim().text())
              .findFirst()
              .orElse(data.of(RecommendSpec.ANALYSIS).isEmpty() ? "" : NONE);
      String other =
          own.stream()
              .filter(one -> !one.claim().findings().analysis().equals(RecommendSpec.ANALYSIS))
              .min(
                  Comparator.comparing((Conclusions.Placed one) -> one.takeaway().code().priority())
                      .thenComparing(one -> one.takeaway().code().topic()))
              .map(OverviewSection::headline)
              .orElse("");
      if (!own.isEmpty()) {
        rows.add(List.of(workload, Sentences.headline(choice), Sentences.support(choice), other));
      }
    }
    rows.sort(Comparator.comparing(row -> row.get(1).equals(NONE)));
    List<Integer> filled =
        IntStream.range(0, HEADINGS.size())
            .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
            .boxed()
            .toList();
    Function<List<String>, List<String>> kept = row -> filled.stream().map(row::get).toList();
    return new Section(
        "Workloads",
        "",
        rows.size() < 2 || filled.size() < 2
            ? List.of()
            : List.of(
                new AnswerBlock.Overview(
                    Scope.ALWAYS, kept.apply(HEADINGS), rows.stream().map(kept).toList())));
  }

  /** A headline that ends in a colon is not whole without the rest of its sentence. */
  private static String headline(Conclusions.Placed one) {
    String headline = Sentences.headline(one.claim().text());
    return (headline.endsWith(":") ? one.claim().text() : headline)
        + (one.sweep().isEmpty() || one.takeaway().code().topic() == Topic.TUNING
            ? ""
            : " (" + one.sweep() + " sweep)");
  }
}
