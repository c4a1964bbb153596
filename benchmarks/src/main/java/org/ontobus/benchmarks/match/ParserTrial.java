package org.ontobus.benchmarks.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.ontobus.benchmarks.match.engines.Language;
import org.ontobus.benchmarks.match.workloads.Kind;
import org.ontobus.benchmarks.match.workloads.Workload;

/**
 * Times Artemis' selector parser on a workload's SQL, in a JVM of its own. Each text is parsed once, so no cache could
 * help. The results are dropped, so the parser doesn't pay the collector for keeping them, as an index must.
 */
public final class ParserTrial {
    private ParserTrial() {}

    /** Takes the file for the seconds, then the workload, size and shared folder. */
    public static void main(String[] args) throws IOException, FilterException {
        Workload workload = Kind.valueOf(args[1]).workload(Integer.parseInt(args[2]), Path.of(args[3]));
        List<String> selectors = IntStream.range(0, workload.size())
                .mapToObj(number -> Language.SQL.write(workload.root(), workload.filter(number)))
                .toList();
        System.gc();
        long start = System.nanoTime();
        for (String selector : selectors) {
            requireNonNull(SelectorParser.parse(selector));
        }
        Files.writeString(Path.of(args[0]), Double.toString((System.nanoTime() - start) / 1e9));
    }
}
