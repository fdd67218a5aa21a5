package dev.tunelens.internal.findings;

import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.model.Origin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an answer was computed from. It holds no clock time, so reruns give the same bytes. */
public record Provenance(List<Origin> inputs, Map<String, Object> options, long seed) {

  /** The local files that were read. */
  public List<Path> files() {
    return inputs.stream().flatMap(input -> input.files().stream()).toList();
  }

  /** The version, inputs, options and seed, as plain maps and lists. */
  public Map<String, Object> asMap() {
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("version", Resources.version());
    all.put("inputs", inputs.stream().map(Provenance::asMap).toList());
    all.put("options", options);
    all.put("seed", seed);
    return all;
  }

  private static Map<String, Object> asMap(Origin input) {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("name", input.name());
    facts.put("format", input.format());
    facts.put("files", input.count());
    facts.put("bytes", input.bytes());
    if (!input.sources().isEmpty()) {
      facts.put("saved_from", input.sources());
    }
    return facts;
  }
}
