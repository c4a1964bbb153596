package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.Agency.SECRET;
import static org.ontobus.broker.Agency.event;
import static org.ontobus.broker.Agency.upTo;

import jakarta.jms.MessageConsumer;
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
            for (String type : List.of("Located", "Fire", "Flood")) {
                String query = "{'name':'on" + type + "','text':'SELECT publisher FROM " + type + "'}";
                assertThat(agency.web("root").call("/queries", query).statusCode())
                        .isEqualTo(200);
            }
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
        String both = event("Flood, ex:Payroll", SECRET);
        try (Agency a = new Agency(
                        folder.resolve("a"), node -> node.name("a").port(first).secret("shared"));
                Agency b = new Agency(
                        folder.resolve("b"),
                        node -> node.name("b").secret("shared").peer("127.0.0.1:" + first))) {
            a.publish("root", "events", both);

            b.change("user guest subscribe=Flood,-Payroll");
            TestGrid.eventually(() -> assertThatThrownBy(() -> a.publish("root", "events", both))
                    .hasMessageContaining("both Flood and Payroll"));

            b.change("guest");
            TestGrid.eventually(() ->
                    assertThatCode(() -> a.publish("root", "events", both)).doesNotThrowAnyException());
        }
    }

    private static void push(Agency agency, String turtle) {
        SchemaFile file = new SchemaFile("more.ttl", Fixtures.PREFIXES + turtle);
        agency.node.schemas().push(Push.of(new Schemas(List.of(file)), ""));
    }
}
