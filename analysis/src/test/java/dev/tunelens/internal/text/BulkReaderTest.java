package dev.tunelens.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BulkReaderTest {
  private static final List<String> LINES =
      List.of(
          "a,1.5,x",
          "bb,22,yy",
          "\"c,c\",3,z",
          " d , 4e2 ,é",
          "",
          ",,",
          "e,NA,w",
          "short,1",
          "f,five,v",
          "g,1,2,3",
          "h,-0.25,",
          "name,value,other");

  private static final class Collected implements BulkReader.Reducer<Collected> {
    final List<String> rows = new ArrayList<>();

    @Override
    public void accept(Line line) {
      if (line.text(1).equals("value")) {
        throw new BadRow("a header");
      }
      rows.add(line.text(0) + "|" + line.number(1) + "|" + line.text(2));
    }

    @Override
    public void merge(Collected next) {
      rows.addAll(next.rows);
    }
  }

  @Property(seed = "1", tries = 200)
  void theScannerAgreesWithFastCsvHoweverTheFileIsSplit(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int stretch) throws Damage {
    Random random = new Random(seed);
    String lineBreak = random.nextBoolean() ? "\n" : "\r\n";
    String body =
        random
            .ints(random.nextInt(40), 0, LINES.size())
            .mapToObj(LINES::get)
            .collect(Collectors.joining(lineBreak));
    byte[] bytes =
        ("name,value,other" + lineBreak + body + (random.nextBoolean() ? lineBreak : ""))
            .getBytes(StandardCharsets.UTF_8);
    Source source = Source.of("samples.csv", bytes.length, () -> new ByteArrayInputStream(bytes));
    Layout layout = Layout.of(source, List.of("value"));

    Collected expected = new Collected();
    Faults faults = DelimitedReader.read(source, layout, expected);
    BulkReader.Reduced<Collected> scanned =
        BulkReader.read(source, layout, Collected::new, stretch);

    assertThat(layout.plain()).isTrue();
    assertThat(scanned.reducer().rows).isEqualTo(expected.rows);
    assertThat(scanned.faults().notices(source)).isEqualTo(faults.notices(source));
  }
}
