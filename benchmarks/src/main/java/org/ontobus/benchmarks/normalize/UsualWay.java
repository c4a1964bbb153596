package org.ontobus.benchmarks.normalize;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.UUID;
import java.util.function.Supplier;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XsltTransformer;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.shacl.ShaclValidator;
import org.apache.jena.shacl.Shapes;
import org.xml.sax.SAXException;

/** Normalizes with stock tools: XSD, XSLT to RDF/XML, Jena, SHACL. All that can be reused is, so it serves one thread. */
final class UsualWay {
    private static final QName ID = new QName("id");

    private final Supplier<UUID> ids;
    private final Processor saxon = new Processor(false);
    private final Validator validator;
    private final XsltTransformer mapping;
    private final Shapes shapes;

    UsualWay(Corpus corpus, Supplier<UUID> ids) throws SAXException, SaxonApiException {
        this.ids = ids;
        validator = SchemaFactory.newDefaultInstance()
                .newSchema(source(corpus.xsd()))
                .newValidator();
        mapping = saxon.newXsltCompiler().compile(source(corpus.stylesheet())).load();
        shapes = Shapes.parse(RDFParser.fromString(corpus.shapes(), Lang.TURTLE).toGraph());
    }

    String normalize(byte[] document) throws IOException, SAXException, SaxonApiException {
        Graph graph = read(document);
        if (!ShaclValidator.get().conforms(shapes, graph)) {
            throw new IllegalArgumentException("the event does not conform to the shapes");
        }
        return RDFWriter.source(graph).format(RDFFormat.JSONLD11_PLAIN).asString();
    }

    private Graph read(byte[] document) throws IOException, SAXException, SaxonApiException {
        validator.validate(new StreamSource(new ByteArrayInputStream(document)));

        ByteArrayOutputStream rdfXml = new ByteArrayOutputStream(1024);
        mapping.setParameter(ID, new XdmAtomicValue("urn:uuid:" + ids.get()));
        mapping.setSource(new StreamSource(new ByteArrayInputStream(document)));
        mapping.setDestination(saxon.newSerializer(rdfXml));
        mapping.transform();

        return RDFParser.source(new ByteArrayInputStream(rdfXml.toByteArray()))
                .lang(Lang.RDFXML)
                .toGraph();
    }

    private static StreamSource source(String text) {
        return new StreamSource(new StringReader(text));
    }
}
