package dev.tunelens.internal.findings;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteEntry;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names the files of an input relative to the folder that holds it, as pages get passed on. */
public final class RelativeNames {
  /** Each absolute path, with what stands for it. */
  private final Map<String, String> names = new TreeMap<>(Comparator.<String>reverseOrder());

  private final Pattern paths;

  private RelativeNames(Set<Path> roots) {
    for (Path root : roots) {
      // Inputs of one name keep as many folders as tell them apart.
      Path name = root.subpath(root.getNameCount() - 1, root.getNameCount());
      while (name.getNameCount() < root.getNameCount() && isShared(name, roots)) {
        name = root.subpath(root.getNameCount() - name.getNameCount() - 1, root.getNameCount());
      }
      names.put(root.toString(), name.toString());
    }
    paths =
        Pattern.compile(
            names.keySet().stream()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<![\\w.-])(?:", ")")));
  }

  private static boolean isShared(Path name, Set<Path> roots) {
    return roots.stream().filter(root -> root.endsWith(name)).limit(2).count() > 1;
  }

  /** The same findings, with every absolute path of their inputs shortened. */
  public static List<Findings> in(List<Findings> all) {
    Set<Path> roots =
        all.stream()
            .flatMap(findings -> findings.provenance().inputs().stream())
            .flatMap(input -> input.roots().stream())
            .collect(Collectors.toSet());
    return roots.isEmpty() ? all : all.stream().map(new RelativeNames(roots)::findings).toList();
  }

  private Findings findings(Findings findings) {
    Provenance provenance = findings.provenance();
    Map<Map<String, String>, String> labels = new LinkedHashMap<>();
    findings.labels().forEach((key, label) -> labels.put(key(key), text(label)));
    Map<String, Object> options = new LinkedHashMap<>(provenance.options());
    options.replaceAll(
        (name, value) ->
            value instanceof List<?> items ? items.stream().map(this::cell).toList() : value);
    return new Findings(
        findings.analysis(),
        findings.tables().stream().map(table -> table.withText(this::text)).toList(),
        findings.notes().stream().map(this::note).toList(),
        findings.takeaways().stream()
            .map(one -> one.withText(this::text).about(key(one.context())))
            .toList(),
        labels,
        new Provenance(
            provenance.inputs().stream().map(input -> input.named(text(input.name()))).toList(),
            options,
            provenance.seed()),
        findings.onRequest(),
        findings.options());
  }

  private NoteEntry note(NoteEntry note) {
    return new NoteEntry(
        note.code(),
        note.kind(),
        text(note.message()),
        text(note.place()),
        key(note.context()),
        note.columns());
  }

  private Map<String, String> key(Map<String, String> key) {
    Map<String, String> shown = new LinkedHashMap<>(key);
    shown.replaceAll((column, value) -> text(value));
    return shown;
  }

  private Object cell(Object value) {
    return value instanceof String text ? text(text) : value;
  }

  private String text(String text) {
    return text.contains(File.separator)
        ? paths
            .matcher(text)
            .replaceAll(path -> Matcher.quoteReplacement(requireNonNull(names.get(path.group()))))
        : text;
  }
}
