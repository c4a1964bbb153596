package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;

class RdfReadingTest {
    private static final Ontology ONTOLOGY = ontology(ORDER_XSD, """
            ex:Flood rdfs:subClassOf ob:BaseEvent . ex:Drill a owl:Class . ex:Area a owl:Class .
            ex:level rdfs:domain ex:Flood ; rdfs:range xsd:decimal .
            ex:area rdfs:domain ex:Flood ; rdfs:range ex:Area . ex:name rdfs:domain ex:Area .
            """);

    private static EventReader.Result read(String turtle) {
        return reader(ONTOLOGY).read(PREFIXES + turtle);
    }

    @Test
    void tellsEventsFromTheNodesWithinThem() {
        List<Event> events =
                read("ex:1 a ex:Flood ; ex:area ex:town ; ex:after ex:2 . ex:2 a ex:Flood . ex:town a ex:Area ; ex:name 'T' .")
                        .events();

        assertThat(events).extracting(Event::id).containsExactly("urn:ex#1", "urn:ex#2");
        assertThat(events).extracting(event -> event.graph().size()).containsExactly(5, 1);
    }

    @Test
    void givesBlankNodesTheIrisOfTheirPositionsAndClosesCycles() {
        Event event = read("_:e a ex:Flood ; ex:area [ ex:name 'a' ], [ ex:name 'b' ; ex:of _:e ] .")
                .events()
                .get(0);

        assertThat(Format.NTRIPLES.write(event)).contains("<%1$s#area.2> <urn:ex#of> <%1$s> .".formatted(event.id()));
    }

    @Test
    void anEventHasEveryTypeThatItsSourceStates() {
        Event event = read("ex:1 a ob:BaseEvent, ex:Flood, ex:Drill .").events().get(0);

        assertThat(event.types()).extracting(EventType::name).containsExactlyInAnyOrder("Flood", "Drill", "BaseEvent");
        assertThat(Format.TURTLE.write(event)).contains("a :Flood", "<urn:ex#Drill>");
    }

    @Test
    void takesTheTypeFromTheTopicWhereTheDocumentHasNone() {
        String untyped = PREFIXES + "ex:1 ob:id 2 .";

        assertThat(reader(ONTOLOGY)
                        .read(untyped, "text/turtle", ONTOLOGY.type("Flood"))
                        .events()
                        .get(0)
                        .type()
                        .name())
                .isEqualTo("Flood");
        assertThat(refusal(() -> reader(ONTOLOGY).read(untyped)).code()).isEqualTo(Code.UNKNOWN_TYPE);
    }

    @Test
    void aMistypedEventRefusesItsDocument() {
        assertThat(refusal(() -> read("ex:1 a ex:Flood .\nex:2 a ex:Flod .")).toString())
                .startsWith("line 2: ")
                .contains("allowed: Flood");
    }

    @Test
    void holdsValuesToRangesAndToTheirOwnDatatypes() {
        assertThat(refusal(() -> read("ex:1 a ex:Flood ;\nex:level 'high' .")))
                .hasToString(
                        "line 2: /Flood/level: the value is not allowed; found \"high\"; allowed: xsd:decimal [bad-value]");
        assertThat(refusal(() -> read("ex:1 a ex:Flood ; ob:id 'x'^^xsd:int .")).code())
                .isEqualTo(Code.BAD_VALUE);
    }

    @Test
    void aSourceSchemaBindsItsOwnTypeButNotASharedEquivalent() {
        Ontology mapped = ontology(
                ORDER_XSD, "shop:order owl:equivalentClass ex:Sale . shop:state owl:equivalentProperty ex:state .");

        assertThat(refusal(() -> event(mapped, PREFIXES + "[] a shop:order ; shop:customer 'c' ; shop:state 'lost' ."))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
        assertThat(event(mapped, PREFIXES + "[] a ex:Sale ; ex:state 'lost' .")
                        .root()
                        .stringValue())
                .isEqualTo("lost");
    }

    @Test
    void warnsOfWhatBelongsToNoEvent() {
        assertThat(read("ex:1 a ex:Flood . ex:stray ex:name 'x' .").warnings())
                .extracting(Problem::code)
                .containsExactly(Code.UNREACHABLE);
        assertThat(reader(ONTOLOGY)
                        .read("{\"@context\":{},\"@type\":\"urn:ex#Flood\",\"level\":2}")
                        .warnings())
                .extracting(Problem::found)
                .containsExactly("level");
    }

    @Test
    void relativeIrisAreNewForEachDocument() {
        EventReader reader = reader(ONTOLOGY);
        String document = "<#a> a <urn:ex#Flood> .";

        assertThat(reader.read(document).events().get(0).id()).matches("urn:uuid:.*1#a");
        assertThat(reader.read(document).events().get(0).id()).matches("urn:uuid:.*2#a");
    }
}
