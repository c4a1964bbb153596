package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.sparql.syntax.syntaxtransform.QueryTransformOps;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;

/** The index, its screens and our operators together answer as plain Jena does on the event's graph. */
class SparqlPropertyTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final String PREFIXES =
            "PREFIX s: <urn:shop#> PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";

    private final Random random = new Random(23);
    private int variables;

    @Test
    void agreesWithJena() {
        Filters filters = new Filters(SHOP, Limits.DEFAULT);
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        Map<String, org.apache.jena.query.Query> queries = new LinkedHashMap<>();
        while (queries.size() < 500) {
            String ask = PREFIXES + "ASK { " + group(2) + " }";
            queries.put(ask, org.apache.jena.query.QueryFactory.create(ask));
            index.add(ask, filters.sparql(SHOP.type("order"), ask));
        }
        int matches = 0;
        for (int round = 0; round < 40; round++) {
            String xml = new RandomOrders(random)
                    .event()
                    .replace("<customer>", "<customer>" + pick("", "", " "))
                    .replaceFirst(
                            "<order ",
                            "<order "
                                    + pick(
                                            "",
                                            "timestamp='2030-01-01T12:00:00+02:00' ",
                                            "timestamp='2030-01-03T10:00:00' "))
                    .replace("</state>", "</state>" + pick("", "<rush/>", "<rush>false</rush>"));
            Event event = event(SHOP, xml);
            Graph graph = GraphFactory.createDefaultGraph();
            event.graph().find().forEach(graph::add);
            Set<String> ours = new HashSet<>(index.match(new Candidate(event), (ask, reason) -> {
                throw new AssertionError(ask + ": " + reason);
            }));
            queries.forEach((ask, query) -> assertThat(ours.contains(ask))
                    .as("%s on %s", ask.substring(PREFIXES.length()), xml)
                    .isEqualTo(byJena(query, graph, event)));
            matches += ours.size();
        }
        assertThat(matches).isBetween(3000, 17_000);
    }

    /** Jena's reference engine, which evaluates the algebra as it stands. */
    private static boolean byJena(org.apache.jena.query.Query query, Graph graph, Event event) {
        Map<Var, Node> self = Map.of(Var.alloc("this"), NodeFactory.createURI(event.id()));
        return Algebra.execRef(Algebra.compile(QueryTransformOps.replaceVars(query, self)), graph)
                .hasNext();
    }

    private String group(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 1, 2 -> group(depth - 1) + " " + group(depth - 1);
            case 3 -> "{ " + group(depth - 1) + " } UNION { " + group(depth - 1) + " }";
            // With joins within joins in there, Jena's own operators can throw.
            case 4 -> "FILTER " + pick("", "NOT ") + "EXISTS { " + pattern() + " }";
            case 5 -> group(depth - 1) + " OPTIONAL { " + pattern() + " " + group(depth - 1) + " }";
            default -> pattern();
        };
    }

    private String pattern() {
        String numbers = pick(
                "?this s:id",
                "?this s:line/s:quantity",
                "[] s:weight",
                "?this s:line/s:price/rdf:value",
                "?this (s:line|s:extra)*/s:quantity");
        String words = pick("?this s:customer", "?this s:tag", "?this s:state", "?this s:line/s:sku", "[] s:currency");
        String pattern = switch (random.nextInt(12)) {
            case 0, 1 -> words + " " + word() + " .";
            case 2, 3 ->
                numbers + " ?X . FILTER (" + onNumber("?X") + pick("", " && " + onNumber("?X"), " || " + onNumber("?X"))
                        + ")";
            case 4, 5 -> words + " ?X . FILTER (" + onWord("?X") + pick("", " || " + onWord("?X")) + ")";
            case 6 ->
                words + " ?X . " + numbers + " ?Y . FILTER (" + onWord("?X") + pick(" || ", " && ") + onNumber("?Y")
                        + ")";
            case 7 ->
                "?this s:line ?X . OPTIONAL { ?X s:quantity ?Y FILTER (" + onNumber("?Y") + ") } FILTER ("
                        + pick("!BOUND(?Y)", "?Y > 3", "COALESCE(?Y, 9) = 9") + ")";
            case 8 ->
                "?this s:line ?X . "
                        + pick(
                                "MINUS { ?X s:gift ?Y }",
                                "?X s:sku ?Y . ?this s:tag ?Y .",
                                "FILTER NOT EXISTS { ?X s:weight [] }");
            case 9 ->
                "{ SELECT ("
                        + pick(
                                "COUNT(?Y)",
                                "SUM(DISTINCT ?Y)",
                                "MAX(?Y)",
                                "STRLEN(GROUP_CONCAT(STR(?Y); SEPARATOR=\"--\"))")
                        + " AS ?X) { " + numbers + " ?Y } } FILTER (" + onNumber("?X") + ")";
            case 10 ->
                pick(
                        "VALUES ?X { " + word() + " " + word() + " } " + words + " ?X .",
                        numbers + " ?Y . BIND (?Y * 2 AS ?X) FILTER (" + onNumber("?X") + ")",
                        "{ SELECT DISTINCT ?X { ?this s:line/s:quantity ?X } ORDER BY DESC(?X) LIMIT 1 } FILTER ("
                                + onNumber("?X") + ")");
            default ->
                pick(
                        "?this s:rush true .",
                        "?this s:rush ?X . FILTER (?X)",
                        "?this a s:order ; s:extra [] .",
                        "?this s:timestamp ?X . FILTER (?X " + operator() + " \""
                                + pick("2030-01-01T10:00:00Z", "2030-01-02T00:00:00Z", "2030-01-03T10:00:00")
                                + "\"^^xsd:dateTime)");
        };
        variables++;
        return pattern.replace("?X", "?x" + variables).replace("?Y", "?y" + variables);
    }

    private String onNumber(String variable) {
        String number = pick("0", "1", "2", "2.5", "3.5", "1e1", "-4", "7");
        return pick(
                variable + " " + operator() + " " + number,
                number + " " + operator() + " " + variable,
                variable + " IN (1, " + number + ")");
    }

    private String onWord(String variable) {
        return pick(
                        "%s = W",
                        "%s = W",
                        "%s != W",
                        "%s < W",
                        "%s IN (W, \"b\")",
                        "!(%s = W)",
                        "%s > 1",
                        "CONTAINS(%s, W)",
                        "REGEX(%s, \"^A|b$\", \"i\")",
                        "REPLACE(%s, \"(a)b\", \"$1\") = W",
                        "UCASE(%s) = \"AB\"",
                        "STRAFTER(CONCAT(%s, \"x\"), W) = \"x\"",
                        "xsd:decimal(%s) = 2",
                        "STRDT(%s, xsd:integer) = 2",
                        "ISIRI(IRI(CONCAT(\"urn:x:\", ENCODE_FOR_URI(%s))))",
                        "STRLEN(MD5(%s)) = 32",
                        "LANG(STRLANG(%s, \"en\")) = \"en\"")
                .formatted(variable)
                .replace("W", word());
    }

    private String operator() {
        return pick("=", "!=", "<", "<=", ">", ">=");
    }

    private String word() {
        return "\"" + pick("a", "b", "ab", "", " a", "2", "open") + "\"";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
