package dev.tunelens.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database on a PostgreSQL server, named as Optuna and MLflow name it. */
public final class PostgresAddress {
  private static final Pattern SCHEME = Pattern.compile("(?i)postgres(ql)?(\\+\\w+)?://");

  /** People leave @ and / unescaped in passwords, so only what follows the last @ is the host. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?:(?<user>[^:/?]*)(?::(?<password>.*))?@)?(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]*)(?::(?<port>[1-9]\\d{0,4}))?/(?<database>[^/?@]+)");

  private static final Pattern QUERY = Pattern.compile("\\?(?=\\w+=)");

  /** The driver has others, some of which load classes or write files. */
  private static final List<String> OPTIONS =
      List.of("user", "password", "options", "sslmode", "sslrootcert", "sslcert", "sslkey");

  private static final String PASSWORD_FILE = "org.postgresql.pgpassfile";
  private static final String TABLES =
      "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p', 'v') AND pg_table_is_visible(oid) AND relnamespace <> 'pg_catalog'::regnamespace";

  private final String place;
  private final String database;
  private final Properties options = new Properties();

  private PostgresAddress(Matcher parts, String query) {
    String host = either(parts.group("host"), environment("PGHOST", "localhost"));
    String port = either(parts.group("port"), environment("PGPORT", ""));
    this.place = port.isEmpty() ? host : host + ":" + port;
    this.database = decode(parts.group("database"));
    options.setProperty(
        "user",
        either(
            decode(parts.group("user")), environment("PGUSER", System.getProperty("user.name"))));
    setIfGiven("password", either(decode(parts.group("password")), environment("PGPASSWORD", "")));
    setIfGiven("sslmode", environment("PGSSLMODE", ""));
    for (String option : query.split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length == 2 && OPTIONS.contains(pair[0])) {
        setIfGiven(pair[0], decode(pair[1]));
      } else if (!option.isEmpty()) {
        throw TraceException.usage(
            "A PostgreSQL address takes only these options: "
                + Words.list(OPTIONS, OPTIONS.size())
                + ".");
      }
    }
    options.setProperty("ApplicationName", "tunelens");
    options.setProperty("loginTimeout", "15");
  }

  public static boolean isOne(String name) {
    return SCHEME.matcher(name).lookingAt();
  }

  public static PostgresAddress of(String name) {
    String[] halves = QUERY.split(SCHEME.matcher(name).replaceFirst(""), 2);
    Matcher parts = PARTS.matcher(halves[0]);
    if (!parts.matches() || Integer.parseInt(either(parts.group("port"), "1")) > 65_535) {
      // It is not repeated, as any part of it may be a password.
      throw TraceException.usage(
          "Cannot read a PostgreSQL address. Write it as postgresql://user@host:port/database.");
    }
    return new PostgresAddress(parts, halves.length > 1 ? halves[1] : "");
  }

  /** The address, without the password and the options. */
  @Override
  public String toString() {
    return "postgresql://" + options.getProperty("user") + "@" + place + "/" + database;
  }

  /** Reads in one read-only transaction, which sees no later write and blocks none. */
  public <T> T read(Database.Reading<T> reading) throws DamagedFile {
    findPasswordFile();
    String url = "jdbc:postgresql://" + place + "/" + URLEncoder.encode(database, UTF_8);
    try (Connection connection = new org.postgresql.Driver().connect(url, options)) {
      if (connection == null) {
        throw Database.skipped(
            toString(),
            "the address is not valid",
            "Write it as postgresql://user@host:port/database.");
      }
      connection.setAutoCommit(false);
      connection.setReadOnly(true);
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET LOCAL lock_timeout = '3s'; SET LOCAL extra_float_digits = 3");
      }
      return reading.from(new Database(connection, TABLES));
    } catch (SQLException e) {
      throw damage(e);
    }
  }

  /** psql looks in $HOME. The driver looks in the account's folder, which may be another. */
  private static void findPasswordFile() {
    Path file = Path.of(environment("HOME", ""), ".pgpass");
    if (file.isAbsolute() && Files.exists(file) && environment("PGPASSFILE", "").isEmpty()) {
      System.getProperties().putIfAbsent(PASSWORD_FILE, file.toString());
    }
  }

  private DamagedFile damage(SQLException e) {
    String said =
        String.valueOf(e.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^(FATAL|ERROR): ", "");
    String state = String.valueOf(e.getSQLState());
    if (state.equals("28P01") || (state.equals("08004") && said.contains("password"))) {
      return Database.skipped(
          toString(),
          "the password is wrong or missing",
          "Give the password in PGPASSWORD or ~/.pgpass.");
    }
    return switch (state) {
      case "08001" ->
          Database.skipped(
              toString(), "the server does not answer", "Check the host and the port.");
      case "3D000" ->
          Database.skipped(toString(), "the server has no such database", "Check its name.");
      case "55P03" ->
          Database.skipped(
              toString(), "another program has it locked", "Try again when that has finished.");
      case "42501" ->
          Database.skipped(toString(), said, "Have the user granted SELECT on its tables.");
      default -> Database.skipped(toString(), said, "Check that psql can read it.");
    };
  }

  private void setIfGiven(String option, String value) {
    if (!value.isEmpty()) {
      options.setProperty(option, value);
    }
  }

  private static String either(@Nullable String given, String otherwise) {
    return given == null || given.isEmpty() ? otherwise : given;
  }

  private static String environment(String name, String otherwise) {
    return either(System.getenv(name), otherwise);
  }

  private static String decode(@Nullable String text) {
    String given = either(text, "");
    try {
      return URLDecoder.decode(given.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      // A % that starts no escape stands for itself.
      return given;
    }
  }
}
