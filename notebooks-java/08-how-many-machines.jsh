// How many machines? These runs were generated: sample-traces/generated-scaling says how.
var runs = Study.read("sample-traces/generated-scaling/runs.csv");

// Predictions for two sizes that were never run, and the cheapest size that finishes in 90 seconds.
var sized = runs.sizing().over("machines").predict(12, 16).deadline("90s").scaling("runtime_s");
sized

// Each model predicted the largest sizes from the smaller ones. Ernest alone is misled by the cliff.
sized.only("backtest")

// Which runs would teach the model most for their cost?
runs.sizing().suggest(3).scaling().only("suggestions")

// More workers take fewer iterations, but each iteration takes longer. Who reaches a loss of 0.05 first?
var curves = Study.read("sample-traces/generated-scaling/curves.csv");
var race = curves.sizing().over("workers").objective("loss").target(0.05).predict(12).scaling("elapsed_s");
race

// And who gets furthest in ten seconds?
curves.sizing().objective("loss").deadline("10s").scaling().takeaways().get(0)

plot(sized);
