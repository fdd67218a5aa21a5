package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;

/** An interaction of two parameters on a metric, with its verdict. */
record TestedInteraction(
    Field metric, Ranking.Interaction pair, double adjustedP, Verdict verdict) {}
