package dev.tunelens.testing;

import dev.tunelens.Note;
import dev.tunelens.Study;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small tables for a test, and reads what tunelens makes of them. */
public final class TableFiles {
  private final Path folder;

  public TableFiles(Path folder) {
    this.folder = folder;
  }

  public Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public Study read(String text) {
    return Study.read(write("runs", text));
  }

  /** The names of the columns that have a role, as describe lists them. */
  public static List<String> named(Study study, String role) {
    return column(Rows.having(Rows.of(study.describe()), "role", role), "column");
  }

  /** One of a column's facts, as describe gives it. */
  public static String fact(Study study, String column, String fact) {
    return Rows.one(Rows.of(study.describe()), "column", column).get(fact);
  }

  /** A column's value in each run. */
  public static List<String> values(Study study, String name) {
    return column(Rows.of(study.runs()), name);
  }

  /** The metrics that are analysed when none is named. */
  public static List<String> headlines(Study study) {
    return Rows.text(study.runs(), "json")
        .lines()
        .filter(line -> line.contains("\"headline\":true"))
        .map(line -> line.split("\"", -1)[3])
        .toList();
  }

  /** The text of the note with this code. */
  public static String note(Study study, String code) {
    return study.notes().stream()
        .filter(n -> n.code().equals(code))
        .map(Note::message)
        .collect(Collectors.joining(" "));
  }

  private static List<String> column(List<Map<String, String>> rows, String name) {
    return rows.stream().map(row -> row.get(name)).toList();
  }

  /** A table whose rows are made from their numbers. */
  public Study read(String header, int rows, IntFunction<String> line) {
    return read(
        IntStream.range(0, rows)
            .mapToObj(line)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }
}
