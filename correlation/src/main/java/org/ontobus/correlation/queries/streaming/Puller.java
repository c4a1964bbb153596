package org.ontobus.correlation.queries.streaming;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;

/** Reads one other node's stream, from that node or from one that it is referred to. */
final class Puller {
    private static final int AGAIN_MS = 2000;
    private static final int PING_MS = 500;

    /** How long an event waits for its type's definition. */
    private static final int PATIENCE_MS = 60_000;

    private static final int MOST_COPY_BYTES = 16 << 20;

    UUID provider;

    /** Whether the stream is known to go on beyond what it has. */
    boolean behind;

    private final UUID source;
    private final Company company;
    private final Directory directory;
    private final Audience audience;
    private final Chooser chooser;
    private final Map<UUID, Stretch> copies;
    private final Map<UUID, Long> roundTrips = new HashMap<>();
    private List<UUID> candidates = List.of();
    private Note.@Nullable Pull asked;
    private long askedAt;
    private long movedAt;
    private boolean insists;

    Puller(
            UUID source,
            Company company,
            Directory directory,
            Audience audience,
            Chooser chooser,
            Map<UUID, Stretch> copies) {
        this.source = source;
        this.company = company;
        this.directory = directory;
        this.audience = audience;
        this.chooser = chooser;
        this.copies = copies;
        provider = source;
    }

    void step() {
        long now = company.elapsed();
        if (!candidates.isEmpty()) {
            if (chooser.needsRoundTrips() && roundTrips.size() < candidates.size() && now - askedAt < PING_MS) {
                return;
            }
            turnTo(chooser.choose(candidates, node -> roundTrips.getOrDefault(node, (long) AGAIN_MS)), false);
        }
        if (!company.isReachable(provider)) {
            turnTo(source, true);
        }
        Note.Pull pull = new Note.Pull(
                source,
                audience.position(source),
                directory.edition(company.self()),
                copies.containsKey(source),
                insists);
        if (!pull.equals(asked) || now - askedAt >= AGAIN_MS) {
            company.send(provider, pull);
            asked = pull;
            askedAt = now;
        }
    }

    void hear(UUID from, Note.Batch batch) {
        if (from.equals(source)) {
            keep(batch);
        }
        long before = audience.position(source);
        if (batch.after() > before || !(batch.whole() || batch.edition() == directory.edition(company.self()))) {
            return;
        }
        movedAt = behind ? movedAt : company.elapsed();
        audience.take(source, batch.events(), batch.upTo(), company.elapsed() - movedAt < PATIENCE_MS);
        long after = audience.position(source);
        behind = batch.more() || after < batch.upTo();
        if (after > before) {
            movedAt = company.elapsed();
            insists = false;
        }
    }

    void hear(UUID from, Note.Referral referral) {
        if (!from.equals(provider) || !candidates.isEmpty()) {
            return;
        }
        // A relay that lacks the next events has only just begun, or has ended. The source knows which.
        turnTo(source, true);
        candidates = referral.relays().stream()
                .filter(node -> !node.equals(company.self()) && company.isReachable(node))
                .toList();
        askedAt = company.elapsed();
        if (chooser.needsRoundTrips()) {
            candidates.forEach(node -> company.send(node, new Note.Ping(source, askedAt)));
        }
    }

    void hear(UUID from, Note.Pong pong) {
        if (candidates.contains(from) && pong.sent() == askedAt) {
            roundTrips.put(from, company.elapsed() - askedAt);
        }
    }

    private void turnTo(UUID node, boolean insisting) {
        provider = node;
        insists = insisting;
        candidates = List.of();
        roundTrips.clear();
        asked = null;
    }

    private void keep(Note.Batch batch) {
        if (!batch.relay()) {
            copies.remove(source);
            return;
        }
        Stretch copy = copies.compute(
                source, (unused, own) -> own == null || batch.after() > own.upTo ? new Stretch(batch.after()) : own);
        batch.events().tailMap(copy.upTo + 1).forEach(copy::add);
        copy.upTo = Math.max(copy.upTo, batch.upTo());
        while (copy.bytes > MOST_COPY_BYTES) {
            copy.removeFirst();
        }
    }
}
