package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.paper.PaperSpec.Support;
import org.jspecify.annotations.Nullable;

/**
 * A claim of the paper, and in how many cases it holds.
 *
 * @param evidence what was found, or what the input lacks for a test
 */
record JudgedClaim(
    String source,
    String claim,
    Support support,
    @Nullable Long holds,
    @Nullable Long cases,
    String evidence) {
  private static final double SUPPORTED = 2.0 / 3;
  private static final double PARTLY = 0.2;

  static JudgedClaim untestable(String source, String claim, String lacking) {
    return new JudgedClaim(source, claim, Support.NOT_TESTABLE, null, null, lacking);
  }

  /** Judges by the share of the cases in which it holds. */
  static JudgedClaim of(
      String source, String claim, long holds, long cases, String evidence, String lacking) {
    if (cases == 0) {
      return untestable(source, claim, lacking);
    }
    Support support = support(holds >= SUPPORTED * cases, holds >= PARTLY * cases);
    return new JudgedClaim(source, claim, support, holds, cases, evidence);
  }

  static Support support(boolean fully, boolean partly) {
    return fully ? Support.SUPPORTED : partly ? Support.PARTLY_SUPPORTED : Support.NOT_SUPPORTED;
  }
}
