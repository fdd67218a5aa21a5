// Where do a shared cluster's GPU-hours go, who waits, and would another scheduler do better?
// This log is generated. For your own, see docs/reference/job-logs.md.
var log = JobLog.read("sample-traces/generated-cluster");

// By size first. The notes say what the log cannot tell.
var usage = log.jobs();
usage.print();

// The same measures by final state, and for the users of one tenant, without their names.
usage.only("status")
log.where("tenant", "language").anonymize().jobs().only("users")

// A job's rho is its time in the cluster over its time in an equal share of the pool.
log.perJob().jobs().table("per_job").sortDescendingOn("rho")
    .selectColumns("job_id", "gpus", "wait", "duration", "rho").first(5)

// Replay the same jobs under each policy. Read the assumptions before you trust a winner.
log.replay().print();

// What would eight more GPUs buy? And a shorter lease?
log.gpus(48).replay("fifo", "backfill")
log.lease(java.time.Duration.ofMinutes(2)).replay("las", "themis")

plot(log);
