package dev.tunelens.internal.analyses.describe;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.stream.IntStream;

/** A group, with the parameters that vary in it and the configurations that they form. */
record GroupProfile(Group group, List<LevelColumn> varied, List<Configuration> configurations) {
  static GroupProfile of(Group group) {
    List<LevelColumn> varied = group.varied();
    return new GroupProfile(group, varied, Configuration.of(group.rows(), varied));
  }

  long finished() {
    return IntStream.of(group.rows()).filter(group.runs()::isFinished).count();
  }

  /** Rounded down. */
  long medianRepeats() {
    return (long)
        Descriptive.median(configurations.stream().mapToDouble(one -> one.rows().length).toArray());
  }
}
