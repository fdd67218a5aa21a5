// Should you tune the platform, the hyper-parameters, or both?
var kmeans = Study.read("sample-traces/mllib").where("method", "KM").where("sweep", "joint");

// Each strategy picks the fastest configuration in its reach that keeps quality within 1% of the
// baseline's. Trust held_out_gain over gain: it is scored on repeats that had no say in the choice.
var strategies = kmeans.strategies("train_time");
strategies

// Joint tuning against the better single layer, with what each search cost.
strategies.only("joint")

// Your own constraint replaces the rule on quality.
kmeans.require("quality>=0.9*baseline").strategies("core_seconds")

// Move the baseline. Parameters that you do not name keep their recorded baseline values.
kmeans.baseline("maxIter", 5).strategies("train_time").takeaways()

plot(strategies);
