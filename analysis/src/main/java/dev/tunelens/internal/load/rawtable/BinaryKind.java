package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The binary table that a file's first bytes show it to be. Telling this loads no library. */
enum BinaryKind {
  PARQUET,
  WORKBOOK,
  OLD_OR_ENCRYPTED_WORKBOOK,
  NONE;

  private static final int BYTES_JUDGED = 1 << 12;
  private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";
  private static final int MOST_BYTES = 1 << 29;

  static BinaryKind of(Source source) {
    String start;
    try (InputStream in = source.open()) {
      start = new String(in.readNBytes(BYTES_JUDGED), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      // Damage is reported by whoever reads the file as text.
      return NONE;
    }
    // A text's header may start with these letters too. PARE marks an encrypted footer.
    if ((start.startsWith("PAR1") || start.startsWith("PARE"))
        && start.chars().anyMatch(c -> c < '\t')) {
      return PARQUET;
    }
    boolean named = source.name().matches("(?is).*\\.xls[xm]?");
    if (start.startsWith("PK\3\4") && (named || start.contains("xl/"))) {
      return WORKBOOK;
    }
    return named && start.startsWith(COMPOUND_FILE) ? OLD_OR_ENCRYPTED_WORKBOOK : NONE;
  }

  /** The whole file, as both formats keep their index at the end. */
  static byte[] content(Source source) throws DamagedFile {
    try (InputStream in = source.open()) {
      byte[] bytes = source.size() > MOST_BYTES ? new byte[0] : in.readNBytes(MOST_BYTES);
      if (in.read() >= 0) {
        throw tooLarge(source, "it is larger than 512 MB");
      }
      return bytes;
    } catch (IOException e) {
      throw DamagedFile.unreadable(source, e);
    }
  }

  static DamagedFile tooLarge(Source source, String cause) {
    return new DamagedFile(
        NoteCode.FILE_SKIPPED,
        "A file is past the limits, and was skipped. Export only the runs and columns that you need.",
        source.name() + ": " + cause);
  }
}
