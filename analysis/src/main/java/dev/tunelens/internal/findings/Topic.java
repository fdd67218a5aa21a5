package dev.tunelens.internal.findings;

/** The question that a takeaway answers. A report's answer takes the topics in this order. */
public enum Topic {
  /** Stands under a report's title. */
  OVERVIEW("What was read", Priority.DETAIL),
  /** Stands above the answer. */
  BLOCKED("What blocks an answer", Priority.MAIN),
  CLAIMS("The paper's claims", Priority.DETAIL),
  PUBLISHED("Against the published figures"),
  DEADLINE("What meets the deadline", Priority.MAIN),
  CHANGED("What changed"),
  TAIL("How bad the tail is"),
  TUNING("Which tuning pays"),
  SHIP("What to ship"),
  MATTERS("What matters"),
  CARRIES("What carries over"),
  DOUBT("What cannot be trusted"),
  FAILURES("What makes runs fail"),
  TIME("Where the time goes"),
  MACHINES("How many machines"),
  NEXT("What to run next"),
  WASTE("What is wasted"),
  POLICY("What another policy would do"),
  WAITING("Who waits"),
  GPU_TIME("Where the GPU time goes"),
  BANDWIDTH("Which tests and hosts are slow"),
  WIRING("What the wiring allows"),
  UNKNOWN("What the runs cannot tell"),
  LEAVE_ALONE("What is safe to leave alone"),
  NOISE("What is no more than noise");

  private final String title;
  private final Priority priority;

  Topic(String title) {
    this(title, Priority.USUAL);
  }

  Topic(String title, Priority priority) {
    this.title = title;
    this.priority = priority;
  }

  public String title() {
    return title;
  }

  /** The priority of its takeaways, unless they declare their own. */
  public Priority priority() {
    return priority;
  }
}
