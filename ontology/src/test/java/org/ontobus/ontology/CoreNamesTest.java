package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;

/** The core's own event types must not get in the way of users' types of the same names. */
class CoreNamesTest {
    private static Ontology withOwn(String name) {
        return Fixtures.ontology("""
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="%s"><xs:complexType><xs:sequence>
                <xs:element name="state" type="xs:int"/><xs:element name="count" type="xs:string"/>
                </xs:sequence></xs:complexType></xs:element></xs:schema>""".formatted(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Incident", "Heartbeat", "Aggregate"})
    void aUsersTypeHasTheShortNameInEveryFormat(String name) {
        Ontology ontology = withOwn(name);
        EventType own = ontology.type(name);

        assertThat(own.iri()).doesNotStartWith(Names.CORE);
        assertThat(ontology.type("ob:" + name).iri()).isEqualTo(Names.CORE + name);
        assertThat(Fixtures.ontology().type(name).iri()).isEqualTo(Names.CORE + name);
        for (String document : List.of(
                "<%1$s><state>1</state><count>x</count></%1$s>",
                "{\"@type\": \"%s\", \"state\": 1, \"count\": \"x\"}")) {
            Event event = Fixtures.event(ontology, document.formatted(name));
            assertThat(event.types()).containsExactly(own, ontology.baseEvent());
            assertThat(Format.JSONLD.write(event)).contains("\"state\":1,\"count\":\"x\"");
        }
    }

    @Test
    void aHermesTypeExtendsTheUsersType() {
        Ontology ontology = Fixtures.ontology(Fixtures.PREFIXES + "<urn:a#Incident> a owl:Class .", """
                <h:hermes xmlns:h="http://www.cl.cam.ac.uk/~ey204"><type><addtype typename="Fire" extends="Incident">
                <xsd:schema xmlns:xsd="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:h">
                <xsd:element name="Fire"><xsd:complexType/></xsd:element></xsd:schema></addtype></type></h:hermes>""");

        assertThat(ontology.type("Fire").lineage().get(1).iri()).isEqualTo("urn:a#Incident");
    }

    @Test
    void twoUsersTypesOfOneNameAreStillAmbiguous() {
        Ontology ontology =
                Fixtures.ontology(Fixtures.PREFIXES + "<urn:a#Incident> a owl:Class . <urn:b#Incident> a owl:Class .");

        assertThat(Fixtures.refusal(() -> ontology.type("Incident")).allowed())
                .isEqualTo("urn:a#Incident, urn:b#Incident");
    }

    @Test
    void aCoreIncidentThatIsWrittenOutReadsBackAsOne() {
        Ontology ontology = withOwn("Incident");
        Event incident = Fixtures.event(ontology, "{\"@type\": \"ob:Incident\", \"state\": \"firing\", \"count\": 2}");

        for (Format format : List.of(Format.JSONLD, Format.TURTLE, Format.RDFXML, Format.ECCO, Format.HERMES)) {
            assertThat(Fixtures.event(ontology, format.write(incident)).type())
                    .as("%s", format)
                    .isEqualTo(ontology.type("ob:Incident"));
        }
    }
}
