package dev.tunelens.internal.load.joblogs;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a delimited file's header, or stands in for one that it lacks. */
final class Headers {
  private Headers() {}

  static Optional<Layout> find(Source file, List<String> columns) {
    try {
      return Optional.of(Layout.of(file, columns));
    } catch (DamagedFile e) {
      return Optional.empty();
    }
  }

  static boolean has(Source file, List<String> columns) {
    return find(file, columns).isPresent();
  }

  /** The start of a file, as text. */
  static String head(Source file) throws DamagedFile {
    try {
      byte[] head = file.head();
      if (Source.isLfsPointer(head)) {
        throw DamagedFile.lfsPointer(file);
      }
      return Decoding.text(head);
    } catch (IOException e) {
      throw DamagedFile.unreadable(file.name() + ": " + Words.cause(e));
    }
  }

  /** The layout of a file with no header, under the names that the user gave. */
  static Layout given(Source file, List<String> names) throws DamagedFile {
    List<String> rows = head(file).lines().filter(line -> !line.isBlank()).limit(50).toList();
    for (char separator : new char[] {'|', '\t', ';', ','}) {
      if (rows.stream()
          .map(row -> row.split(Pattern.quote(String.valueOf(separator)), -1))
          .anyMatch(
              fields ->
                  fields.length == names.size()
                      || (fields.length == names.size() + 1 && fields[names.size()].isBlank()))) {
        return new Layout(separator, 0, names, NumberStyle.UNSURE, false);
      }
    }
    int fields =
        rows.isEmpty()
            ? 0
            : rows.get(0).split(rows.get(0).contains("|") ? "\\|" : "[,;\t]", -1).length;
    throw TraceException.usage(
        "--columns names %s, but the first row of %s has %s. Name every column in order or, if the file has a header, give pairs such as submit=created."
            .formatted(Words.count(names.size(), "column"), file.name(), fields));
  }
}
