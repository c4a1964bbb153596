package org.ontobus.benchmarks.soak;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ontobus.benchmarks.watching.Site;

/** What operators do meanwhile: they change schemas, rules and queries, and look at the node. Used by one thread. */
final class Changes {
    private static final String SUBTYPE = """
            @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <urn:example:soak#> .
            <urn:example:passing> a owl:Ontology .
            :Passing%1$d a owl:Class ; rdfs:subClassOf :Probe .
            :value%1$d rdfs:domain :Passing%1$d .
            """;
    private static final String XSD = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:form">
              <xs:element name="Form"><xs:complexType><xs:sequence><xs:element name="field%d" type="xs:int"/></xs:sequence></xs:complexType></xs:element>
            </xs:schema>
            """;
    private static final List<String> PAGES =
            List.of("/metrics", "/status", "/active?type=Reading", "/ontology", "/queries", "/rejected");

    private final Site site;
    private int round;

    Changes(Site site) {
        this.site = site;
    }

    void step() throws IOException, InterruptedException, JMSException {
        round++;
        changeSchemas();
        site.page(PAGES.get(round % PAGES.size()));
        site.post(
                "/queries",
                Map.of(
                        "name",
                        "passing" + round,
                        "text",
                        "SELECT tag FROM Reading WHERE level ROSE BY " + round + " PER gauge"));
        if (round > 1) {
            site.post("/queries/remove", Map.of("name", "passing" + (round - 1)));
        }
        site.count("Queries replaced");
        if (round % 10 == 0) {
            String text =
                    "insert into Count select count(*) as n from Reading(level > -%d)#time(5 sec) output last every 5 sec"
                            .formatted(round);
            site.post("/rules", Map.of("files", List.of(Map.of("path", "passing.epl", "text", text))));
            site.count("Rules replaced");
        }
    }

    /** A new subtype must reach a subscription that was made before it. */
    private void changeSchemas() throws IOException, InterruptedException, JMSException {
        try (Connection connection = site.connect("")) {
            Session session = connection.createSession();
            Topic topic = session.createTopic("events.Probe.passing");
            MessageConsumer consumer = session.createConsumer(topic);
            site.post(
                    "/schemas",
                    Map.of(
                            "force",
                            true,
                            "files",
                            List.of(
                                    Map.of("name", "passing.ttl", "text", SUBTYPE.formatted(round)),
                                    Map.of("name", "form.xsd", "text", XSD.formatted(round)))));
            site.count("Changes of schemas");
            session.createProducer(topic).send(session.createTextMessage("{\"@type\":\"Passing" + round + "\"}"));
            Site.check(Site.next(consumer).contains("Passing" + round), "a new subtype has not reached its subscriber");
        }
        if (round % 5 == 0) {
            site.post("/schemas/rollback", Map.of("force", true));
            site.count("Changes of schemas");
        }
    }
}
