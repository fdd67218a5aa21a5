package dev.tunelens.testing;

import dev.tunelens.Study;

/** The paper's traces, read once for all tests of a module. */
public final class Release {
  private static Study study;

  private Release() {}

  public static synchronized Study study() {
    if (study == null) {
      study = Study.read(SharedData.path("dml/traces"));
    }
    return study;
  }
}
