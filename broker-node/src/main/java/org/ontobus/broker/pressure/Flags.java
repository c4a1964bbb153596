package org.ontobus.broker.pressure;

import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Board;
import org.ontobus.ontology.events.Digest;

/**
 * Tells the other nodes what is full here, and knows what is full there, so that an event is refused where it is published.
 * Safe for any thread.
 */
public final class Flags {
    public static final String DISK = "disk";
    public static final String LETTERS = "letters";
    public static final String INBOX = "inbox";

    private final Board.Column<Flag> column;
    private final Map<UUID, Map<String, Flag>> theirs = new ConcurrentHashMap<>();
    private Set<Flag> raised = Set.of();

    /** {@code subject} is what is full. */
    public record Flag(String subject, Obstacle obstacle) {
        /** A key on the board always stands for one value. */
        private String key() {
            return subject + " " + new Digest().add(obstacle.reason()).hex(12);
        }
    }

    public Flags(Board board) {
        column = board.column("full", Flag.class, new Board.Reader<>() {
            @Override
            public void put(UUID node, String key, Flag flag) {
                theirs.computeIfAbsent(node, unused -> new ConcurrentHashMap<>())
                        .put(flag.subject, flag);
            }

            @Override
            public void remove(UUID node, String key) {
                theirs.computeIfPresent(node, (unused, flags) -> {
                    flags.computeIfPresent(
                            key.substring(0, key.indexOf(' ')),
                            (subject, flag) -> flag.key().equals(key) ? null : flag);
                    return flags.isEmpty() ? null : flags;
                });
            }
        });
    }

    public static String subscription(long key) {
        return Long.toHexString(key);
    }

    /** The way on to another node, for events that are to be stored, or else for all. */
    public static String way(UUID node, boolean stored) {
        return (stored ? "stored-for-" : "for-") + node;
    }

    /** These replace all that this node has raised. */
    public synchronized void raise(Set<Flag> flags) {
        flags.stream().filter(flag -> !raised.contains(flag)).forEach(flag -> column.post(flag.key(), flag, false));
        raised.stream().filter(flag -> !flags.contains(flag)).forEach(flag -> column.withdraw(flag.key()));
        raised = flags;
    }

    public @Nullable Obstacle at(UUID node, String subject) {
        Flag flag = theirs.getOrDefault(node, Map.of()).get(subject);
        return flag == null ? null : flag.obstacle;
    }

    /** Whether no other node has raised any, as is usual. */
    public boolean areDown() {
        return theirs.isEmpty();
    }

    /** Why this node refuses some events on the others' behalf. */
    public Stream<String> reasons() {
        return theirs.values().stream()
                .flatMap(flags -> flags.values().stream())
                .map(flag -> flag.obstacle.reason())
                .distinct();
    }
}
