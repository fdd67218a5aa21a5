package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.model.runs.Field;

/**
 * A metric at one level of a parameter.
 *
 * @param logScale whether the parameter was sampled on a logarithmic scale
 */
record LevelResponse(Field metric, Factor factor, Effect.Response response, boolean logScale) {}
