package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "queries",
    header = "Where a Spark SQL application's time went, and what to set.",
    description = {
      "A row for each SQL execution in Spark event logs. With -o FILE.html, the slowest plans are drawn.",
      "Tables: queries, operators, plan, query_stages, failures, advice, settings."
    },
    footer = {
      "  tunelens queries sample-traces/spark/join/sort-merge.gz",
      "  tunelens queries sample-traces/spark/join/sort-merge.gz --emit spark-defaults"
    })
final class QueriesVerb extends AdviceVerb {
  @Option(
      names = "--show-sql",
      order = 10,
      description = "Show SQL text, tables, paths and literals, which are otherwise left out.")
  boolean showSql;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.METRICS;
  }

  @Override
  Inputs prepare(Inputs listed) {
    return showSql ? listed.withSqlText() : listed;
  }

  @Override
  Study read() {
    if (showSql && flags.master != null) {
      throw TraceException.usage(
          "A cluster hands back no SQL text. For --show-sql, read the log without --master.");
    }
    return super.read();
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return study.queries();
  }
}
