// # What carries over between workloads
var study = Study.read("sample-traces/mllib").where("sweep=platform");
var across = study.workloads("train_time");
across

// What to try first on a new workload, with its loss on workloads that it was not chosen from.
across.only("portfolio")
plot(across);

// The resources that moved with each effect. These are associations, and no proof of a cause.
study.where("method=KM").impact("train_time").only("why")
