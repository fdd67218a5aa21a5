package dev.tunelens.internal.findings;

import java.util.ArrayList;
import java.util.List;

/** The declaration of an analysis: its id, and every table and takeaway that it can give. */
public final class AnalysisSpec {
  private final String id;
  private final List<TableSpec<?>> tables;
  private final List<TakeawayCode> codes = new ArrayList<>();

  /** The id is the verb's name. The main table comes first. */
  public AnalysisSpec(String id, TableSpec<?>... tables) {
    this.id = id;
    this.tables = List.of(tables);
  }

  public String id() {
    return id;
  }

  public List<TableSpec<?>> tables() {
    return tables;
  }

  public List<TakeawayCode> codes() {
    return List.copyOf(codes);
  }

  /** Declares a kind of takeaway. */
  public TakeawayCode takeaway(String code, Topic topic) {
    return takeaway(code, topic, topic.priority());
  }

  /** Declares one that a report says sooner or later than others of its topic. */
  public TakeawayCode takeaway(String code, Topic topic, Priority priority) {
    TakeawayCode declared = new TakeawayCode(code, topic, priority);
    codes.add(declared);
    return declared;
  }
}
