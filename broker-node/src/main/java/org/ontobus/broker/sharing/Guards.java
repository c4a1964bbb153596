package org.ontobus.broker.sharing;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts how this node guards itself, and finds the nodes that do so otherwise. Safe for any thread. */
public final class Guards {
    private static final Logger LOG = LoggerFactory.getLogger(Guards.class);
    private static final String OPEN = "open";

    private final Roll roll;
    private final Board.Column<Boolean> column;
    private final Map<UUID, String> theirs = new ConcurrentHashMap<>();
    private volatile String own;

    /** Before the grid is started. {@code rights} is a digest of the users and their rights, or null for a node without users. */
    public Guards(Grid grid, @Nullable String rights) {
        roll = grid.roll();
        own = Objects.requireNonNullElse(rights, OPEN);
        column = grid.board().column("guard", Boolean.class, new Board.Reader<>() {
            @Override
            public void put(UUID node, String key, Boolean value) {
                // Files differ for a moment at each change, which is no matter for the log.
                if (!key.equals(theirs.put(node, key)) && key.equals(OPEN) != own.equals(OPEN)) {
                    LOG.warn("{}", warning(key.equals(OPEN), roll.nameOf(node)));
                }
            }

            @Override
            public void remove(UUID node, String key) {
                theirs.remove(node, key);
            }
        });
        column.post(own, true, false);
    }

    public synchronized void update(String rights) {
        if (!rights.equals(own)) {
            column.post(rights, true, false);
            column.withdraw(own);
            own = rights;
        }
    }

    public List<String> warnings() {
        String mine = own;
        Map<Boolean, Set<String>> byOpenness = new TreeMap<>();
        for (Peer peer : roll.reachable()) {
            String key = theirs.getOrDefault(peer.id(), mine);
            if (!key.equals(mine)) {
                byOpenness
                        .computeIfAbsent(key.equals(OPEN), unused -> new TreeSet<>())
                        .add(peer.name());
            }
        }
        return byOpenness.entrySet().stream()
                .map(nodes -> warning(nodes.getKey(), String.join(", ", nodes.getValue())))
                .toList();
    }

    private String warning(boolean open, String nodes) {
        if (open) {
            return "there are no users on " + nodes
                    + ", so whoever reaches that may publish to the whole grid, query it and change it; give --users there too";
        }
        return own.equals(OPEN)
                ? "there are users on " + nodes
                        + " but none here, so this node is an open door to the grid, and its subscribers get"
                        + " nothing that is published there; give --users here too"
                : "the users or their rights differ on " + nodes + "; give every node the same file";
    }
}
