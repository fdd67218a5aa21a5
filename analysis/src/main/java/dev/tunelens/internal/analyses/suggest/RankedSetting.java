package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Runs;

/** One setting of the run to make that has this rank. */
public record RankedSetting(int rank, String parameter, String value) {
  /** The user's program knows a parameter by the name that it had before any clash with ours. */
  public static RankedSetting of(int rank, LevelColumn parameter, String value, Runs runs) {
    return new RankedSetting(rank, NameClashes.original(parameter.name(), runs.notes()), value);
  }
}
