package org.ontobus.broker.storage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a node remembers of its grid, so that it goes on keeping events for nodes that are away. Safe for any thread. */
public final class GridStore {
    private static final String ONLY = "";

    private final Records<Self> self;
    private final Records<Charter> charter;
    private final Records<Acquaintance> nodes;
    private final Records<Posting> postings;

    /**
     * A node's notes on itself. A stored format.
     *
     * @param run rises with each start
     * @param registrar the name that it was last started with
     * @param submitted the digests of the rules that it was started with, once the registrar has taken them
     * @param retired whether another node has told it that it is
     */
    public record Self(long run, String registrar, List<String> submitted, boolean retired) {}

    /**
     * Another node. A stored format.
     *
     * @param name empty until it has been heard
     * @param addresses where it and its backup listen; empty unless this node has a link to it
     * @param onward the nodes to which it passes events on
     */
    public record Acquaintance(UUID id, String name, List<String> addresses, List<UUID> onward) {}

    /** Something that another node has posted for all to know, such as a durable subscription. A stored format. */
    public record Posting(UUID node, String id, JsonNode value) {}

    public GridStore(Journal journal) {
        self = new Records<>(journal, "grid-self", Self.class, 1);
        charter = new Records<>(journal, "grid-charter", Charter.class, 1);
        nodes = new Records<>(journal, "grid-nodes", Acquaintance.class, 1);
        postings = new Records<>(journal, "grid-postings", Posting.class, 1);
    }

    public Self self() {
        return self.readAll().getOrDefault(ONLY, new Self(0, "", List.of(), false));
    }

    public synchronized Self update(UnaryOperator<Self> change) {
        Self next = change.apply(self());
        self.put(ONLY, next);
        return next;
    }

    public @Nullable Charter charter() {
        return charter.readAll().get(ONLY);
    }

    public void save(Charter next) {
        charter.put(ONLY, next);
    }

    public Collection<Acquaintance> nodes() {
        return nodes.readAll().values();
    }

    public void save(Acquaintance node) {
        nodes.put(node.id().toString(), node);
    }

    public void forget(UUID node) {
        nodes.delete(node.toString());
    }

    public Collection<Posting> postings() {
        return postings.readAll().values();
    }

    public void save(Posting posting) {
        postings.put(posting.node() + " " + posting.id(), posting);
    }

    public void delete(UUID node, String posting) {
        postings.delete(node + " " + posting);
    }
}
