// The figures of Djebrouni et al. (Middleware 2023). To compare with the published ones, clone
// github.com/DMLCharacterization/DMLCharacterization and set DML_TRACES to its traces folder.
// Otherwise this draws the same figures from the sample traces.
var traces = System.getenv().getOrDefault("DML_TRACES", "sample-traces/mllib");
var paper = Study.read(traces).paper();

// The six claims, each judged from the data.
paper.only("claims")

// The main table has a row for each cell of Figures 6a, 6b and 7. These look large, yet are noise.
Table cells = paper.table();
var shaded = cells.stringColumn("class").isIn("medium", "high");
var noise = cells.stringColumn("verdict").isEqualTo("noise");
cells.where(shaded.and(noise)).selectColumns("figure", "workload", "parameter", "impact", "class")

// The notes say which figures the input cannot give.
paper.notes()

// Report.of(paper).writeFigures("figures") would write each figure as CSV and SVG.
plot(paper);
