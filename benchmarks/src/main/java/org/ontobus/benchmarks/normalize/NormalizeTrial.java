package org.ontobus.benchmarks.normalize;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import net.sf.saxon.s9api.SaxonApiException;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Contender;
import org.ontobus.ontology.events.RandomIds;
import org.xml.sax.SAXException;

/** One way on one corpus. A request is a time in milliseconds, and its answer the documents a second. */
public final class NormalizeTrial {
    enum Way {
        PARSE_ONLY,
        ONTOBUS,
        USUAL
    }

    private interface Step {
        /** Gives how many characters came of it, so that no work can be optimized away. */
        int take(byte[] document) throws Exception;
    }

    /** The clock is read after this many bytes, so that it costs the fastest way nothing. */
    private static final int LAP_BYTES = 50_000;

    private NormalizeTrial() {}

    static Contender start(Way way, Corpus corpus) throws IOException {
        return new Contender(NormalizeTrial.class, List.of(), way.name(), corpus.name());
    }

    public static void main(String[] args) {
        Contender.serve(() -> {
            Corpus corpus = Corpus.valueOf(args[1]);
            Step step = step(Way.valueOf(args[0]), corpus);
            List<byte[]> documents = corpus.documents();
            int bytes = documents.stream().mapToInt(document -> document.length).sum();
            byte[][] lap = Collections.nCopies(1 + LAP_BYTES / bytes, documents).stream()
                    .flatMap(List::stream)
                    .toArray(byte[][]::new);
            return request -> rate(step, lap, Duration.ofMillis(Long.parseLong(request.get(0))));
        });
    }

    private static Step step(Way way, Corpus corpus) throws SAXException, SaxonApiException {
        return switch (way) {
            case PARSE_ONLY -> {
                XMLInputFactory woodstox = new WstxInputFactory();
                yield document -> parse(woodstox, document);
            }
            case ONTOBUS -> {
                OntobusWay ontobus = new OntobusWay(corpus, RandomIds::next);
                yield document -> ontobus.normalize(document).length();
            }
            case USUAL -> {
                UsualWay usual = new UsualWay(corpus, RandomIds::next);
                yield document -> usual.normalize(document).length();
            }
        };
    }

    private static int parse(XMLInputFactory woodstox, byte[] document) throws XMLStreamException {
        XMLStreamReader reader = woodstox.createXMLStreamReader(new ByteArrayInputStream(document));
        int characters = 0;
        while (reader.hasNext()) {
            // Woodstox is lazy: it decodes a text only when asked for it.
            if (reader.next() == XMLStreamConstants.CHARACTERS) {
                characters += reader.getText().length();
            }
        }
        reader.close();
        return characters;
    }

    /** Only whole laps count, since the documents differ widely in size. */
    private static double rate(Step step, byte[][] lap, Duration time) throws Exception {
        long start = System.nanoTime();
        long done = 0;
        do {
            if (run(step, lap) == 0) {
                throw new CheckFailure("nothing came of the documents");
            }
            done += lap.length;
        } while (System.nanoTime() - start < time.toNanos());
        return done * 1e9 / (System.nanoTime() - start);
    }

    private static long run(Step step, byte[][] lap) throws Exception {
        long characters = 0;
        for (byte[] document : lap) {
            characters += step.take(document);
        }
        return characters;
    }
}
