package org.ontobus.benchmarks.normalize;

import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.UUID;
import net.sf.saxon.s9api.SaxonApiException;
import org.ontobus.benchmarks.harness.Contender;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.harness.Turns;
import org.xml.sax.SAXException;

/** Ontobus beside the usual way, and beside parsing alone. */
public final class NormalizeComparison {
    private static final double SHARE_OF_PARSING = 0.25;
    private static final double TIMES_THE_USUAL_WAY = 50;
    private static final int WARM_UP_SECONDS = 10;
    /** It has far more code to compile, and timing it before that is done would flatter Ontobus several times over. */
    private static final int USUAL_WARM_UP_SECONDS = 40;

    private static final int ROUNDS = 10;
    private static final long TURN_MILLIS = 1000;

    private NormalizeComparison() {}

    public static Table run(Effort effort) throws IOException, InterruptedException, SAXException, SaxonApiException {
        Table table = new Table(
                "normalize: XML to validated JSON-LD, in documents/s on one thread",
                "",
                "documents",
                "mean bytes",
                "Woodstox, parsing only",
                "Ontobus",
                "the usual way");
        for (Corpus corpus : Corpus.values()) {
            if (corpus.isAvailable()) {
                check(corpus);
                measure(corpus, effort, table);
            } else {
                table.note("Skipped the " + corpus + ", which needs the shared folder beside the project");
            }
        }
        return table;
    }

    static void check(Corpus corpus) throws IOException, SAXException, SaxonApiException {
        UUID id = UUID.randomUUID();
        OntobusWay ontobus = new OntobusWay(corpus, () -> id);
        UsualWay usual = new UsualWay(corpus, () -> id);
        for (byte[] document : corpus.documents()) {
            SameGraph.check(ontobus.normalize(document), usual.normalize(document));
        }
    }

    private static void measure(Corpus corpus, Effort effort, Table table) throws IOException, InterruptedException {
        try (Contender parser = NormalizeTrial.start(NormalizeTrial.Way.PARSE_ONLY, corpus);
                Contender ontobus = NormalizeTrial.start(NormalizeTrial.Way.ONTOBUS, corpus);
                Contender usual = NormalizeTrial.start(NormalizeTrial.Way.USUAL, corpus)) {
            parser.ask(effort.seconds(WARM_UP_SECONDS).toMillis());
            ontobus.ask(effort.seconds(WARM_UP_SECONDS).toMillis());
            usual.ask(effort.seconds(USUAL_WARM_UP_SECONDS).toMillis());
            double[] rates = Turns.means(
                    effort.rounds(ROUNDS),
                    () -> parser.ask(TURN_MILLIS),
                    () -> ontobus.ask(TURN_MILLIS),
                    () -> usual.ask(TURN_MILLIS));
            IntSummaryStatistics sizes = corpus.documents().stream()
                    .mapToInt(document -> document.length)
                    .summaryStatistics();
            table.row(
                            corpus.toString(),
                            Table.rate((double) sizes.getCount()),
                            Table.rate(sizes.getAverage()),
                            Table.rate(rates[0]),
                            Table.rate(rates[1]),
                            Table.rate(rates[2]))
                    .target("parsing the " + corpus, SHARE_OF_PARSING, rates[1] / rates[0])
                    .target("the usual way with the " + corpus, TIMES_THE_USUAL_WAY, rates[1] / rates[2]);
        }
    }
}
