package dev.tunelens.internal.stages;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Question;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table whose rows begin with their group and their application. */
final class Listing {
  private final SheetBuilder sheet;

  private int size;

  Listing(String name, Question question, Heading... headings) {
    List<Heading> all = new ArrayList<>();
    int rank = name.equals("stages") ? Heading.KEY : Heading.ESSENTIAL;
    all.add(Heading.text(Field.APP_ID.name()).ranked(rank));
    all.add(Heading.text(Field.ATTEMPT.name()).ranked(rank));
    all.addAll(List.of(headings));
    // The application's own columns stand for those of the same name that runs are grouped by.
    List<String> context =
        question.grouping().stream()
            .map(LevelColumn::name)
            .filter(column -> all.stream().noneMatch(heading -> heading.name().equals(column)))
            .toList();
    sheet = new SheetBuilder(name, context, all);
  }

  /** Adds a row, and returns its index. */
  int add(Subject subject, @Nullable Object... values) {
    @Nullable Object[] row = new Object[values.length + 2];
    row[0] = subject.application().id();
    row[1] = subject.application().attempt();
    System.arraycopy(values, 0, row, 2, values.length);
    sheet.add(subject.group().key(), row);
    return size++;
  }

  Sheet build() {
    return sheet.build();
  }

  static Heading seconds(String name) {
    return Heading.number(name, Unit.SECONDS);
  }

  static Heading coreSeconds(String name) {
    return Heading.number(name, Unit.CORE_SECONDS);
  }

  static Heading bytes(String name) {
    return Heading.of(name, Heading.Type.INTEGER, Unit.BYTES);
  }

  /** A whole number that names something. */
  static Heading id(String name) {
    return Heading.of(name, Heading.Type.INTEGER, Unit.NONE);
  }
}
