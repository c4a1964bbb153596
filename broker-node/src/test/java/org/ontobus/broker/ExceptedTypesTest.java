package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.upTo;

import jakarta.jms.MessageConsumer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.evolution.Push;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

/** An exception keeps events from the queries on other types, and keeps no ordinary event from being published. */
class ExceptedTypesTest {
    private static final String BOTH = event("Flood, ex:Payroll", SECRET);

    @TempDir
    Path folder;

    @Test
    void eventsThatQualifyForDefinedClassesOrAreMappedPass() throws Exception {
        try (Agency agency = new Agency(folder, node -> node)) {
            push(agency, """
                    ex:Severe rdfs:subClassOf ex:Urgent .
                    [] a ob:Mapping ; ob:from ex:Payroll ; ob:to ex:Plot ; ex:text "'mapped'" ; ex:level 9 .""");
            agency.change("user mild subscribe=*,-Severe", "user calm subscribe=*,-Urgent,-Tip");
            MessageConsumer root = agency.subscribe("root", "events.Hazard", "");
            agency.publish(
                    "root",
                    "events",
                    event("Plot", "plot", "ex:level 9"),
                    event("Flood", "flood", "ex:level 9"),
                    event("Tip", "tip", "ex:level 9"),
                    event("Payroll", "pay"),
                    event("Flood", "end"));

            assertThat(upTo(root, "end")).containsExactly("plot", "flood", "tipped", "mapped");
        }
    }

    @Test
    void aTypeThatADeclaredPropertyGivesIsForeseen() throws Exception {
        try (Agency agency = new Agency(folder, node -> node)) {
            push(agency, """
                    ex:place rdfs:domain ex:Located ; rdfs:range xsd:string .
                    ex:hideout rdfs:domain ex:Plot ; rdfs:subPropertyOf ex:place .
                    ex:suspect rdfs:domain ex:Plot ; rdfs:range xsd:string .
                    ex:Fire rdfs:subClassOf ex:Hazard .
                    ex:arsonist rdfs:domain ex:Fire ; rdfs:subPropertyOf ex:suspect .""");
            agency.change("user wide subscribe=*,-Plot");
            addQueries(agency, "Located", "Fire", "Flood");
            MessageConsumer root = agency.subscribe("root", "events", "");
            MessageConsumer wide = agency.subscribe("wide", "events", "");
            agency.publish(
                    "root",
                    "events",
                    event("Plot", SECRET, "ex:hideout \"mill\""),
                    event("Fire", "arson", "ex:arsonist \"Guy\""),
                    event("Fire", "accident"),
                    event("Flood", "end"));

            assertThat(upTo(root, "end")).containsExactly(SECRET, "arson", "accident");
            assertThat(upTo(wide, "end")).containsExactly("accident");
            assertThat(agency.web("wide").get("/queries").body())
                    .contains("onFlood")
                    .doesNotContain("onLocated", "onFire");
            assertThatThrownBy(() -> agency.publish("root", "events", event("Flood", "odd", "ex:suspect \"Guy\"")))
                    .hasMessageContaining("both Flood and Plot");
        }
    }

    @Test
    void anExceptionOnAnotherNodeCounts() throws Exception {
        int first = Ports.free();
        try (Agency a = founding(first);
                Agency b = joining("b", first)) {
            b.change("user guest subscribe=Flood,-Payroll");
            // Made after the user, so the other node knows of both when this returns.
            b.subscribe("guest", "events.Flood", "");
            assertThatThrownBy(() -> a.publish("root", "events", BOTH)).hasMessageContaining("both Flood and Payroll");

            b.change("guest");
            TestGrid.eventually(() ->
                    assertThatCode(() -> a.publish("root", "events", BOTH)).doesNotThrowAnyException());
        }
    }

    @Test
    void anEventFromBeforeTheExceptionStaysHiddenOnEveryNodeAndAfterARestart() throws Exception {
        int first = Ports.free();
        try (Agency a = founding(first);
                Agency b = joining("b", first)) {
            addQueries(b, "Flood", "Plot");
            a.publish("root", "events", BOTH);
            TestGrid.eventually(() -> assertThat(rows(b, "root", "Flood")).contains(SECRET));

            b.change("user guest subscribe=Hazard,-Payroll");
            TestGrid.eventually(() -> assertThat(rows(b, "guest", "Flood")).contains("forbidden"));
        }
        try (Agency b = joining("b", first)) {
            assertThat(rows(b, "guest", "Flood")).contains("forbidden").doesNotContain(SECRET);
            assertThat(b.web("guest").get("/queries").body()).contains("onPlot").doesNotContain("onFlood");
            assertThat(b.web("root").get("/status").body()).contains("an event has been both Flood and Payroll");
        }
    }

    @Test
    void anEventThatARuleHasMadeStaysHidden() throws Exception {
        try (Agency agency = new Agency(folder, node -> node)) {
            push(agency, """
                    ex:Rumour rdfs:subClassOf ex:Item .
                    [] a ob:Mapping ; ob:from ex:Rumour ; ob:to ex:Flood ;
                       ob:sparql "CONSTRUCT { [] a ex:Flood, ex:Payroll ; ex:text ?text } WHERE { ?this ex:text ?text }" .""");
            agency.change("user guest subscribe=Flood,-Payroll");
            addQueries(agency, "Flood");
            String rule = "@Lateness(\\\"0s\\\") insert into Rumour select text from Plot";
            assertThat(agency.web("root")
                            .call("/rules", "{'files':[{'path':'gossip.epl','text':'" + rule + "'}]}")
                            .body())
                    .contains("gossip")
                    .doesNotContain("problem");
            MessageConsumer guest = agency.subscribe("guest", "queries.onFlood", "");
            MessageConsumer root = agency.subscribe("root", "queries.onFlood", "");
            agency.publish("root", "events", event("Plot", SECRET), event("Plot", "next"));

            assertThat(TestNode.next(root).getBody(String.class)).contains(SECRET);
            assertThat(guest.receiveNoWait()).isNull();
            assertThat(rows(agency, "guest", "Flood")).contains("forbidden");
        }
    }

    private Agency founding(int port) throws IOException {
        return new Agency(folder.resolve("a"), node -> node.name("a").port(port).secret("shared"));
    }

    private Agency joining(String name, int port) throws IOException {
        return new Agency(
                folder.resolve(name), node -> node.name(name).secret("shared").peer("127.0.0.1:" + port));
    }

    private static void addQueries(Agency agency, String... types) throws Exception {
        for (String type : types) {
            String query = "{'name':'on" + type + "','text':'SELECT * FROM " + type + " STORE last 5'}";
            assertThat(agency.web("root").call("/queries", query).statusCode()).isEqualTo(200);
        }
    }

    private static String rows(Agency agency, String user, String type) throws Exception {
        return agency.web(user).get("/queries/results?name=on" + type).body();
    }

    private static void push(Agency agency, String turtle) {
        SchemaFile file = new SchemaFile("more.ttl", Fixtures.PREFIXES + turtle);
        agency.node.schemas().push(Push.of(new Schemas(List.of(file)), ""));
    }
}
