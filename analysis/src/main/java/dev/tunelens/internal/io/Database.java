package dev.tunelens.internal.io;

import dev.tunelens.internal.base.NoteCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** One unchanging view of a SQLite or PostgreSQL database, for queries that both understand. */
public final class Database {
  /** The rows that a server sends at a time, so that a large table is never held whole. */
  private static final int FETCHED = 10_000;

  private final Connection connection;
  private final Set<String> tables = new HashSet<>();

  /** Takes what it needs from a database, which is closed afterwards. */
  public interface Reading<T> {
    T from(Database database) throws SQLException, DamagedFile;
  }

  /** Takes the row at which the results stand. */
  public interface RowReader {
    void accept(ResultSet row) throws SQLException;
  }

  Database(Connection connection, String tablesQuery) throws SQLException {
    this.connection = connection;
    each(tablesQuery, row -> tables.add(row.getString(1)));
  }

  public Set<String> tables() {
    return tables;
  }

  /** A table's columns; none if there is no such table. The name is ours, and never a user's. */
  public Set<String> columns(String table) throws SQLException {
    Set<String> names = new HashSet<>();
    if (tables.contains(table)) {
      try (Statement statement = connection.createStatement();
          ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
        ResultSetMetaData columns = none.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          names.add(columns.getColumnName(i).toLowerCase(Locale.ROOT));
        }
      }
    }
    return names;
  }

  public void each(String query, RowReader reader) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(FETCHED);
      try (ResultSet rows = statement.executeQuery(query)) {
        while (rows.next()) {
          reader.accept(rows);
        }
      }
    }
  }

  /** A cell's text; empty for NULL. */
  public static String text(ResultSet row, int column) throws SQLException {
    String text = row.getString(column);
    return text == null ? "" : text;
  }

  /** A cell's number; NaN for NULL. */
  public static double number(ResultSet row, int column) throws SQLException {
    double number = row.getDouble(column);
    return number == 0 && row.wasNull() ? Double.NaN : number;
  }

  /** The warning for a database that is left out. */
  public static DamagedFile skipped(String name, String cause, String remedy) {
    return new DamagedFile(
        NoteCode.DATABASE_SKIPPED, "A database was not read. " + remedy, name + ": " + cause);
  }
}
