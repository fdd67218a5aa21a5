package dev.tunelens.internal.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on eight bytes of text at once, held in a long with the first one lowest. */
final class EightBytes {
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * ONES;

  /** Multiplying by this moves the high bit of each byte into the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private EightBytes() {}

  static long at(byte[] bytes, int index) {
    return (long) WORDS.get(bytes, index);
  }

  /** A bit for each of the 64 bytes from this one on, set if it is ASCII below the limit. */
  static long below(byte[] bytes, int index, char limit) {
    long bits = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long word = at(bytes, index + i);
      long hits = ~(((word & LOW_BITS) + (0x80 - limit) * ONES) | word | LOW_BITS);
      bits = bits >>> 8 | (hits * GATHER & 0xFFL << 56);
    }
    return bits;
  }

  /** The number that the first one to eight bytes hold as digits; −1 unless they are all digits. */
  static long digits(long word, int length) {
    long digits = (word ^ ('0' * ONES)) << (64 - 8 * length);
    if ((((digits + (0x80 - 10) * ONES) | digits) & (ONES << 7)) != 0) {
      return -1;
    }
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }
}
