package dev.tunelens.internal.base;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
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
      Pattern.compile("(?i)\\[hidden(-\\d+)?]|\\(redacted\\)|[<\\[]redacted[>\\]]|^\\*{3,}$");

  // Names are matched as lower-case words, each after an underscore: _db_password.
  private static final String CREDENTIAL =
      "(?:passw(?:or)?d|passphrase|_pwd?|secret(?:_?key)?|credential|_cred|authorization|_jaas(?:_config)?"
          + "|(?:db|database|sql|pg|redis|mongo|smtp|ftp|ssh|user|admin|proxy|key|store|auth|jdbc)_?pass"
          + "|(?:api|access|account|private|_app|licen[sc]e|shared|master|client|auth|encryption|signing"
          + "|subscription|service|storage|ssh|sas|aws|azure|wandb|comet|neptune|openai|anthropic|gemini|google|kaggle)_?key"
          + "|(?:api|access|auth|bearer|refresh|session|security|sas|hub|hf|git|gitlab)_?token)s?";
  private static final Pattern ENDS_IN_CREDENTIAL = Pattern.compile(CREDENTIAL + "[_\\d]*$");
  private static final Pattern HAS_CREDENTIAL = Pattern.compile(CREDENTIAL + "_");
  private static final Pattern DESCRIBES =
      Pattern.compile(
          "_(type|mode|scheme|algo|algorithm|hash|hasher|method|policy|provider|sharing|source|strategy|format)$");
  private static final Pattern TOKEN =
      Pattern.compile("(token|_cookie|_bearer|_pat|session_?id)[_\\d]*$");
  private static final Pattern MODEL_TOKEN =
      Pattern.compile(
          "_(n|num|pad|eos|bos|eot|cls|class|sep|mask|unk|oov|blank|start|end|stop|first|last|next|per|max|min"
              + "|special|placeholder|initializer|image|prefix|trigger)_?token");
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "token(?!s|iz)|_(key|pass|o?auth|sig|signature|salt|pin|sas|cookie|session)(_|\\d*$)");

  private static final Pattern SWITCH =
      Pattern.compile("(?i)true|false|yes|no|none|null|nan|\\d{1,3}|");
  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d{1,6}|\\d*\\.\\d+)([eE][+-]?\\d+)?[a-z]{0,3}");
  private static final Pattern WORD = Pattern.compile("[a-z]{1,8}(_token)?|<.*>|\\[.{1,16}]");
  private static final Pattern CHOICE =
      Pattern.compile("[a-z_-]{1,24}\\d{0,3}[a-z]{0,2}|(\\w+\\.){2,9}[A-Z]\\w+");

  /** A long run of letters and digits, or a login with its password. */
  private static final Pattern LONG = Pattern.compile("[a-zA-Z0-9+/%]{16,}+|^\\w+:\\S{6,}$");

  /**
   * Words and numbers run together, as a person names a model: resnet50imagenet1k, BertForMaskedLm.
   */
  private static final Pattern WORDS =
      Pattern.compile(
          "(?:[A-Z][a-z]{1,14}+(?![a-z])|(?<![a-zA-Z])[a-z]{3,14}+(?![a-z])|\\d{1,4}+(?!\\d)(?:[kmb](?![a-z]))?|/)++");

  /** In each, the first group is the secret. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              // People leave @ and / unescaped in an address's password. A port is no password.
              "://[^\\s:/@]{0,200}+:(?!\\d{1,5}[/?;])(\\S{1,500})@",
              "https?://([^\\s:/@]{1,500}+)@",
              "jdbc:oracle:\\w+:\\w+/(\\S{1,500})@",
              "(?<![\\w.])[\\w.]{1,200}+:(\\S{1,200}?)@tcp\\(",
              "(?<!\\S)(?:-u|--user)[ =]?['\"]?[a-zA-Z][^\\s:]{0,200}+:([^\\s'\"]+)",
              "\\b(?:mysql\\w*+.{0,200}? -p|sshpass -p ?|redis-cli.{0,200}? -a )['\"]?([^\\s'\"]+)",
              "(?i)\\b(?:bearer|identified by|password(?= ['\"])) ['\"]?([^\\s'\"]{6,})",
              "hooks\\.slack\\.com/services/(\\S+)",
              "(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*)",
              "(?<![A-Za-z0-9])((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|ya29\\.|AIza)[\\w-]{6,}"
                  + "|A[KS]IA[A-Z0-9]{12,}|dapi\\p{XDigit}{20,}|eyJ[\\w.-]{20,})")
          .map(Pattern::compile)
          .toList();

  /** These prefixes also start the names of models, so what follows must look random. */
  private static final Pattern PREFIXED =
      Pattern.compile("(?<![A-Za-z0-9])(?:sk|hf|gsk|npm|pypi)[-_][\\w-]{16,}+");

  /** A name before its value: {@code a=b}, {@code "a": "b"}, {@code "a", "b"} or {@code --a b}. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?<![\\w.-])(?<name>[\\w.-]{2,200}+)"
              + "(?<sign>\\\\?['\"]? ?[=:] ?|['\"], ?(?:['\"]value['\"]: ?)?(?=['\"])| (?!-))"
              + "(?=(?:\\\\?(?<quote>['\"]))?(?i:(?:bearer|basic|token) )?(?<start>\\S))");

  private static final Pattern VALUE_END =
      Pattern.compile("[,)}\\]]{0,8}(?:$|[\\s;&'\"])|,[\\w.+-]{1,100}+=");

  /** A message has a colon after a file's name, which may have any word in it. */
  private static final Pattern FILE =
      Pattern.compile(".*\\.(db|sqlite3?|[ct]sv|jsonl?|ya?ml|txt|log|gz|jtl|xlsx|parquet|html)");

  /** So much of a value shows whether it is a secret. */
  private static final int JUDGED = 200;

  private static final Memo<String, Predicate<String>> BY_NAME = new Memo<>(Secrets::rule);

  private static final Memo<String, Boolean> SUSPECT =
      new Memo<>(
          name ->
              Stream.of(ENDS_IN_CREDENTIAL, HAS_CREDENTIAL, TOKEN, AMBIGUOUS)
                  .anyMatch(form -> form.matcher(words(name)).find()));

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
        ? value -> !is(NUMBER, value) && looksRandom(value)
        : value -> false;
  }

  private static boolean looksRandom(String value) {
    return LONG.matcher(value).results().anyMatch(run -> !is(WORDS, run.group()));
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
    return SUSPECT.of(name);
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
      markAssignments(value, secret, (key, part) -> BY_NAME.of(key).test(part));
    }
    return masked(value, secret, found);
  }

  /** As {@link #hide(String)}, and hides whatever is assigned to a name that {@link #isSuspect}. */
  public static String hideSuspects(String text) {
    BitSet secret = new BitSet();
    markShapes(text, secret);
    markAssignments(text, secret, (key, part) -> true);
    return masked(text, secret, part -> {});
  }

  private static String masked(String value, BitSet secret, Consumer<String> found) {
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
    PREFIXED
        .matcher(text)
        .results()
        .filter(token -> looksRandom(token.group()))
        .forEach(token -> secret.set(token.start(), token.end()));
    for (Pattern shape : SHAPES) {
      for (Matcher match = shape.matcher(text); match.find(); ) {
        secret.set(match.start(1), match.end(1));
      }
    }
  }

  private static void markAssignments(
      String text, BitSet secret, BiPredicate<String, String> isSecret) {
    Matcher ending = VALUE_END.matcher(text);
    int bareEnd = -1;
    for (Matcher match = ASSIGNMENT.matcher(text); match.find(); ) {
      String name = match.group("name");
      int start = match.start("start");
      boolean assigned = match.group("sign").equals(" ") ? name.startsWith("--") : !is(FILE, name);
      if (assigned && !secret.get(start) && !text.startsWith("[hidden", start) && isSuspect(name)) {
        bareEnd = bareEnd > start ? bareEnd : ending.find(start) ? ending.start() : text.length();
        int closing = match.group("quote") == null ? -1 : text.indexOf(match.group("quote"), start);
        int end = closing >= 0 ? closing : bareEnd;
        if (isSecret.test(name, text.substring(start, Math.min(end, start + JUDGED)))) {
          secret.set(start, end);
        }
      }
    }
  }
}
