package dev.tunelens.internal.shell;

import dev.tunelens.Inputs;
import dev.tunelens.Interconnect;
import dev.tunelens.JobLog;
import dev.tunelens.Note;
import dev.tunelens.Report;
import dev.tunelens.RequestLog;
import dev.tunelens.Result;
import dev.tunelens.Sizing;
import dev.tunelens.Study;
import dev.tunelens.Takeaway;
import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.write.Terminal;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/**
 * The text of {@code help()}. It comes from the Javadoc, as the build puts the public types'
 * sources in the jar.
 */
final class Help {
  private static final List<Class<?>> TYPES =
      List.of(
          Commands.class,
          Study.class,
          Result.class,
          Report.class,
          Sizing.class,
          JobLog.class,
          RequestLog.class,
          Interconnect.class,
          Inputs.class,
          Takeaway.class,
          Note.class);
  private static final Pattern METHOD =
      Pattern.compile(
          "/\\*\\*((?:[^*]++|\\*(?!/))*+)\\*/\\s*public (static )?([\\w<>., \\[\\]]+) (\\w+)\\(([^)]*)\\)");

  private record Entry(String name, String call, String comment) {
    String summary() {
      return comment.split("(?<=\\.) (?=[A-Z])| @", 2)[0];
    }
  }

  private Help() {}

  static String overview() {
    return list(entries(Commands.class), entry -> entry.comment)
        + wrap(
            "Runs on the command line are loaded as study; read others with Study.read(\"file or folder\"). Then help(study) lists its methods and columns, and study.runs().table() is a Tablesaw table. Tablesaw, jsplot and commons-math3's statistics are imported.");
  }

  static String on(Object value) {
    if (value instanceof String name) {
      List<Entry> found =
          Stream.concat(
                  TYPES.stream()
                      .flatMap(type -> entries(type).stream())
                      .filter(entry -> entry.name.equalsIgnoreCase(name)),
                  recipes().stream().filter(entry -> entry.call.contains("." + name + "(")))
              .toList();
      return found.isEmpty()
          ? wrap("No method is named " + Words.quote(name) + ". Try help(study) or help().")
          : list(
              found,
              entry ->
                  entry
                      .comment
                      .replaceAll(" @param (\\w+)", " | $1:")
                      .replace(" @return", " | Gives")
                      .replace(" @throws TraceException", " | Fails"));
    }
    Class<?> type = value instanceof Class<?> named ? named : value.getClass();
    return methods(type) + contents(value);
  }

  private static String methods(Class<?> type) {
    if (TYPES.contains(type)) {
      return list(entries(type), Entry::summary);
    }
    if (type == Table.class) {
      return list(recipes(), entry -> entry.comment);
    }
    if (Figure.class.isAssignableFrom(type)) {
      return list(
          List.of(
              new Entry(
                  "",
                  "f.setLayout(Layout.builder().title(\"T\").yAxis(Axis.builder().title(\"Y\").type(Axis.Type.LOG).build()).build())",
                  "Sets a title, axes, a font or a size. What it does not set stays in one of our figures, but an axis needs its title again."),
              new Entry(
                  "",
                  "plot(f), save(f, \"f.pdf\", \"3.3x2.2in\")",
                  "Shows it; saves it as .pdf, .svg or .png.")),
          entry -> entry.comment);
    }
    return wrap(
        type.getSimpleName()
            + " has: "
            + Stream.of(type.getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class)
                .map(Method::getName)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", ")));
  }

  private static String contents(Object value) {
    if (value instanceof Study study) {
      Table columns = study.describe().table();
      Map<String, List<String>> byRole = new LinkedHashMap<>();
      for (tech.tablesaw.api.Row column : columns) {
        String unit = column.getString("unit");
        byRole
            .computeIfAbsent(column.getString("role"), role -> new ArrayList<>())
            .add(column.getString("column") + (unit.isEmpty() ? "" : " (" + unit + ")"));
      }
      return byRole.entrySet().stream()
          .map(
              role ->
                  Terminal.wrap(
                      role.getKey() + ": ", String.join(", ", role.getValue()), Terminal.width()))
          .collect(Collectors.joining("", "\nColumns, by role\n", ""));
    }
    if (value instanceof Result result) {
      return "\n" + wrap("Tables: " + String.join(", ", result.tableNames()));
    }
    return value instanceof Table table
        ? "\n"
            + wrap(
                table.columns().stream()
                    .map(
                        column ->
                            column.name()
                                + " ("
                                + column.type().name().toLowerCase(Locale.ROOT)
                                + ")")
                    .collect(Collectors.joining(", ", "Columns: ", "")))
        : "";
  }

  private static List<Entry> entries(Class<?> type) {
    String name = type.getSimpleName();
    return METHOD
        .matcher(Resources.text(Help.class, "api/" + name + ".java"))
        .results()
        .map(
            found -> {
              String owner =
                  type == Commands.class
                      ? ""
                      : (found.group(2) == null ? StringUtils.uncapitalize(name) : name) + ".";
              String result = found.group(3).matches("void|Path") ? "" : " -> " + found.group(3);
              return new Entry(
                  found.group(4),
                  owner
                      + found.group(4)
                      + "("
                      + StringUtils.normalizeSpace(found.group(5))
                      + ")"
                      + result,
                  plain(found.group(1)));
            })
        .toList();
  }

  private static String plain(String javadoc) {
    return StringUtils.normalizeSpace(javadoc.replaceAll("(?m)^\\s*\\*", ""))
        .replaceAll("\\{@(?:code|link) #?([^}]*)}", "$1")
        .replaceAll("</?(p|pre)>", "")
        .replace("&lt;", "<")
        .replace("&gt;", ">");
  }

  private static String list(List<Entry> entries, Function<Entry, String> text) {
    return entries.stream()
        .map(
            entry ->
                entry.call
                    + "\n"
                    + Stream.of(text.apply(entry).split(" \\| ", -1))
                        .map(line -> Terminal.wrap("", line, Terminal.width() - 4).indent(4))
                        .collect(Collectors.joining()))
        .collect(Collectors.joining());
  }

  private static String wrap(String text) {
    return Terminal.wrap("", text, Terminal.width());
  }

  /** Tablesaw's Javadoc is not at hand, and has hundreds of methods. */
  private static List<Entry> recipes() {
    return Resources.text(Help.class, "tables.txt")
        .lines()
        .map(line -> line.split(" \\| ", 2))
        .map(parts -> new Entry("", parts[0], parts[1]))
        .toList();
  }
}
