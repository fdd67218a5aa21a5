package dev.tunelens.internal.load.events;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;

/**
 * One line that is too long to hold, as a stream in which every JSON string is cut to its start,
 * and what nests deeper than any plan that is read is left out.
 */
final class LongLine extends InputStream {
  static final long LONGEST = 256L << 20;
  private static final int LONGEST_STRING = 1 << 15;

  private static final int DEEPEST = 4 * LoggedPlan.DEEPEST;

  private final PushbackInputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int at;
  private int end;
  private long length;
  private boolean ended;
  private boolean terminated;

  /** The bytes passed on of the string being read; −1 outside one. */
  private int kept = -1;

  private int depth;
  private boolean escaped;
  private boolean dropping;

  LongLine(PushbackInputStream in) {
    this.in = in;
  }

  /** Whether the line goes on past {@link #LONGEST}. It then ends there. */
  boolean isTooLong() {
    return length > LONGEST;
  }

  /** Reads what is left, and tells whether a line break ended it. */
  boolean drain() throws IOException {
    transferTo(OutputStream.nullOutputStream());
    return terminated;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int most) throws IOException {
    int n = 0;
    while (n < most && !ended && (at < end || fill())) {
      byte b = buffer[at++];
      if (b == '\n') {
        in.unread(buffer, at, end - at);
        ended = true;
        terminated = true;
      } else if (++length > LONGEST) {
        ended = true;
      } else if (keeps(b) && isShallow(b)) {
        bytes[from + n++] = b;
      }
    }
    return n == 0 && most > 0 ? -1 : n;
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }

  /** At the limit, an object or a list keeps its brackets and loses all between them. */
  private boolean isShallow(byte b) {
    if (kept < 0 && (b == '{' || b == '[')) {
      return depth++ < DEEPEST;
    }
    if (kept < 0 && (b == '}' || b == ']')) {
      return --depth < DEEPEST;
    }
    return depth < DEEPEST;
  }

  private boolean keeps(byte b) {
    if (b == '"' && !escaped) {
      kept = kept < 0 ? 0 : -1;
      dropping = false;
      return true;
    }
    if (kept >= 0 && !dropping) {
      kept++;
      // Never cut inside an escape, which is six bytes at most, or inside a character.
      dropping = kept > LONGEST_STRING && !escaped && (b & 0xC0) != 0x80;
      kept = b == '\\' && !escaped && !dropping ? Math.min(kept, LONGEST_STRING - 6) : kept;
    }
    escaped = kept >= 0 && b == '\\' && !escaped;
    return !dropping;
  }
}
