package dev.tunelens.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class BulkReaderTest {
  @Property(seed = "1", tries = 2000)
  void eightBytesAreReadAsLongParseLongReadsThem(
      @ForAll @StringLength(min = 1, max = 8) @Chars({'0', '1', '5', '9', '/', ':', 'é'})
          String text) {
    byte[] bytes = (text + "12345678").getBytes(StandardCharsets.ISO_8859_1);
    assertThat(EightBytes.digits(EightBytes.at(bytes, 0), text.length()))
        .isEqualTo(text.matches("\\d+") ? Long.parseLong(text) : -1);
  }

  @Test
  void keysThatDifferOnlyInWhereTheirFieldsEndAreApart() throws DamagedFile {
    byte[] bytes =
        "a,b,c\n\"x,y\",z,1\nx,\"y,z\",1\nxy,z,1\nx,yz,1\nx,yz,2\n"
            .getBytes(StandardCharsets.UTF_8);
    Source source = Source.of("keys.csv", bytes.length, () -> new ByteArrayInputStream(bytes));
    KeyCache<String> cache =
        new KeyCache<>(new int[] {0, 1}, line -> line.text(0) + "|" + line.text(1));
    List<String> keys = new ArrayList<>();
    new ByteScanner(Layout.of(source, List.of("a")), line -> keys.add(cache.get(line)))
        .scan(new ByteArrayInputStream(bytes), Long.MAX_VALUE);
    assertThat(keys).containsExactly("x,y|z", "x|y,z", "xy|z", "x|yz", "x|yz");
  }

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
          "i,12345678,9",
          "j,007,",
          "k,123456789,",
          "l,12:4,",
          "m,1/2,",
          "h,-0.25,",
          "name,value,other");

  private static final class Collected implements BulkReader.RowReducer<Collected> {
    final List<String> rows = new ArrayList<>();

    @Override
    public void accept(Line line) {
      if (line.text(1).equals("value")) {
        throw new DamagedRow("a header");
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
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int stretch) throws DamagedFile {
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
    RowErrors errors = DelimitedReader.read(source, layout, expected);
    BulkReader.Reduced<Collected> scanned =
        BulkReader.read(source, layout, Collected::new, stretch);

    assertThat(layout.plain()).isTrue();
    assertThat(scanned.reducer().rows).isEqualTo(expected.rows);
    assertThat(scanned.errors().notes(source)).isEqualTo(errors.notes(source));
  }
}
