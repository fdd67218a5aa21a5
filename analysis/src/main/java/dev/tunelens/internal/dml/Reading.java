package dev.tunelens.internal.dml;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.text.Faults;
import dev.tunelens.internal.text.Source;
import java.util.List;
import java.util.Map;

/** What one file says about each run, and what was wrong with the file. */
record Reading(Map<RunKey, Readings> runs, List<Notice> notices) {
  static final Reading NOTHING = new Reading(Map.of(), List.of());

  static Reading of(Map<RunKey, Readings> runs, Faults faults, Source file) {
    return new Reading(runs, faults.notices(file));
  }
}
