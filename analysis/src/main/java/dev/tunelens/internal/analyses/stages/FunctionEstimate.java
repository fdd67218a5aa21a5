package dev.tunelens.internal.analyses.stages;

/** What an application would take as stateless functions, in seconds and core-seconds. */
record FunctionEstimate(ApplicationRun run, StatelessFunctions functions) {
  double duration() {
    return functions.duration(run.application());
  }

  double cost() {
    return functions.cost(run.application());
  }
}
