package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.ids;
import static org.ontobus.broker.TestNode.order;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.broker.evolution.Catalog;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class EvolutionTest {
    private static final String DUE = "<xs:element name=\"due\" type=\"xs:date\" minOccurs=\"0\"/>";
    private static final Schemas ORDERS = file("shop.xsd", Fixtures.ORDER_XSD);
    private static final Schemas RUSH = file("rush.ttl", "ex:Rush rdfs:subClassOf shop:order .");
    private static final Rollback UNDO = new Rollback(0, "ann", false, false);

    @TempDir
    Path data;

    static Schemas file(String name, String text) {
        return new Schemas(List.of(new SchemaFile(name, text.startsWith("<") ? text : Fixtures.PREFIXES + text)));
    }

    static String rush(int id) {
        return Fixtures.PREFIXES + "[] a ex:Rush ; shop:id " + id + " ; shop:customer 'c' .";
    }

    private static Schemas ordersWith(String old, String replacement) {
        return file("v2/shop.xsd", Fixtures.ORDER_XSD.replace(old, replacement));
    }

    private static Review push(TestNode bus, Schemas schemas) {
        return bus.node.schemas().push(Push.of(schemas, "ann"));
    }

    private static List<String> types(TestNode bus) {
        return bus.node.schemas().catalog().types().stream()
                .filter(type -> !type.iri().startsWith(Names.CORE))
                .map(type -> (type.name() + " " + type.version() + " " + type.owner()).strip())
                .toList();
    }

    private TestNode start(Schemas schemas) throws JMSException {
        return new TestNode(Node.builder(data).schemas(schemas));
    }

    @Test
    void aNewSubtypeReachesSubscriptionsThatWereThereAndOutlivesRestarts() throws Exception {
        try (TestNode bus = start(ORDERS)) {
            MessageConsumer orders = bus.subscribe("events.order", "id > 1");
            assertThatThrownBy(() -> bus.publish("events", rush(9))).hasMessageContaining("unknown-type");

            assertThat(push(bus, RUSH).applied()).isTrue();
            assertThat(push(bus, RUSH).applied()).isFalse();
            bus.publish("events.Rush", rush(1));
            bus.publish("events", rush(2));

            assertThat(ids(orders)).containsExactly(2);
        }
        for (Node.Builder again : List.of(Node.builder(data), Node.builder(data).schemas(ORDERS))) {
            try (TestNode bus = new TestNode(again)) {
                assertThat(types(bus)).containsExactly("Rush 1 ann", "order 1");
                assertThat(bus.node.schemas().catalog().revision()).isEqualTo(2);
            }
        }
    }

    @Test
    void ofTwoVersionsOfAFileTheOneChangedLastWinsAtARestart() throws Exception {
        Schemas pushed = ordersWith(DUE, DUE + DUE.replace("due", "pushed"));
        Schemas edited = file("shop.xsd", Fixtures.ORDER_XSD.replace(DUE, DUE + DUE.replace("due", "edited")));
        Schemas more = new Schemas(List.of(
                ORDERS.files().get(0),
                file("more.ttl", "ex:More a owl:Class .").files().get(0)));
        try (TestNode bus = start(ORDERS)) {
            push(bus, pushed);
            push(bus, RUSH);
        }
        try (TestNode bus = start(more)) {
            assertThat(bus.node.ontology().type("order").shape().named("pushed"))
                    .hasSize(1);
            assertThat(types(bus)).containsExactly("More 1", "Rush 1 ann", "order 2");
        }
        try (TestNode bus = start(edited)) {
            assertThat(bus.node.ontology().schemas().files())
                    .extracting(SchemaFile::name)
                    .containsExactly("shop.xsd", "rush.ttl");
            assertThat(types(bus)).containsExactly("Rush 2 ann", "order 3");
        }
        try (TestNode bus = new TestNode(Node.builder(data).schemas(edited).resetSchemas(true))) {
            assertThat(types(bus)).containsExactly("order 3");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name="due"   | name="until" | due IS NOT NULL                | its filter uses due, which is removed
            name="sku"   | name="code"  | XPATH '/order[line/sku=1]'     | its filter uses /order/line/sku, which is removed
            value="paid" | value="done" | XPATH '/order[state=paid]'     | its filter uses the value paid, which state can no longer have
            xs:double    | xs:string    | XPATH '//line[weight > 2]'     | its filter uses weight, whose values are now of another kind
            """)
    void aBreakingChangeNamesWhomItBreaksAndNeedsForce(String old, String replacement, String selector, String reason)
            throws Exception {
        try (TestNode bus = start(ORDERS)) {
            bus.session
                    .createDurableConsumer(bus.session.createTopic("events.order"), "hit", selector, false)
                    .close();
            MessageConsumer spared = bus.subscribe("events.order", "id > 0 AND XPATH '/order[not(state=open)]'");
            Push push = Push.of(ordersWith(old, replacement), "ann");
            String version = bus.node.ontology().version();

            Review refused = bus.node.schemas().push(push);

            assertThat(refused.refusals()).extracting(Problem::code).containsOnly(Code.BREAKING_CHANGE);
            assertThat(refused.broken()).singleElement().asString().startsWith("subscription tester.hit: " + reason);
            assertThat(bus.node.ontology().version()).isEqualTo(version);
            assertThat(bus.node.schemas().push(push.forced()).applied()).isTrue();
            bus.publish("events", order(1));
            assertThat(ids(spared)).containsExactly(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ``                                                                    | it no longer gets events from order
        [] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ; ex:ref '@id' . | its filter uses buyer, which events from order no longer have
        """)
    void aSubscriptionThatLosesWhatAMappingGaveIsNamed(String mapping, String reason) throws Exception {
        String sale = "ex:Sale a owl:Class . ex:buyer rdfs:domain ex:Sale . ex:ref rdfs:domain ex:Sale . ";
        try (TestNode bus = start(ORDERS)) {
            push(bus, file("sale.ttl", sale));
            MessageConsumer sales = bus.subscribe("events.Sale", "buyer = 'c'");
            bus.subscribe("events.order", "");
            push(
                    bus,
                    file(
                            "sale.ttl",
                            sale + "[] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ; ex:buyer 'customer' ."));
            bus.publish("events", order(1));

            assertThat(TestNode.drain(sales)).hasSize(1);
            assertThat(push(bus, file("sale.ttl", sale + mapping)).broken())
                    .singleElement()
                    .asString()
                    .contains(reason);
        }
    }

    @Test
    void aSubscriptionToADefinedClassIsNamedWhenItsDefinitionOrItsSourceChanges() throws Exception {
        String sale =
                "ex:Sale a owl:Class . ex:buyer rdfs:domain ex:Sale . ex:Own owl:equivalentClass [ owl:intersectionOf (ex:Sale [ owl:onProperty ex:buyer ; owl:hasValue 'c' ]) ] . ";
        String mapping = "[] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ; ex:buyer 'customer' .";
        try (TestNode bus = start(ORDERS)) {
            push(bus, file("sale.ttl", sale + mapping));
            MessageConsumer own = bus.subscribe("events.Own", "");
            bus.publish("events", order(1));

            assertThat(TestNode.drain(own)).hasSize(1);
            assertThat(push(bus, file("sale.ttl", sale)).broken())
                    .singleElement()
                    .asString()
                    .contains("no longer gets events from order");
            assertThat(push(bus, file("sale.ttl", sale.replace("'c'", "'d'") + mapping))
                            .broken())
                    .singleElement()
                    .asString()
                    .contains("other events qualify");
        }
    }

    @Test
    void onlyItsOwnerChangesATypeButAnyoneExtendsIt() throws Exception {
        try (TestNode bus = start(Schemas.NONE)) {
            push(bus, ORDERS);
            Registry registry = bus.node.schemas();

            assertThat(registry.push(Push.of(ordersWith("xs:int", "xs:long"), "bob")
                                    .forced())
                            .refusals())
                    .extracting(Problem::code)
                    .containsOnly(Code.NOT_OWNER);
            assertThat(registry.push(Push.of(file("mine.ttl", "shop:order ob:owner 'bob' ."), "bob"))
                            .refusals())
                    .singleElement()
                    .asString()
                    .contains("order belongs to ann");
            assertThat(registry.push(Push.of(RUSH, "bob")).applied()).isTrue();
            assertThat(registry.rollback(UNDO).refusals())
                    .extracting(Problem::code)
                    .containsOnly(Code.NOT_OWNER);
            assertThat(push(bus, ordersWith("xs:int", "xs:long")).applied()).isTrue();
            assertThat(types(bus)).containsExactly("Rush 2 bob", "order 2 ann");
        }
    }

    @Test
    void rollbacksUndoOnePushEachAndASubscriptionWakesWhenItsTypeIsBack() throws Exception {
        try (TestNode bus = start(ORDERS)) {
            Registry registry = bus.node.schemas();
            push(bus, RUSH);
            push(bus, ordersWith("xs:int", "xs:long"));
            MessageConsumer rushed = bus.subscribe("events.Rush", "");

            assertThat(registry.rollback(UNDO).applied()).isTrue();
            assertThat(types(bus)).containsExactly("Rush 1 ann", "order 1");
            assertThat(registry.rollback(UNDO).refusals())
                    .singleElement()
                    .asString()
                    .contains("its type is removed");
            assertThat(registry.rollback(new Rollback(0, "ann", true, false)).applied())
                    .isTrue();
            assertThat(bus.node.status().subscriptions().get(0).warnings()).isNotEmpty();
            assertThatThrownBy(() -> registry.rollback(UNDO)).hasMessageContaining("no push to undo");

            registry.rollback(new Rollback(3, "ann", false, false));
            bus.publish("events", rush(1));

            assertThat(ids(rushed)).containsExactly(1);
            assertThat(bus.node.status().subscriptions().get(0).warnings()).isEmpty();
            assertThat(registry.catalog().history())
                    .extracting(Catalog.Entry::action)
                    .containsExactly("start", "push", "push", "rollback to 2", "rollback to 1", "rollback to 3");
        }
    }

    @Test
    void aNamesakeBreaksOnlyThoseWhoPublishUnderTheName() throws Exception {
        try (TestNode bus = start(ORDERS)) {
            Push namesake = Push.of(file("other.ttl", "ex:order a owl:Class ."), "ann");
            MessageConsumer orders = bus.subscribe("events.order", "");
            assertThat(bus.node.schemas().review(namesake).breaking()).isFalse();
            bus.publish("events.order.eu", order(1));

            assertThat(bus.node.schemas().push(namesake).broken())
                    .singleElement()
                    .asString()
                    .startsWith("topic events.order:");
            bus.node.schemas().push(namesake.forced());
            bus.publish("events", order(2));

            assertThat(ids(orders)).containsExactly(1, 2);
        }
    }

    @Test
    void theOldestRevisionsAreDroppedAndTheRestStayWhole() throws Exception {
        try (TestNode bus = start(ORDERS)) {
            for (int i = 0; i < 105; i++) {
                push(bus, file("note.ttl", "ex:Note a owl:Class ; rdfs:label '" + i + "' ."));
            }
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            assertThatThrownBy(() -> bus.node.schemas().rollback(new Rollback(6, "ann", false, false)))
                    .hasMessageContaining("from 7 to 106");
            assertThat(bus.node
                            .schemas()
                            .rollback(new Rollback(7, "ann", false, false))
                            .applied())
                    .isTrue();
            assertThat(types(bus)).containsExactly("Note 6 ann", "order 1");
        }
    }

    @Test
    void noEventIsLostOrRepeatedWhileSchemasAndSubscriptionsChange() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestNode bus = start(ORDERS)) {
            MessageConsumer all = bus.session.createDurableConsumer(bus.session.createTopic("events.order"), "all");
            MessageConsumer odd = bus.subscribe("events", "XPATH '/*[@id mod 2 = 1]'");
            AtomicInteger changes = new AtomicInteger();
            List<Future<Integer>> publishers = new ArrayList<>();
            for (int publisher = 0; publisher < 2; publisher++) {
                Session session = bus.connect("", "publisher" + publisher).createSession();
                int first = publisher * 1_000_000;
                publishers.add(threads.submit(() -> {
                    int id = first;
                    while (changes.get() < 40 || id < first + 300) {
                        TestNode.send(session, "events.order", session.createTextMessage(order(id++)));
                    }
                    return id;
                }));
            }
            Session joining = bus.connect("", "joiner").createSession();
            Future<?> joins = threads.submit(() -> {
                for (int id = -2; changes.get() < 40; id -= 2) {
                    try (MessageConsumer brief =
                            joining.createConsumer(joining.createTopic("events.order"), "id = " + id)) {
                        TestNode.send(joining, "events", joining.createTextMessage(order(id)));
                        assertThat(TestNode.id(TestNode.next(brief))).isEqualTo(id);
                    }
                }
                return null;
            });
            while (changes.get() < 40) {
                Review review = changes.incrementAndGet() % 4 == 0
                        ? bus.node.schemas().rollback(UNDO)
                        : push(
                                bus,
                                file("type" + changes + ".ttl", "ex:T" + changes + " rdfs:subClassOf shop:order ."));
                assertThat(review.applied()).isTrue();
            }
            joins.get();
            List<Integer> sent = Stream.concat(
                            IntStream.range(0, publishers.get(0).get()).boxed(),
                            IntStream.range(1_000_000, publishers.get(1).get()).boxed())
                    .toList();
            bus.publish("events", order(Integer.MAX_VALUE));

            Set<String> versions = new HashSet<>();
            assertThat(byPublisher(all, versions)).isEqualTo(sent);
            assertThat(byPublisher(odd, versions))
                    .isEqualTo(sent.stream().filter(id -> id % 2 == 1).toList());
            assertThat(versions).hasSizeGreaterThan(1);
        } finally {
            threads.shutdownNow();
        }
    }

    /** What came before the closing event, with each publisher's own order kept. */
    private static List<Integer> byPublisher(MessageConsumer consumer, Set<String> versions) throws Exception {
        List<Integer> ids = new ArrayList<>();
        for (Message message = TestNode.next(consumer);
                TestNode.id(message) != Integer.MAX_VALUE;
                message = TestNode.next(consumer)) {
            ids.add(TestNode.id(message));
            versions.add(message.getStringProperty("ob_ontology"));
        }
        return ids.stream()
                .filter(id -> id >= 0)
                .sorted(Comparator.comparing(id -> id / 1_000_000))
                .toList();
    }
}
