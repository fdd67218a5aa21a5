// Any result is a Tablesaw table, and any jsplot figure can go in a report.
var study = Study.read("sample-traces/mllib");

// The table is your own copy. Times are in seconds.
Table runs = study.where("sweep", "joint").runs().table();

// The median training time of each method on one core and on two.
Table medians = runs.summarize("train_time", median).by("method", "spark.master");
medians.sortOn("method", "spark.master")

// A figure of your own: quality against time, a colour for each method.
Figure tradeoff = ScatterPlot.create("Quality against time", runs, "train_time", "quality", "method");
plot(tradeoff);

// A report of the results that you choose, with your figures after them. write("name.html") keeps it.
var report = Report.of(study.where("method", "GBT").impact("train_time"))
    .add(tradeoff)
    .add(BoxPlot.create("Training time (s)", runs, "method", "train_time"));
plot(report);
