package dev.tunelens.internal.findings;

import dev.tunelens.internal.base.FoldedNotice;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The answer of one analysis.
 *
 * @param sheets the main table first, named after the verb
 * @param labels a short name for each group's key
 * @param onRequest the tables that were not built, since nobody asked for them
 */
public record Findings(
    List<Sheet> sheets,
    List<Notice> notices,
    List<Conclusion> conclusions,
    Map<Map<String, String>, String> labels,
    Provenance provenance,
    List<String> onRequest) {

  public Findings(
      List<Sheet> sheets,
      List<Notice> notices,
      List<Conclusion> conclusions,
      Map<Map<String, String>, String> labels,
      Provenance provenance) {
    this(sheets, notices, conclusions, labels, provenance, List.of());
  }

  public Sheet main() {
    return sheets.get(0);
  }

  /** The table that a user named. */
  public Sheet sheet(String name) {
    List<String> names = sheets.stream().map(Sheet::name).toList();
    if (onRequest.contains(name)) {
      throw Refusal.usage("The table " + name + " is built only on request. Call perJob() first.");
    }
    if (!names.contains(name)) {
      List<String> all = Stream.concat(names.stream(), onRequest.stream()).toList();
      String hint = NearMatches.hint(name, all);
      throw Refusal.usage(
          "No table is named "
              + Words.quote(name)
              + ". "
              + (hint.endsWith("?") ? hint : "There are: " + Words.list(all, all.size()) + "."));
    }
    return sheets.get(names.indexOf(name));
  }

  /** The same findings with only this table. */
  public Findings only(String name) {
    List<Conclusion> cited = conclusions.stream().filter(c -> c.table().equals(name)).toList();
    return new Findings(List.of(sheet(name)), notices, cited, labels, provenance);
  }

  /** The same findings with more notices. */
  public Findings with(List<Notice> more) {
    return new Findings(
        sheets,
        Stream.concat(notices.stream(), more.stream()).toList(),
        conclusions,
        labels,
        provenance,
        onRequest);
  }

  public List<FoldedNotice> notes() {
    return FoldedNotice.fold(notices);
  }

  /** The takeaways that speak for everything analysed. */
  public List<Conclusion> overall() {
    return conclusions.stream().filter(conclusion -> conclusion.context().isEmpty()).toList();
  }

  /** What to call a group in a sentence. */
  public String groupNoun() {
    return groupNoun(main());
  }

  public static String groupNoun(Sheet sheet) {
    return sheet.context().contains(Field.SWEEP.name()) ? "sweep" : "group";
  }

  public String label(Map<String, String> key) {
    return labels.getOrDefault(key, String.join(" · ", key.values()));
  }
}
