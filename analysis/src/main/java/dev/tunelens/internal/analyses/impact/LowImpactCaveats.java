package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.FailureRates;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Why a parameter with a small impact may still not be one to leave alone. */
final class LowImpactCaveats {
  private final Set<List<Object>> failing;

  LowImpactCaveats(Findings findings) {
    this.failing =
        findings.rows(FailureRates.TABLE).stream()
            .filter(
                row ->
                    Verdict.EFFECT.of(row)
                        || row.number(FailureRates.FAILED) == row.number(FailureRates.RUNS))
            .map(row -> key(row, FailureRates.PARAMETER))
            .collect(Collectors.toSet());
  }

  private static List<Object> key(Row row, Column<String> parameter) {
    return List.of(row.context(), row.text(parameter));
  }

  /** Whether runs fail with it, or its flat average hides help in one place and harm in another. */
  boolean applyTo(Row impact) {
    double throughOthers = impact.number(Impacts.TOTAL_SHARE) - impact.number(Impacts.SHARE);
    return failing.contains(key(impact, Impacts.PARAMETER))
        || (Verdict.EFFECT.of(impact) && throughOthers >= SurrogateTakeaways.NOTABLE_SHARE);
  }
}
