package org.ontobus.manet.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.testing.Fixtures;

class OrdersTest {
    private static final Edition GRID = new Edition(
            Fixtures.ontology(
                    Fixtures.ORDER_XSD,
                    "ex:order a owl:Class ; rdfs:subClassOf ob:BaseEvent . <urn:it's#v1.Memo> a owl:Class ; rdfs:subClassOf ob:BaseEvent ."));

    private final Orders orders = new Orders(new Counters());

    @Test
    void whatADurableOrderCoversIsNotOrderedAgain() {
        Set<Order> made = orders.of(
                new Orders.Wishes(
                        Set.of(new Interest("shop:order", "id > 5")),
                        Set.of(
                                new Interest("shop:order", "id > 7"),
                                new Interest("shop:order", "eu.*", "customer = 'O''Neil'", Map.of())),
                        false),
                GRID);

        assertThat(made)
                .containsExactlyInAnyOrder(
                        new Order("events.shop:order", "(id > 5) AND ob_follow = true", true),
                        new Order("events.shop:order.eu.*", "(customer = 'O''Neil') AND ob_follow = true", false));
    }

    @Test
    void textThatIsNoSelectorOrNoChannelNeverReachesTheNode() {
        Set<Order> made = orders.of(
                new Orders.Wishes(
                        Set.of(),
                        Set.of(
                                new Interest("shop:order", "id = 1) OR (id > 0"),
                                new Interest("Unknown", ""),
                                new Interest("ex:order", "a::ontobus.dead", "", Map.of())),
                        false),
                GRID);

        assertThat(made).containsExactly(new Order("events.ex:order", "ob_follow = true", false));
    }

    @Test
    void aTypeThatNoTopicCanNameIsSelectedByItsIri() {
        assertThat(orders.of(new Orders.Wishes(Set.of(), Set.of(new Interest("urn:it's#v1.Memo", "")), false), GRID))
                .containsExactly(new Order(
                        "events.ob:BaseEvent", "(ob_types LIKE '%urn:it''s#v1.Memo%') AND ob_follow = true", false));
    }

    @Test
    void aPeersOptionsBindNoOtherPeerAndAFollowersOrderKnowsWhatIsInForce() {
        Set<Interest> interests = Set.of(
                new Interest(
                        "shop:order", "id > 5 AND ob_expired = 'drop' AND ob_start = 'active' AND ob_follow = false"),
                new Interest("shop:order", "id > 7"),
                new Interest("ex:order", "ob_follow = true"));

        assertThat(orders.of(new Orders.Wishes(Set.of(), interests, false), GRID))
                .containsExactlyInAnyOrder(
                        new Order("events.shop:order", "(id > 5) AND ob_follow = true", false),
                        new Order("events.ex:order", "ob_start = 'active' AND ob_follow = true", false));
    }

    @Test
    void aQuerysResultsAreNeverOrderedAsASupertype() {
        Edition grid = new Edition(Fixtures.ontology("ob:QueryResult rdfs:subClassOf ob:BaseEvent ."));
        Set<Interest> rows = Set.of(
                new Interest("QueryResult", "rivers", "ob_start = 'active'", Map.of()), new Interest("BaseEvent", ""));

        assertThat(orders.of(new Orders.Wishes(Set.of(new Interest("BaseEvent", "")), rows, false), grid))
                .extracting(Order::topic)
                .containsExactlyInAnyOrder("events.QueryResult.rivers", "events.BaseEvent");
    }

    @Test
    void thereIsABoundOnThem() {
        Set<Interest> many = IntStream.range(0, 200)
                .mapToObj(i -> new Interest("shop:order", "id = " + 3 * i + " AND customer = 'c" + i + "'"))
                .collect(Collectors.toSet());

        assertThat(orders.of(new Orders.Wishes(many, Set.of(), false), GRID)).hasSizeBetween(1, Orders.MOST);
    }
}
