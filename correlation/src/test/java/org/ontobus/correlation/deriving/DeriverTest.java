package org.ontobus.correlation.deriving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.testing.Fixtures.NOON;
import static org.ontobus.testing.Fixtures.refusal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Output;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.correlation.rules.Settings;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

class DeriverTest {
    private static final long START = NOON.toEpochMilli();
    private static final long END = START + 90_500;
    private static final String ID = "urn:ontobus:event:1";
    private static final String STAMPS = """
            "publisher":"watch","timestamp":"2030-01-01T12:00:00Z","until":"2030-01-01T12:01:30.500Z",
            "wasDerivedFrom":["urn:a","urn:b"]""";

    private static final Output SPIKE = Output.declaring(
            "Spike",
            List.of(
                    Column.of("id", Column.Kind.INTEGER),
                    Column.of("größe", Column.Kind.TEXT),
                    Column.of("mean", Column.Kind.NUMBER),
                    Column.of("sure", Column.Kind.BOOLEAN),
                    Column.of("seen", Column.Kind.TIME),
                    new Column("levels", Column.Kind.NUMBER, true, List.of()),
                    new Column(
                            "site",
                            Column.Kind.NODE,
                            false,
                            List.of(Column.of("id", Column.Kind.TEXT), Column.of("seen", Column.Kind.INTEGER)))));

    private static Rule rule(String name, Output... outputs) {
        return new Rule(
                new RuleFile(name + ".epl", ""),
                new Settings.Builder().build(),
                Duration.ZERO,
                List.of(),
                List.of(outputs),
                (event, inputs) -> Map.of(),
                (snapshot, allowance, listener) -> {
                    throw new UnsupportedOperationException();
                },
                List.of());
    }

    private static Ontology declaring(Rule... rules) {
        Ontology ontology = new Schemas(Stream.of(rules)
                        .map(rule -> requireNonNull(Declarations.of(rule)))
                        .toList())
                .compile();
        assertThat(ontology.warnings()).isEmpty();
        return ontology;
    }

    @Test
    void refusesAnEventWhoseIdentitiesWouldNotFitAMessage() {
        Ontology ontology = Fixtures.ontology("ex:Call a owl:Class .");
        Finding finding = new Finding("urn:ex#Call", Map.of(), END, START, END, List.of());
        Life life = new Life(null, List.of("urn:" + "x".repeat(100_000)), List.of());

        assertThatThrownBy(() -> new Deriver(ontology, Limits.DEFAULT).derive("watch", finding, ID, life, NOON))
                .hasMessageContaining("more than 100000 characters");
    }

    private static Derived derive(Ontology ontology, String type, Map<String, ?> values) {
        Finding finding =
                new Finding(ontology.type(type).iri(), values, END, START, END, List.of("urn:a", "urn:b", "urn:a"));
        return new Deriver(ontology, Limits.DEFAULT).derive("watch", finding, ID, NOON.plusSeconds(600));
    }

    private static JsonNode json(String text) {
        try {
            return ((ObjectNode) new ObjectMapper().readTree(text)).without(List.of("@context", "@id", "@type"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode json(Derived derived) {
        return json(new String(derived.document(), UTF_8));
    }

    @Test
    void aDeclaredTypeHasPlainValuesAndArraysAsItsColumnsSay() {
        Derived derived = derive(
                declaring(rule("watch", SPIKE)),
                "Spike",
                Map.of(
                        "id",
                        7,
                        "größe",
                        "12",
                        "mean",
                        70 / 3.0,
                        "sure",
                        true,
                        "seen",
                        START,
                        "levels",
                        new int[] {4},
                        "site",
                        Map.of("id", "x", "seen", 3.0)));

        assertThat(json(derived)).isEqualTo(json("""
                {"id":7,"größe":"12","mean":23.3333333333333,"sure":true,"seen":"2030-01-01T12:00:00Z","levels":[4],
                 "site":{"@id":"urn:ontobus:event:1#site.1","id":"x","seen":3},%s}""".formatted(STAMPS)));
        Event event = derived.events().get(0);
        assertThat(List.of(event.id(), event.start(), event.end()))
                .containsExactly(ID, NOON, Instant.ofEpochMilli(END));
    }

    @ParameterizedTest
    @EnumSource(value = Format.class, mode = EnumSource.Mode.EXCLUDE, names = "ORIGINAL")
    void everyFormatShowsTheCausesAndReadsBack(Format format) {
        Ontology ontology = declaring(rule("watch", SPIKE));
        String text = "a \"b\" <c> & \\ . \n<urn:x> <urn:y> <urn:z> .";
        Event event = derive(ontology, "Spike", Map.of("größe", text, "mean", 2.5))
                .events()
                .get(0);

        String written = format.write(event);
        EventReader.Result read = Fixtures.reader(ontology).read(written);

        assertThat(written).contains("wasDerivedFrom", "urn:a", "urn:b");
        assertThat(read.warnings()).isEmpty();
        Event again = read.events().get(0);
        assertThat(List.of(again.start(), again.end())).containsExactly(event.start(), event.end());
        assertThat(json(Format.JSONLD.write(again)).get("größe").asText()).isEqualTo(text);
    }

    @Test
    void aTypeOfAnXsdGetsItsAttributesItsOrderAndItsOwnTime() {
        Derived derived = derive(
                Fixtures.ontology(Fixtures.ORDER_XSD, "shop:order ob:validation 'strict' ."),
                "order",
                Map.of(
                        "line",
                        List.of(Map.of("price", Map.of("value", 1e-5, "currency", "EUR"), "sku", 5)),
                        "due",
                        END,
                        "tag",
                        "one",
                        "id",
                        4.0,
                        "customer",
                        "c"));

        assertThat(Format.ECCO.write(derived.events().get(0)).replaceAll("\\s*\n\\s*", ""))
                .startsWith("""
                <order xmlns="urn:shop" id="4" timestamp="2030-01-01T12:00:00Z"><customer>c</customer><due>2030-01-01</due>\
                <tag>one</tag><line><sku>5</sku><price currency="EUR">0.00001</price></line>""");
    }

    @Test
    void whatTheSchemaForbidsIsRefused() {
        Ontology shop = Fixtures.ontology(Fixtures.ORDER_XSD);

        assertThat(refusal(() -> derive(shop, "order", Map.of())).message()).contains("customer is required");
        assertThat(refusal(() -> derive(shop, "order", Map.of("customer", "c", "id", 1.5)))
                        .path())
                .isEqualTo("/order/@id");
        Ontology shaped = Fixtures.ontology(
                "ex:A a owl:Class, sh:NodeShape ; sh:property [ sh:path ex:n ; sh:maxInclusive 3 ] .");
        assertThat(refusal(() -> derive(shaped, "A", Map.of("n", 4))).path()).isEqualTo("/A/n");
    }

    @Test
    void aClosedShapeNeedNotListWhatIsStamped() {
        Ontology closed = Fixtures.ontology("""
                ex:A a owl:Class, sh:NodeShape ; ob:validation 'strict' ; sh:closed true ; sh:ignoredProperties (rdf:type) ;
                    sh:property [ sh:path ex:n ; sh:maxCount 1 ] .""");

        assertThat(json(derive(closed, "A", Map.of("n", 1)))).isEqualTo(json("{\"n\":1," + STAMPS + "}"));
        assertThat(refusal(() -> derive(closed, "A", Map.of("id", 1))).code()).isEqualTo(Code.UNDECLARED);
    }

    @Test
    void theTypesOwnPropertiesHoldTheInterval() {
        Ontology ontology = Fixtures.ontology("""
                ex:A a owl:Class .
                ex:day a owl:FunctionalProperty ; rdfs:domain ex:A ; rdfs:range xsd:date ; rdfs:subPropertyOf ob:timestamp .
                ex:over a owl:FunctionalProperty ; rdfs:domain ex:A ; rdfs:range xsd:dateTime ; rdfs:subPropertyOf ob:until .""");

        Derived derived = derive(ontology, "A", Map.of());

        assertThat(json(derived).get("day").asText()).isEqualTo("2030-01-01");
        assertThat(json(derived).get("over").asText()).isEqualTo("2030-01-01T12:01:30.500Z");
        assertThat(derived.events().get(0).start()).isEqualTo(NOON);
    }

    @Test
    void aRuleMaySetTheTimeAndThePublisherButNotTheCauses() {
        Ontology ontology = declaring(rule(
                "watch",
                Output.declaring(
                        "A",
                        List.of(
                                Column.of("timestamp", Column.Kind.INTEGER),
                                Column.of("until", Column.Kind.TIME),
                                Column.of("publisher", Column.Kind.TEXT)))));

        Derived instant = derive(ontology, "A", Map.of("timestamp", END, "publisher", "me", "wasDerivedFrom", "urn:c"));
        Event longer =
                derive(ontology, "A", Map.of("until", END + 500)).events().get(0);

        assertThat(json(instant)).isEqualTo(json("""
                {"publisher":"me","timestamp":"2030-01-01T12:01:30.500Z","wasDerivedFrom":["urn:a","urn:b"]}"""));
        assertThat(instant.events().get(0).start())
                .isEqualTo(instant.events().get(0).end());
        assertThat(List.of(longer.start(), longer.end())).containsExactly(NOON, NOON.plusSeconds(91));
    }

    @Test
    void aDerivedEventIsClassifiedAndMappedTheSameEachTime() {
        Ontology ontology = Fixtures.ontology("""
                ex:A a owl:Class . ex:B a owl:Class .
                ex:n a owl:FunctionalProperty ; rdfs:domain ex:A ; rdfs:range xsd:integer .
                ex:m a owl:FunctionalProperty ; rdfs:domain ex:B ; rdfs:range xsd:integer .
                ex:One owl:equivalentClass [ owl:intersectionOf ( ex:A [ a owl:Restriction ; owl:onProperty ex:n ; owl:hasValue 1 ] ) ] .
                [] a ob:Mapping ; ob:from ex:A ; ob:to ex:B ; ex:m "n + 1" .""");
        Finding finding = new Finding("urn:ex#A", Map.of("n", 1L), END, START, END, List.of());

        List<Event> events = new Deriver(ontology, Limits.DEFAULT)
                .derive("watch", finding, "urn:x", NOON)
                .events();

        assertThat(events.get(0).types()).contains(ontology.type("One"));
        assertThat(json(Format.JSONLD.write(events.get(1))))
                .isEqualTo(json("{\"m\":2,\"wasDerivedFrom\":[\"urn:x\"]}"));
        assertThat(new Deriver(ontology, Limits.DEFAULT)
                        .derive("watch", finding, "urn:x", NOON)
                        .events())
                .isEqualTo(events);
        assertThat(json(derive(ontology, "B", Map.of("m", 1)))).isEqualTo(json("{\"m\":1," + STAMPS + "}"));
    }

    @Test
    void twoRulesMayDeclareOneTypeIfTheyAgree() {
        Rule other = rule("other", Output.declaring("Spike", List.of(Column.of("mean", Column.Kind.TEXT))));
        Ontology twice = declaring(rule("a", SPIKE), rule("b", SPIKE));

        assertThat(json(derive(twice, "Spike", Map.of("site", Map.of("id", "x"))))
                        .at("/site/id")
                        .asText())
                .isEqualTo("x");
        Declarations.checkAgreement(List.of(rule("a", SPIKE), rule("b", SPIKE)));
        assertThat(refusal(() -> Declarations.checkAgreement(List.of(rule("a", SPIKE), other)))
                        .toString())
                .startsWith("other.epl: a declares Spike too");
    }

    @ParameterizedTest
    @ValueSource(strings = {"count(*)", "a b", "x> a <y", "", "1st"})
    void aColumnThatCannotBeAPropertyIsRefused(String name) {
        Rule rule = rule("a", Output.declaring("A", List.of(Column.of(name, Column.Kind.TEXT))));

        assertThat(refusal(() -> Declarations.of(rule)).found()).isEqualTo(name);
    }
}
