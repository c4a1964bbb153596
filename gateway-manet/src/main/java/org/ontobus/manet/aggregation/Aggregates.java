package org.ontobus.manet.aggregation;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.RepeatWindow;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** A node's part in the aggregate queries of a mesh: it asks them, folds its own events into them, and relays them. */
public final class Aggregates {
    /** How many queries of others a node folds its events into. Beyond them it relays, and says that it has declined. */
    public static final int MAX_FOLDED = 16;

    public static final int MAX_RELAYED = 64;

    private static final Duration REPEAT_WINDOW = Duration.ofMinutes(10);
    private static final int REPEAT_EVENTS = 5000;

    private final Host host;
    private final Link link;
    private final Map<Integer, Asking> asked = new LinkedHashMap<>();
    private final Map<Call.Tag, Standing> relayed = new LinkedHashMap<>();
    private final RepeatWindow folded = new RepeatWindow(REPEAT_WINDOW, REPEAT_EVENTS);
    private int numbered;

    public Aggregates(Host host, Link link) {
        this.host = host;
        this.link = link;
        link.on(Frame.AGGREGATE_CALL, (neighbour, frame) -> called(Call.read(frame), neighbour));
        link.on(Frame.AGGREGATE_REPORT, (neighbour, frame) -> reported(Report.read(frame), neighbour, frame));
    }

    /**
     * Begins the query's first epoch. {@code results} gets one for each, in order and on the protocol's thread.
     *
     * @throws RefusedException if this node asks too many
     */
    public Asking ask(Query query, Consumer<Result> results) {
        asked.values().removeIf(Asking::isClosed);
        if (asked.size() == Queries.MAX_ASKED) {
            throw new RefusedException(
                    Code.TOO_MANY, "a node asks " + Queries.MAX_ASKED + " aggregate queries at most");
        }
        Asking asking = new Asking(host, link, query, numbered, results);
        asked.put(numbered++, asking);
        return asking;
    }

    /** Counts one of the node's own events in the queries that are about it, and says whether there are any. */
    public boolean fold(Envelope envelope, Edition edition) {
        if (asked.isEmpty() && relayed.isEmpty()) {
            return false;
        }
        forgetLapsed();
        List<Epochs> concerned = Stream.concat(asked.values().stream().map(Asking::standing), relayed.values().stream())
                .map(Standing::epochs)
                .filter(Objects::nonNull)
                .filter(epochs -> epochs.isAbout(envelope.event(), edition))
                .toList();
        if (!concerned.isEmpty() && isNew(envelope.event())) {
            host.counters().count("folded.events");
            concerned.forEach(epochs -> epochs.fold(envelope, edition));
        }
        return !concerned.isEmpty();
    }

    /** An event that is published again, with its identity and content, is the same reading. */
    private boolean isNew(Event event) {
        String key = new org.ontobus.ontology.events.Digest().add(event).hex(24);
        Instant now = Instant.ofEpochMilli(host.now());
        if (folded.contains(key, now)) {
            host.counters().count("repeated.events");
            return false;
        }
        folded.add(key, now);
        return true;
    }

    private void called(Call call, int neighbour) {
        forgetLapsed();
        Standing standing = standing(call.tag());
        if (call.tag().asker() == host.address()) {
            if (standing != null) {
                standing.echoed(call, neighbour);
            }
        } else if (standing == null && relayed.size() == MAX_RELAYED) {
            host.counters().drop("too-many-aggregates");
        } else {
            standing = relayed.computeIfAbsent(call.tag(), unused -> new Standing(host, link, call));
            if (standing.heard(call, neighbour) && standing.epochs() == null && !call.isLast()) {
                admit(standing);
            }
        }
    }

    private void admit(Standing standing) {
        if (relayed.values().stream().filter(each -> each.epochs() != null).count() < MAX_FOLDED) {
            standing.startFolding();
        } else {
            host.counters().drop("declined-aggregate");
        }
    }

    private void reported(Report report, int neighbour, Unpacker rest) {
        Standing standing = standing(report.tag());
        if (standing != null) {
            standing.heard(report, neighbour, rest);
        }
    }

    private @Nullable Standing standing(Call.Tag tag) {
        Asking own = tag.asker() == host.address() ? asked.get(tag.number()) : null;
        return own != null ? own.standing() : relayed.get(tag);
    }

    private void forgetLapsed() {
        relayed.values().stream().filter(Standing::hasLapsed).forEach(Standing::stopFolding);
        relayed.values().removeIf(Standing::hasLapsed);
    }
}
