package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.analyses.stages.StagesSpec.OtherSize;
import dev.tunelens.internal.analyses.stages.TaskReplay.Prediction;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * An application's time with another number of slots.
 *
 * @param ownError by what share a replay at the application's own size misses
 */
record WhatIf(ApplicationRun run, int slots, Prediction prediction, double ownError) {
  private static final Prediction DECLINED = new Prediction(Double.NaN, Double.NaN, Double.NaN);

  /** Without slots asked for, it takes half, all and twice its own, and has no takeaway. */
  static Optional<CitedTakeaway> add(
      ApplicationTables tables, ApplicationRun run, List<Integer> asked, FindingsBuilder builder) {
    Application application = run.application();
    TaskReplay replay = new TaskReplay(application);
    if (!run.isWhole() || !replay.isPossible()) {
      if (!asked.isEmpty()) {
        builder.note(
            NoteCode.REPLAY_DECLINED
                .note(
                    "An application cannot be replayed without its executors and the time of each task. Name its whole event log.")
                .at(application.label()));
      }
      return Optional.empty();
    }
    int own = replay.mostSlots();
    int from = tables.size(OtherSize.TABLE);
    Map<Integer, Double> predicted = new LinkedHashMap<>();
    for (int slots :
        (asked.isEmpty() ? Stream.of(Math.max(1, own / 2), own, 2 * own) : asked.stream())
            .distinct()
            .toList()) {
      Prediction then = replay.isFaithful() ? replay.at(slots) : DECLINED;
      tables.add(OtherSize.TABLE, run, new WhatIf(run, slots, then, replay.ownError()));
      if (replay.isFaithful()) {
        predicted.put(slots, then.duration());
      }
    }
    DoubleFunction<String> time =
        NumberText.durations(
            DoubleStream.concat(
                    DoubleStream.of(application.duration()),
                    predicted.values().stream().mapToDouble(Double::doubleValue))
                .toArray());
    List<String> each =
        predicted.entrySet().stream()
            .map(one -> time.apply(one.getValue()) + " with " + one.getKey())
            .toList();
    String miss = NumberText.percent(Math.abs(replay.ownError()));
    String text =
        replay.isFaithful()
            ? "It took %s with %s, and would take an estimated %s. A replay at its own size is within %s. Tasks are taken to last as long as they did, which fails where they share processors or disks."
                .formatted(
                    time.apply(application.duration()),
                    Words.count(own, "slot"),
                    Words.list(each, 8),
                    miss)
            : "There is no prediction for other executors: a replay at its own size misses the stages' time by %s, more than the %s allowed. Something other than free slots decided when tasks ran, such as locality."
                .formatted(miss, NumberText.percent(TaskReplay.TOLERANCE));
    if (!replay.isFaithful() && !asked.isEmpty()) {
      builder.note(
          NoteCode.REPLAY_DECLINED
              .note(
                  "A replay at an application's own size misses by over 15%, so other sizes are not predicted.")
              .at(application.label()));
    }
    return asked.isEmpty()
        ? Optional.empty()
        : Optional.of(tables.citing(StagesSpec.WHAT_IF, text, OtherSize.TABLE, from));
  }
}
