package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.testing.Fixtures;

/** Publishers' threads share what Saxon and Jena have compiled, from its first use on. */
class SharedEnginesTest {
    private static final int THREADS = 4;
    private static final int EVENTS = 150;

    @Test
    void threadsGetTheAnswersThatEachWouldGetAlone() throws Exception {
        Ontology ontology = Fixtures.ontology(Fixtures.ORDER_XSD, """
                shop:order a sh:NodeShape ; sh:sparql [ sh:select
                    'SELECT * { $this <urn:shop#id> ?value FILTER (<http://www.w3.org/2001/XMLSchema#integer>(?value) = 13) }' ] ;
                  sh:property [ sh:path ( shop:line shop:sku ) ; sh:pattern '^s[0-9]+$' ] .""");
        Filters filters = new Filters(ontology, Limits.DEFAULT);
        EventType order = ontology.type("order");
        SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
        index.add(
                2,
                filters.xpath(
                        order,
                        "/order[let $id := @id return some $s in sort(line/sku) satisfies matches($s, '[02468]$') and ends-with($s, $id)]"));
        index.add(
                3,
                filters.sparql(
                        order,
                        "ASK { { SELECT (SUM(?q) AS ?n) { ?this shop:line/shop:quantity ?q } } FILTER (fn:floor(?n / 3) * 3 = ?n) }"));
        EventReader reader = Fixtures.reader(ontology);
        CyclicBarrier together = new CyclicBarrier(THREADS);
        Callable<Void> publisher = () -> {
            together.await();
            for (int id = 1; id <= EVENTS; id++) {
                int number = id;
                String document = Fixtures.order(
                        "id='" + id + "'",
                        "<customer>c</customer><line><sku>s" + id + "</sku><quantity>" + (id % 30 + 30)
                                + "</quantity></line>");
                if (id == 13) {
                    assertThat(Fixtures.refusal(() -> reader.read(document)).code())
                            .isEqualTo(Code.CONSTRAINT);
                } else {
                    Event event = reader.read(document).events().get(0);
                    assertThat(index.match(new Candidate(event), (unused, reason) -> fail(reason)))
                            .containsExactlyInAnyOrderElementsOf(Stream.of(2, 3)
                                    .filter(divisor -> number % divisor == 0)
                                    .toList());
                }
            }
            return null;
        };

        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(THREADS, publisher))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
