package dev.tunelens.internal.findings.write;

import dev.tunelens.TraceException;
import dev.tunelens.internal.findings.CellText;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The main table as a {@code tabular} with booktabs' rules, with numbers in human form. */
final class LatexOutput {
  /** Characters that LaTeX would read as markup, join into others, or lack in its default fonts. */
  private static final Map<String, String> SPELLED =
      Stream.of(
              "\\ \\textbackslash{}",
              "~ \\textasciitilde{}",
              "^ \\textasciicircum{}",
              "< \\textless{}",
              "> \\textgreater{}",
              "| \\textbar{}",
              "` \\textasciigrave{}",
              "\" \\texttt{\"}",
              "[ {[}",
              "* {*}",
              "≈ $\\approx$",
              "≥ $\\geq$",
              "≤ $\\leq$",
              "≠ $\\neq$",
              "− $-$",
              "∞ $\\infty$")
          .collect(Collectors.toMap(pair -> pair.substring(0, 1), pair -> pair.substring(2)));

  private LatexOutput() {}

  static void write(ResultTable table, Writer out) throws IOException {
    List<Row> rows = table.rows();
    CellText readings = CellText.of(rows);
    List<Column<?>> columns =
        table.columns().stream().filter(column -> isShown(column, table, rows)).toList();
    if (columns.isEmpty()) {
      throw TraceException.usage(
          "This result has no table to set in LaTeX. Use markdown, or the table of another verb.");
    }
    out.write("% Needs \\usepackage{booktabs}.\n");
    List<String> omitted =
        table.columns().stream()
            .filter(column -> !columns.contains(column))
            .map(column -> Terminal.printable(column.name()))
            .toList();
    if (!omitted.isEmpty()) {
      out.write("% Columns left out: " + String.join(", ", omitted) + "\n");
    }
    out.write(
        columns.stream()
            .map(column -> column.numeric() ? "r" : "l")
            .collect(Collectors.joining("", "\\begin{tabular}{", "}\n\\toprule\n")));
    out.write(line(columns, Column::name) + "\\midrule\n");
    for (Row row : rows) {
      out.write(line(columns, column -> readings.shown(row, column)));
    }
    out.write("\\bottomrule\n\\end{tabular}\n");
  }

  /** A page has no room for details, or for a part of the groups' key that all rows share. */
  private static boolean isShown(Column<?> column, ResultTable table, List<Row> rows) {
    return table.context().contains(column.name())
        ? rows.stream().map(row -> row.text(column)).distinct().count() > 1
        : column.rank().compareTo(Rank.USEFUL) <= 0;
  }

  private static String line(List<Column<?>> columns, Function<Column<?>, String> cell) {
    return columns.stream()
        .map(
            column ->
                column.numeric()
                    ? escape(cell.apply(column)).replaceFirst("^-(?=\\d)", "\\$-\\$")
                    : escape(cell.apply(column)))
        .collect(Collectors.joining(" & ", "", " \\\\\n"))
        // After a rule, booktabs would read a parenthesis as its argument.
        .replaceFirst("^\\(", "{(}");
  }

  private static String escape(String text) {
    return Terminal.printable(text)
        .codePoints()
        .mapToObj(Character::toString)
        .map(
            one ->
                "#$%&_{}".contains(one) ? "\\" + one : SPELLED.getOrDefault(one, beyondLatin(one)))
        .collect(Collectors.joining())
        .replaceAll("([-',])(?=\\1)", "$1{}");
  }

  /**
   * Greek is set as mathematics. Other scripts need XeLaTeX or LuaLaTeX, so pdfLaTeX gets their
   * code points.
   */
  private static String beyondLatin(String one) {
    int code = one.codePointAt(0);
    if (code <= 0xff || "†…–—‘’“”€→łŁšŠžŽčČ".contains(one)) {
      return one;
    }
    if (one.matches("[α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ]")) {
      String name =
          StringUtils.substringAfterLast(Character.getName(code), " ")
              .toLowerCase(Locale.ROOT)
              .replace("lamda", "lambda");
      return "$\\" + (Character.isUpperCase(code) ? StringUtils.capitalize(name) : name) + "$";
    }
    return String.format(Locale.ROOT, "\\ifdefined\\Umathchar %s\\else{[U+%04X]}\\fi{}", one, code);
  }
}
