package dev.tunelens.internal.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;

/**
 * Runs many commands in one JVM, since starting one takes longer than most commands do. Each line
 * of input is a JSON array of arguments, and gets a line of JSON with the exit code and the output.
 */
public final class CommandLoop {
  private CommandLoop() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.ROOT);
    ObjectMapper json = new ObjectMapper();
    PrintWriter replies = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    // A script in the shell prints there.
    System.setOut(System.err);
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      StringWriter out = new StringWriter();
      StringWriter err = new StringWriter();
      int code =
          Main.run(
              new PrintWriter(out), new PrintWriter(err), json.readValue(line, String[].class));
      replies.println(
          json.writeValueAsString(
              Map.of("code", code, "out", out.toString(), "err", err.toString())));
    }
    System.exit(0);
  }
}
