package dev.tunelens.internal.model.runs;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a metric's direction from its name, taken as a phrase. */
final class DirectionWords {
  private static final WordList ERRORS = new WordList("direction.errors");

  static final WordList TIMES = new WordList("direction.times");
  private static final WordList COSTS = new WordList("direction.costs");

  static final WordList SPEEDS = new WordList("direction.speeds");

  private static final WordList SCORES = new WordList("direction.scores");

  private static final WordList VAGUE = new WordList("direction.vague");

  private static final Pattern PHRASE =
      Pattern.compile(".*(exactmatch|(win|hit|pass)(rate|ratio)|(mean|avg|episode)return).*");
  private static final Pattern AVERAGE_PRECISION = Pattern.compile("mAP|(?i)map[@_]?\\d");
  private static final Pattern NEGATED = Pattern.compile("\\s*(1\\s*)?[-−]\\s*\\p{L}.*");
  private static final Pattern PER_TIME =
      Pattern.compile("(?i).*\\p{L}\\s*/\\s*(s|sec|second|ms|min|h|hour)[)\\]]?\\s*");
  private static final Set<String> NEGATIONS = WordLists.of("direction.negations");
  private static final Set<String> DECREASES = WordLists.of("direction.decreases");

  private static final Set<String> QUALIFIERS = WordLists.of("direction.qualifiers");

  private static final Set<String> GAINS = WordLists.of("direction.gains");
  private static final Set<String> EFFORTS = WordLists.of("direction.efforts");
  private static final Set<String> SPENT = WordLists.of("direction.spent");
  private static final Set<String> TIME_UNITS = WordLists.of("direction.time-units");

  private DirectionWords() {}

  static Better of(String text) {
    ColumnName name = ColumnName.of(text);
    List<String> words = name.words();
    int to = words.indexOf("to");
    if (to > 0 && EFFORTS.contains(words.get(to - 1))) {
      return Better.LOW;
    }
    if (isQualified(name)) {
      return Better.UNKNOWN;
    }
    if (isRate(name) || PER_TIME.matcher(text).matches() || name.hasAny(GAINS)) {
      return name.hasAny(GAINS) || !ERRORS.isIn(name) ? Better.HIGH : Better.LOW;
    }
    // In time_to_accuracy and recall_at_cost, what follows only qualifies.
    int end = 1;
    while (end < words.size() && !Set.of("to", "at", "per", "vs").contains(words.get(end))) {
      end++;
    }
    ColumnName head = new ColumnName(words.subList(0, Math.min(end, words.size())));
    int low = Math.max(TIMES.lastIn(head), COSTS.lastIn(head));
    int high = Math.max(SCORES.lastIn(head), SPEEDS.lastIn(head));
    int error = ERRORS.lastIn(head);
    int at = error >= 0 ? error : Math.max(low, high);
    if (at < 0) {
      boolean score =
          PHRASE.matcher(head.joined()).matches() || AVERAGE_PRECISION.matcher(text).find();
      boolean time = hasTimeUnit(name) || hasTimeUnit(head);
      return score ? Better.HIGH : time ? Better.LOW : Better.UNKNOWN;
    }
    if (error < 0 && head.endsWithAny(Set.of("gain"))) {
      return Better.HIGH;
    }
    boolean negated =
        NEGATED.matcher(text).matches()
            || (new ColumnName(words.subList(0, at)).hasAny(NEGATIONS) && !name.has("false"));
    boolean decrease =
        new ColumnName(head.words().subList(at, end)).hasAny(DECREASES)
            || (head.startsWithAny(DECREASES) && (head.has("in") || head.has("of")));
    // A gap between two losses is no more welcome than one between two scores.
    boolean lower = error >= 0 || at == low;
    boolean turned = negated != (decrease && !(lower && head.has("gap")));
    return lower != turned ? Better.LOW : Better.HIGH;
  }

  /** Whether a word turns an error round, or may: its absence, the time up to it, or its recall. */
  private static boolean isQualified(ColumnName name) {
    boolean failure =
        name.words().stream().anyMatch(word -> word.matches("fail.*|crash.*|outages?|live"));
    boolean ofErrors =
        name.endsWithAny(Set.of("recall", "precision", "f1", "auc"))
            && ERRORS.isIn(name)
            && !name.has("loss");
    return ofErrors
        || (failure && name.has("to"))
        || (name.hasAny(QUALIFIERS) && (failure || ERRORS.isIn(name)));
  }

  /** Whether the name is that of a result, whether or not it tells which way is better. */
  static boolean namesResult(String text) {
    ColumnName name = ColumnName.of(text);
    return of(text) != Better.UNKNOWN || VAGUE.isIn(name) || ERRORS.isIn(name);
  }

  /** Whether it is an amount for each unit of time or money. */
  static boolean isRate(ColumnName name) {
    List<String> words = name.words();
    int per = words.indexOf("per");
    boolean counted =
        words.size() > 1
            && name.endsWithAny(Set.of("s", "sec"))
            && Set.of("ops", "tokens", "tok", "samples", "images", "img", "req", "mb", "gb", "it")
                .contains(words.get(words.size() - 2));
    return counted || (per > 0 && per + 1 < words.size() && SPENT.contains(words.get(per + 1)));
  }

  /** Whether it ends in a unit of time, as p99_ms does. */
  static boolean hasTimeUnit(ColumnName name) {
    boolean initial = name.endsWithAny(Set.of("s")) && name.words().get(0).length() < 4;
    return name.isAny(Set.of("seconds", "secs", "ms", "millis", "us", "ns"))
        || (name.words().size() > 1 && name.endsWithAny(TIME_UNITS) && !initial);
  }

  static boolean isCost(ColumnName name) {
    return COSTS.isIn(name) || (name.has("to") && name.hasAny(EFFORTS)) || name.has("misses");
  }
}
