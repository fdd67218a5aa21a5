package dev.tunelens.internal.model;

/** How a run ended. Only finished runs are analysed; the others are counted in a note. */
public final class Status {
  public static final String FINISHED = "finished";
  public static final String FAILED = "failed";
  public static final String UNFINISHED = "unfinished";

  private Status() {}
}
