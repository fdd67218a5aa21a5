// A first look at some runs. From the root of the checkout:
//   ./tunelens shell --script notebooks-java/01-first-look.jsh
// Or paste the lines into ./tunelens shell. An expression with no semicolon is shown.

// A study is the runs of one or more inputs. It never changes: every choice gives a new one.
var study = Study.read("sample-traces/mllib");

// Each column has a role. Context is never pooled, parameters are the settings, and metrics are
// what was measured.
study.describe()

// A result holds several tables. This one tells how each sweep was laid out.
study.describe().only("groups")

// Select runs by any column that is not a metric, and see how a metric is spread.
var kmeans = study.where("method", "KM");
kmeans.summary("train_time", "quality")

// Notes say what was wrong with the input. A damaged file would be a warning here.
study.notes()
