package org.ontobus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.Listing;
import org.ontobus.cli.jms.Client;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;

/** Tells the demo's story over a grid of two nodes or more. All that it says of events and links is read from the nodes. */
final class GridDemo {
    private static final String TOPIC = "events.Hazard";
    private static final String SELECTOR = "severity = 'Severe'";
    private static final String DISPATCHER = "dispatcher";
    private static final String NEW_TYPE = """
            @prefix rdfs:  <http://www.w3.org/2000/01/rdf-schema#> .
            @prefix flood: <urn:example:flood#> .
            flood:Landslide rdfs:subClassOf flood:Hazard .
            """;
    private static final List<String> RIVERS = List.of("Birch", "Cedar", "Dove");

    /** The scene whose event matches, and yet crosses no link. */
    private static final int AT_THE_DISPATCHERS = 3;

    private final DemoGrid grid;
    private final Consumer<String> say;
    private final String first;
    private final String second;

    /** Where the dispatcher is. */
    private final String last;

    GridDemo(DemoGrid grid, Consumer<String> say) {
        this.grid = grid;
        this.say = say;
        first = grid.names().get(0);
        second = grid.names().get(1);
        last = grid.names().get(grid.names().size() - 1);
    }

    void tell() {
        form();
        try (Client client = connect(last, DISPATCHER)) {
            Client.Poll dispatcher = client.poll(TOPIC, SELECTOR, DISPATCHER);
            say.accept("\nA dispatcher subscribes once, durably, on " + last + ", to " + TOPIC
                    + " with the selector\n\n    " + SELECTOR);
            publishAnywhere(dispatcher);
            addType(dispatcher);
        }
        stopAndReturn();
        correlate();
    }

    private void form() {
        say.accept("A grid forms. Only " + first
                + " is given the ontology, which maps three sources onto one type, Hazard.\n");
        for (String name : grid.names()) {
            grid.start(name);
            say.accept("    " + name + " is up at " + grid.node(name).url());
        }
        grid.settle();
    }

    private void publishAnywhere(Client.Poll dispatcher) {
        for (int i = 0; i < FloodStory.SCENES.size(); i++) {
            FloodStory.Scene scene = FloodStory.SCENES.get(i);
            String origin = i == AT_THE_DISPATCHERS
                    ? last
                    : grid.names().get(i % (grid.names().size() - 1));
            say.accept("\n== " + scene.caption() + ", to " + origin + "\n");
            send(origin, FloodStory.sample(scene.file()), dispatcher);
        }
    }

    private void addType(Client.Poll dispatcher) {
        say.accept("\n== An integrator adds a type on " + second + "\n\n" + NEW_TYPE.indent(4));
        Review review = grid.node(second)
                .schemas()
                .push(Push.of(new Schemas(List.of(new SchemaFile("landslide.ttl", NEW_TYPE))), "demo"));
        if (!review.refusals().isEmpty()) {
            throw new RefusedException(review.refusals());
        }
        grid.names()
                .forEach(name -> say.accept("    " + name + " has ontology "
                        + grid.node(name).ontology().version()));
        say.accept("\nA patrol sends one to " + first + ". The dispatcher's subscription is as it was.\n");
        send(first, landslide("Alder"), dispatcher);
    }

    private void stopAndReturn() {
        say.accept("\n== The dispatcher's node, " + last + ", is stopped\n");
        grid.stop(last);
        try (Client patrol = connect(first, null)) {
            RIVERS.forEach(river -> patrol.publish("events", landslide(river).getBytes(UTF_8)));
        }
        long waiting = grid.status(first).links().stream()
                .filter(link -> link.to().equals(last))
                .mapToLong(GridStatus.LinkStatus::backlog)
                .sum();
        say.accept("    The patrol sends " + RIVERS.size() + " more to " + first + ", where " + waiting
                + " wait on the link to " + last + ".");
        grid.start(last);
        say.accept("    " + last + " starts again, and the dispatcher has missed nothing.");
        try (Client client = connect(last, DISPATCHER)) {
            Client.Poll dispatcher = client.poll(TOPIC, SELECTOR, DISPATCHER);
            RIVERS.forEach(unused -> receive(dispatcher));
        }
        sayCrossings();
        try (Client client = connect(last, DISPATCHER)) {
            client.unsubscribe(DISPATCHER);
        }
        grid.settle();
    }

    private void correlate() {
        say.accept("\n== One event at a time is too much in a flood. The dispatcher unsubscribes, and on " + last
                + " adds a rule, to run on " + first + " beside the gauges\n\n"
                + FloodStory.rule().text().indent(4));
        grid.node(last).rules().add(new AddRules(List.of(FloodStory.rule()), false, false, List.of(first), List.of()));
        try (Client gauges = connect(first, null);
                Client client = connect(last, null)) {
            Client.Poll responder = client.poll("events.FloodIncident", "", null);
            List<String> surge = FloodStory.surge();
            surge.forEach(event -> gauges.publish("events", event.getBytes(UTF_8)));
            say.accept(
                    "Gauges and the warning service send " + surge.size() + " readings and warnings to " + first + ".");
            say.accept("A responder who subscribes to events.FloodIncident on " + last + " hears of one incident:\n");
            FloodStory.followIncident(responder, say);
        }
        say.accept("\n    Each later revision ends the one before, and every node is told of that.");
        sayCrossings();
    }

    private void send(String origin, String document, Client.Poll dispatcher) {
        long unmatched = unmatched(origin);
        try (Client client = connect(origin, null)) {
            client.publish("events", document.getBytes(UTF_8));
        } catch (RefusedException e) {
            say.accept("    " + origin + " refuses it: " + e.getMessage());
            sayCrossings();
            return;
        }
        if (unmatched(origin) > unmatched) {
            say.accept("    It matches nothing anywhere, so it stays on " + origin + ".");
        } else {
            receive(dispatcher);
        }
        sayCrossings();
    }

    private void receive(Client.Poll dispatcher) {
        JsonNode event = FloodStory.next(dispatcher, "an event did not reach the dispatcher");
        JsonNode type = event.path("@type");
        say.accept("    The dispatcher on " + last + " receives: " + (type.isArray() ? type.path(0) : type).asText()
                + ", " + event.path("severity").asText() + ", on the "
                + event.path("river").asText());
    }

    private void sayCrossings() {
        say.accept("    Over the links went " + grid.crossings());
    }

    private long unmatched(String node) {
        return grid.node(node).status(Listing.NONE).events().unmatched();
    }

    private Client connect(String node, @Nullable String clientId) {
        return Client.connect(grid.node(node).url(), clientId);
    }

    private static String landslide(String river) {
        return "{\"@type\": \"Landslide\", \"severity\": \"Severe\", \"river\": \"" + river + "\"}";
    }
}
