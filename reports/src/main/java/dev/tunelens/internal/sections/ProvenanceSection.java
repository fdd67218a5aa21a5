package dev.tunelens.internal.sections;

import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What the report was computed from. */
final class ProvenanceSection {
  private ProvenanceSection() {}

  static Section of(ReportData data) {
    Map<String, Set<String>> facts = new LinkedHashMap<>();
    BiConsumer<String, String> add =
        (name, value) -> facts.computeIfAbsent(name, n -> new LinkedHashSet<>()).add(value);
    for (Findings findings : data.all()) {
      Provenance provenance = findings.provenance();
      add.accept("tunelens", Resources.version());
      for (Origin input : provenance.inputs()) {
        String files = Words.count(Math.max(1, input.count()), "file");
        String size = NumberText.number((double) input.bytes(), Unit.BYTES);
        add.accept(
            "input", input.name() + " (" + input.format() + ", " + files + ", " + size + ")");
      }
      provenance
          .options()
          .forEach((name, value) -> items(value).forEach(item -> add.accept(name, item)));
      add.accept("seed", Long.toString(provenance.seed()));
    }
    // The metric picker shows these.
    facts.remove("metrics");
    Map<String, String> shown = new LinkedHashMap<>();
    facts.forEach((name, values) -> shown.put(name, String.join("; ", values)));
    return new Section(
        "Provenance",
        "",
        shown.isEmpty() ? List.of() : List.of(new Block.Facts(Scope.ALWAYS, shown)));
  }

  private static Stream<String> items(Object option) {
    if (option instanceof Map<?, ?> map) {
      return map.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue());
    }
    return option instanceof Collection<?> list
        ? list.stream().map(String::valueOf)
        : Stream.of(String.valueOf(option));
  }
}
