package dev.tunelens.internal.survey;

import dev.tunelens.internal.findings.Conclusion;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.question.Choices;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The takeaways of several analyses that speak for everything, as findings of their own. */
public final class Digest {
  private Digest() {}

  public static Findings of(List<Findings> all) {
    SheetBuilder rows =
        new SheetBuilder(
            "report",
            List.of(),
            Stream.of("analysis", "code", "text")
                .map(name -> Heading.text(name).ranked(Heading.HIDDEN))
                .toList());
    all.forEach(
        findings ->
            findings
                .overall()
                .forEach(
                    takeaway ->
                        rows.add(
                            Map.of(), findings.main().name(), takeaway.code(), takeaway.text())));
    Sheet sheet = rows.build();
    return new Findings(
        List.of(sheet),
        all.stream().flatMap(findings -> findings.notices().stream()).toList(),
        sheet.rows().stream()
            .map(row -> Conclusion.citing(row.text("code"), row.text("text"), List.of(row)))
            .toList(),
        Map.of(),
        all.stream()
            .map(Findings::provenance)
            .findFirst()
            .orElse(new Provenance(List.of(), Map.of(), Choices.DEFAULT.seed())));
  }
}
