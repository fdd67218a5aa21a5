// # From a question to a figure in a paper
//
// Does a second core help each method alike? No verb asks that, so we work from the table of runs.
// To read this script as a page, run it with `-o notebook.html`.
var study = Study.read("sample-traces/mllib").where("sweep", "platform");
Table runs = study.runs().table();

// ## The numbers
//
// Any Tablesaw table is shown rounded, and with its units.
Table times = runs.summarize("train_time", mean, stdDev).by("method", "spark.master");
times

// A condition selects by a range. These runs were the quick ones:
study.where("train_time<2").runs().table().countBy("method")

// ## The figure
//
// `plot` picks a chart that suits the columns. Repeats give a mean with its 95% interval.
var figure = plot(runs, "method", "train_time", "spark.master");

// ## For the paper
//
// The table needs booktabs. The figure takes Chrome or Chromium, so its line is left to you:
// `save(figure, "cores.pdf", "3.3x2.2in")`.
Path folder = Files.createTempDirectory("paper");
System.out.print(Files.readString(save(times, folder.resolve("cores.tex").toString())));
