package org.ontobus.ontology.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.TypeInfoProvider;
import javax.xml.validation.ValidatorHandler;
import org.apache.jena.shacl.ShaclValidator;
import org.apache.jena.shacl.Shapes;
import org.apache.jena.shacl.validation.ReportEntry;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;
import org.w3c.dom.TypeInfo;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** A whole XSD validator, as a second opinion. */
final class Reference {
    private final Schema schema;

    private Reference(Schema schema) {
        this.schema = schema;
    }

    static Reference of(Path xsd) throws SAXException {
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        return new Reference(factory.newSchema(xsd.toFile()));
    }

    /** By Apache's Xerces: the JDK's copy takes a short cut that miscounts a repeat within an optional group. */
    static Reference of(String xsd) throws SAXException {
        return new Reference(new org.apache.xerces.jaxp.validation.XMLSchemaFactory()
                .newSchema(new StreamSource(new StringReader(xsd))));
    }

    boolean accepts(String document) throws IOException {
        try {
            schema.newValidator().validate(new StreamSource(new StringReader(document)));
            return true;
        } catch (SAXException e) {
            return false;
        }
    }

    /** Holds that the document comes back valid and whole from its triples, taken in any order. */
    void assertSurvivesRdf(Ontology ontology, String document, long seed) throws Exception {
        List<String> triples = new ArrayList<>(Format.NTRIPLES
                .write(Fixtures.event(ontology, document))
                .lines()
                .toList());
        Collections.shuffle(triples, new Random(seed));
        String again = Format.ECCO.write(Fixtures.event(ontology, String.join("\n", triples)));

        assertThat(declared(again)).containsExactlyElementsOf(declared(document));
    }

    /** Holds that a plain SHACL processor, given the imported Turtle, has nothing against the event. */
    static void assertConforms(Shapes shapes, Event event) {
        assertThat(ShaclValidator.get().validate(shapes, event.graph()).getEntries())
                .extracting(ReportEntry::toString)
                .isEmpty();
    }

    /** What the schema declares in a valid document, a line each, with plain values sorted and each only once. */
    private List<String> declared(String document) throws IOException, SAXException, ParserConfigurationException {
        ValidatorHandler validator = schema.newValidatorHandler();
        Outliner outliner = new Outliner(validator.getTypeInfoProvider());
        validator.setContentHandler(outliner);
        XMLReader parser =
                SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
        parser.setContentHandler(validator);
        parser.parse(new InputSource(new StringReader(document)));
        return outliner.open.getFirst().lines();
    }

    private record Element(Set<String> plain, Map<String, List<List<String>>> nodes, StringBuilder text) {
        Element() {
            this(new TreeSet<>(), new TreeMap<>(), new StringBuilder());
        }

        void endText() {
            if (!text.toString().isBlank()) {
                plain.add("'" + text.toString().strip() + "'");
            }
            text.setLength(0);
        }

        List<String> lines() {
            List<String> lines = new ArrayList<>(plain);
            nodes.forEach((name, all) -> all.forEach(node -> {
                lines.add(name);
                node.forEach(line -> lines.add("  " + line));
            }));
            return lines;
        }
    }

    private static final class Outliner extends DefaultHandler {
        final Deque<Element> open = new ArrayDeque<>(List.of(new Element()));
        private final TypeInfoProvider types;
        private int undeclared;

        Outliner(TypeInfoProvider types) {
            this.types = types;
        }

        @Override
        public void startElement(String namespace, String name, String written, Attributes attributes) {
            TypeInfo type = types.getElementTypeInfo();
            // In a wildcard, xsi:type gives an undeclared element a type.
            boolean builtIn = type != null && XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(type.getTypeNamespace());
            boolean chosen = attributes.getIndex(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type") >= 0;
            if (undeclared > 0
                    || type == null
                    || type.getTypeName() == null
                    || (builtIn && (chosen || type.getTypeName().equals("anyType")))) {
                undeclared++;
                return;
            }
            open.getFirst().endText();
            open.push(new Element());
            for (int i = 0; i < attributes.getLength(); i++) {
                boolean xsi = attributes.getURI(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
                if (xsi
                        ? attributes.getLocalName(i).equals("nil")
                        : types.getAttributeTypeInfo(i) != null
                                && types.getAttributeTypeInfo(i).getTypeName() != null) {
                    open.getFirst()
                            .plain
                            .add("@{" + attributes.getURI(i) + "}" + attributes.getLocalName(i) + "="
                                    + attributes.getValue(i).strip());
                }
            }
            open.getFirst().plain.add("a " + type.getTypeName());
        }

        @Override
        public void characters(char[] chars, int start, int length) {
            if (undeclared == 0) {
                open.getFirst().text.append(chars, start, length);
            }
        }

        @Override
        public void endElement(String namespace, String name, String written) {
            if (undeclared > 0) {
                undeclared--;
                return;
            }
            Element done = open.pop();
            done.endText();
            String key = "{" + namespace + "}" + name;
            if (done.nodes.isEmpty() && done.plain.stream().noneMatch(line -> line.startsWith("@"))) {
                open.getFirst().plain.add(key + " " + done.plain);
            } else {
                open.getFirst()
                        .nodes
                        .computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(done.lines());
            }
        }
    }
}
