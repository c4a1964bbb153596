package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.ontobus.broker.Node;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        header = {"Example:", "  ontobus demo --nodes 3 --stay", ""},
        description = "Watch three kinds of event reach one subscriber, and a rule make one incident of forty.")
final class DemoCommand implements Callable<Integer> {

    private static final String SELECTOR = "severity = 'Severe' AND ob_format = 'turtle'";

    private final Terminal terminal;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            converter = Values.DemoNodes.class,
            description = "Tell the story over a grid of so many nodes (default: 1).")
    int nodes = 1;

    @Option(names = "--stay", description = "Keep the nodes up afterwards, until Ctrl-C.")
    boolean stay;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Logging.errorsOnly();
        Path data = Files.createTempDirectory("ontobus-demo");
        try {
            if (nodes == 1) {
                onOneNode(data);
            } else {
                onAGrid(data);
            }
        } finally {
            delete(data);
        }
        return Exit.DONE;
    }

    private void onAGrid(Path data) throws InterruptedException {
        try (DemoGrid grid = new DemoGrid(data, nodes);
                OnSignal stop = new OnSignal(() -> {
                    grid.close();
                    delete(data);
                })) {
            new GridDemo(grid, this::say).tell();
            if (stay) {
                Node first = grid.node(grid.names().get(0));
                Node last = grid.node(grid.names().get(nodes - 1));
                say("\nThe grid stays up until Ctrl-C. In other terminals, try:\n");
                say("  ./ontobus subscribe --url " + last.url() + " Hazard");
                say("  ./ontobus publish --url " + first.url() + " samples/flood/events");
                say("  ./ontobus status --node " + first.httpUrl());
                say("  ./ontobus grid log --node " + last.httpUrl());
                first.awaitStop().ifPresent(terminal::error);
            } else {
                say("\nRun 'ontobus demo --nodes " + nodes + " --stay' to send your own events.");
            }
        }
    }

    private void onOneNode(Path data) throws InterruptedException {
        try (Node node = Node.builder(data)
                        .schemas(FloodStory.schemas())
                        .port(0)
                        .httpPort(0)
                        .start();
                OnSignal stop = new OnSignal(() -> {
                    node.close();
                    delete(data);
                })) {
            say("A node is up at " + node.url() + ". Its ontology maps three sources onto one type, Hazard.");
            tell(node);
            correlate(node);
            if (stay) {
                say("\nThe node stays up until Ctrl-C. In two other terminals, try:\n");
                say("  ./ontobus subscribe --url " + node.url() + " Hazard");
                say("  ./ontobus publish --url " + node.url() + " samples/flood/events");
                node.awaitStop().ifPresent(terminal::error);
            } else {
                say("\nThe schemas, events and rule are in samples/flood. Run 'ontobus demo --stay' to send your own.");
            }
        }
    }

    private void tell(Node node) {
        try (Client client = Client.connect(node.url(), null)) {
            Client.Subscription dispatcher = client.subscribe("events.Hazard", SELECTOR, null);
            say("A dispatcher subscribes once, over plain JMS, to events.Hazard with the selector\n\n    " + SELECTOR);
            for (FloodStory.Scene scene : FloodStory.SCENES) {
                String document = FloodStory.sample(scene.file());
                say("\n== " + scene.caption() + "\n\n"
                        + document.replaceFirst("<\\?xml.*\n", "").indent(4));
                say(outcome(node, client, dispatcher, document));
            }
        }
    }

    private void correlate(Node node) {
        say("\n== One event at a time is too much in a flood, so an operator adds a rule\n\n"
                + FloodStory.rule().text().indent(4));
        node.rules().add(AddRules.of(List.of(FloodStory.rule())));
        try (Client client = Client.connect(node.url(), null)) {
            Client.Poll responder = client.poll("events.FloodIncident", "", null);
            List<String> surge = FloodStory.surge();
            surge.forEach(event -> client.publish("events", event.getBytes(UTF_8)));
            say("Gauges and the warning service send " + surge.size() + " readings and warnings about the Alder.");
            say("A responder who subscribes to events.FloodIncident hears of one incident:\n");
            FloodStory.followIncident(responder, this::say);
        }
    }

    private static String outcome(Node node, Client client, Client.Subscription dispatcher, String document) {
        long unmatched = node.status().events().unmatched();
        try {
            client.publish("events", document.getBytes(UTF_8));
        } catch (RefusedException e) {
            return "The node refused it, and told the sender why:\n\n"
                    + String.valueOf(e.getMessage()).indent(4).stripTrailing();
        }
        if (node.status().events().unmatched() > unmatched) {
            return "It does not match, so the dispatcher is not disturbed.";
        }
        Client.Received event = dispatcher.next();
        event.acknowledge();
        return "The dispatcher receives it as RDF:\n\n"
                + new String(event.body(), UTF_8)
                        .indent(4)
                        .replaceAll("(?m)^ +$", "")
                        .stripTrailing();
    }

    private void say(String text) {
        terminal.out().println(text);
        terminal.flush();
    }

    private static void delete(Path folder) {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
