package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Winner;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Emit;
import dev.tunelens.internal.model.runs.Group;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The settings of a recommendation's winner, for another program to read. */
public final class ShippedSettings {
  private ShippedSettings() {}

  /** The only workload's settings, ending in a line break. */
  public static String text(Findings findings, Emit style) {
    return text(winner(findings), style);
  }

  /** These rows of one workload's settings, in each style that can hold them, by its label. */
  public static Map<String, String> inEachStyle(List<Row> rows) {
    Map<String, String> all = settings(rows, row -> true);
    Map<String, String> texts = new LinkedHashMap<>();
    Stream.of(Emit.values())
        .filter(style -> style.suits(all))
        .forEach(style -> texts.put(style.label(), text(rows, style)));
    return texts;
  }

  private static String text(List<Row> rows, Emit style) {
    Predicate<Row> withheld = row -> row.is(Winner.WITHHELD, true);
    return style.text(settings(rows, withheld.negate()), settings(rows, withheld));
  }

  private static Map<String, String> settings(List<Row> rows, Predicate<Row> wanted) {
    Map<String, String> settings = new LinkedHashMap<>();
    rows.stream()
        .filter(wanted)
        .forEach(row -> settings.put(row.text(Winner.PARAMETER), row.text(Winner.VALUE)));
    return settings;
  }

  private static List<Row> winner(Findings findings) {
    if (!findings.analysis().equals(RecommendSpec.ANALYSIS) || findings.tables().size() == 1) {
      throw TraceException.usage("Only the whole result of recommend has a winner to emit.");
    }
    List<String> groups =
        Row.group(findings.main().rows(), Row::context).keySet().stream()
            .map(findings::label)
            .toList();
    long workloads = Row.group(findings.main().rows(), row -> Group.workload(row.context())).size();
    if (workloads > 1) {
      throw TraceException.usage(
          "There is a winner for each of %s (%s). Select one with --where."
              .formatted(Words.count(groups.size(), findings.groupNoun()), Words.list(groups, 3)));
    }
    if (findings.rows(Ship.TABLE).isEmpty()) {
      throw TraceException.input(
          "There is no winner to emit. " + findings.takeaways().get(0).text());
    }
    return findings.rows(Winner.SHIPPED);
  }
}
