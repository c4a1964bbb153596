package org.ontobus.benchmarks.normalize;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import net.sf.saxon.s9api.SaxonApiException;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jmh;
import org.ontobus.benchmarks.harness.Table;
import org.openjdk.jmh.runner.RunnerException;
import org.xml.sax.SAXException;

/** Ontobus beside the usual way, and beside parsing alone. */
public final class NormalizeComparison {
    private static final double TIMES_THE_USUAL_WAY = 30;
    private static final int WARM_UP_SECONDS = 10;

    /** It has far more code to compile, and timing it before that is done would flatter Ontobus several times over. */
    private static final int USUAL_WARM_UP_SECONDS = 40;

    private static final int MEASURED_SECONDS = 5;

    private NormalizeComparison() {}

    public static Table run(Effort effort) throws IOException, SAXException, SaxonApiException, RunnerException {
        byte[] document = NormalizeBenchmark.document();
        UUID id = UUID.randomUUID();
        SameGraph.check(new OntobusWay(() -> id).normalize(document), new UsualWay(() -> id).normalize(document));

        double ceiling = measure("parseOnly", WARM_UP_SECONDS, effort);
        double ontobus = measure("ontobus", WARM_UP_SECONDS, effort);
        double usual = measure("usual", USUAL_WARM_UP_SECONDS, effort);
        return new Table(
                        "normalize: " + document.length + " bytes of XML to validated JSON-LD, one thread",
                        "",
                        "events/s",
                        "Ontobus is")
                .row("Ceiling: Woodstox, parsing only", Table.rate(ceiling), Table.ratio(ontobus / ceiling))
                .row("Ontobus", Table.rate(ontobus), "")
                .row("The usual way: XSD, XSLT, Jena, SHACL", Table.rate(usual), Table.ratio(ontobus / usual))
                .target("the usual way", TIMES_THE_USUAL_WAY, ontobus / usual);
    }

    private static double measure(String method, int warmUpSeconds, Effort effort) throws RunnerException {
        return Jmh.rate(
                NormalizeBenchmark.class,
                method,
                Map.of(),
                effort.seconds(warmUpSeconds),
                effort.seconds(MEASURED_SECONDS));
    }
}
