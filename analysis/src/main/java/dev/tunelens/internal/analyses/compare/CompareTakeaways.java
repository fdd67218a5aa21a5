package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.compare.CompareSpec.SettingDiff;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a comparison says: each change, and what differs. */
final class CompareTakeaways {
  private static final int NAMED = 4;

  private final Findings findings;
  private final List<Row> rows;
  private final Map<Integer, String> searches;
  private final boolean several;
  private final double confidence;

  /** Takes what to say of the rows that hold two searches, by their indexes. */
  CompareTakeaways(Findings findings, Map<Integer, String> searches, double confidence) {
    this.searches = searches;
    this.findings = findings;
    this.rows = findings.main().rows().stream().filter(r -> r.get(Changes.BETTER) != null).toList();
    this.several = Row.group(rows, Row::context).size() > 1;
    this.confidence = confidence;
  }

  List<CitedTakeaway> takeaways() {
    List<CitedTakeaway> all = new ArrayList<>();
    if (several) {
      Row.group(rows, Row::metric).values().forEach(own -> all.add(tally(own)));
    }
    rows.forEach(row -> all.add(placed(change(row), row)));
    Row.group(findings.rows(SettingDiff.TABLE), Row::context)
        .values()
        .forEach(own -> all.add(placed(settings(own), own.get(0))));
    all.addAll(StageChanges.takeaways(findings));
    return all;
  }

  private CitedTakeaway placed(CitedTakeaway takeaway, Row row) {
    return several ? takeaway.about(row.context()) : takeaway;
  }

  /** Empty for a change from 0, which has no relative size. */
  static String size(Row row) {
    return row.get(Changes.CHANGE) == null
        ? ""
        : NumberText.percent(Math.abs(row.number(Changes.CHANGE))) + " ";
  }

  private CitedTakeaway change(Row row) {
    String searched = searches.get(row.index());
    if (searched != null) {
      return CitedTakeaway.citing(CompareSpec.SEARCHES, searched, List.of(row));
    }
    String metric = row.metric();
    ChangeVerdict verdict =
        ChangeVerdict.valueOf(row.text(Changes.VERDICT).toUpperCase(Locale.ROOT));
    List<String> sides =
        NumberText.inOneUnit(
            row.unit(), row.number(Changes.CANDIDATE), row.number(Changes.BASELINE));
    String means = sides.get(0) + " against " + sides.get(1);
    // The candidate's own scatter widens the interval, but does not excuse it at the gate.
    boolean byGate =
        verdict == ChangeVerdict.WORSE
            && row.number(Changes.CHANGE_LOW) * row.number(Changes.CHANGE_HIGH) <= 0;
    String interval =
        !byGate && row.number(Changes.CHANGE_LOW) < row.number(Changes.CHANGE_HIGH)
            ? "; %s%% interval %s to %s"
                .formatted(
                    NumberText.digits(100 * confidence, 4),
                    signed(row.number(Changes.CHANGE_LOW)),
                    signed(row.number(Changes.CHANGE_HIGH)))
            : "";
    double measured = row.number(Changes.CANDIDATE) - row.number(Changes.BASELINE);
    double change = row.get(Changes.CHANGE) == null ? measured : row.number(Changes.CHANGE);
    boolean adjusted = Math.abs(change - measured / Math.abs(row.number(Changes.BASELINE))) > 0.005;
    String way = (change > 0 ? "higher" : "lower") + (adjusted ? " under like conditions" : "");
    String moved = size(row) + way + " (" + means + interval + ")";
    String text;
    if (row.get(Changes.CANDIDATE) == null || row.get(Changes.BASELINE) == null) {
      text =
          "The %s has no value of %s."
              .formatted(row.get(Changes.CANDIDATE) == null ? "candidate" : "baseline", metric);
    } else if (row.number(Changes.CHANGE) == 0) {
      text = "%s is the same on both sides.\nIt is %s%s.".formatted(metric, means, interval);
    } else if (verdict == ChangeVerdict.UNTESTED) {
      text =
          "The candidate's %s is %s%s, but that may be noise.\nIt is %s, and each side has only one run or seed."
              .formatted(metric, size(row), way, means + interval);
    } else if (verdict == ChangeVerdict.CONFOUNDED) {
      text =
          "The change in %s is confounded.\nThe candidate's is %s, but %s."
              .formatted(metric, moved, row.text(Changes.REASON));
    } else if (verdict == ChangeVerdict.NOISE) {
      text = "The change in %s is within noise.\nThe candidate's is %s.".formatted(metric, moved);
    } else {
      text =
          "The candidate is %s on %s.\nIt is %s%s."
              .formatted(
                  verdict.label(), metric, moved, byGate ? ", beyond the baseline's noise" : "");
    }
    TakeawayCode code =
        switch (verdict) {
          case BETTER -> CompareSpec.BETTER;
          case WORSE -> CompareSpec.WORSE;
          case NOISE -> CompareSpec.NOISE;
          case UNTESTED -> CompareSpec.UNTESTED;
          case CONFOUNDED -> CompareSpec.CONFOUNDED;
        };
    return CitedTakeaway.citing(code, text, List.of(row));
  }

  private static String signed(double fraction) {
    return (fraction >= 0.00005 ? "+" : "") + NumberText.percent(fraction);
  }

  private CitedTakeaway tally(List<Row> own) {
    List<String> counts = new ArrayList<>();
    for (ChangeVerdict verdict : ChangeVerdict.values()) {
      long count = own.stream().filter(row -> row.is(Changes.VERDICT, verdict)).count();
      if (count > 0) {
        counts.add(
            (verdict == ChangeVerdict.NOISE ? "within " : "") + verdict.label() + " in " + count);
      }
    }
    return CitedTakeaway.citing(
        CompareSpec.CHANGES,
        "On %s, the candidate is %s of %s.\n%s"
            .formatted(
                own.get(0).metric(),
                Words.list(counts, NAMED),
                Words.count(own.size(), findings.groupNoun()),
                byChance(own)),
        own);
  }

  private static CitedTakeaway settings(List<Row> own) {
    List<String> each =
        own.stream()
            .map(
                row ->
                    "%s (from %s to %s)"
                        .formatted(
                            row.text(SettingDiff.PARAMETER),
                            row.text(SettingDiff.BASELINE),
                            row.text(SettingDiff.CANDIDATE)))
            .toList();
    return CitedTakeaway.citing(
        CompareSpec.SETTINGS_DIFFER,
        (own.size() > 1 ? own.size() + " settings differ.\n" : "")
            + "The candidate changes "
            + Words.list(each, NAMED)
            + ".",
        own);
  }

  /** Each group is tested on its own, so a few of many differ by chance. */
  private String byChance(List<Row> own) {
    long tested = own.stream().filter(r -> !r.is(Changes.VERDICT, ChangeVerdict.UNTESTED)).count();
    long differ =
        tested - own.stream().filter(r -> r.is(Changes.VERDICT, ChangeVerdict.NOISE)).count();
    long expected = Math.round(tested * (1 - confidence));
    return differ > 0 && expected > 0
        ? " About %s would differ by chance alone.".formatted(expected)
        : "";
  }
}
