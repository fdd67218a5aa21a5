package dev.tunelens.internal.write;

import dev.tunelens.internal.base.FoldedNotice;
import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Readings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Sheet;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The takeaways, the main table and the notes as Markdown, with numbers in human form. */
final class MarkdownOutput {
  /** What could start markup or a link. An underscore inside a word cannot. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]|~$#!@]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//)|(?<=www)\\.");

  private MarkdownOutput() {}

  static void write(Findings findings, Writer out) throws IOException {
    for (Conclusion takeaway : findings.overall()) {
      out.write("- " + escape(takeaway.text()) + "\n");
    }
    if (findings.main().isShown()) {
      out.write(findings.overall().isEmpty() ? "" : "\n");
      table(findings.main(), out);
    }
    if (!findings.notices().isEmpty()) {
      out.write("\nNotes:\n\n");
    }
    for (FoldedNotice note : findings.notes()) {
      out.write("- " + (note.warning() ? "**Warning:** " : "") + escape(note.text()) + "\n");
    }
  }

  private static void table(Sheet sheet, Writer out) throws IOException {
    List<Heading> headings =
        sheet.headings().stream().filter(h -> h.rank() != Heading.HIDDEN).toList();
    out.write(line(headings, heading -> escape(heading.name())));
    out.write(line(headings, heading -> heading.numeric() ? "---:" : "---"));
    List<Row> rows = sheet.rows();
    Readings readings = Readings.of(rows);
    for (Row row : rows) {
      out.write(line(headings, heading -> escape(readings.shown(row, heading))));
    }
  }

  private static String line(List<Heading> headings, Function<Heading, String> cell) {
    return headings.stream().map(cell).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String escape(String text) {
    return MARKUP
        .matcher(Terminal.printable(text))
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
