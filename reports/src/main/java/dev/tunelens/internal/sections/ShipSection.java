package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Winner;
import dev.tunelens.internal.analyses.recommend.ShippedSettings;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The one configuration to ship for each workload, against its baseline. */
final class ShipSection {
  static final String ID = "what-to-ship";

  /** Of more settings than this, those that were never varied are left out. */
  private static final int MOST_SETTINGS = 10;

  private ShipSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(RecommendSpec.ANALYSIS)) {
      Map<Map<String, String>, List<Row>> settings =
          Row.group(findings.rows(Winner.SHIPPED), Row::context);
      for (Row choice : findings.rows(Ship.TABLE)) {
        List<Row> own = settings.getOrDefault(choice.context(), List.of());
        if (own.stream().anyMatch(row -> row.is(Winner.VARIED, true))) {
          blocks.add(shipment(data, findings, choice, own));
        }
      }
    }
    return new Section(Topic.SHIP.title(), "", blocks);
  }

  private static Block shipment(ReportData data, Findings findings, Row choice, List<Row> all) {
    List<AnswerBlock.ShippedSetting> settings =
        all.stream()
            .filter(row -> all.size() <= MOST_SETTINGS || row.is(Winner.VARIED, true))
            .map(
                row ->
                    new AnswerBlock.ShippedSetting(
                        row.text(Winner.PARAMETER),
                        row.text(Winner.BASELINE),
                        row.text(Winner.VALUE),
                        row.is(Winner.WITHHELD, true)))
            .sorted(Comparator.comparing(setting -> !setting.changed()))
            .toList();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Sweep", choice.text(Ship.SWEEP));
    facts.put("Quality floor", choice.text(Ship.CONSTRAINTS_FROM));
    if (settings.size() < all.size()) {
      facts.put(
          "Not shown",
          Words.count(all.size() - settings.size(), "setting")
              + " that did not vary. They are copied too");
    }
    facts.values().removeIf(String::isEmpty);

    Map<String, String> key = new LinkedHashMap<>(choice.context());
    if (!choice.text(Ship.SWEEP).isEmpty()) {
      key.put(Field.SWEEP.name(), choice.text(Ship.SWEEP));
    }
    String group = findings.labels().size() > 1 ? findings.label(key) : "";
    return new AnswerBlock.Shipment(
        data.workloadScope(choice),
        settings,
        choice.runs(),
        group,
        facts,
        ShippedSettings.inEachStyle(all));
  }

  /** Picks the takeaways that name a workload's choice, or bear on whether to ship it. */
  static Predicate<Conclusions.Placed> about(ReportData data) {
    Map<Map<String, String>, String> sweeps = new HashMap<>();
    Set<Map<String, String>> spanning = new HashSet<>();
    for (Findings findings : data.of(RecommendSpec.ANALYSIS)) {
      findings.rows(Ship.TABLE).forEach(row -> sweeps.put(row.context(), row.text(Ship.SWEEP)));
      findings.takeaways().stream()
          .filter(ShipSection::isOverSweeps)
          .forEach(
              one -> spanning.add(findings.table(one.table()).row(one.rows().get(0)).context()));
    }
    return one -> {
      CitedTakeaway takeaway = one.takeaway();
      Map<String, String> workload = Group.workload(takeaway.context());
      if (takeaway.code().equals(RecommendSpec.WINNER)) {
        return isOverSweeps(takeaway) || !spanning.contains(workload);
      }
      return one.claim().findings().analysis().equals(RecommendSpec.ANALYSIS)
          && (takeaway.code().priority() == Priority.MAIN
              || takeaway.code().topic() == Topic.DOUBT
              || takeaway.code().equals(RecommendSpec.GAIN_EXPLAINED))
          && (one.sweep().isEmpty() || one.sweep().equals(sweeps.get(workload)));
    };
  }

  private static boolean isOverSweeps(CitedTakeaway takeaway) {
    return takeaway.table().equals(Ship.TABLE.name());
  }
}
