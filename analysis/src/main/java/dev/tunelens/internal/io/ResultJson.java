package dev.tunelens.internal.io;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Knows the JSON that tunelens writes. */
public final class ResultJson {
  private static final Set<String> TOP_KEYS =
      Set.of("schema_version", "tables", "notes", "takeaways", "provenance");

  private ResultJson() {}

  /** Whether the file is the JSON output of any verb. */
  public static boolean isOurs(Source file) {
    Set<String> keys = new HashSet<>();
    try {
      String head = Decoding.text(file.head());
      if (!JsonText.begins(head)
          || TOP_KEYS.stream().noneMatch(key -> head.contains('"' + key + '"'))) {
        return false;
      }
      try (JsonParser json = JsonText.parser(file)) {
        json.nextToken();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          keys.add(key);
          if (keys.containsAll(Set.of("schema_version", "tables"))) {
            return true;
          }
          json.nextToken();
          json.skipChildren();
        }
      }
      return false;
    } catch (IOException e) {
      return false;
    }
  }
}
