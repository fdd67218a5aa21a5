package dev.tunelens.internal.analyses.queries;

import dev.tunelens.internal.model.spark.Operator;

/** One metric of an operator in a plan. */
record OperatorMetric(OperatorNode node, Operator.Reading reading) {}
