package org.ontobus.cli.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.ontobus.broker.Node;
import org.ontobus.cli.logging.Logging;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        header = {"Example:", "  ontobus demo --nodes 3 --stay", ""},
        description = "Watch three sources and a mesh reach one subscriber, and a rule make one incident of forty.")
public final class DemoCommand implements Callable<Integer> {

    private final Terminal terminal;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            converter = Values.DemoNodes.class,
            description = "Tell the story over a grid of so many nodes (default: 1).")
    int nodes = 1;

    @Option(
            names = "--stay",
            description = "Keep the nodes up afterwards, with events going on for the console, until Ctrl-C.")
    boolean stay;

    public DemoCommand(Terminal terminal) {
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
                DemoMesh mesh = grid.startMesh(grid.names().get(nodes - 1));
                try (FloodSequel sequel =
                        new FloodSequel(first, grid.node(grid.names().get(1)), mesh)) {
                    say("\nThe grid stays up until Ctrl-C, and a mesh has joined it. The console is at\n\n  "
                            + first.httpUrl() + "/console/");
                    say("\nIn other terminals, try:\n");
                    say("  ./ontobus subscribe --url " + last.url() + " Hazard");
                    say("  ./ontobus publish --url " + first.url() + " samples/flood/events");
                    say("  ./ontobus status --node " + first.httpUrl());
                    say("  ./ontobus grid log --node " + last.httpUrl());
                    first.awaitStop().ifPresent(terminal::error);
                }
            } else {
                say("\nRun 'ontobus demo --nodes " + nodes + " --stay' to send your own events.");
            }
        }
    }

    private void onOneNode(Path data) throws InterruptedException {
        try (Node node = Node.builder(data.resolve("node"))
                        .schemas(FloodStory.schemas())
                        .port(0)
                        .httpPort(0)
                        .start();
                DemoMesh mesh = new DemoMesh(node.url(), data);
                OnSignal stop = new OnSignal(() -> {
                    mesh.close();
                    node.close();
                    delete(data);
                })) {
            new FloodDemo(node, mesh, this::say).tell();
            if (stay) {
                mesh.sendResponderAway();
                try (FloodSequel sequel = new FloodSequel(node, node, mesh)) {
                    say(
                            "\nThe node and the mesh stay up until Ctrl-C, and the rivers rise again. The console is at\n\n  "
                                    + node.httpUrl() + "/console/");
                    say("\nIn other terminals, try:\n");
                    say("  ./ontobus subscribe --url " + node.url() + " Hazard");
                    say("  ./ontobus publish --url " + node.url() + " samples/flood/events");
                    say("  ./ontobus manet peer --neighbour 127.0.0.1:" + mesh.port() + " --subscribe Hazard");
                    node.awaitStop().ifPresent(terminal::error);
                }
            } else {
                say("\nThe schemas, events and rule are in samples/flood. Run 'ontobus demo --stay' to send your own.");
            }
        }
    }

    private void say(String text) {
        terminal.out().println(text);
        terminal.flush();
    }

    /** A signal has two threads do this, and each would give up on meeting what the other has deleted. */
    private static synchronized void delete(Path folder) {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
