// What do the event logs that Spark has written already say about its settings?
// Each application is a run, and the settings that differ are its parameters.
var logs = Study.read("sample-traces/spark/event-logs");
logs.runs("duration", "stage_time", "shuffle_write_bytes")

// Duration includes Spark's start-up. stage_time is only the time in which stages ran.
logs.impact("duration", "stage_time").print();

// Now one application: where did its time go, and what might shorten it?
var before = Study.read("sample-traces/spark/recompute/uncached.gz");
var stages = before.stages();
stages.print();

// The evidence for caching. Logs time stages and not RDDs, so the gain is an estimate.
stages.only("caching")

// The same tasks as stateless functions that start in 0.2 s and move 100 MB/s.
before.stages(0.2, 100).only("elasticity")

// This log is of the same job with that RDD cached. Which stages account for the change?
var change = before.compare(Study.read("sample-traces/spark/recompute/cached.gz"), "duration");
change.print();
change.only("stage_changes")

// The timeline, idle cores, skew and GC as figures.
plot(stages);
