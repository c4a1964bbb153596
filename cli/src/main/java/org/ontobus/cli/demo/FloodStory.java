package org.ontobus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.cli.jms.Client;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;

/** The demo's cast: the schemas, events and rule of the flood sample. */
public final class FloodStory {
    static final String RULE = "rules/flood.incidents";
    static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    static final List<Scene> SCENES = List.of(
            new Scene("events/1-alert.xml", "The warning service sends an alert"),
            new Scene(
                    "events/2-closure.xml", "The depot sends a Hermes publication, which says \"impact\" for severity"),
            new Scene("events/3-reading-calm.xml", "A gauge on a calm river sends an ECCO event"),
            new Scene(
                    "events/4-reading-high.xml",
                    "A gauge on the Alder sends an ECCO event, which says \"state\" for severity"),
            new Scene("refused/reading-in-centimetres.xml", "A faulty gauge reports centimetres"));

    private static final List<String> SCHEMAS = List.of("warning.xsd", "gauge.xsd", "depot.xml", "hazard.ttl");

    record Scene(String file, String caption) {}

    private FloodStory() {}

    public static Schemas schemas() {
        return new Schemas(SCHEMAS.stream()
                .map(name -> new SchemaFile(name, sample("schemas/" + name)))
                .toList());
    }

    public static RuleFile rule() {
        return new RuleFile(RULE, sample(RULE));
    }

    static List<String> surge() {
        return sample("surge/morning.jsonl").lines().toList();
    }

    /** Tells each revision of the incident, until it is resolved. */
    static void followIncident(Client.Poll responder, Consumer<String> say) {
        follow(() -> receive(responder, "the incident was not resolved").body(), "resolved", say);
    }

    /** The same, of revisions in JSON-LD, until one has this state. */
    static void follow(Supplier<byte[]> revisions, String last, Consumer<String> say) {
        for (String state = ""; !state.equals(last); ) {
            JsonNode incident = parse(revisions.get());
            state = incident.path("state").asText();
            say.accept("    %s  incident %s, revision %d: %-8s  %-8s  derived from %d events"
                    .formatted(
                            incident.path("until").asText().substring(11, 16),
                            incident.path("incidentId").asText(),
                            incident.path("revision").asInt(),
                            state,
                            incident.path("severity").asText(),
                            incident.path("wasDerivedFrom").size()));
        }
    }

    /** Takes an event in JSON-LD, or throws a {@link RefusedException} that says {@code otherwise}. */
    public static JsonNode next(Client.Poll subscriber, String otherwise) {
        return parse(receive(subscriber, otherwise).body());
    }

    /** The same, in any format. */
    static Client.Received receive(Client.Poll subscriber, String otherwise) {
        Client.Received event = subscriber.next(LONGEST_WAIT);
        if (event == null) {
            throw new RefusedException(Code.INTERNAL, otherwise + "; see 'ontobus status'");
        }
        event.acknowledge();
        return event;
    }

    private static JsonNode parse(byte[] json) {
        try {
            return ApiJson.MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String sample(String name) {
        try (InputStream in = requireNonNull(FloodStory.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
