package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Network namespaces of a test's own, joined in a line by veth pairs. Nothing of the machine's own network is touched. */
final class Namespaces implements Line {
    private static final String RULES = """
            table inet line {
                counter lost {}
                counter stopped {}
                set cut { type ifname; }
                chain input {
                    type filter hook input priority 0;
                    ip saddr != %1$s iifname @cut counter name stopped drop
                    ip saddr != %1$s iifname != lo meta l4proto udp numgen random mod 100 < %2$d counter name lost drop
                }
            }
            """;

    private final String stem = "ontobus-test-" + UUID.randomUUID().toString().substring(0, 13) + "-";
    private final int nodes;
    private final Deque<String> made = new java.util.concurrent.ConcurrentLinkedDeque<>();
    private final Thread onExit = new Thread(this::remove);

    /** Throws if they cannot be made here, and then leaves nothing behind. */
    Namespaces(int nodes) throws IOException {
        if (Boolean.getBoolean("mesh.loopback")) {
            throw new IOException("mesh.loopback is set");
        }
        this.nodes = nodes;
        Runtime.getRuntime().addShutdownHook(onExit);
        try {
            build();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void build() throws IOException {
        for (int node = 0; node < nodes; node++) {
            run(List.of("ip", "netns", "add", stem + node), "");
            made.add(stem + node);
            ip(node, "link set lo up");
            // A node hears its own broadcasts, and losing those would prove nothing.
            within(
                    node,
                    "nft -f -",
                    RULES.formatted("{ 10.61.%d.2, 10.61.%d.1 }".formatted(node, node + 1), LOSS_PERCENT));
        }
        for (int node = 1; node < nodes; node++) {
            ip(node - 1, "link add right type veth peer name left netns " + stem + node);
            ip(node - 1, "address add 10.61.%d.1/24 dev right\nlink set right up".formatted(node));
            ip(node, "address add 10.61.%d.2/24 dev left\nlink set left up".formatted(node));
        }
    }

    /** Runs these lines of the {@code ip} command there. */
    void ip(int node, String commands) throws IOException {
        within(node, "ip -batch -", commands + "\n");
    }

    @Override
    public List<String> prefix(int node) {
        return List.of("ip", "netns", "exec", stem + node);
    }

    @Override
    public List<String> radio(int node) {
        return Stream.of(node > 0 ? "--interface=left" : "", node < nodes - 1 ? "--interface=right" : "")
                .filter(each -> !each.isEmpty())
                .toList();
    }

    @Override
    public void cut(int node, boolean broken) throws IOException {
        String change = (broken ? "add" : "delete") + " element inet line cut { \"%s\" }\n";
        within(node, "nft -f -", change.formatted("right"));
        within(node + 1, "nft -f -", change.formatted("left"));
    }

    @Override
    public long lost() throws IOException {
        return counted("lost");
    }

    @Override
    public long stopped() throws IOException {
        return counted("stopped");
    }

    @Override
    public void close() {
        remove();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private void remove() {
        for (String name = made.poll(); name != null; name = made.poll()) {
            try {
                // Whatever runs there was started by this test.
                run(List.of("ip", "netns", "pids", name), "")
                        .lines()
                        .forEach(pid -> ProcessHandle.current()
                                .children()
                                .filter(child -> child.pid() == Long.parseLong(pid))
                                .forEach(ProcessHandle::destroyForcibly));
                run(List.of("ip", "netns", "delete", name), "");
            } catch (IOException e) {
                System.err.println("the namespace " + name + " is left behind: " + e.getMessage());
            }
        }
    }

    private long counted(String counter) throws IOException {
        long packets = 0;
        for (int node = 0; node < nodes; node++) {
            packets += Long.parseLong(within(node, "nft list counter inet line " + counter, "")
                    .replaceFirst("(?s).*packets (\\d+).*", "$1"));
        }
        return packets;
    }

    private String within(int node, String command, String input) throws IOException {
        return run(
                Stream.concat(prefix(node).stream(), Stream.of(command.split(" ", -1)))
                        .toList(),
                input);
    }

    private static String run(List<String> command, String input) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + ": " + output.strip());
        }
        return output;
    }
}
