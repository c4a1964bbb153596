package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.reader;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.rdf.model.ModelFactory;
import org.apache.jena.reasoner.InfGraph;
import org.apache.jena.reasoner.ReasonerRegistry;
import org.apache.jena.riot.Lang;
import org.apache.jena.vocabulary.RDF;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Graphs;

/** Holds the compiled rules against Jena's OWL reasoner, and the facets that it lacks against SPARQL. */
class ReasonerPropertyTest {
    private static final int PLAIN = 6;
    private static final int DEFINED = 5;
    private static final List<String> LITERALS = List.of("'a'", "'b'", "'a'@en", "1", "2", "true");
    private static final List<String> NUMBERS =
            List.of("-1", "0", "0.5", "2", "2.0", "2.5e0", "'3'^^xsd:int", "'4'^^xsd:float", "100");

    @Property(seed = "20312", tries = 80)
    void findsTheTypesThatJenaDoes(@ForAll long seed) {
        Random random = new Random(seed);
        String schema = hierarchies(random) + definitions(random);
        Ontology ontology = ontology(schema);

        for (int i = 0; i < 4; i++) {
            String document = document(random);
            InfGraph reference = ReasonerRegistry.getOWLMicroReasoner()
                    .bind(Graphs.parse(PREFIXES + schema + document, Lang.TURTLE));

            assertThat(event(ontology, PREFIXES + document).types().stream()
                            .flatMap(type -> type.terms().stream())
                            .filter(iri -> iri.startsWith("urn:ex#")))
                    .as("%s%n%s", schema, document)
                    .containsExactlyInAnyOrderElementsOf(
                            reference.stream(NodeFactory.createURI("urn:ex#e"), RDF.Nodes.type, null)
                                    .map(triple -> triple.getObject().toString())
                                    .filter(iri -> iri.startsWith("urn:ex#"))
                                    .distinct()
                                    .toList());
        }
    }

    @Property(seed = "20313", tries = 60)
    void refusesWhatJenaFindsInconsistent(@ForAll long seed) {
        Random random = new Random(seed);
        String schema = hierarchies(random) + "ex:C0 owl:disjointWith ex:C" + (1 + random.nextInt(PLAIN - 1)) + " .\n";
        String document = document(random);
        InfGraph reference =
                ReasonerRegistry.getOWLMicroReasoner().bind(Graphs.parse(PREFIXES + schema + document, Lang.TURTLE));
        boolean consistent = true;
        try {
            reader(ontology(schema)).read(PREFIXES + document);
        } catch (RefusedException e) {
            assertThat(e.code()).isEqualTo(Code.INCONSISTENT);
            consistent = false;
        }

        assertThat(consistent)
                .as("%s%n%s", schema, document)
                .isEqualTo(reference.validate().isValid());
    }

    @Property(seed = "20314", tries = 100)
    void aDatatypeRangeHoldsTheNumbersThatSparqlFinds(@ForAll long seed) {
        Random random = new Random(seed);
        String low = pick(random, NUMBERS);
        String high = pick(random, NUMBERS);
        boolean fromLow = random.nextBoolean();
        boolean toHigh = random.nextBoolean();
        Ontology ontology = ontology(
                """
                ex:C a owl:Class . ex:D owl:equivalentClass [ owl:onProperty ex:v ; owl:someValuesFrom
                  [ owl:onDatatype xsd:decimal ; owl:withRestrictions ( [ xsd:min%s %s ] [ xsd:max%s %s ] ) ] ] .""".formatted(fromLow ? "Inclusive" : "Exclusive", low, toHigh ? "Inclusive" : "Exclusive", high));
        String document =
                PREFIXES + "ex:e a ex:C ; ex:v " + pick(random, NUMBERS) + ", " + pick(random, NUMBERS) + ", 'x' .";
        Graph graph = Graphs.parse(document, Lang.TURTLE);
        String ask =
                "PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ASK { ?e <urn:ex#v> ?v FILTER (?v %s %s && ?v %s %s) }"
                        .formatted(fromLow ? ">=" : ">", low, toHigh ? "<=" : "<", high);

        assertThat(event(ontology, document).types().contains(ontology.type("D")))
                .as("%s on %s", ask, document)
                .isEqualTo(QueryExecution.model(ModelFactory.createModelForGraph(graph))
                        .query(ask)
                        .ask());
    }

    private static String hierarchies(Random random) {
        StringBuilder schema = new StringBuilder(
                "ex:Same owl:equivalentClass ex:C1 ; ob:preferred true . ex:code a " + plain(random) + " .\n");
        schema.append("ex:same owl:equivalentProperty ex:o1 ; ob:preferred true .\n");
        for (int i = 0; i < PLAIN; i++) {
            schema.append("ex:C")
                    .append(i)
                    .append(" a owl:Class")
                    .append(i > 1 && random.nextInt(3) == 0 ? " ; rdfs:subClassOf ex:C" + random.nextInt(i) : "")
                    .append(" .\n");
        }
        for (String kind : List.of("o", "d")) {
            for (int i = 0; i < 3; i++) {
                schema.append("ex:")
                        .append(kind)
                        .append(i)
                        .append(kind.equals("o") ? " a owl:ObjectProperty" : " a owl:DatatypeProperty")
                        .append(
                                i > 0 && random.nextInt(3) == 0
                                        ? " ; rdfs:subPropertyOf ex:" + kind + random.nextInt(i)
                                        : "")
                        .append(random.nextInt(4) == 0 ? " ; rdfs:domain " + plain(random) : "")
                        .append(kind.equals("o") && random.nextInt(3) == 0 ? " ; rdfs:range " + plain(random) : "")
                        .append(" .\n");
            }
        }
        return schema.toString();
    }

    private static String definitions(Random random) {
        StringBuilder schema = new StringBuilder();
        for (int i = 0; i < DEFINED; i++) {
            schema.append("ex:D")
                    .append(i)
                    .append(" a owl:Class ; owl:equivalentClass ")
                    .append(expression(random, i, 2))
                    .append(" .\n");
        }
        return schema.toString();
    }

    private static String expression(Random random, int defined, int depth) {
        String restriction = "[ a owl:Restriction ; owl:onProperty ex:";
        return switch (random.nextInt(depth > 0 ? 6 : 2)) {
            case 0 -> restriction + "d" + random.nextInt(3) + " ; owl:hasValue " + pick(random, LITERALS) + " ]";
            case 1 -> restriction + "o" + random.nextInt(3) + " ; owl:hasValue ex:code ]";
            case 2, 3 ->
                restriction + "o" + random.nextInt(3) + " ; owl:someValuesFrom " + member(random, defined, depth)
                        + " ]";
            default ->
                "[ a owl:Class ; owl:" + (random.nextBoolean() ? "intersectionOf" : "unionOf") + " ( "
                        + member(random, defined, depth) + " " + expression(random, defined, depth - 1) + " ) ]";
        };
    }

    private static String member(Random random, int defined, int depth) {
        return switch (random.nextInt(4)) {
            case 0 -> expression(random, defined, depth - 1);
            case 1 -> defined == 0 ? "ex:Same" : "ex:D" + random.nextInt(defined);
            default -> plain(random);
        };
    }

    private static String document(Random random) {
        return "ex:e a " + plain(random) + " ; ex:o2 ex:n ; " + content(random, 2) + " .\nex:n " + content(random, 1)
                + " .\n";
    }

    private static String content(Random random, int depth) {
        StringJoiner content = new StringJoiner(" ; ").add("ex:d2 'z'");
        for (int i = random.nextInt(5); i > 0; i--) {
            String link = pick(random, List.of("ex:o0 ", "ex:o1 ", "ex:o2 ", "ex:same "));
            content.add(
                    switch (random.nextInt(depth > 0 ? 5 : 3)) {
                        case 0, 1 -> "ex:d" + random.nextInt(3) + " " + pick(random, LITERALS);
                        case 2 -> link + pick(random, List.of("ex:code", "ex:code", "ex:n", "ex:elsewhere"));
                        default ->
                            link + "[ " + (random.nextBoolean() ? "a " + plain(random) + " ; " : "")
                                    + content(random, depth - 1) + " ]";
                    });
        }
        return content.toString();
    }

    private static String plain(Random random) {
        return "ex:C" + random.nextInt(PLAIN);
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
