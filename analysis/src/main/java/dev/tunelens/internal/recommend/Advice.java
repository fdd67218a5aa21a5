package dev.tunelens.internal.recommend;

import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.LevelColumn;
import java.util.List;
import java.util.Optional;

/** All that was found for one group. */
record Advice(
    Group group,
    Shortlist shortlist,
    Optional<Configuration> baseline,
    Optional<Prospect> prospect) {
  List<LevelColumn> varied() {
    return group.varied(group.rows());
  }
}
