package org.ontobus.subscription;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.testing.Fixtures;

class SparqlFilterTest {
    private static final String TERMS = """
            ex:Deal a owl:Class ; rdfs:subClassOf ob:BaseEvent . ex:Bargain owl:equivalentClass ex:Deal . ex:Deal ob:preferred true .
            shop:order rdfs:subClassOf ex:Deal . shop:customer owl:equivalentProperty ex:buyer . shop:tag rdfs:subPropertyOf ex:label .
            ex:Person a owl:Class . ex:Clerk rdfs:subClassOf ex:Person .
            ex:seller a owl:ObjectProperty . ex:witness a owl:ObjectProperty . ex:age a owl:DatatypeProperty .
            """;
    private static final Ontology SHOP = ontology(ORDER_XSD, TERMS);
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);
    private static final Event ORDER = event(
            SHOP,
            order(
                    "id='7'",
                    "<customer>Ann</customer>"
                            + IntStream.range(0, 12)
                                    .mapToObj(i -> "<tag>t" + i + "</tag>")
                                    .collect(joining())
                            + "<line><sku>a</sku><quantity>100</quantity></line>"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ASK {}",
                "ASK { ?this shop:customer 'Ann' ; ex:buyer 'Ann' ; <urn:shop#customer> ?same . }",
                "PREFIX : <urn:shop#> # a comment with SERVICE {\r\n ask where { $this :line/:quantity ?q FILTER (?q > 99) }",
                "\uFEFFPREFIX ex: <urn:shop#> ASK { ?this ex:id ?id FILTER (?id = 7) }",
                "ASK { ?this a shop:order, ex:Deal, ex:Bargain, ob:BaseEvent ; ex:label 't3' }",
                "ASK { ?this ?p 'Ann' FILTER (?p = shop:customer) }",
                "ASK { { SELECT (COUNT(*) AS ?n) { ?this ?p 'a' } } FILTER (?n = 0 && ISIRI(?this)) }",
                "ASK { ?this shop:tag ?t FILTER (fn:matches(?t, '^t\\\\d{2}$') && math:sqrt(4) = 2) }",
                "ASK { FILTER (NOW() = '2030-01-01T12:00:00Z'^^xsd:dateTime) }",
                "ASK { FILTER (!REGEX('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab', '^(.*a){20}$')) }"
            })
    void matches(String ask) {
        assertThat(outcome(FILTERS.sparql(SHOP.type("Deal"), ask), ORDER)).isEqualTo("match");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ASK { ?this ex:buyer 'Bob' }",
                "ASK { ?this shop:sku 'a' }",
                "ASK { ?this a ex:Person }",
                "ASK { ?this shop:id ?id MINUS { ?this shop:line ?line } }",
                "ASK { ?this shop:tag ?t FILTER (REGEX(?t, CONCAT('(', ?t))) }"
            })
    void doesNotMatch(String ask) {
        assertThat(outcome(FILTERS.sparql(SHOP.type("Deal"), ask), ORDER)).isEqualTo("no match");
    }

    @Test
    void followsALinkToANodeThatStandsElsewhere() {
        Event deal = event(
                SHOP,
                Fixtures.PREFIXES
                        + "<urn:d> a ex:Deal ; ex:seller <urn:p> ; ex:witness <urn:p> . <urn:p> a ex:Clerk ; ex:age 40 .");
        for (String property : List.of("ex:seller", "ex:witness")) {
            assertThat(outcome(
                            FILTERS.sparql(
                                    SHOP.type("Deal"), "ASK { ?this " + property + " [ a ex:Person ; ex:age 40 ] }"),
                            deal))
                    .isEqualTo("match");
        }
    }

    @Test
    void isATermOfASelector() {
        String ask = "ob_sparql = 'ASK { ?this ex:buyer ''Ann'' }'";
        assertThat(outcome(
                        FILTERS.selector(SHOP.type("order"), "id = 7 AND " + ask + " AND ob_format = 'turtle'"), ORDER))
                .isEqualTo("match");
        assertThat(outcome(FILTERS.selector(SHOP.type("order"), "id = 8 OR NOT (" + ask + ")"), ORDER))
                .isEqualTo("no match");
        assertThat(refusal(() -> FILTERS.selector(SHOP.type("order"), "ob_sparql LIKE 'ASK%'"))
                        .message())
                .contains("ob_sparql = '...'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?this ex:buyer 'Bob'",
                "?this shop:line [ shop:quantity ?q ] FILTER (?q > 200)",
                "?this shop:line/shop:sku ?s FILTER (?s IN ('x', 'y'))",
                "{ ?this shop:tag 'x' } UNION { ?this shop:state [] }",
                "?this shop:id ?i ; shop:tag ?t FILTER (?i < 3 || ?t = 'x')",
                "FILTER EXISTS { ?this a ex:Person }"
            })
    void theScreenTurnsAnEventAwayWithoutJena(String pattern) {
        Condition.Screened condition = (Condition.Screened)
                FILTERS.sparql(SHOP.type("order"), "ASK { " + pattern + " }").condition();
        assertThat(condition.screen().holds(ORDER.root(), new Candidate(ORDER))).isFalse();
    }

    @Test
    void theSameQueryIsAnEqualCondition() {
        Condition one = FILTERS.sparql(SHOP.type("order"), "ASK { ?this shop:customer 'Ann' }")
                .condition();
        Condition same = FILTERS.sparql(SHOP.type("order"), "PREFIX x: <urn:ex#>\nASK {?this x:buyer 'Ann'} # hers")
                .condition();
        assertThat(one)
                .isEqualTo(same)
                .hasSameHashCodeAs(same)
                .isNotEqualTo(FILTERS.sparql(SHOP.type("order"), "ASK { ?this shop:customer 'Bob' }")
                        .condition());
        assertThat(one.toString()).contains("ASK { ?this <urn:ex#buyer> 'Ann' }");
    }

    @Test
    void aLaterSchemaDoesNotChangeWhatAPrefixMeant() {
        String selector = "ob_sparql = 'ASK { ?this ex:buyer ''Ann'' }'";
        Filter made = FILTERS.selector(SHOP.type("order"), selector);
        Ontology later = ontology(ORDER_XSD, TERMS, "@prefix ex: <urn:other#> . ex:buyer a owl:DatatypeProperty .");
        Filters filters = new Filters(later, Limits.DEFAULT);
        assertThat(outcome(
                        filters.selector(later.type("order"), "", selector, made.resolution()),
                        event(later, order("", "<customer>Ann</customer>"))))
                .isEqualTo("match");
        assertThat(refusal(() -> filters.selector(later.type("order"), selector))
                        .message())
                .contains("several namespaces");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ASK { ?this shop:custmer ?c }                                  => allowed: customer
            ASK { FILTER NOT EXISTS { ?this shop:line/shop:skew ?c } }     => sku
            ASK { ?this ex:customer ?c }                                   => urn:shop#customer
            ASK { ?this a ex:Dael }                                        => Deal
            ASK { ?this shp:customer ?c }                                  => shop
            ASK { SERVICE <urn:x> { } }                                    => cannot use SERVICE
            ASK { FILTER EXISTS { \\u0053ERVICE <urn:x> { } } }            => cannot use SERVICE
            ASK FROM <urn:x> { }                                           => cannot use FROM
            ASK { GRAPH ?g { } }                                           => cannot use GRAPH
            ASK { FILTER (<java:java.lang.Object>()) }                     => no such function
            ASK { { SELECT (SUM(<java:java.lang.Object>()) AS ?n) { } } }  => no such function
            ASK { { SELECT * { } ORDER BY (<java:java.lang.Object>()) } }  => no such function
            ASK { FILTER EXISTS { OPTIONAL { FILTER (fn:apply(1)) } } }    => no such function
            ASK { FILTER (<http://jena.apache.org/ARQ/function#wait>(9)) } => no such function
            ASK { FILTER (fn:contains('a')) }                              => the query is wrong
            ASK { FILTER (RAND() < 0.5) }                                  => RAND
            ASK { FILTER REGEX('a', '(?i)a') }                             => as the last argument
            ASK { FILTER REGEX('a', '(') }                                 => the query is wrong
            ASK { FILTER REGEX('a', '((a{999}){999}){999}') }              => too large
            SELECT * { }                                                   => must be an ASK
            ASK { ?this shop:tag }                                         => column 22
            ASK { "open }                                                  => the query is wrong
            ASK { \\uZZ }                                                  => the query is wrong
            """)
    void isRefused(String ask, String reason) {
        assertThat(refusal(() -> FILTERS.sparql(SHOP.type("order"), ask)).toString())
                .contains(reason);
    }

    @Test
    void deepAndWideQueriesAreRefused() {
        assertThat(Stream.of(
                        "{".repeat(100) + "}".repeat(100),
                        "FILTER NOT EXISTS { ".repeat(5) + "}".repeat(5),
                        "?this shop:tag [] . ".repeat(300),
                        each(300, i -> "BIND (1 AS ?v" + i + ")")))
                .allSatisfy(pattern -> assertThat(
                                refusal(() -> FILTERS.sparql(SHOP.type("order"), "ASK { " + pattern + " }"))
                                        .code())
                        .isIn(Code.TOO_DEEP, Code.TOO_LARGE));
    }

    @Test
    void aPropertyFunctionIsJustAProperty() {
        Filter filter = FILTERS.sparql(
                SHOP.type("order"), "ASK { ?x <http://jena.apache.org/ARQ/property#strSplit> ('a b' ' ') }");
        Filter path = FILTERS.sparql(SHOP.type("order"), "ASK { ?x <http://jena.apache.org/ARQ/property#assign>+ 1 }");
        assertThat(List.of(outcome(filter, ORDER), outcome(path, ORDER))).containsOnly("no match");
    }

    static Stream<String> costly() {
        String tags = each(10, i -> "?this shop:tag ?t" + i + " .");
        return Stream.of(
                tags + "FILTER (CONCAT(?t0, ?t9) = ?t5)",
                "FILTER NOT EXISTS { " + tags + "FILTER (CONCAT(?t0, ?t9) = ?t5) }",
                each(30, i -> "VALUES ?v" + i + " { 1 2 3 }") + "FILTER (?v0 + ?v29 < 0)",
                "{ SELECT (COUNT(*) AS ?n) { " + "{ {} UNION {} } ".repeat(50) + "} } FILTER (?n < 0)",
                "{ SELECT DISTINCT * { " + tags + "} ORDER BY ?t9 }",
                "{ SELECT (GROUP_CONCAT(?t0; SEPARATOR='" + "x".repeat(20_000) + "') AS ?all) { "
                        + each(3, i -> "?this shop:tag ?t" + i + " .") + " } }",
                "?this " + "shop:tag/^shop:tag/".repeat(12) + "shop:id ?i FILTER (?i + 1 < 0)",
                doubling("'ab'", "CONCAT(@, @)", 40, "STRLEN(@) < 0"),
                doubling("'aa'", "REPLACE(@, 'a', @)", 40, "@ = ''"),
                doubling("99999999999", "@ * @", 40, "@ < 0"),
                doubling("'9'", "CONCAT(@, @)", 17, "xsd:integer(@) < 0"),
                doubling("'9'", "CONCAT(@, @)", 16, "STRDT(@, xsd:decimal) < 0"),
                doubling("'a'", "CONCAT(@, @)", 16, "CONTAINS(CONCAT(@, @), CONCAT(@, 'b'))"),
                doubling("'a'", "CONCAT(@, @)", 10, "REGEX(@, '^(a*)*(a*)*\\\\1\\\\2b')"),
                doubling("'ß'", "CONCAT(@, @)", 17, "UCASE(@) = ''"),
                "FILTER (math:pow(9, 999999999) < 0)",
                "FILTER (math:exp10(999999999) < 0)",
                "FILTER (fn:round(1.5, 999999999) < 0)");
    }

    @ParameterizedTest
    @MethodSource("costly")
    void isCutOff(String pattern) {
        assertThat(outcome(FILTERS.sparql(SHOP.type("order"), "ASK { " + pattern + " }"), ORDER))
                .startsWith("cut off after");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?this shop:line ?l . ?l shop:sku ?s ; shop:quantity ?q FILTER (REGEX(?s, '^s49{3}$') && ?q > 9)",
                "?l shop:sku ?s . ?this shop:line ?l OPTIONAL { ?l shop:gift ?g } FILTER (!BOUND(?g) && STRENDS(?s, '4999'))",
                "{ SELECT (SUM(?q) AS ?all) (COUNT(DISTINCT ?q) AS ?n) { ?this shop:line/shop:quantity ?q } } FILTER (?all > ?n)",
                "?this ex:buyer ?b FILTER (CONTAINS(LCASE(?b), 'flood'))"
            })
    void anHonestQueryRunsOnALargeEvent(String pattern) {
        Event large = event(
                SHOP,
                order(
                        "",
                        "<customer>" + "word ".repeat(100_000) + "Flood</customer>"
                                + each(5000, i -> "<line><sku>s" + i + "</sku><quantity>" + i + "</quantity></line>")));
        assertThat(outcome(FILTERS.sparql(SHOP.type("order"), "ASK { " + pattern + " }"), large))
                .isEqualTo("match");
    }

    private static String outcome(Filter filter, Event event) {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("match", filter);
        List<String> outcomes = new ArrayList<>();
        outcomes.addAll(index.match(new Candidate(event), (unused, reason) -> outcomes.add(reason)));
        return outcomes.isEmpty() ? "no match" : String.join(", ", outcomes);
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining(" "));
    }

    private static String doubling(String start, String step, int times, String test) {
        return "BIND (" + start + " AS ?v0) "
                + each(times, i -> "BIND (" + step.replace("@", "?v" + i) + " AS ?v" + (i + 1) + ")") + " FILTER ("
                + test.replace("@", "?v" + times) + ")";
    }
}
