package org.ontobus.broker.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.testing.Fixtures;

class MixturesTest {
    private static final Ontology TYPES =
            Fixtures.schemas(Fixtures.ORDER_XSD, """
            ex:Flood rdfs:subClassOf ex:Item . ex:Plot rdfs:subClassOf ex:Item . ex:Payroll rdfs:subClassOf ex:Item .
            ex:Fire rdfs:subClassOf ex:Item . ex:level rdfs:domain ex:Item ; rdfs:range xsd:integer .
            ex:BigPlot owl:equivalentClass [ owl:intersectionOf ( ex:Plot [ owl:onProperty ex:level ; owl:hasValue 9 ] ) ] .
            ex:Bribe rdfs:subClassOf ex:Plot, ex:Payroll .""").compile();

    private final Mixtures mixtures = new Mixtures(TYPES);
    private final List<String> kept = new ArrayList<>();

    MixturesTest() {
        mixtures.keepBy(mixture -> CompletableFuture.completedFuture(kept.add(mixture)));
    }

    @Test
    void keepsOnlyWhatIsNotForeseenAndThatOnce() {
        note("ex:Flood");
        note("ex:Plot, ex:Payroll");
        assertThat(kept).isEmpty();

        note("ex:Flood, ex:Plot");
        note("ex:Plot, ex:Flood");
        assertThat(kept).hasSize(1);
        assertThat(mayCombine("Flood", "Plot")).isTrue();
        assertThat(mayCombine("Flood", "Payroll")).isFalse();
    }

    @Test
    void aDefinedClassCountsOnlyOnceAnEventHasQualified() {
        note("ex:Flood, ex:Plot");
        assertThat(mayCombine("Flood", "BigPlot")).isFalse();

        note("ex:Flood, ex:Plot ; ex:level 9");
        assertThat(mayCombine("Flood", "BigPlot")).isTrue();
    }

    @Test
    void aSecondEventWaitsForTheOtherNodesToo() {
        CompletableFuture<Boolean> heard = new CompletableFuture<>();
        mixtures.keepBy(mixture -> heard);
        Event event = read("ex:Flood, ex:Plot");
        List<CompletableFuture<?>> waits = List.of(mixtures.note(event, TYPES), mixtures.note(event, TYPES));
        assertThat(waits).noneMatch(CompletableFuture::isDone);

        heard.complete(true);
        assertThat(waits).allMatch(CompletableFuture::isDone);
    }

    @Test
    void pastItsBoundFurtherOnesCountAsOne() {
        IntStream.range(0, Mixtures.MOST).forEach(i -> mixtures.add("urn:a" + i + " urn:b"));
        note("ex:Flood, ex:Fire");
        assertThat(mayCombine("Flood", "Fire")).isTrue();
        assertThat(mayCombine("Flood", "Payroll")).isFalse();

        note("ex:Fire, ex:Payroll");
        assertThat(mayCombine("Flood", "Payroll")).isTrue();
    }

    private void note(String types) {
        mixtures.note(read(types), TYPES).join();
    }

    private static Event read(String types) {
        return new EventReader(TYPES)
                .read(Fixtures.PREFIXES + "[] a " + types + " .")
                .events()
                .get(0);
    }

    private boolean mayCombine(String one, String other) {
        return mixtures.under(TYPES)
                .mayCombine(TYPES.type(one), Set.of(TYPES.type(other).iri()));
    }
}
