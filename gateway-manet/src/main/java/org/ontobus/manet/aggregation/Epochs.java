package org.ontobus.manet.aggregation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.folding.Folder;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.ontology.events.Event;

/**
 * A node's own events for one query, by epoch. It needs no shared clock: an epoch begins when its call is heard, or one
 * length after the last began if that is sooner. So a call that is slow or lost moves no event into another epoch.
 */
final class Epochs {
    /** The share by which this node's timer may be ahead of the asker's, and still be pulled back by the calls. */
    private static final double DRIFT = 0.0005;

    private static final int MAX_OPEN = 4;
    private static final int MAX_FOLDERS = 4;

    private final Host host;
    private final Question question;
    private final double lengthMs;
    private final NavigableMap<Integer, Partial> open = new TreeMap<>();
    private final Deque<Folder> folders = new ArrayDeque<>();
    private int latest;
    private double beganMs;
    private int taken = -1;

    /** It begins with the call's epoch. */
    Epochs(Host host, Call call) {
        this.host = host;
        question = call.question();
        lengthMs = call.epochMs() * (call.tag().asker() == host.address() ? 1 : 1 + DRIFT);
        latest = call.epoch();
        beganMs = (double) host.now();
    }

    void began(int epoch) {
        beganMs = Math.min((double) host.now(), beganMs + (epoch - latest) * lengthMs);
        latest = epoch;
    }

    boolean isAbout(Event event, Edition edition) {
        return folder(edition).isAbout(event);
    }

    void fold(Envelope envelope, Edition edition) {
        int now = Math.max(taken + 1, latest + (int) ((host.now() - beganMs) / lengthMs));
        folder(edition).fold(envelope, open.computeIfAbsent(now, unused -> new Partial(question)));
        dropBefore(now - MAX_OPEN + 1);
    }

    /** Closes an epoch, and gives its events away. Null if it, or a later one, was closed already. */
    @Nullable
    Partial take(int epoch) {
        if (epoch <= taken) {
            return null;
        }
        taken = epoch;
        dropBefore(epoch);
        return Objects.requireNonNullElseGet(open.remove(epoch), () -> new Partial(question));
    }

    /** For epochs that nobody has called in. */
    void dropBefore(int epoch) {
        while (!open.isEmpty() && open.firstKey() < epoch) {
            host.counters()
                    .count(
                            "dropped.uncalled-events",
                            open.pollFirstEntry().getValue().events());
        }
    }

    private Folder folder(Edition edition) {
        for (Folder folder : folders) {
            if (folder.edition().equals(edition)) {
                return folder;
            }
        }
        if (folders.size() == MAX_FOLDERS) {
            folders.removeLast();
        }
        folders.addFirst(new Folder(question, edition));
        return folders.getFirst();
    }
}
