package org.ontobus.broker.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.broker.access.User;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.locating.Whereabouts;

class MissesTest {
    @Test
    void anEventThatManyMissIsCountedForEachButLoggedForAFew() {
        SubscriptionRecord record = new SubscriptionRecord("me", "urn:type", "", "", Map.of(), "jsonld");
        List<Subscription<String>> subscriptions = IntStream.range(0, 40)
                .mapToObj(i -> new Subscription<>("s" + i, record, true, 0, "queue", User.ANYONE))
                .toList();
        List<String> log = new ArrayList<>();
        for (int event = 0; event < 2; event++) {
            Misses misses = new Misses((message, count) -> log.add(message));
            subscriptions.forEach(each -> misses.add(each, Whereabouts.unusable("there is none")));
            misses.logRest();
            assertThat(misses.isUnplaced()).isTrue();
        }
        assertThat(subscriptions)
                .allMatch(each -> each.status(0, Load.NONE, true).unplaced() == 2);
        assertThat(log).hasSize(6).last().asString().startsWith("35 more subscriptions");
    }
}
