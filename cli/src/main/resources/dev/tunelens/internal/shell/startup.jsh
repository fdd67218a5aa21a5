import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import dev.tunelens.*;
import tech.tablesaw.api.*;
import tech.tablesaw.plotly.api.*;
import tech.tablesaw.plotly.components.*;
import tech.tablesaw.plotly.traces.*;
import static tech.tablesaw.aggregate.AggregateFunctions.*;
Path plot(Report report) throws IOException { return dev.tunelens.internal.shell.Session.plot(report); }
Path plot(Result... results) throws IOException { return dev.tunelens.internal.shell.Session.plot(Report.of(results)); }
Path plot(Study runs) throws IOException { return dev.tunelens.internal.shell.Session.plot(Report.of(runs)); }
Path plot(JobLog jobs) throws IOException { return dev.tunelens.internal.shell.Session.plot(Report.of(jobs)); }
Path plot(Figure figure) throws IOException { return dev.tunelens.internal.shell.Session.plot(Report.of().add(figure)); }
