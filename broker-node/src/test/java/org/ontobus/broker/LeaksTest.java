package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.lasting;
import static org.ontobus.broker.Agency.password;
import static org.ontobus.broker.Agency.text;
import static org.ontobus.broker.Agency.upTo;
import static org.ontobus.broker.TestNode.next;

import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

/** Each way by which an event, or a fact about one, could reach a user who may not have it. */
class LeaksTest {
    @TempDir
    static Path folder;

    private static Agency agency;

    @BeforeAll
    static void start() throws Exception {
        agency = new Agency(folder, node -> node);
    }

    @AfterEach
    void disconnect() throws Exception {
        agency.disconnectAll();
    }

    @AfterAll
    static void stop() throws Exception {
        agency.close();
    }

    private static void refused(ThrowingCallable deed) {
        assertThatThrownBy(deed).isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void supertypesWildcardsAndDefinedClassesGiveOnlyWhatMayBeRead() throws Exception {
        List<MessageConsumer> ofDesk = new ArrayList<>();
        for (String topic : List.of("events", "events.#", "events.*.eu", "events.Item", "events.Hazard")) {
            ofDesk.add(agency.subscribe("desk", topic, ""));
        }
        MessageConsumer severeForDesk = agency.subscribe("desk", "events.Severe", "");
        MessageConsumer allForChief = agency.subscribe("chief", "events", "");
        agency.publish(
                "root",
                "events.Item.eu",
                event("Plot", "plot", "ex:level 9"),
                event("Payroll", "pay", "ex:level 1"),
                event("Flood", "low", "ex:level 1"),
                event("Flood", "end", "ex:level 9"));

        for (MessageConsumer consumer : ofDesk) {
            assertThat(upTo(consumer, "end")).containsExactly("low");
        }
        assertThat(upTo(severeForDesk, "end")).isEmpty();
        assertThat(upTo(allForChief, "end")).containsExactly("plot");
    }

    @Test
    void anOriginalIsOnlyForWhoMayReadAllThatItHolds() throws Exception {
        MessageConsumer desk = agency.subscribe("desk", "events.Flood", "ob_format = 'original'");
        MessageConsumer following =
                agency.subscribe("desk", "events.Flood", "ob_format = 'original' AND ob_follow = true");
        MessageConsumer root = agency.subscribe("root", "events.Flood", "ob_format = 'original'");
        String tip = event("Tip", SECRET);
        String both = event("Flood", "beside") + event("Plot", SECRET);
        String alone = event("Flood", "alone");
        agency.publish("gauge", "events", tip);
        agency.publish("root", "events", both, alone);

        for (MessageConsumer consumer : List.of(desk, following)) {
            assertThat(text(next(consumer))).isEqualTo("tipped");
            assertThat(next(consumer).getBody(String.class)).contains("beside").doesNotContain(SECRET);
            assertThat(next(consumer).getBody(String.class)).isEqualTo(alone);
        }
        assertThat(next(root).getBody(String.class)).isEqualTo(tip);
        assertThat(next(root).getBody(String.class)).isEqualTo(both);
    }

    @Test
    void aDocumentIsRefusedWholeIfAnyOfItsTypesIsForbidden() throws Exception {
        MessageConsumer root = agency.subscribe("root", "events", "");
        refused(() -> agency.publish("gauge", "events", event("Flood", "one") + event("Plot", "other")));
        assertThatThrownBy(() -> agency.publish("gauge", "events", event("Flood, ex:Payroll", "twice")))
                .isInstanceOf(JMSException.class);
        agency.publish("gauge", "events", event("Flood", "end", "ex:level 9"));

        assertThat(upTo(root, "end")).isEmpty();
    }

    @Test
    void aSubscriptionIsItsOwnersAlone() throws Exception {
        try (Connection clerks = agency.connect("clerk", password("clerk"), "office")) {
            Session session = clerks.createSession();
            session.createDurableConsumer(
                    session.createTopic("events.Payroll"), "mine", "text <> '" + SECRET + "'", false);
        }
        Session clerk = agency.session("clerk");
        MessageConsumer shared = clerk.createSharedConsumer(clerk.createTopic("events"), "pool");
        agency.publish("clerk", "events", event("Payroll", "kept"));

        try (Connection desks = agency.connect("desk", password("desk"), "office")) {
            Session session = desks.createSession();
            refused(() -> session.createDurableConsumer(session.createTopic("events"), "mine"));
            refused(() -> session.unsubscribe("mine"));
            refused(() -> session.createConsumer(session.createQueue("events.Payroll::office.mine")));
            assertThatThrownBy(() -> session.createBrowser(session.createQueue("office.mine"))
                            .getEnumeration())
                    .isInstanceOf(JMSException.class);
        }
        Session desk = agency.session("desk");
        refused(() -> desk.createSharedConsumer(desk.createTopic("events"), "pool"));
        assertThat(agency.web("desk").get("/status").body()).doesNotContain("office", "pool", SECRET);
        assertThat(agency.web("desk").call("/explain", "{'subscription':'min'}").body())
                .doesNotContain("mine");
        assertThat(agency.web("warden")
                        .call("/subscriptions/remove", "{'name':'mine'}")
                        .statusCode())
                .isEqualTo(422);
        assertThat(agency.web("clerk").get("/status").body()).contains("office.mine");

        assertThat(text(next(shared))).isEqualTo("kept");
        Session back = agency.connect("clerk", password("clerk"), "office").createSession();
        try (MessageConsumer mine = back.createDurableConsumer(
                back.createTopic("events.Payroll"), "mine", "text <> '" + SECRET + "'", false)) {
            assertThat(text(next(mine))).isEqualTo("kept");
        }
        back.unsubscribe("mine");
    }

    @Test
    void aBacklogIsHeldBackWhileItsOwnerLacksTheRight() throws Exception {
        agency.change("user temp subscribe=Hazard");
        durably(consumer -> {});
        agency.publish("root", "events", event("Plot", "before"), event("Flood", "first"));
        agency.change("user temp subscribe=Flood");
        agency.publish("root", "events", event("Plot", "meanwhile"), event("Flood", "end"));
        durably(consumer -> assertThat(upTo(consumer, "end")).containsExactly("first"));

        agency.change("user temp subscribe=Hazard");
        agency.publish("root", "events", event("Flood", "end"));
        durably(consumer -> assertThat(upTo(consumer, "end")).containsExactly("before"));

        CompletableFuture<JMSException> dropped = new CompletableFuture<>();
        agency.connect("temp", password("temp"), null).setExceptionListener(dropped::complete);
        agency.change("temp");
        assertThat(dropped).succeedsWithin(TestGrid.PATIENCE);
        refused(() -> agency.session("temp"));
        assertThat(agency.node.status().grid().warnings()).anyMatch(each -> each.contains("subscriptions of temp"));
        agency.node.subscriptions().remove(new Upkeep.Named("temp.kept", ""));
    }

    private static void durably(ThrowingConsumer<MessageConsumer> work) throws Exception {
        try (Connection connection = agency.connect("temp", password("temp"), "temp")) {
            Session session = connection.createSession();
            work.accept(session.createDurableConsumer(session.createTopic("events"), "kept"));
        }
    }

    @Test
    void aFiltersErrorsTellNothingOfHiddenEvents() throws Exception {
        MessageConsumer desk =
                agency.subscribe("desk", "events.Item", "XPATH '/*[text = \"end\" or xs:integer(text) > 0]'");
        agency.publish("root", "events", event("Plot", SECRET), event("Flood", "end"));
        upTo(desk, "end");

        assertThat(Web.json(agency.web("desk").get("/subscriptions")))
                .singleElement()
                .satisfies(each -> assertThat(each.get("errors").asInt()).isZero());
    }

    @Test
    void theActiveSetAndFollowedEndingsAreSortedToo() throws Exception {
        agency.publish(
                "root",
                "events.Item.life",
                event("Plot", SECRET + "1", lasting()),
                event("Flood", "rising", lasting()));
        MessageConsumer desk = agency.subscribe("desk", "events.*.life", "ob_start = 'active' AND ob_follow = true");
        assertThat(text(next(desk))).isEqualTo("rising");
        assertThat(agency.web("desk").get("/active?format=turtle&channel=life").body())
                .contains("rising", "\"matching\":1")
                .doesNotContain(SECRET);
        assertThat(agency.web("warden")
                        .call("/active/cancel", "{'id':'urn:e:" + SECRET + "1'}")
                        .statusCode())
                .isEqualTo(403);

        agency.publish("root", "events.Item.life", event("Plot", SECRET + "2", "ob:supersedes <urn:e:rising>"));
        Message notice = next(desk);
        assertThat(notice.getStringProperty("ob_supersedes")).isEqualTo("urn:e:rising");
        assertThat(notice.getBody(String.class) + notice.getStringProperty("ob_id"))
                .doesNotContain(SECRET, "Plot");

        agency.publish("gauge", "events.Item.life", event("Flood", "again", lasting()));
        assertThat(text(next(desk))).isEqualTo("again");
        assertThat(agency.web("warden")
                        .call("/active/cancel", "{'id':'urn:e:again'}")
                        .statusCode())
                .isEqualTo(200);
        assertThat(next(desk).getStringProperty("ob_cancels")).isEqualTo("urn:e:again");
    }

    @Test
    void theRejectedQueueShowsWhatOneHasSentOrMayRead() throws Exception {
        Map<String, String> sent = Map.of(
                "events.Plot",
                event("Plot", SECRET, "ex:level \"x\""),
                "events.Payroll",
                event("Payroll", "underpaid", "ex:level \"x\""),
                "events.Flood",
                event("Tip", SECRET, "ex:level \"x\""),
                "events.Payroll.a",
                event("Plot", SECRET),
                "events.Payroll.b",
                "<" + SECRET,
                "events.Payroll.c",
                event("Plot", SECRET, "ex:level \"x\""),
                "events.Payroll.d",
                event("Payroll", "beside", "ex:level \"x\"") + event("Plot", SECRET));
        sent.forEach((topic, event) -> assertThatThrownBy(() -> agency.publish("root", topic, event)));
        refused(() -> agency.publish("clerk", "events", event("Flood", "trespass")));

        assertThat(agency.browse("desk", "ontobus.rejected"))
                .map(message -> message.getStringProperty("ob_sender"))
                .isSubsetOf("desk");
        assertThat(agency.browse("clerk", "ontobus.rejected"))
                .map(message -> message.getBody(String.class))
                .filteredOn(body -> !body.contains("hermes"))
                .containsExactly(sent.get("events.Payroll"), event("Flood", "trespass"));
        assertThat(agency.web("clerk").get("/rejected").body())
                .contains("underpaid")
                .doesNotContain(SECRET);
        assertThat(agency.web("warden").call("/rejected/resend", "{}").body()).doesNotContain("events");
        assertThat(agency.browse("root", "ontobus.rejected")).hasSizeGreaterThan(sent.size());
        // It goes by its sender's rights, whoever resends it.
        assertThat(agency.web("root")
                        .call("/rejected/resend", "{'publisher':'clerk'}")
                        .body())
                .contains("\"resent\":0", "forbidden");
    }

    @Test
    void aFurtherTypeCannotCarryAnExceptedEventIntoAQuery() throws Exception {
        String both = event("Flood, ex:Plot", SECRET);
        String query = "{'name':'floods','text':'SELECT text FROM Flood'}";
        assertThat(agency.web("root").call("/queries", query).statusCode()).isEqualTo(200);
        assertThat(agency.web("desk").get("/queries").body()).contains("floods");

        assertThatThrownBy(() -> agency.publish("root", "events", both))
                .hasMessageContainingAll("both Flood and Plot", "declare a subclass of both", "[wrong-type]");
        assertThatThrownBy(
                        () -> agency.publish("root", "events.Flood", event("Flood, ex:Plot", SECRET, "ex:level \"x\"")))
                .hasMessageContaining("[bad-value]");
        agency.publish("root", "events", event("Flood, ex:Payroll", "unexcepted"));
        assertThat(agency.web("desk").get("/rejected").body()).doesNotContain(SECRET);

        String below = Fixtures.PREFIXES + "ex:Sabotage rdfs:subClassOf ex:Flood, ex:Plot .";
        agency.node.schemas().push(Push.of(new Schemas(List.of(new SchemaFile("both.ttl", below))), ""));
        agency.publish("root", "events", both);
        assertThat(agency.web("desk").get("/queries").body()).doesNotContain("floods");
    }

    @Test
    void deadLettersAreForTheirSubscriberAndTheTypesAdministrators() throws Exception {
        Session session = agency.connect("root", password("root"), null).createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(session.createTopic("events.Hazard"));
        for (String event : List.of(event("Plot", SECRET), event("Flood", "unwanted"))) {
            agency.publish("root", "events", event);
            for (int i = 0; i < Bounds.DEFAULT.deliveries(); i++) {
                next(consumer);
                session.rollback();
            }
        }

        TestGrid.eventually(
                () -> assertThat(agency.browse("root", "ontobus.dead")).hasSize(2));
        assertThat(agency.browse("warden", "ontobus.dead")).map(Agency::text).containsExactly("unwanted");
        assertThat(agency.browse("desk", "ontobus.dead")).isEmpty();
    }

    @Test
    void hermesSubscriptionsNeedTheTypeAndTheDestination() throws Exception {
        Session desk = agency.session("desk");
        Session clerk = agency.session("clerk");
        TemporaryQueue own = desk.createTemporaryQueue();
        String subscribe = HermesTest.subscription("subscribe", "").replace("Disc", "Item");
        HermesTest.send(desk, subscribe, own);
        HermesTest.send(desk, subscribe, desk.createQueue("desk.in"));
        refused(() -> HermesTest.send(desk, subscribe, desk.createQueue("elsewhere")));
        refused(() -> HermesTest.send(desk, subscribe.replace("Item", "Payroll"), own));
        refused(() -> HermesTest.send(clerk, subscribe, own));
        refused(() ->
                HermesTest.send(desk, HermesTest.advertisement("advertise").replace("Disc", "Flood"), null));
        String unsubscribe = HermesTest.subscription("unsubscribe", "").replace("Disc", "Item");
        assertThatThrownBy(() -> HermesTest.send(clerk, unsubscribe, own)).hasMessageContaining("no such subscription");
        refused(() -> clerk.createConsumer(clerk.createQueue(own.getQueueName())));
        refused(() -> clerk.createConsumer(clerk.createQueue("desk.in")));
        agency.publish("root", "events", event("Plot", SECRET), event("Flood", "end"));

        for (Destination destination : List.of(own, desk.createQueue("desk.in"))) {
            assertThat(next(desk.createConsumer(destination)).getStringProperty("ob_type"))
                    .isEqualTo("Flood");
        }
        HermesTest.send(desk, unsubscribe, desk.createQueue("desk.in"));
    }

    @Test
    void aClientCannotForgeWhatTheNodeSays() throws Exception {
        MessageConsumer events = agency.subscribe("desk", "events", "");
        Session desk = agency.session("desk");
        TemporaryQueue replies = desk.createTemporaryQueue();
        Session gauge = agency.connect("gauge", password("gauge"), "root").createSession();
        for (Destination destination : List.of(gauge.createTopic("events"), replies)) {
            Message forged = gauge.createTextMessage(event("Flood", "forged"));
            for (String name : List.of("ob_publisher", "ob_sender", "ob_rule", "ob_mesh", "ob_types", "JMSXUserID")) {
                forged.setStringProperty(name, "root");
            }
            ((ActiveMQMessage) forged).getCoreMessage().putBytesProperty("_AMQ_ROUTE_TO", new byte[8]);
            gauge.createProducer(destination).send(forged);
        }

        Message event = next(events);
        assertThat(event.getStringProperty("ob_publisher")).isEqualTo("gauge");
        for (Message message : List.of(event, next(desk.createConsumer(replies)))) {
            for (Object name : Collections.list((Enumeration<?>) message.getPropertyNames())) {
                assertThat(message.getObjectProperty(name.toString()).toString())
                        .as("%s", name)
                        .matches(value -> !value.equals("root") || name.equals("__AMQ_CID"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "activemq.notifications",
                "activemq.management",
                "#",
                "*.rejected",
                "ontobus.#",
                "desk",
                "ontobus.interests",
                "ontobus.ontology",
                "other.x"
            })
    void theNodesOwnAddressesAndOthersPlainOnesAreClosed(String address) throws Exception {
        Session clerk = agency.session("clerk");
        refused(() -> clerk.createConsumer(clerk.createTopic(address)));
        assertThatThrownBy(() -> TestNode.send(clerk, address, clerk.createTextMessage("hello")))
                .isInstanceOf(JMSException.class);
    }

    @Test
    void aNodesOwnNameNeedsItsSecret() {
        String guessed = new Digest().add("ontobus-grid").add("").hex(64);
        assertThatThrownBy(() -> agency.connect("ontobus-grid", guessed, null)).isInstanceOf(JMSException.class);
        refused(() -> agency.connect("ontobus-gateway", "", null));
    }

    @Test
    void aGatewayCarriesOnlyItsTypes() throws Exception {
        MessageConsumer root = agency.subscribe("root", "events.Hazard", "");
        agency.subscribe("clerk", "events.Payroll", "text = '" + SECRET + "'");
        Session radio = agency.connect("radio", password("radio"), "ontobus-gateway/valley/a")
                .createSession();
        Session poser = agency.connect("gauge", password("gauge"), "ontobus-gateway/valley/b")
                .createSession();
        MessageConsumer down = radio.createSharedConsumer(radio.createTopic("events"), "all");
        assertThat(next(radio.createConsumer(radio.createTopic("ontobus.interests")))
                        .getBody(String.class))
                .contains("Hazard")
                .doesNotContain("Payroll", SECRET);
        refused(() -> poser.createSharedConsumer(poser.createTopic("events"), "all"));
        refused(() -> bring(poser, "Flood", "mote"));
        refused(() -> bring(radio, "Plot", "mote"));
        refused(() -> bring(radio, "Flood", "gauge"));
        bring(radio, "Flood", "mote");
        assertThat(next(root).getStringProperty("ob_publisher")).isEqualTo("mote");

        agency.publish("root", "events", event("Plot", SECRET), event("Flood", "down"));
        assertThat(next(down).getStringProperty("ob_id")).isEqualTo("urn:e:down");
    }

    private static void bring(Session gateway, String type, String peer) throws JMSException {
        Event event = new EventReader(agency.node.ontology())
                .read(event(type, "meshed"))
                .events()
                .get(0);
        Message message = gateway.createTextMessage(NormalForm.write(event));
        message.setStringProperty("ob_publisher", peer);
        TestNode.send(gateway, "events", message);
    }

    @Test
    void aQueryIsForThoseWhoMayReadAllOfItsType() throws Exception {
        Web warden = agency.web("warden");
        assertThat(warden.call("/queries", "{'name':'wide','text':'SELECT text FROM Hazard'}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(warden.call("/queries", "{'name':'floods','text':'SELECT text FROM Flood STORE last 5'}")
                        .statusCode())
                .isEqualTo(200);
        agency.node.queries().add("hazards", "SELECT text FROM Hazard STORE last 5");
        assertThat(warden.call("/queries", "{'name':'hazards','text':'SELECT text FROM Flood','replace':true}")
                        .statusCode())
                .isEqualTo(403);
        MessageConsumer desk = agency.subscribe("desk", "queries.#", "");
        MessageConsumer root = agency.subscribe("root", "queries.hazards", "");
        agency.publish("root", "events", event("Plot", SECRET), event("Flood", "row"), event("Flood", "end"));

        assertThat(upTo(root, "end")).containsExactly(SECRET, "row");
        assertThat(upTo(desk, "end")).containsExactly("row");
        assertThat(upTo(agency.subscribe("desk", "queries.#", "ob_start = 'active'"), "end"))
                .containsExactly("row");
        assertThat(agency.web("desk").get("/queries").body()).contains("floods").doesNotContain("hazards");
        assertThat(agency.web("desk").get("/queries/results?name=floods").body())
                .contains("row");
        for (String path : List.of("results?name=hazards", "explain?name=hazards", "results?name=hazard")) {
            assertThat(agency.web("desk").get("/queries/" + path).statusCode()).isEqualTo(403);
        }
        assertThat(warden.call("/queries/remove", "{'name':'hazards'}").statusCode())
                .isEqualTo(403);
        assertThat(warden.call("/queries/remove", "{'name':'floods'}").statusCode())
                .isEqualTo(200);
        agency.node.queries().remove("hazards");
    }

    @Test
    void anIncidentIsForThoseWhoMayReadWhatItIsMadeOf() throws Exception {
        Web warden = agency.web("warden");
        assertThat(addRule(warden, "hazards", "Hazard").statusCode()).isEqualTo(403);
        assertThat(addRule(agency.web("root"), "hazards", "Hazard").statusCode())
                .isEqualTo(200);
        assertThat(addRule(warden, "hazards", "Flood").statusCode()).isEqualTo(403);
        assertThat(addRule(warden, "floods", "Flood").statusCode()).isEqualTo(200);
        MessageConsumer ofWarden = agency.subscribe("warden", "events.Incident", "");
        MessageConsumer ofRoot = agency.subscribe("root", "events.Incident", "");
        agency.publish("root", "events", event("Plot", SECRET));
        assertThat(next(ofRoot).getBody(String.class)).contains(SECRET);
        agency.publish("root", "events", event("Flood", "river"));

        assertThat(next(ofWarden).getStringProperty("ob_rule")).isEqualTo("floods");
        for (String path : List.of("/incidents", "/rules", "/status")) {
            assertThat(warden.get(path).body()).contains("floods").doesNotContain("hazards", SECRET);
        }
        for (String path :
                List.of("/incidents?rule=", "/silences?rule=", "/rules/file?name=", "/incidents/events?id=1&rule=")) {
            assertThat(warden.get(path + "hazards").statusCode()).as(path).isEqualTo(403);
        }
        assertThat(warden.call("/silences", "{'rule':'hazards','where':'text IS NOT NULL','duration':'1h'}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(warden.call("/silences", "{'where':'text IS NOT NULL','duration':'1h','author':'root'}")
                        .body())
                .contains("\"author\":\"warden\"");
        assertThat(warden.call("/rules/remove", "{'names':['floods','hazards']}")
                        .statusCode())
                .isEqualTo(403);

        agency.publish("root", "events", event("Plot", SECRET, "ob:timestamp \"2001-01-01T00:00:00Z\"^^xsd:dateTime"));
        // On a busy machine the flood may have come late too.
        TestGrid.eventually(() -> assertThat(agency.browse("root", "ontobus.late"))
                .map(late -> late.getStringProperty("ob_typeIri"))
                .contains("urn:ex#Plot"));
        assertThat(agency.browse("warden", "ontobus.late"))
                .map(late -> late.getStringProperty("ob_typeIri"))
                .isSubsetOf("urn:ex#Flood");
        assertThat(warden.call("/rules/remove", "{'names':['floods']}").statusCode())
                .isEqualTo(200);
        agency.node.rules().remove(List.of("hazards"));
    }

    /** Such an incident is an event of its other parent too, and quotes whatever its rule has taken. */
    @Test
    void anIncidentWithASecondParentIsNotReachedThroughThat(@TempDir Path other) throws Exception {
        List<SchemaFile> files = new ArrayList<>(Agency.SCHEMAS.files());
        files.add(
                new SchemaFile("breach.ttl", Fixtures.PREFIXES + "ex:Breach rdfs:subClassOf ob:Incident, ex:Flood ."));
        try (Agency mixed = new Agency(other, node -> node.schemas(new Schemas(files)))) {
            Web warden = mixed.web("warden");
            assertThat(warden.call("/queries", "{'name':'floods','text':'SELECT * FROM Flood'}")
                            .statusCode())
                    .isEqualTo(403);
            assertThat(addRule(warden, "floods", "Flood").statusCode()).isEqualTo(403);

            mixed.node.queries().add("floods", "SELECT * FROM Flood STORE last 5");
            assertThat(warden.get("/queries/results?name=floods").statusCode()).isEqualTo(403);
        }
    }

    private static HttpResponse<String> addRule(Web web, String name, String type) throws Exception {
        return web.call(
                "/rules",
                "{'files':[{'path':'" + name + ".incidents','text':'from " + type
                        + "\\ngroup by text\\nwait 0s\\nlateness 0s'}]}");
    }
}
