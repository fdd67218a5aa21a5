package dev.tunelens.internal.base;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The one filter for credentials. It goes by a value's name, and by the shapes that credentials
 * have inside any text. Settings whose names only sound like one, such as {@code max_tokens},
 * {@code eos_token} or {@code sort_key}, pass.
 */
public final class Secrets {
  public static final String HIDDEN = "[hidden]";

  /** What we, Spark and trackers leave in place of a secret. */
  private static final Pattern MASKED =
      Pattern.compile("(?i)\\[hidden]|\\(redacted\\)|[<\\[]redacted[>\\]]|^\\*{3,}$");

  // Names are matched as lower-case words, each after an underscore: _db_password.
  private static final String CREDENTIAL =
      "(?:passw(?:or)?d|passphrase|_pwd?|secret(?:_?key)?|credential|_cred|authorization|_jaas(?:_config)?"
          + "|(?:db|database|sql|pg|redis|mongo|smtp|ftp|ssh|user|admin|proxy|key|store|auth|jdbc)_?pass"
          + "|(?:api|access|account|private|_app|licen[sc]e|shared|master|client|auth|encryption|signing"
          + "|subscription|service|storage|ssh|sas|aws|azure|wandb|comet|openai|kaggle)_?key"
          + "|(?:api|access|auth|bearer|refresh|session|security|sas|hub|hf|git|gitlab)_?token)s?";
  private static final Pattern ENDS_IN_CREDENTIAL = Pattern.compile(CREDENTIAL + "[_\\d]*$");
  private static final Pattern HAS_CREDENTIAL = Pattern.compile(CREDENTIAL + "_");
  private static final Pattern DESCRIBES =
      Pattern.compile(
          "_(type|mode|scheme|algo|algorithm|hash|hasher|method|policy|provider|sharing|source|strategy|format)$");
  private static final Pattern TOKEN = Pattern.compile("(token|_cookie|_bearer)[_\\d]*$");
  private static final Pattern MODEL_TOKEN =
      Pattern.compile(
          "_(pad|eos|bos|eot|cls|class|sep|mask|unk|oov|blank|start|end|stop|first|last|next|per|max|min"
              + "|special|placeholder|initializer|image|prefix|trigger)_?token");
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "token(?!s|iz)|_(key|pass|o?auth|sig|signature|salt|pin|sas|cookie|session)(_|\\d*$)");

  private static final Pattern SWITCH =
      Pattern.compile("(?i)true|false|yes|no|none|null|nan|[01]|");
  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d{1,6}|\\d*\\.\\d+)([eE][+-]?\\d+)?[a-z]{0,3}");
  private static final Pattern WORD = Pattern.compile("[a-z]{1,8}|<.*>|\\[.{1,16}]");
  private static final Pattern CHOICE =
      Pattern.compile("[a-z_-]{1,24}\\d{0,3}[a-z]{0,2}|(\\w+\\.){2,9}[A-Z]\\w+");

  /** Sixteen letters and digits in a row, as a generator writes them and a person does not. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "(?<![a-zA-Z0-9+%])(?=[a-zA-Z+%]*+\\d)(?=[\\d+%]*+[a-zA-Z])[a-zA-Z0-9+%]{16}");

  /** In each, the first group is the secret. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              // People leave @ and / unescaped in an address's password. A port is no password.
              "://[^\\s:/@]{0,200}+:(?!\\d{1,5}[/?;])(\\S{1,500})@",
              "https?://([^\\s:/@]{1,500}+)@",
              "jdbc:oracle:\\w+:\\w+/(\\S{1,500})@",
              "(?<!\\S)(?:-u|--user)[ =]?['\"]?[^\\s:]{1,200}+:([^\\s'\"]+)",
              "(?i)\\b(?:bearer|identified by|password(?= ['\"])) ['\"]?([^\\s'\"]{6,})",
              "hooks\\.slack\\.com/services/(\\S+)",
              "(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*)",
              "(?<![A-Za-z0-9])((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|ya29\\.|AIza)[\\w-]{6,}"
                  + "|(?:sk|hf|gsk|npm|pypi)[-_][\\w-]{0,40}[A-Za-z0-9]{16}[\\w-]*"
                  + "|A[KS]IA[A-Z0-9]{12,}|dapi\\p{XDigit}{20,}|eyJ[\\w.-]{20,})")
          .map(Pattern::compile)
          .toList();

  /** A name and its value inside a text: {@code a=b}, {@code "a": "b"} or {@code --a b}. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?<![\\w.-])(?:(?<name>[\\w.-]{2,200}+)\\\\?['\"]? ?(?<sign>[=:]) ?|--(?<flag>[\\w.-]{2,200}+) (?!-))"
              + "(?=(?:\\\\?(?<quote>['\"]))?(?:(?:Bearer|Basic|Token) )?(?<start>\\S))");

  private static final Pattern BARE_VALUE =
      Pattern.compile("[^\\s;&'\"]*?(?=[,)}\\]]*(?:$|[\\s;&'\"])|,[\\w.+-]+=)");

  private static final Memo<String, Predicate<String>> BY_NAME = new Memo<>(Secrets::rule);

  private Secrets() {}

  /** Which values are secrets under a name. The less the name says, the more the value must. */
  private static Predicate<String> rule(String name) {
    String words = words(name);
    if (ENDS_IN_CREDENTIAL.matcher(words).find()) {
      return value -> !is(SWITCH, value);
    }
    if (HAS_CREDENTIAL.matcher(words).find()) {
      boolean describes = DESCRIBES.matcher(words).find();
      return value -> !is(SWITCH, value) && !is(NUMBER, value) && !(describes && is(CHOICE, value));
    }
    if (TOKEN.matcher(words).find() && !MODEL_TOKEN.matcher(words).find()) {
      return value -> !is(SWITCH, value) && !is(NUMBER, value) && !is(WORD, value);
    }
    return AMBIGUOUS.matcher(words).find()
        ? value -> !is(NUMBER, value) && RANDOM.matcher(value).find()
        : value -> false;
  }

  private static String words(String name) {
    return ("_" + name)
        .replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_")
        .toLowerCase(Locale.ROOT);
  }

  private static boolean is(Pattern form, String value) {
    return form.matcher(value).matches();
  }

  /** Whether a name could be that of a secret, for a reader that shows only what is surely safe. */
  public static boolean isSuspect(String name) {
    String words = words(name);
    return Stream.of(ENDS_IN_CREDENTIAL, HAS_CREDENTIAL, TOKEN, AMBIGUOUS)
        .anyMatch(form -> form.matcher(words).find());
  }

  /** Whether a value has lost a part to this filter or to its tool's, and so must not be used. */
  public static boolean isMasked(String value) {
    return MASKED.matcher(value).find();
  }

  /** A named value without its secrets. */
  public static String hide(String name, String value) {
    return hide(name, value, secret -> {});
  }

  /** Any text without its secrets. */
  public static String hide(String text) {
    return hide("", text);
  }

  /** As {@link #hide(String, String)}, and hands each secret on, to be looked for elsewhere. */
  public static String hide(String name, String value, Consumer<String> found) {
    BitSet secret = new BitSet();
    if (BY_NAME.of(name).test(value)) {
      secret.set(0, value.length());
    } else if (hasLetters(value)) {
      markShapes(value, secret);
      markAssignments(value, secret);
    }
    if (secret.isEmpty()) {
      return value;
    }
    StringBuilder safe = new StringBuilder();
    int end = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(end)) {
      safe.append(value, end, start).append(HIDDEN);
      end = secret.nextClearBit(start);
      found.accept(value.substring(start, end));
    }
    return safe.append(value, end, value.length()).toString();
  }

  /** Spares numbers and dates, which are most of what is read, the search for shapes. */
  private static boolean hasLetters(String text) {
    int letters = 0;
    for (int i = 0; i < text.length() && letters < 3; i++) {
      letters += Character.isLetter(text.charAt(i)) ? 1 : 0;
    }
    return letters == 3 && text.length() > 6;
  }

  private static void markShapes(String text, BitSet secret) {
    for (Pattern shape : SHAPES) {
      for (Matcher match = shape.matcher(text); match.find(); ) {
        secret.set(match.start(1), match.end(1));
      }
    }
  }

  private static void markAssignments(String text, BitSet secret) {
    for (Matcher match = ASSIGNMENT.matcher(text); match.find(); ) {
      String name = requireNonNullElse(match.group("name"), match.group("flag"));
      // A message has a colon after a file's name, which may have any word in it.
      boolean prose =
          ":".equals(match.group("sign"))
              && name.matches(".*\\.[a-z]{2,7}(?<!password|secret|token|key)");
      int start = match.start("start");
      if (!prose && !secret.get(start) && isSuspect(name)) {
        Matcher bare = BARE_VALUE.matcher(text).region(start, text.length());
        int closing = match.group("quote") == null ? -1 : text.indexOf(match.group("quote"), start);
        int end = closing >= 0 ? closing : bare.lookingAt() ? bare.end() : text.length();
        if (!text.startsWith(HIDDEN, start) && BY_NAME.of(name).test(text.substring(start, end))) {
          secret.set(start, end);
        }
      }
    }
  }
}
