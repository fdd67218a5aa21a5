package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Turns bytes into text, as UTF-8 or else in the encoding that juniversalchardet finds. */
public final class Decoding {
  /** A first accent can come late. Beyond this, a file that was all ASCII is UTF-8. */
  private static final int JUDGED_BYTES = 1 << 24;

  private static final Pattern WORD = Pattern.compile("[\\x80-\\xff]{3}");

  private Decoding() {}

  /** A file's text, less any byte-order mark. */
  public static Reader reader(Source source) throws IOException {
    Charset charset = charset(source.head(JUDGED_BYTES));
    return new InputStreamReader(new UnicodeBOMInputStream(source.open()), charset);
  }

  /** The text of a file's first bytes. */
  public static String text(byte[] head) {
    String text = new String(head, charset(head));
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static Charset charset(byte[] head) {
    // The detector takes some short UTF-8 texts for Chinese.
    if (isUtf8(head)) {
      return UTF_8;
    }
    UniversalDetector detector = new UniversalDetector();
    detector.handleData(head);
    detector.dataEnd();
    String found = detector.getDetectedCharset();
    // Other scripts write whole words beyond ASCII. A few accents tell the detector too little.
    boolean telling =
        found != null
            && (found.startsWith("UTF")
                || WORD.matcher(new String(head, StandardCharsets.ISO_8859_1)).find());
    return Charset.forName(telling && Charset.isSupported(found) ? found : "windows-1252");
  }

  private static boolean isUtf8(byte[] head) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer bytes = ByteBuffer.wrap(head);
    CharBuffer text = CharBuffer.allocate(1 << 12);
    CoderResult result = CoderResult.OVERFLOW;
    while (result.isOverflow()) {
      result = decoder.decode(bytes, text.clear(), false);
    }
    return !result.isError();
  }
}
