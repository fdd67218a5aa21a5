package dev.tunelens.internal.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;

/** Text that is read by the line. A line beyond the limit is refused before it fills the memory. */
public final class ShortLines extends Reader {
  private final Reader in;
  private final String file;
  private long line = 1;
  private int length;

  private ShortLines(Reader in, String file) {
    this.in = in;
    this.file = file;
  }

  public static BufferedReader of(Source file) throws IOException {
    return new BufferedReader(new ShortLines(Decoding.reader(file), file.name()));
  }

  @Override
  public int read(char[] buffer, int offset, int wanted) throws IOException {
    int count = in.read(buffer, offset, wanted);
    for (int i = offset; i < offset + count; i++) {
      line += buffer[i] == '\n' ? 1 : 0;
      length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
      if (length > Limits.CELL_BYTES) {
        throw Limits.lineTooLong(file + ", line " + line);
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
