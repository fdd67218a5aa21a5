package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Names each sweep by its place in the tree. */
final class Contexts {
  private Contexts() {}

  /** The context of each sweep, in order. Two recordings of one workload never share one. */
  static List<Map<String, String>> of(List<SweepData> sweeps, Consumer<NoteEntry> notes) {
    List<Map<String, String>> contexts = sweeps.stream().map(Contexts::context).toList();
    Map<Map<String, String>, Set<Path>> trees = new HashMap<>();
    for (int i = 0; i < sweeps.size(); i++) {
      trees
          .computeIfAbsent(Group.workload(contexts.get(i)), key -> new HashSet<>())
          .add(tree(sweeps.get(i)));
    }
    Set<Path> alike =
        trees.values().stream()
            .filter(same -> same.size() > 1)
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    for (int i = 0; i < sweeps.size(); i++) {
      Path tree = tree(sweeps.get(i));
      if (alike.contains(tree)) {
        contexts
            .get(i)
            .merge("cluster", ending(tree, alike), (cluster, ending) -> ending + "/" + cluster);
        notes.accept(
            NoteCode.RECORDINGS_APART
                .note(
                    "Several folders record the same workload. They are kept apart as clusters; --by workload,sweep pools them.")
                .at(ending(tree, alike)));
      }
    }
    return contexts;
  }

  /** The folder that holds the sweep's library. */
  private static Path tree(SweepData sweep) {
    return sweep.folder.absolute().resolve("../../../../..").normalize();
  }

  /** The shortest end of a path that none of the others has. */
  private static String ending(Path tree, Set<Path> all) {
    for (int from = tree.getNameCount() - 1; from >= 0; from--) {
      Path end = tree.subpath(from, tree.getNameCount());
      if (all.stream().filter(other -> other.endsWith(end)).count() == 1) {
        return end.toString();
      }
    }
    return tree.toString();
  }

  private static Map<String, String> context(SweepData sweep) {
    SweepFolder folder = sweep.folder;
    String method = folder.ancestor(1);
    String dataset = folder.ancestor(2);
    String cluster = folder.ancestor(3);
    String library = folder.ancestor(4);
    // A sweep that was copied out of its tree is named by its files, and kept apart by its place.
    for (Map.Entry<RunKey, RunValues> run : sweep.runs.entrySet()) {
      String named = run.getValue().dataset;
      if (!named.isEmpty()) {
        if (!named.equalsIgnoreCase(dataset)
            && !run.getKey().algorithm().startsWith(method)
            && !folder.isInTree()) {
          library = dataset;
          cluster = method;
          dataset = named;
          method = run.getKey().method();
        }
        break;
      }
    }
    Map<String, String> context = new LinkedHashMap<>();
    context.put("library", library);
    context.put("cluster", cluster);
    context.put("dataset", dataset);
    context.put("method", method);
    context.put("workload", dataset + "-" + method);
    context.put(Field.SWEEP.name(), folder.kind());
    return context;
  }
}
