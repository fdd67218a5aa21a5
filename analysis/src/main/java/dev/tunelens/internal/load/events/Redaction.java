package dev.tunelens.internal.load.events;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.model.runs.ColumnName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes {@link Secrets}, logins, addresses and command lines out of what a log's user wrote. */
final class Redaction {

  private static final int LONGEST_TEXT = 160;
  private static final int LONGEST_JUDGED = 2000;

  private static final String PERSON_WORDS =
      "user(?!ClassPath|\\.timezone|\\.priority)|login|owner|principal|e?mail|creator|author(?!iz)|acls?(?![a-z])|account|tenant|keytab|keystore|truststore|connection[._-]?string";

  private static final Pattern PERSON = Pattern.compile("(?i)" + PERSON_WORDS);

  private static final List<Pattern> SHAPES =
      Stream.of(
              "(?<=://)[^/\\s]*@",
              "[\\p{L}\\p{N}._%+-]{1,64}(?:@|%40)[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)*",
              "(?<=\\?)\\w+=\\S+",
              "(?i)(?:"
                  + PERSON_WORDS
                  + ")\\w*['\"]?\\s*[=:]\\s*(?:'[^']*'|\"[^\"]*\"|[^\\s,;&)]+)",
              "(?i)\\bpassword\\s+\\S+",
              "(?<=/(?:home|user|users|Users|Repos)/|\\\\Users\\\\)[^/\\\\\\s]+",
              // The first option of a command line, and all that follows it.
              "(?s)(?<=^|\\s)--?[A-Za-z].*")
          .map(Pattern::compile)
          .toList();

  /** Logins that name a service and not a person, and that are common words in names. */
  private static final Set<String> SERVICES =
      ColumnName.vocabulary(
          """
          spark hadoop root yarn hdfs hive livy user true false none default
          """);

  private static final Memo<String, String> WITHOUT_SHAPES = new Memo<>(Redaction::withoutShapes);
  private static final Memo<String, Boolean> PRIVATE =
      new Memo<>(key -> Secrets.isSuspect(key) || namesPerson(key));

  private final List<Pattern> known = new ArrayList<>();

  /** Learns the login, and the values of the settings that are private. */
  Redaction(String login, Map<String, String> settings) {
    Set<String> words =
        new TreeSet<>(
            Comparator.comparing((String word) -> -word.length()).thenComparing(word -> word));
    words.add(login);
    words.add(login.replaceFirst("[@/].*", ""));
    settings.forEach(
        (key, value) -> {
          if (isPrivate(key)
              && value.length() >= 4
              && value.length() < LONGEST_JUDGED
              && !value.matches("\\d{1,5}[a-z]{0,3}")) {
            words.add(value);
          }
        });
    for (String word : words) {
      if (word.length() > 1 && !SERVICES.contains(word.toLowerCase(Locale.ROOT))) {
        // A short login may be a part of another word.
        String form = word.length() < 6 ? "(?<![a-z])%s(?![a-z])" : "%s";
        known.add(
            Pattern.compile(form.replace("%s", Pattern.quote(word)), Pattern.CASE_INSENSITIVE));
      }
    }
  }

  /** Whether a setting's name says that it holds a secret, or says who someone is. */
  static boolean isPrivate(String key) {
    return PRIVATE.of(key);
  }

  /** The text on one line, cut to a readable length, with whatever is private replaced. */
  String scrub(String text) {
    String safe = scrubLong(text);
    return safe.codePointCount(0, safe.length()) > LONGEST_TEXT
        ? safe.substring(0, safe.offsetByCodePoints(0, LONGEST_TEXT)) + "..."
        : safe;
  }

  /** As {@link #scrub}, but cut only where it is no longer judged. */
  String scrubLong(String text) {
    String safe = WITHOUT_SHAPES.of(text.substring(0, Math.min(text.length(), LONGEST_JUDGED)));
    for (Pattern pattern : known) {
      safe = pattern.matcher(safe).replaceAll(Secrets.HIDDEN);
    }
    return safe;
  }

  private static String withoutShapes(String text) {
    String safe = Secrets.hideSuspects(text);
    for (Pattern pattern : SHAPES) {
      safe = pattern.matcher(safe).replaceAll(Secrets.HIDDEN);
    }
    return safe.replaceAll("\\s+", " ").strip();
  }

  boolean isClean(String text) {
    return scrub(text).equals(text);
  }

  static boolean namesPerson(String key) {
    return PERSON.matcher(key).find();
  }
}
