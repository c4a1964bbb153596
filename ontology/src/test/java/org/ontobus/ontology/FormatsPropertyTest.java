package org.ontobus.ontology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.vocabulary.RDF;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Graphs;

/** Holds every format that we write against Jena's reading of it. */
class FormatsPropertyTest {
    private static final Ontology ONTOLOGY = ontology(ORDER_XSD, "ex:Thing a owl:Class .");
    private static final Ontology MAPPED = ontology(ORDER_XSD, """
            shop:order rdfs:subClassOf ex:Sale . shop:customer owl:equivalentProperty ex:buyer .
            shop:line rdfs:subPropertyOf ex:part . shop:sku rdfs:subPropertyOf ex:name . shop:timestamp rdfs:subPropertyOf ob:timestamp .""");
    private static final List<String> TEXTS = List.of(
            "", " ", "a", "\"", "\\", "'", "<b>", "&amp;", "]]>", "\n", "\r", "\t", "é", "綠", "😀", "\u2028", "\u0085",
            "@id", "_:b", "1");
    private static final List<String> DOUBLES =
            List.of("0", "-0", "1e3", "1E21", "1e400", "-INF", "NaN", ".5", "5.", "+007.10", "4.9e-324");
    private static final List<String> NAMES = List.of("a", "b", "urn", "value", "type", "order", "Thing", "x-y.z", "é");

    @Property(seed = "20302", tries = 500)
    void jenaReadsBackTheGraphThatItWrote(@ForAll long seed) {
        Random random = new Random(seed);
        Graph graph = graph(random);
        RDFFormat syntax = pick(random, List.of(RDFFormat.TURTLE_BLOCKS, RDFFormat.NTRIPLES, RDFFormat.RDFXML_PLAIN));

        Event event = event(ONTOLOGY, RDFWriter.source(graph).format(syntax).asString());

        assertThat(Graphs.triples(event.graph())).isEqualTo(Graphs.triples(graph));
        assertWrittenAsItsGraph(event);
    }

    @Property(seed = "20303", tries = 500)
    void anXmlEventIsOneGraphInEveryFormat(@ForAll long seed, @ForAll boolean mapped) {
        Ontology ontology = mapped ? MAPPED : ONTOLOGY;
        Event event = event(ontology, xml(new Random(seed)));

        assertWrittenAsItsGraph(event);
        for (Format format : List.of(Format.ECCO, Format.HERMES, Format.TURTLE, Format.JSONLD)) {
            Event again = event(ontology, format.write(event));
            assertThat(Graphs.byValue(again.graph()))
                    .as("%s read back", format)
                    .isEqualTo(Graphs.byValue(event.graph()));
        }
    }

    static void assertWrittenAsItsGraph(Event event) {
        Set<Triple> expected = Graphs.triples(event.graph());
        assertThat(Graphs.triples(Graphs.parse(Format.TURTLE.write(event), Lang.TURTLE)))
                .isEqualTo(expected);
        assertThat(Graphs.triples(Graphs.parse(Format.NTRIPLES.write(event), Lang.NTRIPLES)))
                .isEqualTo(expected);
        assertThat(Graphs.triples(Graphs.parse(Format.RDFXML.write(event), Lang.RDFXML)))
                .isEqualTo(expected);
        String json = Format.JSONLD.write(event);
        assertThat(json).doesNotContain("\n");
        assertThat(Graphs.byValue(Graphs.parse(json, Lang.JSONLD)))
                .as(json)
                .containsExactlyInAnyOrderElementsOf(Graphs.byValue(event.graph()));
    }

    private static Graph graph(Random random) {
        Graph graph = GraphFactory.createGraphMem();
        List<Node> subjects = new ArrayList<>(List.of(NodeFactory.createURI("urn:ex:event")));
        graph.add(subjects.get(0), RDF.Nodes.type, NodeFactory.createURI("urn:ex#Thing"));
        for (int i = random.nextInt(14); i > 0; i--) {
            Node subject = pick(random, subjects);
            Node object = switch (random.nextInt(9)) {
                case 0 -> pick(random, subjects);
                case 1, 2 -> NodeFactory.createURI("http://example.org/node?n=" + i + "&é");
                case 3 -> NodeFactory.createLiteralLang(text(random), pick(random, List.of("en", "de")));
                case 4 -> NodeFactory.createLiteralDT(pick(random, DOUBLES), XSDDatatype.XSDdouble);
                case 5 -> NodeFactory.createLiteralDT(decimal(random), XSDDatatype.XSDdecimal);
                case 6 -> NodeFactory.createLiteralDT(pick(random, List.of("true", "0")), XSDDatatype.XSDboolean);
                default -> NodeFactory.createLiteralString(text(random));
            };
            graph.add(
                    subject,
                    NodeFactory.createURI(
                            pick(random, List.of("urn:ex#", "http://example.org/")) + pick(random, NAMES)),
                    object);
            if (object.isURI()) {
                subjects.add(object);
            }
        }
        return graph;
    }

    private static String xml(Random random) {
        StringBuilder content = new StringBuilder("<customer>" + escaped(random) + "</customer>");
        random.ints(random.nextInt(3))
                .forEach(i -> content.append("<tag>").append(escaped(random)).append("</tag>"));
        random.ints(random.nextInt(3))
                .forEach(i -> content.append("""
                <line><sku>%s</sku><quantity>%d</quantity><weight>%s</weight><price currency="%s">%s</price></line>""".formatted(
                                escaped(random),
                                random.nextLong() >> random.nextInt(64),
                                random.nextBoolean() ? pick(random, DOUBLES) : random.nextDouble(),
                                escaped(random),
                                decimal(random))));
        content.append("<extra>").append(wild(random, 3)).append("</extra>");
        return order("id='" + random.nextInt() + "' timestamp='2030-01-01T00:00:00Z'", content.toString());
    }

    private static String wild(Random random, int depth) {
        StringBuilder content = new StringBuilder();
        for (int i = random.nextInt(depth + 1); i > 0; i--) {
            String name = pick(random, NAMES);
            String attributes = pick(
                    random,
                    List.of(
                            "",
                            "",
                            " a='1'",
                            " xmlns='http://example.org/'",
                            " xmlns:o='urn:other' o:a='2' xml:lang='de'"));
            content.append("<" + name + attributes + ">"
                    + (random.nextBoolean() ? escaped(random) : wild(random, depth - 1)) + "</" + name + ">");
        }
        return content.toString();
    }

    private static String decimal(Random random) {
        return new BigDecimal(new BigInteger(random.nextInt(80), random), random.nextInt(6)).toPlainString();
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(4)).mapToObj(i -> pick(random, TEXTS)).collect(joining());
    }

    private static String escaped(Random random) {
        return text(random).codePoints().mapToObj(c -> "&#" + c + ";").collect(joining());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
