package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Runs;
import org.jspecify.annotations.Nullable;

/**
 * The values that a parameter was allowed, in words.
 *
 * @param declared whether the input says what was sampled from; null if nothing is sampled
 * @param condition when it is set; empty for always
 * @param baseline a run of the baseline; −1 if there is none
 */
public record AllowedRange(
    Runs runs,
    LevelColumn parameter,
    String values,
    @Nullable Boolean declared,
    String condition,
    int baseline) {
  static AllowedRange of(Runs runs, LevelColumn parameter, NextRuns next) {
    RunSpace space = next.space();
    return new AllowedRange(
        runs,
        parameter,
        space.describe(parameter),
        space.isDeclared(parameter),
        space.condition(parameter),
        next.baseline().map(own -> own.rows()[0]).orElse(-1));
  }

  /** The name that the input has for the parameter. */
  String name() {
    return NameClashes.original(parameter.name(), runs.notes());
  }

  String baselineValue() {
    return baseline < 0 ? "" : parameter.text(baseline);
  }
}
