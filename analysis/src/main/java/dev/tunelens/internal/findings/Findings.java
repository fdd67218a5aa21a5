package dev.tunelens.internal.findings;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NameClashes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The answer of one analysis.
 *
 * @param tables the main table first, named after the verb
 * @param labels a short name for each group's key
 * @param onRequest the tables that were not built, since nobody asked for them
 * @param options those under which it was worked out
 */
public record Findings(
    AnalysisSpec analysis,
    List<ResultTable> tables,
    List<NoteEntry> notes,
    List<CitedTakeaway> takeaways,
    Map<Map<String, String>, String> labels,
    Provenance provenance,
    List<String> onRequest,
    Options<?> options) {

  /** A grouping column that has the name of one of a table's own is renamed in every table. */
  public Findings {
    assert tables.stream().allMatch(table -> analysis.tables().contains(table.spec()));
    assert takeaways.stream().allMatch(takeaway -> analysis.codes().contains(takeaway.code()))
        || analysis.codes().isEmpty();
    List<NoteEntry> renamed = new ArrayList<>();
    for (String key :
        tables.stream().flatMap(t -> t.context().stream().filter(t::clashes)).distinct().toList()) {
      Set<String> taken = new HashSet<>();
      tables.forEach(table -> table.columns().forEach(column -> taken.add(column.name())));
      String name = NameClashes.rename(key, taken::contains, renamed::add);
      tables = tables.stream().map(table -> table.renaming(key, name)).toList();
    }
    notes = Stream.concat(notes.stream(), renamed.stream()).toList();
  }

  public Findings(
      AnalysisSpec analysis,
      List<ResultTable> tables,
      List<NoteEntry> notes,
      List<CitedTakeaway> takeaways,
      Map<Map<String, String>, String> labels,
      Provenance provenance) {
    this(
        analysis, tables, notes, takeaways, labels, provenance, List.of(), AnalysisOptions.DEFAULT);
  }

  public ResultTable main() {
    return tables.get(0);
  }

  /** The rows of a declared table; none if these findings lack it. */
  public List<Row> rows(TableSpec<?> spec) {
    return tables.stream()
        .filter(table -> table.spec().equals(spec))
        .findFirst()
        .map(ResultTable::rows)
        .orElse(List.of());
  }

  /** The table that a user named. */
  public ResultTable table(String name) {
    List<String> names = tables.stream().map(ResultTable::name).toList();
    if (onRequest.contains(name)) {
      throw TraceException.usage(
          "The table " + name + " is built only on request. Call perJob() first.");
    }
    if (!names.contains(name)) {
      List<String> all = Stream.concat(names.stream(), onRequest.stream()).toList();
      String hint = NearMatches.hint(name, all);
      throw TraceException.usage(
          "No table is named %s. %s"
              .formatted(
                  Words.quote(name),
                  hint.endsWith("?") ? hint : "There are: " + Words.list(all, all.size()) + "."));
    }
    return tables.get(names.indexOf(name));
  }

  /** The same findings with only this table. */
  public Findings only(String name) {
    List<CitedTakeaway> cited = takeaways.stream().filter(c -> c.table().equals(name)).toList();
    return new Findings(
        analysis, List.of(table(name)), notes, cited, labels, provenance, List.of(), options);
  }

  /** The same findings, which say that this table can be had on request. */
  public Findings offering(TableSpec<?> spec) {
    return new Findings(
        analysis, tables, notes, takeaways, labels, provenance, List.of(spec.name()), options);
  }

  /** The same findings with more notes. */
  public Findings with(List<NoteEntry> more) {
    return new Findings(
        analysis,
        tables,
        Stream.concat(notes.stream(), more.stream()).toList(),
        takeaways,
        labels,
        provenance,
        onRequest,
        options);
  }

  /** The same findings with other takeaways. */
  public Findings saying(List<CitedTakeaway> others) {
    return new Findings(analysis, tables, notes, others, labels, provenance, onRequest, options);
  }

  /** The options of an analysis of runs; their defaults for any other. */
  public AnalysisOptions runOptions() {
    return options instanceof AnalysisOptions ofRuns ? ofRuns : AnalysisOptions.DEFAULT;
  }

  public List<FoldedNote> foldedNotes() {
    return FoldedNote.fold(notes);
  }

  /** The takeaways that speak for everything analysed. */
  public List<CitedTakeaway> overall() {
    return takeaways.stream().filter(takeaway -> takeaway.context().isEmpty()).toList();
  }

  /** What to call a group in a sentence. */
  public String groupNoun() {
    return groupNoun(main());
  }

  public static String groupNoun(ResultTable table) {
    return table.context().contains(Field.SWEEP.name()) ? "sweep" : "group";
  }

  public String label(Map<String, String> key) {
    String label = labels.get(key);
    return label != null ? label : String.join(" · ", key.values());
  }
}
