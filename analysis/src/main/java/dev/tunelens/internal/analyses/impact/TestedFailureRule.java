package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.MetricColumn;

/**
 * A condition under which runs fail or lack a metric, with its test.
 *
 * @param failedRuns the ids of all the group's runs that do so, whatever the condition
 */
record TestedFailureRule(
    MetricColumn metric, FailureRule rule, double adjustedP, String failedRuns) {
  Verdict verdict() {
    return adjustedP > Impact.FALSE_DISCOVERIES ? Verdict.NOISE : Verdict.EFFECT;
  }
}
