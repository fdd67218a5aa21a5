package dev.tunelens.internal.impact;

import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Applies the takeaway rules to each group, and across groups when there are several. */
final class ImpactTakeaways {
  /** Further metrics get only their leading sentence, so that the answer stays short. */
  private static final int METRICS_IN_FULL = 2;

  private ImpactTakeaways() {}

  static List<Conclusion> of(Question question, Findings findings) {
    Map<Map<String, String>, List<Row>> groups = Row.group(findings.main().rows(), Row::context);
    List<Conclusion> all = new ArrayList<>();
    if (groups.size() > 1) {
      all.addAll(new AcrossGroups(question, findings).conclusions(METRICS_IN_FULL));
    }
    groups.forEach(
        (key, rows) -> {
          int position = 0;
          for (List<Row> ranking : Row.group(rows, row -> row.text("metric")).values()) {
            WithinGroup rules = new WithinGroup(question, ranking);
            boolean inFull = groups.size() > 1 || position++ < METRICS_IN_FULL;
            rules.conclusions(inFull).forEach(c -> all.add(groups.size() > 1 ? c.about(key) : c));
          }
        });
    return all;
  }
}
