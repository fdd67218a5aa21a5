package dev.tunelens.internal.model.requests;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.Unit;
import java.util.List;

/**
 * Request logs, in the order in which they were named; a folder's, from the earliest. They are
 * never pooled.
 *
 * @param ordered whether the first is known to be the baseline
 */
public record RequestFiles(
    List<Requests> logs, boolean ordered, List<NoteEntry> notes, List<Origin> origins) {
  /** The unit, which all the logs share. */
  public Unit unit() {
    return logs.get(0).unit();
  }
}
