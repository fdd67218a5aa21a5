package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import java.util.List;
import java.util.stream.Stream;

/** What a piece of advice is about. */
public enum AdviceKind implements Labelled {
  CACHING("Cache what is computed again"),
  ELASTICITY("Give idle cores back"),
  DRIVER("Iterations take much of the time"),
  SKEW("A few tasks hold a stage up"),
  SPILL("Tasks spill to disk"),
  GC("Garbage collection takes too long"),
  HEAP("Change the memory"),
  SMALL_FILES("The files are too small"),
  BROADCAST("Broadcast a join's small side"),
  CROSS_JOIN("A join pairs every row with every other"),
  TOO_MANY_PARTITIONS("Use fewer partitions"),
  TOO_FEW_PARTITIONS("Use more partitions"),
  WAITING("Time goes on waiting");

  private final String headline;

  AdviceKind(String headline) {
    this.headline = headline;
  }

  String headline() {
    return headline;
  }

  /** Declares a takeaway code for each kind. */
  public static List<TakeawayCode> declare(AnalysisSpec analysis) {
    return Stream.of(values())
        .map(
            kind ->
                analysis.takeaway(kind.code().name(), kind.code().topic(), kind.code().priority()))
        .toList();
  }

  TakeawayCode code() {
    return new TakeawayCode("advice-" + label().replace('_', '-'), Topic.TIME, Priority.MAIN);
  }
}
