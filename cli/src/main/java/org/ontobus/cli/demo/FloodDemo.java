package org.ontobus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import org.ontobus.broker.Node;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.cli.jms.Client;
import org.ontobus.ontology.problems.RefusedException;

/** Tells the story of the flood on one node and its mesh. Every line that it says of an outcome is what happened. */
final class FloodDemo {
    private static final String SELECTOR = "severity = 'Severe' AND ob_format = 'turtle'";

    private final Node node;
    private final DemoMesh mesh;
    private final Consumer<String> say;

    FloodDemo(Node node, DemoMesh mesh, Consumer<String> say) {
        this.node = node;
        this.mesh = mesh;
        this.say = say;
    }

    void tell() {
        say.accept("A node is up at " + node.url() + ". Its ontology maps three sources onto one type, Hazard.");
        say.accept("A gateway joins it to a mesh, over UDP on loopback. The gauges get their schemas over the air.\n");
        say.accept("    gauge 7 ))) gauge 8 ))) gateway --- node\n");
        dispatch();
        correlate();
    }

    private void dispatch() {
        try (Client client = Client.connect(node.url(), null)) {
            Client.Poll dispatcher = client.poll("events.Hazard", SELECTOR, null);
            say.accept("A dispatcher subscribes once, over plain JMS, to events.Hazard with the selector\n\n    "
                    + SELECTOR);
            for (FloodStory.Scene scene : FloodStory.SCENES) {
                String document = FloodStory.sample(scene.file());
                say.accept("\n== " + scene.caption() + "\n\n"
                        + document.replaceFirst("<\\?xml.*\n", "").indent(4));
                say.accept(outcome(client, dispatcher, document));
            }
        }
    }

    private String outcome(Client client, Client.Poll dispatcher, String document) {
        if (!isReading(document)) {
            client.publish("events", document.getBytes(UTF_8));
        } else if (!document.contains("Severe")) {
            return "It does not match, so "
                    + (mesh.sendInVain(document)
                            ? "the gauge does not even put it on the air."
                            : "the gateway does not pass it on.");
        } else {
            try {
                mesh.send(document);
            } catch (RefusedException e) {
                return "The gauge's own peer refused it, and said why:\n\n"
                        + String.valueOf(e.getMessage()).indent(4).stripTrailing();
            }
        }
        Client.Received event = FloodStory.receive(dispatcher, "the dispatcher got nothing");
        String way = event.properties().containsKey("ob_mesh")
                ? " from " + event.properties().get("ob_publisher") + ", over the mesh,"
                : "";
        return "The dispatcher receives it" + way + " as RDF:\n\n"
                + new String(event.body(), UTF_8)
                        .indent(4)
                        .replaceAll("(?m)^ +$", "")
                        .stripTrailing();
    }

    private void correlate() {
        say.accept("\n== One event at a time is too much in a flood, so an operator adds a rule\n\n"
                + FloodStory.rule().text().indent(4));
        node.rules().add(AddRules.of(List.of(FloodStory.rule())));
        mesh.bringResponder();
        mesh.awaitRegistered(node);
        mesh.sendResponderAway();
        say.accept("A responder on the mesh subscribes durably to FloodIncident, and goes out of range.");
        List<String> surge = FloodStory.surge();
        int half = surge.size() / 2;
        say.accept(
                "The gauges and the warning service send " + surge.size() + " readings and warnings about the Alder.");
        send(surge.subList(0, half));
        mesh.awaitSuperseded();
        say.accept("The gateway keeps the latest of what the rule makes of them.");

        say.accept("\n== The responder comes back halfway, and hears of one incident until it is over\n");
        mesh.bringResponder();
        // The first revision may come too: it was on the air seconds ago, and the mesh repairs what was missed.
        FloodStory.follow(mesh::nextIncident, "updated", say);
        send(surge.subList(half, surge.size()));
        FloodStory.follow(mesh::nextIncident, "resolved", say);
    }

    /** The morning's hours pass in seconds, so each event must reach the node before the next leaves by another way. */
    private void send(List<String> surge) {
        try (Client client = Client.connect(node.url(), null)) {
            Client.Poll arrivals = client.poll("events.Reading", "river = 'Alder'", null);
            for (String event : surge) {
                if (isReading(event)) {
                    mesh.send(event);
                    FloodStory.receive(arrivals, "a reading did not cross the mesh");
                } else {
                    client.publish("events", event.getBytes(UTF_8));
                }
            }
        }
    }

    private static boolean isReading(String document) {
        return document.contains("Reading");
    }
}
