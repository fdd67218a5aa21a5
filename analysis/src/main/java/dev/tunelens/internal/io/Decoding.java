package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Turns bytes into text, in the encoding that juniversalchardet finds. */
public final class Decoding {
  /** A first accent can come late. Beyond this, a file that was all ASCII is UTF-8. */
  private static final int JUDGED_BYTES = 1 << 24;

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
    UniversalDetector detector = new UniversalDetector();
    detector.handleData(head);
    detector.dataEnd();
    String found = detector.getDetectedCharset();
    return found == null || found.equals("US-ASCII") || !Charset.isSupported(found)
        ? UTF_8
        : Charset.forName(found);
  }
}
