package dev.tunelens.internal.page;

import dev.tunelens.internal.base.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.WriterOutput;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A whole report.
 *
 * @param workloads the choices of the workload picker; the page opens on {@code firstWorkload}
 * @param metrics the choices of the metric picker; the page opens on the first
 */
public record Page(
    String title,
    String subtitle,
    List<String> workloads,
    String firstWorkload,
    List<String> metrics,
    List<Section> sections) {

  public void write(Writer out) {
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, Page.class.getClassLoader(), "dev.tunelens.internal.templates")
        .render("page.jte", this, new WriterOutput(out));
  }

  /** Whether a block is hidden when the page opens. */
  public boolean hides(Scope scope) {
    boolean otherWorkload = !scope.workload().isEmpty() && !scope.workload().equals(firstWorkload);
    return otherWorkload || metrics.indexOf(scope.metric()) > 0;
  }

  /** A scope as the pickers' positions, "2,0"; −1 for any. No user's text need go in attributes. */
  public String positions(Scope scope) {
    return workloads.indexOf(scope.workload()) + "," + metrics.indexOf(scope.metric());
  }

  public static String asset(String name) {
    return Resources.text(Page.class, name);
  }

  /** The page's script, which does nothing until it is started. */
  public static String script() {
    return Stream.of(
            "tables",
            "filter",
            "runs",
            "layout",
            "coordinates",
            "print",
            "svg",
            "figures",
            "address",
            "answer",
            "page")
        .map(name -> asset(name + ".js"))
        .collect(Collectors.joining("\n"));
  }

  /** plotly.js, gzipped, in base64. */
  public static String plotly() {
    return Base64.getEncoder().encodeToString(Resources.bytes(Page.class, "plotly.js.gz"));
  }
}
