// Two Optuna searches for one network: a random one, and one by TPE with a pruner.
var both = Study.read("sample-traces/optuna/pruned.db");

// Each is judged by its best trial so far. With one search each, the random one is resampled.
var searches = both.search();
searches
searches.only("tuners")
plot(searches);

// The random search ran every trial to its end, so pruners can be replayed over its curves.
var unpruned = both.where("study", "random");
var search = unpruned.search();
search.only("pruning")

// What separates the best runs from the good ones, and the space to search next.
unpruned.impactNearTop(0.2)
search.only("space")

// Or let a model choose the next runs, and hand them to Optuna.
var next = both.where("study", "tpe").suggest(3);
next
System.out.print(next.emit("optuna"));
