package dev.tunelens.internal.model.runs;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a metric's direction from its name, taken as a phrase. */
final class DirectionWords {
  /** These decide wherever they stand: loss_dice is a loss. */
  private static final WordList ERRORS =
      new WordList(
          """
          loss losses logloss error err mse rmse nrmse mae nmae mape smape wape mase msle rmsle sse
          nll brier wer cer eer fid lpips perplexity ppl regret entropy ece fpr fnr aic bic inertia
          bouldin misses miss failures violations drawdown residual
          erro erreur errore fehler verlust perdida perda perte perdita strata bład hata kayıp
          ошибка потери 损失 損失 误差 誤差 손실 오차
          """);

  static final WordList TIMES =
      new WordList(
          """
          time runtime duration latency elapsed walltime wallclock makespan
          tiempo tempo temps zeit dauer czas tijd süre süresi waktu duracion duracao duree durata
          latencia latenz время 时间 時間 耗时 延迟 시간
          """);
  private static final WordList COSTS =
      new WordList(
          """
          cost price usd dollar energy joules kwh overhead slowdown delay cpi rss
          costo coste custo kosten koszt energia energie
          """);

  /** These say how fast, and not how well. */
  static final WordList SPEEDS =
      new WordList(
          """
          throughput speedup qps fps tps rps iops ipc gflops tflops mflops bandwidth mbps gbps
          efficiency aceleracion aceleracao przyspieszenie beschleunigung durchsatz vazao
          eficiencia effizienz efficacite efficienza ускорение эффективность 加速比 吞吐
          """);

  private static final WordList SCORES =
      new WordList(
          """
          accuracy acc f1 precision recall auc auroc auprc aucpr r2 silhouette reward iou miou dice
          jaccard bleu rouge rougel meteor chrf mcc kappa ndcg mrr psnr ssim sensitivity specificity
          top1 top5 tpr likelihood pearson spearman ari nmi coherence sharpe profit pnl success quality
          acuracia exactitud exactitude precisao precisione accuratezza genauigkeit dokładność
          doğruluk akurasi recompensa точность 准确 準確 精度 正解率 召回 정확도
          """);

  /** These name a result, but people use them for errors and for merits alike. */
  private static final WordList VAGUE =
      new WordList("score fitness puntaje puntuacion pontuacao skor 得分");

  private static final Pattern PHRASE =
      Pattern.compile(".*(exactmatch|(win|hit|pass)(rate|ratio)|(mean|avg|episode)return).*");
  private static final Pattern AVERAGE_PRECISION = Pattern.compile("mAP|(?i)map[@_]?\\d");
  private static final Pattern NEGATED = Pattern.compile("\\s*(1\\s*)?[-−]\\s*\\p{L}.*");
  private static final Pattern PER_TIME =
      Pattern.compile("(?i).*\\p{L}\\s*/\\s*(s|sec|second|ms|min|h|hour)[)\\]]?\\s*");
  private static final Set<String> NEGATIONS =
      ColumnName.vocabulary("neg negative negated minus inverse");
  private static final Set<String> DECREASES =
      ColumnName.vocabulary("drop decrease degradation reduction reduced saved saving savings gap");

  /** These turn or blur what stands beside them: error_free_rate, time_between_failures. */
  private static final Set<String> QUALIFIERS =
      ColumnName.vocabulary(
          "free without non not between until before since remaining avoided prevented detected caught tolerance resistance");

  private static final Set<String> GAINS =
      ColumnName.vocabulary("improvement improvements improved");
  private static final Set<String> EFFORTS =
      ColumnName.vocabulary("epochs steps iterations iters rounds episodes samples evaluations");
  private static final Set<String> SPENT =
      ColumnName.vocabulary("s sec second ms min minute h hour watt joule dollar usd");
  private static final Set<String> TIME_UNITS =
      ColumnName.vocabulary("s sec secs seconds ms msec millis us µs μs ns minutes hours");

  private DirectionWords() {}

  static Better of(String text) {
    ColumnName name = ColumnName.of(text);
    List<String> words = name.words();
    int to = words.indexOf("to");
    if (to > 0 && EFFORTS.contains(words.get(to - 1))) {
      return Better.LOW;
    }
    if (isQualified(name)) {
      return Better.UNKNOWN;
    }
    if (isRate(name) || PER_TIME.matcher(text).matches() || name.hasAny(GAINS)) {
      return name.hasAny(GAINS) || !ERRORS.isIn(name) ? Better.HIGH : Better.LOW;
    }
    // In time_to_accuracy and recall_at_cost, what follows only qualifies.
    int end = 1;
    while (end < words.size() && !Set.of("to", "at", "per", "vs").contains(words.get(end))) {
      end++;
    }
    ColumnName head = new ColumnName(words.subList(0, Math.min(end, words.size())));
    int low = Math.max(TIMES.lastIn(head), COSTS.lastIn(head));
    int high = Math.max(SCORES.lastIn(head), SPEEDS.lastIn(head));
    int error = ERRORS.lastIn(head);
    int at = error >= 0 ? error : Math.max(low, high);
    if (at < 0) {
      boolean score =
          PHRASE.matcher(head.joined()).matches() || AVERAGE_PRECISION.matcher(text).find();
      boolean time = hasTimeUnit(name) || hasTimeUnit(head);
      return score ? Better.HIGH : time ? Better.LOW : Better.UNKNOWN;
    }
    if (error < 0 && head.endsWithAny(Set.of("gain"))) {
      return Better.HIGH;
    }
    boolean negated =
        NEGATED.matcher(text).matches()
            || (new ColumnName(words.subList(0, at)).hasAny(NEGATIONS) && !name.has("false"));
    boolean decrease =
        new ColumnName(head.words().subList(at, end)).hasAny(DECREASES)
            || (head.startsWithAny(DECREASES) && (head.has("in") || head.has("of")));
    // A gap between two losses is no more welcome than one between two scores.
    boolean lower = error >= 0 || at == low;
    boolean turned = negated != (decrease && !(lower && head.has("gap")));
    return lower != turned ? Better.LOW : Better.HIGH;
  }

  /** Whether a word turns an error round, or may: its absence, the time up to it, or its recall. */
  private static boolean isQualified(ColumnName name) {
    boolean failure =
        name.words().stream().anyMatch(word -> word.matches("fail.*|crash.*|outages?|live"));
    boolean ofErrors =
        name.endsWithAny(Set.of("recall", "precision", "f1", "auc"))
            && ERRORS.isIn(name)
            && !name.has("loss");
    return ofErrors
        || (failure && name.has("to"))
        || (name.hasAny(QUALIFIERS) && (failure || ERRORS.isIn(name)));
  }

  /** Whether the name is that of a result, whether or not it tells which way is better. */
  static boolean namesResult(String text) {
    ColumnName name = ColumnName.of(text);
    return of(text) != Better.UNKNOWN || VAGUE.isIn(name) || ERRORS.isIn(name);
  }

  /** Whether it is an amount for each unit of time or money. */
  static boolean isRate(ColumnName name) {
    List<String> words = name.words();
    int per = words.indexOf("per");
    boolean counted =
        words.size() > 1
            && name.endsWithAny(Set.of("s", "sec"))
            && Set.of("ops", "tokens", "tok", "samples", "images", "img", "req", "mb", "gb", "it")
                .contains(words.get(words.size() - 2));
    return counted || (per > 0 && per + 1 < words.size() && SPENT.contains(words.get(per + 1)));
  }

  /** Whether it ends in a unit of time, as p99_ms does. */
  static boolean hasTimeUnit(ColumnName name) {
    boolean initial = name.endsWithAny(Set.of("s")) && name.words().get(0).length() < 4;
    return name.isAny(Set.of("seconds", "secs", "ms", "millis", "us", "ns"))
        || (name.words().size() > 1 && name.endsWithAny(TIME_UNITS) && !initial);
  }

  static boolean isCost(ColumnName name) {
    return COSTS.isIn(name) || (name.has("to") && name.hasAny(EFFORTS)) || name.has("misses");
  }
}
