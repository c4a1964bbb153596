package org.ontobus.ontology.reading;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.graph.GraphFactory;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.ContextFiles;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.syntax.RdfInput;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.testing.Fixtures;

/** Holds the quick reader of JSON-LD against the full processor, on random contexts and documents. */
class JsonLdStatementsTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "d", "p:q", "urn:whole#k", "loose");
    private static final TypeSystem TYPES = Fixtures.ontology().typeSystem();

    private final Random random = new Random(20300101);

    @Test
    void givesTheGraphThatTheFullProcessorGives() {
        int compared = 0;
        for (int i = 0; i < 1500; i++) {
            String text = "{'@context': " + context(0) + ", "
                    + (random.nextInt(6) == 0 ? "'@graph': [" + node(1) + ", " + node(1) + "]}" : node(0).substring(1));
            Json json = JsonInput.one(text.replace('\'', '"'), Limits.DEFAULT);
            Reading reading = new Reading(TYPES, Limits.DEFAULT, new Report());
            RdfInput quick;
            try {
                quick = new JsonLdStatements(reading, new JsonKeys(TYPES), null)
                        .read(json, new JsonContext(ContextFiles.NONE), TYPES.baseEvent());
            } catch (JsonContext.Beyond e) {
                continue;
            }
            Graph full = graph(RdfInput.jsonLd(json, ContextFiles.NONE, Limits.DEFAULT, warning -> {}));
            assertThat(graph(quick).isIsomorphicWith(full))
                    .as("%s%n%s%n%s", json, graph(quick), full)
                    .isTrue();
            compared++;
        }
        assertThat(compared).isGreaterThan(1000);
    }

    private String context(int depth) {
        StringJoiner terms = new StringJoiner(", ", "{", "}");
        if (depth == 0) {
            terms.add("'p': 'http://p.invalid/', 'id': '@id', 'type': '@type', 'in': '@nest', 'v': '@value'");
            terms.add("'T': {'@id': 'p:T'" + (random.nextBoolean() ? ", '@context': " + context(2) : "") + "}");
            terms.add(
                    "'@base': " + pick("null", "'http://base.invalid/x/y'").replace("null", "'" + RdfInput.BASE + "'"));
        }
        if (random.nextInt(3) == 0) {
            terms.add("'@vocab': " + pick("'urn:v#'", "'urn:w#'", "null"));
        }
        if (random.nextInt(4) == 0) {
            terms.add("'@language': " + pick("'de'", "null"));
        }
        for (String key : KEYS.subList(0, 4)) {
            if (random.nextBoolean()) {
                String more = pick(
                        "",
                        ", '@type': '@id'",
                        ", '@type': '@vocab'",
                        ", '@type': 'p:dt'",
                        ", '@language': 'fr'",
                        ", '@language': null",
                        ", '@container': '@set'");
                String scoped = depth < 2 && random.nextInt(3) == 0 ? ", '@context': " + context(depth + 1) : "";
                terms.add("'" + key + "': "
                        + pick(
                                "null",
                                "'p:" + key + depth + "'",
                                "{'@id': 'urn:t#" + key + depth + "'" + more + scoped + "}",
                                "{'@id': 'p:" + key + "'" + more + scoped + "}"));
            }
        }
        return terms.toString();
    }

    private String node(int depth) {
        StringJoiner entries = new StringJoiner(", ", "{", "}").add("'urn:always#k': 1");
        if (depth > 0 && random.nextInt(8) == 0) {
            entries.add("'@context': " + context(2));
        }
        if (random.nextBoolean()) {
            entries.add(pick("'id': ", "'@id': ") + pick("'p:one'", "'urn:two'", "'_:b'", "'near'"));
        }
        if (random.nextBoolean()) {
            entries.add(pick("'type': ", "'@type': ") + pick("'T'", "['p:U', 'T']", "'Loose'"));
        }
        if (random.nextInt(6) == 0) {
            entries.add("'in': {'a': " + value(depth) + "}");
        }
        KEYS.stream()
                .filter(key -> random.nextInt(3) == 0)
                .forEach(key -> entries.add("'" + key + "': " + value(depth)));
        return entries.toString();
    }

    private String value(int depth) {
        return switch (random.nextInt(depth < 3 ? 6 : 3)) {
            case 0 -> pick("'text'", "'p:x'", "'T'", "'urn:two'");
            case 1 -> pick("7", "-3", "2.5", "4.0", "true", "null");
            case 2 ->
                pick(
                        "{'@id': 'p:one'}",
                        "{'v': 'w'}",
                        "{'@value': 'w', '@language': 'it'}",
                        "{'@value': 'w', 'type': 'p:dt'}",
                        "{'@value': 3}",
                        "{}");
            case 3 -> "[" + value(depth + 1) + ", " + value(depth + 1) + "]";
            default -> node(depth + 1);
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** The full processor respells numbers. */
    private static Graph graph(RdfInput input) {
        Graph graph = GraphFactory.createGraphMem();
        for (RdfInput.Statement each : input.statements()) {
            Node object = each.object();
            if (object.isLiteral() && object.getLiteralLexicalForm().matches("-?\\d.*")) {
                object = NodeFactory.createLiteralString(
                        Double.parseDouble(object.getLiteralLexicalForm()) + object.getLiteralDatatypeURI());
            }
            graph.add(each.subject(), NodeFactory.createURI(each.predicate()), object);
        }
        return graph;
    }
}
