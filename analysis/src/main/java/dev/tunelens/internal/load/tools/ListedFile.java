package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that may be a tool's. Its start is read once, and only if its name leaves that open. */
final class ListedFile {
  private static final int HEAD_BYTES = 1 << 13;
  private static final Pattern TEXT =
      Pattern.compile("(?is).*\\.(s?csv|tsv|json|jsonl|ndjson|txt|bench|report)(\\.gz)?");

  final Source source;
  final String name;

  /** Whether the user named the file itself, and not a folder above it. */
  final boolean named;

  private @Nullable String head;

  ListedFile(Source source, boolean named) {
    this.source = source;
    this.name = source.path().map(Folders::name).orElse("");
    this.named = named;
  }

  /** The start of its text. In a folder, that of a file not named as text is empty. */
  String head() {
    if (head == null) {
      head = "";
      if (named || TEXT.matcher(name).matches()) {
        try (InputStream in = source.open()) {
          head = Decoding.text(in.readNBytes(HEAD_BYTES));
        } catch (IOException e) {
          // Whoever reads the file reports this.
          return head;
        }
      }
    }
    return head;
  }

  /** Whether it starts as JSON that has all of these keys. */
  boolean hasKeys(String... keys) {
    return Stream.of(keys).allMatch(key -> head().contains('"' + key + '"'))
        && JsonText.begins(head());
  }

  /** Whether it is a delimited table with all of these columns. */
  boolean hasColumns(String... columns) {
    String start = head().toLowerCase(Locale.ROOT);
    if (!Stream.of(columns).allMatch(start::contains) || JsonText.begins(start)) {
      return false;
    }
    try {
      return Layout.find(source)
          .filter(layout -> Stream.of(columns).allMatch(column -> layout.column(column) >= 0))
          .isPresent();
    } catch (DamagedFile e) {
      return false;
    }
  }

  /** The file itself, as the main file, if the condition holds. */
  List<Source> mainIf(boolean condition) {
    return condition ? List.of(source) : List.of();
  }
}
