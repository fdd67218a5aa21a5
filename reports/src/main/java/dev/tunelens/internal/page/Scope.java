package dev.tunelens.internal.page;

/** Which choice of the page's pickers shows something. An empty part means any choice. */
public record Scope(String workload, String metric) {
  public static final Scope ALWAYS = new Scope("", "");
}
