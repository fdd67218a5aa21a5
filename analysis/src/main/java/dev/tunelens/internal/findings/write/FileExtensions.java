package dev.tunelens.internal.findings.write;

import dev.tunelens.TraceException;
import java.util.Locale;
import java.util.Optional;

/** Refuses a file whose ending promises a format that it would not hold. */
public final class FileExtensions {
  private FileExtensions() {}

  /** For a file that gets a table. */
  public static void checkTable(String file) {
    String ending = ending(file);
    Optional<String> remedy =
        switch (ending) {
          case "pdf" ->
              Optional.of(
                  "For figures, give --figures DIR --figure-format pdf. A page, FILE.html, prints to PDF from a browser.");
          case "png", "svg", "jpg", "jpeg", "gif", "webp", "eps" ->
              Optional.of("For figures, give --figures DIR and --figure-format svg or png.");
          case "tsv", "xls", "xlsx", "ods", "parquet" ->
              Optional.of("Write a table as FILE.csv, with a verb such as impact or runs.");
          case "doc", "docx", "odt", "ppt", "pptx" -> Optional.of("Write FILE.html for a page.");
          default -> Optional.empty();
        };
    if (remedy.isPresent()) {
      throw TraceException.usage(
          "Cannot write "
              + file
              + ": a table or a page cannot be a ."
              + ending
              + " file. "
              + remedy.get());
    }
  }

  /** For a file that gets a page. */
  public static void checkPage(String file) {
    checkTable(file);
    if (ending(file).matches("csv|json|md|markdown|txt|tex")) {
      throw TraceException.usage(
          "Cannot write "
              + file
              + ": a report is an HTML page, so name it FILE.html. For a table as CSV, JSON, Markdown or LaTeX, use a verb such as impact or jobs.");
    }
  }

  private static String ending(String file) {
    int dot = file.lastIndexOf('.');
    return dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}
