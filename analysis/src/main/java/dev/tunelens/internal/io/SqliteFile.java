package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sqlite.SQLiteConfig;

/**
 * Reads a SQLite file through a private copy. A reader in place would hold the tuner's next write
 * up until it times out or, in WAL mode, write to the {@code -shm} file beside the database.
 */
public final class SqliteFile {
  private static final byte[] MAGIC = "SQLite format 3\0".getBytes(US_ASCII);
  private static final Pattern NAME = Pattern.compile("(?is).*\\.(db3?|sqlite3?)(\\.gz)?");
  private static final String TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'";
  private static final String WAL = "-wal";
  private static final String JOURNAL = "-journal";
  private static final String COPY_AGAIN = "Copy it again, with any -wal file beside it.";
  private static final String TRY_AGAIN = "Try again when its writer has finished.";
  private static final String LIBRARY_FOLDER = "org.sqlite.tmpdir";
  private static final int HEADER_BYTES = 100;
  private static final int WAL_HEADER_BYTES = 32;
  private static final int LOCK_WAIT_MILLIS = 3_000;
  private static final int ATTEMPTS = 8;

  // SQLite's result codes.
  private static final int BUSY = 5;
  private static final int READ_ONLY = 8;
  private static final int CORRUPT = 11;
  private static final int NOT_A_DATABASE = 26;

  private SqliteFile() {}

  public static boolean isNamedAsOne(Source file) {
    return NAME.matcher(file.name()).matches();
  }

  /** Whether it starts as SQLite does, or is named so and holds bytes that could be encrypted. */
  public static boolean recognizes(Source file) {
    try {
      byte[] head = file.head(512);
      return hasMagic(head)
          || (isNamedAsOne(file)
              && IntStream.range(0, head.length).filter(i -> head[i] >= 0 && head[i] < '\t').count()
                  > 2);
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean hasMagic(byte[] head) {
    return head.length >= MAGIC.length
        && Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  /** Whether it has one of the sets of tables, or may have in its log. No lock is taken. */
  public static boolean mayHave(Source file, List<Set<String>> tables) {
    Path path = file.path().orElse(null);
    if (path == null || Files.exists(beside(path, WAL))) {
      return true;
    }
    try (Connection connection = connect(path, "immutable=1")) {
      return tables.stream().anyMatch(new Database(connection, TABLES).tables()::containsAll);
    } catch (SQLException e) {
      return false;
    }
  }

  public static <T> T read(Source file, Database.Reading<T> reading) throws DamagedFile {
    try (Scratch folder = Scratch.folder()) {
      Path copy = folder.path().resolve("copy.db");
      copy(file, copy);
      checkLength(file, copy);
      try (Connection connection = connect(copy, "mode=rw")) {
        return reading.from(new Database(connection, TABLES));
      }
    } catch (SQLException e) {
      throw damage(file, e);
    } catch (IOException e) {
      throw Database.skipped(
          file.name(),
          Words.cause(e),
          "It is read through a copy, so check that it is readable and that the temporary folder has room.");
    }
  }

  private static void copy(Source file, Path copy) throws IOException, SQLException, DamagedFile {
    byte[] head = file.head(HEADER_BYTES);
    if (!hasMagic(head)) {
      throw Database.skipped(
          file.name(),
          "it is encrypted, or is not SQLite",
          "Export its tables to a plain SQLite file.");
    }
    if (file.path().isEmpty() || file.compressed() || head.length < HEADER_BYTES) {
      try (InputStream in = file.open()) {
        Files.copy(in, copy);
      }
      return;
    }
    // SQLite keeps its side files beside a link's target.
    Path path = file.path().get().toRealPath();
    boolean walMode = head[18] == 2;
    if (walMode || !copyUnderLock(path, copy)) {
      copyWithLog(file, path, copy, walMode ? WAL : JOURNAL);
    }
  }

  /** Returns false if a writer died in mid-change, which only a writer can roll back. */
  private static boolean copyUnderLock(Path path, Path copy) throws IOException, SQLException {
    try (Connection connection = connect(path, "mode=ro");
        Statement statement = connection.createStatement()) {
      statement.execute("BEGIN");
      statement.executeQuery("PRAGMA schema_version").close();
      copyBytes(path, copy);
      return true;
    } catch (SQLException e) {
      // The copy is opened next, and its header then tells a cut file from a damaged one.
      if (code(e) == READ_ONLY || code(e) == CORRUPT) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Copies the database and then its log. A checkpoint meanwhile only moves pages that the log
   * still has, until the log starts over, which changes its header.
   */
  private static void copyWithLog(Source file, Path path, Path copy, String suffix)
      throws IOException, DamagedFile {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      String before = version(path, suffix);
      copyBytes(path, copy);
      try {
        copyBytes(beside(path, suffix), beside(copy, suffix));
      } catch (NoSuchFileException e) {
        Files.deleteIfExists(beside(copy, suffix));
      }
      if (before.equals(version(path, suffix))) {
        return;
      }
    }
    throw Database.skipped(file.name(), "it changes faster than it can be copied", TRY_AGAIN);
  }

  /** The log's header or, with no log, the time of the last write. */
  private static String version(Path path, String suffix) throws IOException {
    byte[] header;
    try (InputStream log = Files.newInputStream(beside(path, suffix))) {
      header = log.readNBytes(WAL_HEADER_BYTES);
    } catch (NoSuchFileException e) {
      header = new byte[0];
    }
    return header.length > 0
        ? Arrays.toString(header)
        : Files.getLastModifiedTime(path) + " " + Files.size(path);
  }

  /** Leaves the permissions behind, as SQLite must write to the copy to apply its log. */
  private static void copyBytes(Path from, Path to) throws IOException {
    try (InputStream in = Files.newInputStream(from)) {
      Files.copy(in, to, REPLACE_EXISTING);
    }
  }

  /** SQLite would read a last page that is cut as if it ended in zeros. */
  private static void checkLength(Source file, Path copy) throws IOException, DamagedFile {
    ByteBuffer header = ByteBuffer.wrap(Source.of(copy).head(HEADER_BYTES));
    long whole = HEADER_BYTES;
    boolean logged =
        beside(copy, WAL).toFile().length() > 0 || beside(copy, JOURNAL).toFile().length() > 0;
    // The count of pages holds if the two change counters agree.
    if (header.limit() == HEADER_BYTES && header.getInt(24) == header.getInt(92) && !logged) {
      int pageBytes = header.getChar(16) == 1 ? 1 << 16 : header.getChar(16);
      whole = pageBytes * Integer.toUnsignedLong(header.getInt(28));
    }
    if (Files.size(copy) < whole) {
      throw Database.skipped(
          file.name(), "it is cut short, at " + Words.count(Files.size(copy), "byte"), COPY_AGAIN);
    }
  }

  /** The files beside a database that hold its latest changes. */
  public static List<Path> logs(Source file) {
    return file.path().stream()
        .flatMap(path -> Stream.of(beside(path, WAL), beside(path, JOURNAL)))
        .filter(Files::exists)
        .toList();
  }

  private static Path beside(Path database, String suffix) {
    return database.resolveSibling(database.getFileName() + suffix);
  }

  private static Connection connect(Path path, String mode) throws SQLException {
    placeLibrary();
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(!mode.equals("mode=rw"));
    config.setBusyTimeout(LOCK_WAIT_MILLIS);
    return config.createConnection("jdbc:sqlite:" + path.toUri().toASCIIString() + "?" + mode);
  }

  private static int code(SQLException e) {
    return e.getErrorCode() & 0xff;
  }

  private static DamagedFile damage(Source file, SQLException e) {
    return switch (code(e)) {
      case BUSY -> Database.skipped(file.name(), "another program has it locked", TRY_AGAIN);
      case CORRUPT, NOT_A_DATABASE ->
          Database.skipped(file.name(), "it is damaged or cut short", COPY_AGAIN);
      default ->
          Database.skipped(
              file.name(), String.valueOf(e.getMessage()), "Check that its own tool can open it.");
    };
  }

  /** The driver unpacks its native library, and a killed process would leave that for good. */
  private static synchronized void placeLibrary() throws SQLException {
    try {
      if (System.getProperty(LIBRARY_FOLDER) == null) {
        System.setProperty(LIBRARY_FOLDER, Scratch.folder().path().toString());
      }
    } catch (IOException e) {
      throw new SQLException(Words.cause(e), e);
    }
  }
}
