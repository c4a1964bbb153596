package org.ontobus.cli.demo;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.Listing;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The demo's nodes, in this process, each of which keeps its folder and its port when it is stopped. Any thread may close it. */
public final class DemoGrid implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Path data;
    private final List<String> names;
    private final Map<String, Node> running = new ConcurrentHashMap<>();
    private final Map<String, URI> addresses = new HashMap<>();

    /** What each link had carried when it was last asked. */
    private final Map<String, Long> told = new HashMap<>();

    private @Nullable DemoMesh mesh;
    private boolean closed;

    /** They are called a, b, c and so on, and a is the registrar. */
    public DemoGrid(Path data, int size) {
        this.data = data;
        names = IntStream.range(0, size)
                .mapToObj(i -> Character.toString('a' + i))
                .toList();
    }

    public List<String> names() {
        return names;
    }

    public Node node(String name) {
        return requireNonNull(running.get(name));
    }

    /** Only the first is given the schemas. The others get them from the grid. */
    public synchronized void start(String name) {
        if (closed) {
            throw new RefusedException(Code.UNAVAILABLE, "the demo is stopping");
        }
        String first = names.get(0);
        Node.Builder builder = Node.builder(data.resolve(name))
                .name(name)
                .registrar(first)
                .httpPort(0)
                .port(addresses.containsKey(name) ? addresses.get(name).getPort() : 0);
        Node node = name.equals(first)
                ? builder.schemas(FloodStory.schemas()).start()
                : builder.peer(requireNonNull(addresses.get(first)).getAuthority())
                        .start();
        running.put(name, node);
        addresses.put(name, URI.create(node.url()));
    }

    /** Joins a mesh to one of the nodes, until the grid is closed. */
    public synchronized DemoMesh startMesh(String name) {
        if (closed) {
            throw new RefusedException(Code.UNAVAILABLE, "the demo is stopping");
        }
        mesh = new DemoMesh(node(name).url(), data);
        return mesh;
    }

    public synchronized void stop(String name) {
        requireNonNull(running.remove(name)).close();
        told.keySet().removeIf(link -> link.startsWith(name + " "));
    }

    GridStatus status(String name) {
        return node(name).status(Listing.NONE).grid();
    }

    /** Waits until the running nodes are in touch, and the links between them are empty. */
    public void settle() {
        long deadline = System.nanoTime() + FloodStory.LONGEST_WAIT.toNanos();
        while (!running.keySet().stream().map(this::status).allMatch(this::isSettled)) {
            if (System.nanoTime() - deadline > 0) {
                throw new RefusedException(Code.INTERNAL, "the demo's nodes have lost touch");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** What has crossed each link since the last call, such as {@code a -> c: 2}. */
    String crossings() {
        settle();
        StringJoiner text = new StringJoiner(", ").setEmptyValue("nothing");
        for (String from : names.stream().filter(running::containsKey).toList()) {
            for (GridStatus.LinkStatus link : status(from).links()) {
                String name = from + " -> " + link.to();
                long fresh = link.sent() - told.getOrDefault(name, 0L);
                told.put(name, link.sent());
                if (fresh > 0) {
                    text.add(name + ": " + Words.count(fresh, "event"));
                }
            }
        }
        return text.toString();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (mesh != null) {
            mesh.close();
        }
        running.values().forEach(Node::close);
    }

    private boolean isSettled(GridStatus grid) {
        return grid.nodes().stream()
                                .filter(node -> running.containsKey(node.name())
                                        && node.member()
                                        && node.reachable()
                                        && node.covered())
                                .count()
                        == running.size()
                && grid.links().stream().allMatch(link -> link.backlog() == 0 || !running.containsKey(link.to()));
    }
}
