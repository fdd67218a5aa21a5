package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.analyses.stages.StagesSpec.OtherSize;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Fills the table {@code what_if}: an application's time with other numbers of slots. */
final class WhatIf {
  private WhatIf() {}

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
      RowBuilder row =
          tables
              .row(OtherSize.TABLE, run)
              .set(OtherSize.SLOTS, slots)
              .set(OtherSize.OWN_ERROR, replay.ownError());
      if (replay.isFaithful()) {
        TaskReplay.Prediction then = replay.at(slots);
        row.set(OtherSize.STAGE_TIME, then.stageTime())
            .set(OtherSize.DURATION, then.duration())
            .set(OtherSize.CORE_SECONDS, then.coreSeconds());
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
