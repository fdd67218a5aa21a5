package dev.tunelens.internal.load.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.interconnect.LinkMatrix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the matrices of {@code nvidia-smi topo -m} among the lines of a file. */
final class MatrixReader {
  private static final Pattern CELL = Pattern.compile("X|NV[1-9]\\d?|PIX|PXB|PHB|NODE|SYS|SOC");
  private static final Pattern ROW = Pattern.compile("GPU(\\d{1,4}) (?:" + CELL + ")(?: .*)?");
  private static final Pattern GPU = Pattern.compile("GPU\\d+");

  private final String file;
  private final List<Printed> all = new ArrayList<>();
  private final Map<String, Printed> open = new HashMap<>();
  private final Map<String, Integer> headed = new HashMap<>();

  /** The rows of a matrix, and how many GPUs its header names. */
  private record Printed(List<TerminalLine> rows, int headed) {}

  MatrixReader(String file) {
    this.file = file;
  }

  static boolean recognizes(TerminalLine line) {
    return line.text().startsWith("GPU") && ROW.matcher(line.text()).matches();
  }

  void accept(TerminalLine line) {
    if (!recognizes(line)) {
      if (line.text().startsWith("GPU0") && line.text().contains("GPU1")) {
        headed.put(line.stream(), (int) GPU.matcher(line.text()).results().count());
      }
      return;
    }
    Printed matrix = open.get(line.stream());
    if (matrix == null || line.text().startsWith("GPU0 ")) {
      matrix = new Printed(new ArrayList<>(), headed.getOrDefault(line.stream(), 0));
      headed.remove(line.stream());
      open.put(line.stream(), matrix);
      all.add(matrix);
    }
    String due = "GPU" + matrix.rows().size();
    if (!line.words().get(0).equals(due)) {
      throw refusal(
          line, "the row of %s stands where that of %s is due".formatted(line.words().get(0), due));
    }
    matrix.rows().add(line);
  }

  List<LinkMatrix> matrices() {
    return all.stream().map(this::matrix).toList();
  }

  private LinkMatrix matrix(Printed printed) {
    List<TerminalLine> rows = printed.rows();
    int n = rows.size();
    // Later columns belong to network cards, which have no NVLinks.
    if (printed.headed() > n
        || rows.stream()
            .flatMap(row -> row.words().stream().skip(n + 1L))
            .anyMatch(cell -> cell.matches("NV\\d+"))) {
      throw refusal(
          rows.get(n - 1),
          "the matrix ends after GPU%s, but has columns for more GPUs".formatted(n - 1));
    }
    List<List<String>> cells = new ArrayList<>();
    for (int a = 0; a < n; a++) {
      TerminalLine line = rows.get(a);
      List<String> row =
          line.words().stream()
              .skip(1)
              .limit(n)
              .map(cell -> cell.equals("SOC") ? "SYS" : cell)
              .toList();
      if (row.size() < n) {
        throw refusal(
            line, "the row has %s for %s GPUs".formatted(Words.count(row.size(), "cell"), n));
      }
      for (int b = 0; b < n; b++) {
        String cell = row.get(b);
        if (!CELL.matcher(cell).matches() || cell.equals("X") != (a == b)) {
          throw refusal(
              line,
              "GPU%s to GPU%s is %s, where %s is due"
                  .formatted(a, b, Words.quote(cell), a == b ? "X" : "a link such as NV2 or SYS"));
        }
        if (b < a && !cell.equals(cells.get(b).get(a))) {
          throw refusal(
              line,
              "the matrix is not symmetric: GPU%s to GPU%s is %s, but the way back is %s"
                  .formatted(a, b, cell, cells.get(b).get(a)));
        }
      }
      cells.add(row);
    }
    return new LinkMatrix(all.size() == 1 ? file : file + ":" + rows.get(0).number(), cells);
  }

  private TraceException refusal(TerminalLine line, String cause) {
    return TraceException.input(
        "Cannot read %s, line %s: %s. Save the whole output again: nvidia-smi topo -m > topo.txt"
            .formatted(file, line.number(), cause));
  }
}
