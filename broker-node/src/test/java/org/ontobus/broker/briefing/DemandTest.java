package org.ontobus.broker.briefing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.broker.routing.Want;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.testing.Fixtures;

class DemandTest {
    private final Ontology ontology = Fixtures.ontology(Fixtures.ORDER_XSD, "ex:Memo rdfs:subClassOf ob:BaseEvent .");
    private final Filters filters = new Filters(ontology, Limits.DEFAULT);
    private final String order = ontology.type("order").iri();

    @Test
    void theInterestsAreFewAndTakeAllThatIsWanted() {
        Random random = new Random(3);
        List<Want> wants = IntStream.range(0, 300)
                .mapToObj(i -> new Want(
                        order,
                        "",
                        "id = %d AND customer = 'c%d'".formatted(random.nextInt(500), random.nextInt(100)),
                        Map.of(),
                        i % 3 == 0,
                        null))
                .toList();

        List<Demand.Interest> interests = new Demand(ontology).merge(Demand.distinct(wants.stream()));

        assertThat(interests)
                .hasSizeBetween(2, 2 * Demand.MOST)
                .noneMatch(each -> each.selector().isEmpty());
        for (Want want : wants) {
            Filter narrow = filters.selector(ontology.type(order), want.selector());
            assertThat(interests)
                    .as(want.selector())
                    .anyMatch(each -> (each.durable() || !want.durable())
                            && filters.covers(
                                    filters.selector(
                                            ontology.type(each.type()),
                                            each.channel(),
                                            each.selector(),
                                            each.resolution()),
                                    narrow));
        }
    }

    @Test
    void aTypeWithVeryManyFiltersIsTakenWholeAndTheOthersStayExact() {
        String memo = ontology.type("Memo").iri();
        Want few = new Want(memo, "eu", "", Map.of(), false, null);

        Set<Want> distinct = Demand.distinct(Stream.concat(
                Stream.of(few),
                IntStream.range(0, 100_000).mapToObj(i -> new Want(order, "", "id = " + i, Map.of(), false, null))));

        assertThat(distinct).containsExactlyInAnyOrder(few, new Want(order, "", "", Map.of(), false, null));
    }
}
