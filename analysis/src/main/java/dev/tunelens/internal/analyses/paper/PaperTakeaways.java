package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.paper.PaperSpec.CellBasis;
import dev.tunelens.internal.analyses.paper.PaperSpec.ClaimTests;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How the recomputed figures compare with the published ones, and what the paper did not show. */
final class PaperTakeaways {
  private PaperTakeaways() {}

  static List<CitedTakeaway> of(ResultTable cells, ResultTable claims) {
    List<CitedTakeaway> all = new ArrayList<>();
    List<Row> compared =
        cells.rows().stream().filter(row -> row.get(PaperCells.AGREES) != null).toList();
    Row.group(compared, row -> row.text(PaperCells.LIBRARY))
        .forEach((library, rows) -> all.add(agreement(library, rows)));
    noise(cells.rows()).ifPresent(all::add);
    int leading = 0;
    for (Row claim : claims.rows()) {
      String verdict =
          "\"" + claim.text(ClaimTests.CLAIM) + "\" is " + claim.text(ClaimTests.VERDICT);
      String text = verdict + ".\n" + Words.capitalized(claim.text(ClaimTests.EVIDENCE)) + ".";
      boolean main = claim.is(ClaimTests.SOURCE, Claims.ABSTRACT);
      all.add(
          main ? leading++ : all.size(),
          CitedTakeaway.citing(
              main ? PaperSpec.MAIN_CLAIM : PaperSpec.CLAIM, text, List.of(claim)));
    }
    return all;
  }

  private static CitedTakeaway agreement(String library, List<Row> rows) {

    Predicate<Row> agrees = row -> row.is(PaperCells.AGREES, true);
    long recovered =
        rows.stream().filter(row -> row.is(PaperCells.BASIS, CellBasis.RECOVERED)).count();
    String rest = recovered == 0 ? "" : "; " + recovered + " rest on recovered times";
    List<String> reasons = new ArrayList<>();
    Row.group(
            rows.stream().filter(agrees.negate()).toList(), row -> row.text(PaperCells.DIFFERENCE))
        .forEach((reason, own) -> reasons.add(reason + " (" + own.size() + ")"));
    String others =
        reasons.isEmpty() ? "" : " The others: " + Words.list(reasons, reasons.size()) + ".";
    String headline =
        "%s of %s have the published class."
            .formatted(
                rows.stream().filter(agrees).count(), Words.count(rows.size(), library + " cell"));
    return CitedTakeaway.citing(
        PaperSpec.AGREEMENT,
        "%s\nThat is %s%s.%s".formatted(headline, byFigure(rows, agrees), rest, others),
        rows.stream().sorted(Comparator.comparing(agrees::test)).toList());
  }

  /** "3 of 9 in Figure 6a and 1 of 4 in Figure 7". */
  private static String byFigure(List<Row> rows, Predicate<Row> counted) {
    List<String> figures = new ArrayList<>();
    for (List<Row> own : Row.group(rows, row -> row.text(PaperCells.FIGURE)).values()) {
      long count = own.stream().filter(counted).count();
      figures.add(count + " of " + own.size() + " in Figure " + own.get(0).text(PaperCells.FIGURE));
    }
    return Words.list(figures, 3);
  }

  private static Optional<CitedTakeaway> noise(List<Row> cells) {
    List<Row> shaded =
        cells.stream()
            .filter(
                row ->
                    row.get(PaperCells.IMPACT) != null
                        && !row.is(PaperCells.CLASS, ImpactClass.LOW))
            .toList();
    List<Row> noise = shaded.stream().filter(Verdict.NOISE::of).toList();

    return noise.isEmpty()
        ? Optional.empty()
        : Optional.of(
            CitedTakeaway.citing(
                PaperSpec.NOISE,
                "Of the %s classed medium or high, %s cannot be told from noise (%s)."
                    .formatted(
                        Words.count(shaded.size(), "cell"),
                        noise.size(),
                        byFigure(shaded, Verdict.NOISE::of)),
                noise));
  }
}
