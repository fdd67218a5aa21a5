package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Spark and pandas move a table's columns into the names of folders, such as model=large. People
 * write lr=0.1_bs=32.
 */
final class Partitions {
  private static final Pattern PART =
      Pattern.compile("(?:\\G[,_]|^)([^=,]+)=(.*?)(?=[,_]\\p{L}[^=,]*=|$)");

  private Partitions() {}

  /** The table with a column for each such folder between the input and its file. */
  static RawTable restore(RawTable table, Source file, Input input) {
    Path folders =
        input
            .path()
            .flatMap(root -> file.path().map(root::relativize))
            .map(Path::getParent)
            .orElse(Path.of(""));
    List<TextColumn> columns = new ArrayList<>();
    for (Path folder : folders) {
      PART.matcher(folder.toString())
          .results()
          .filter(part -> table.find(part.group(1)).isEmpty())
          .forEach(
              part -> {
                TextColumn column = new TextColumn(decode(part.group(1)));
                String cell =
                    part.group(2).equals("__HIVE_DEFAULT_PARTITION__") ? "" : decode(part.group(2));
                IntStream.range(0, table.size()).forEach(row -> column.add(row, cell));
                columns.add(column);
              });
    }
    columns.addAll(table.columns());
    return new RawTable(columns, table.places());
  }

  /** Only percent signs escape: a plus stands for itself. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
