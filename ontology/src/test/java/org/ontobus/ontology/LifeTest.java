package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;

class LifeTest {
    private static final String PREFIXES = """
            @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
            """;
    private static final Instant SIX = Instant.parse("2030-01-01T18:00:00Z");
    private static final Ontology NOTICES = ontology("""
            ex:Notice rdfs:subClassOf ob:BaseEvent . ex:text rdfs:domain ex:Notice . ex:detail rdfs:domain ex:Notice .
            ex:Permit rdfs:subClassOf ob:BaseEvent .
            ex:validTo rdfs:domain ex:Permit ; rdfs:subPropertyOf ob:expires .
            ex:revokes rdfs:domain ex:Permit ; owl:equivalentProperty ob:cancels .
            ex:Summary rdfs:subClassOf ob:BaseEvent . ex:line rdfs:domain ex:Summary .
            [] a ob:Mapping ; ob:from ex:Permit ; ob:to ex:Summary ; ex:line 1 .""");

    @Test
    void anEventThatSaysNothingOfItsLifeHasTheSharedOne() {
        Event event = first("{\"@type\":\"Notice\",\"text\":\"t\",\"detail\":{\"expires\":\"soon\"}}");

        assertThat(Life.of(event)).isSameAs(Life.NONE);
        assertThat(Life.names(event)).containsExactly(event.id());
        assertThat(Format.NTRIPLES.write(event)).doesNotContain("core#expires");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"@type\":\"Notice\",\"expires\":\"2030-01-01 19:00+01\",\"supersedes\":[\"urn:a\",\"urn:b\"],\"cancels\":\"urn:c\"}",
                PREFIXES
                        + "[] a ex:Notice ; ob:expires '2030-01-01T18:00:00Z' ; ob:supersedes <urn:a>, 'urn:b' ; ob:cancels 'urn:c'^^xsd:anyURI .",
                "<Notice xmlns='urn:ex' xmlns:ob='urn:ontobus:core'><ob:expires> 2030-01-01T18:00:00Z </ob:expires>"
                        + "<ob:supersedes>urn:a</ob:supersedes><ob:supersedes>urn:b</ob:supersedes><ob:cancels>urn:c</ob:cancels></Notice>"
            })
    void aLifeIsTheSameInEverySyntaxAndFormat(String document) {
        Event event = first(document);
        List<Event> forms = new ArrayList<>(List.of(event));
        Stream.of(Format.values())
                .filter(format -> format != Format.ORIGINAL)
                .forEach(format -> forms.add(first(format.write(event))));

        for (Event form : forms) {
            Life life = Life.of(form);
            assertThat(life.expires()).isEqualTo(SIX);
            assertThat(life.supersedes()).containsExactlyInAnyOrder("urn:a", "urn:b");
            assertThat(life.cancels()).containsExactly("urn:c");
            assertThat(Format.NTRIPLES.write(form)).contains("core#cancels> <urn:c>", "XMLSchema#dateTime");
        }
    }

    @Test
    void subpropertiesAndEquivalentsCountAndASourceNamesWhatIsMappedFromIt() {
        List<Event> events = new EventReader(NOTICES)
                .read("{\"@type\":\"Permit\",\"validTo\":\"2030-01-01T18:00:00Z\",\"revokes\":\"urn:c\"}")
                .events();

        assertThat(Life.of(events.get(0))).isEqualTo(new Life(SIX, List.of(), List.of("urn:c")));
        assertThat(Life.names(events.get(1)))
                .containsExactly(events.get(1).id(), events.get(0).id());
    }

    @Test
    void whatAnEventWasDerivedFromDoesNotNameIt() {
        Event event = first(PREFIXES + "ex:n a ex:Notice ; <http://www.w3.org/ns/prov#wasDerivedFrom> <urn:cause> .");

        assertThat(Life.names(event)).containsExactly("urn:ex#n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "expires":"tomorrow"     | expires is no dateTime | tomorrow
            "expires":3600           | expires is no dateTime | 3600
            "supersedes":"W-17"      | supersedes is no IRI   | W-17
            "cancels":"urn:a urn:b"  | cancels is no IRI      | urn:a urn:b
            "cancels":{"text":"x"}   | cancels is no IRI      | x
            """)
    void aBadValueIsRefusedWithItsPlace(String entry, String message, String found) {
        assertThatThrownBy(() -> first("{\"@type\":\"Notice\",\n" + entry + "}"))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        e -> assertThat(e.problems()).singleElement().satisfies(problem -> {
                            assertThat(problem.message()).isEqualTo(message);
                            assertThat(problem.found()).isEqualTo(found);
                            assertThat(problem.line()).isEqualTo(2);
                        }));
    }

    private static Event first(String document) {
        return new EventReader(NOTICES).read(document).events().get(0);
    }

    private static Ontology ontology(String turtle) {
        return new Schemas(List.of(new SchemaFile("life.ttl", PREFIXES + turtle))).compile();
    }
}
