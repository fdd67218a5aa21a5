// Which parameters matter, and is that more than noise?
var trees = Study.read("sample-traces/mllib").where("method", "DT");

// The joint sweep is a grid. Impact is the gap between a parameter's best and worst level, and the
// verdict says whether repeats of one configuration could have differed as much.
var impact = trees.where("sweep", "joint").impact("train_time");
impact

// The mean at each level, and what two parameters do together beyond what each does alone.
impact.only("levels")
impact.only("interactions")

// print() adds the notes, which say what a result cannot tell you.
trees.where("sweep", "hyper").impact("quality").print();

// Every takeaway cites its rows.
var first = impact.takeaways().get(0);
first.evidence().selectColumns("parameter", "impact", "impact_low", "impact_high", "verdict")

// plot() writes a page that works offline, and opens it if there is a browser.
plot(impact);
