package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

class NormalFormTest {
    private static final String MAPPED = """
            ex:Sale a owl:Class ; rdfs:subClassOf ob:BaseEvent . shop:order rdfs:subClassOf ex:Sale .
            shop:customer owl:equivalentProperty ex:buyer . ex:buyer rdfs:domain ex:Sale .
            [] a sh:NodeShape ; sh:targetClass ex:Sale ; sh:property [ sh:path ex:buyer ; sh:minLength 2 ] .""";
    private final Ontology own = Fixtures.ontology(Fixtures.ORDER_XSD);

    @ParameterizedTest
    @ValueSource(strings = {"paper", "cap", "cot", "epcis", "quakeml", "siri"})
    void realEventsComeBackAsTheyWere(String family) throws IOException {
        List<Path> inputs = Shared.inputs(family);
        Ontology ontology = Schemas.read(inputs.subList(0, 1)).compile();
        EventReader reader = Fixtures.reader(ontology);
        for (Path file : inputs.subList(1, Math.min(inputs.size(), 12))) {
            for (Event event : reader.read(Files.readAllBytes(file)).events()) {
                String written = NormalForm.write(event);
                assertThat(reader.readNormalized(written, ontology.baseEvent()).events())
                        .as(file.toString())
                        .singleElement()
                        .satisfies(back -> {
                            assertThat(NormalForm.write(back)).isEqualTo(written);
                            assertThat(Format.ECCO.write(back)).isEqualTo(Format.ECCO.write(event));
                        });
            }
        }
    }

    @Test
    void anEventOfPoorerSchemasIsNormalizedAndValidatedByTheReaders() {
        Ontology richer = Fixtures.ontology(Fixtures.ORDER_XSD, MAPPED);
        Event event = Fixtures.event(own, Fixtures.order("", "<customer>Ann</customer>"));

        Event read = new EventReader(richer)
                .readNormalized(NormalForm.write(event), richer.type("Sale"))
                .events()
                .get(0);

        assertThat(read.id()).isEqualTo(event.id());
        assertThat(read.start()).isEqualTo(Fixtures.NOON);
        assertThat(Format.JSONLD.write(read)).contains("\"buyer\":");
        String tooShort = NormalForm.write(Fixtures.event(own, Fixtures.order("")));
        assertThat(Fixtures.refusal(() -> new EventReader(richer).readNormalized(tooShort, richer.baseEvent()))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
    }

    @Test
    void aValueThatIsNotOfItsDatatypeIsRefused() {
        String written = NormalForm.write(Fixtures.event(own, Fixtures.order("id='77'", "<customer>c</customer>")));

        assertThat(Fixtures.refusal(() -> new EventReader(own)
                                .readNormalized(written.replace("\"77\"", "\"7,\\\"x\\\":1\""), own.baseEvent()))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
    }

    @Test
    void damagedTextIsRefusedOrRead() {
        String written = NormalForm.write(Fixtures.event(
                own,
                Fixtures.order(
                        "id='1'",
                        "<customer>c</customer><line><sku>a</sku><price currency='EUR'>2.50</price></line>")));
        EventReader reader = new EventReader(own);
        Random random = new Random(7);
        int refused = 0;
        for (int i = 0; i < 1500; i++) {
            StringBuilder damaged = new StringBuilder(written);
            damaged.setCharAt(random.nextInt(written.length()), "0129\"[],:> x-".charAt(random.nextInt(13)));
            try {
                assertThat(Format.JSONLD.write(reader.readNormalized(damaged.toString(), own.baseEvent())
                                .events()
                                .get(0)))
                        .startsWith("{");
            } catch (RefusedException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 1499);
    }
}
