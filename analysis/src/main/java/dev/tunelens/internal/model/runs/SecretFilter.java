package dev.tunelens.internal.model.runs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Takes the {@link Secrets} out of all that loaders made of some inputs. A secret that is found
 * under its name is also taken out of other text, such as a command line or a run's name.
 */
final class SecretFilter {
  private static final NoteEntry HIDDEN =
      NoteCode.SECRETS_HIDDEN.note("Passwords, keys and tokens are left out of every output.");

  /** A password such as "postgres" is also a real value elsewhere, so it is not looked for. */
  private static final Pattern DISTINCTIVE =
      Pattern.compile("(?s)(?=.*[A-Z\\d])(?=.*[a-zA-Z]).{8,}");

  /** It bounds the time where each run has a token of its own. */
  private static final int MOST_KNOWN = 1000;

  private final Set<String> known =
      new TreeSet<>(Comparator.comparing((String s) -> -s.length()).thenComparing(s -> s));
  private final Set<String> columns = new TreeSet<>();

  private SecretFilter() {}

  static Runs runs(
      List<RunDetails> details, List<RunColumn> all, List<NoteEntry> notes, List<Origin> origins) {
    SecretFilter filter = new SecretFilter();
    List<RunColumn> safe =
        all.stream().flatMap(c -> filter.column(c, details.size()).stream()).toList();
    if (!filter.known.isEmpty()) {
      safe = safe.stream().flatMap(c -> filter.column(c, details.size()).stream()).toList();
    }
    Memo<String, String> texts = new Memo<>(text -> filter.hide("", text));
    IdentityHashMap<Map<String, SearchRange>, Map<String, SearchRange>> spaces =
        new IdentityHashMap<>();
    List<RunDetails> runs =
        details.stream()
            .map(
                run ->
                    run.named(filter.hide("", run.name()))
                        .readAt(texts.of(run.file()), run.line())
                        .sampledFrom(spaces.computeIfAbsent(run.ranges(), filter::space)))
            .toList();
    List<NoteEntry> said = new ArrayList<>();
    for (NoteEntry note : notes) {
      Map<String, String> context = new LinkedHashMap<>(note.context());
      context.replaceAll(filter::hide);
      said.add(note.at(texts.of(note.place())).about(context));
    }
    if (!filter.columns.isEmpty()) {
      said.add(HIDDEN.at(Words.list(filter.columns, 8)));
    }
    return new Runs(runs, safe, said, origins);
  }

  /** Nothing for numbers that are secrets, and were taken for a metric. */
  private Optional<RunColumn> column(RunColumn column, int size) {
    Field field = column.field().named(Secrets.hide(column.name()));
    if (column instanceof MetricColumn metric) {
      boolean secret =
          Secrets.isSuspect(field.name())
              && IntStream.range(0, size)
                  .mapToDouble(metric::value)
                  .filter(Double::isFinite)
                  .allMatch(
                      v ->
                          v % 1 == 0
                              && Secrets.isMasked(Secrets.hide(field.name(), Level.exact(v))));
      if (secret) {
        columns.add(field.name());
      }
      return secret ? Optional.empty() : Optional.of(metric.withField(field));
    }
    LevelColumn levels = (LevelColumn) column;
    List<String> texts = levels.levels().stream().map(Level::written).toList();
    List<String> safe = texts.stream().map(text -> hide(field.name(), text)).toList();
    if (safe.equals(texts) && field.equals(column.field())) {
      return Optional.of(column);
    }
    columns.add(field.name());
    // Values that differ only in a secret are numbered, so that their runs stay apart.
    Map<String, Map<Integer, Integer>> numbers = new HashMap<>();
    GrowingColumn cells = new GrowingColumn(field);
    for (int row = 0; row < size; row++) {
      if (!levels.isMissing(row)) {
        String text = safe.get(levels.code(row));
        Map<Integer, Integer> alike = numbers.computeIfAbsent(text, first -> new HashMap<>());
        alike.putIfAbsent(levels.code(row), alike.size() + 1);
        int number = requireNonNull(alike.get(levels.code(row)));
        cells.put(
            row,
            number == 1
                ? text
                : text.replace(Secrets.HIDDEN, Secrets.HIDDEN.replace("]", "-" + number + "]")));
      }
    }
    return Optional.of(cells.build(size));
  }

  private Map<String, SearchRange> space(Map<String, SearchRange> ranges) {
    Map<String, SearchRange> safe = new HashMap<>(ranges);
    safe.replaceAll(
        (name, range) ->
            new SearchRange(
                range.low(),
                range.high(),
                range.log(),
                range.integer(),
                range.step(),
                range.choices().stream().map(choice -> hide(name, choice)).distinct().toList()));
    return safe;
  }

  private String hide(String name, String text) {
    String safe = Secrets.hide(name, text, this::learn);
    for (String secret : known) {
      safe = safe.replace(secret, Secrets.HIDDEN);
    }
    return safe;
  }

  private void learn(String secret) {
    if (known.size() < MOST_KNOWN && DISTINCTIVE.matcher(secret).matches()) {
      known.add(secret);
    }
  }
}
