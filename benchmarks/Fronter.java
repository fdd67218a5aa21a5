import dev.tunelens.Study;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** For each line that names a study, prints five suggestions for its own objectives as JSON. */
final class Fronter {
  private Fronter() {}

  public static void main(String[] args) throws IOException {
    var files = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String file = files.readLine(); file != null; file = files.readLine()) {
      System.out.println(Study.read(file).suggest(5).emit("json").replace('\n', ' '));
    }
  }
}
