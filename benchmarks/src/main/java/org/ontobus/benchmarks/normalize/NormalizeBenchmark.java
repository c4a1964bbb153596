package org.ontobus.benchmarks.normalize;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import net.sf.saxon.s9api.SaxonApiException;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.ontology.events.RandomIds;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.xml.sax.SAXException;

/** One call is one event. */
@State(Scope.Thread)
public class NormalizeBenchmark {
    private byte[] document;
    private OntobusWay ontobus;
    private UsualWay usual;
    private XMLInputFactory woodstox;

    static byte[] document() {
        return Resources.text(NormalizeBenchmark.class, "reading.xml").getBytes(UTF_8);
    }

    @Setup
    public void prepare() throws SAXException, SaxonApiException {
        document = document();
        ontobus = new OntobusWay(RandomIds::next);
        usual = new UsualWay(RandomIds::next);
        woodstox = new WstxInputFactory();
    }

    @Benchmark
    public String ontobus() {
        return ontobus.normalize(document);
    }

    @Benchmark
    public String usual() throws IOException, SAXException, SaxonApiException {
        return usual.normalize(document);
    }

    @Benchmark
    public void parseOnly(Blackhole sink) throws XMLStreamException {
        XMLStreamReader reader = woodstox.createXMLStreamReader(new ByteArrayInputStream(document));
        while (reader.hasNext()) {
            // Woodstox is lazy: it decodes a text only when asked for it.
            if (reader.next() == XMLStreamReader.CHARACTERS) {
                sink.consume(reader.getText());
            }
        }
        reader.close();
    }
}
