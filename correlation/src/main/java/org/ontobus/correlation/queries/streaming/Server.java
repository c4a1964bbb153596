package org.ontobus.correlation.queries.streaming;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;

/** Answers other nodes' pulls, from this node's own stream or from those that it keeps for others. */
final class Server {
    static final int BATCH_EVENTS = 1000;
    private static final int BATCH_BYTES = 1 << 20;

    /** How long a reader goes without word of events that it does not want. */
    private static final int QUIET_MS = 500;

    private static final int LOOK_MS = 1000;

    /** The streams of others that it relays. */
    final Map<UUID, Stretch> copies = new HashMap<>();

    long sent;
    long relayed;

    private final Company company;
    private final Directory directory;
    private final Wishes wishes;
    private final Log log;
    private final Relief relief;
    private final Map<List<UUID>, Waiting> waiting = new LinkedHashMap<>();

    /** Since the last look: who has been sent events, and whether it has wanted them all. */
    private final Map<UUID, Boolean> wantedAll = new HashMap<>();

    private long lookedAt;
    private long sentThen;
    private long appendedThen;

    private static final class Waiting {
        final UUID reader;
        final Note.Pull pull;
        final long since;
        long scanned;
        boolean whole = true;

        Waiting(UUID reader, Note.Pull pull, long since) {
            this.reader = reader;
            this.pull = pull;
            this.since = since;
            scanned = pull.after();
        }
    }

    Server(Company company, Directory directory, Wishes wishes, Log log, Relief relief) {
        this.company = company;
        this.directory = directory;
        this.wishes = wishes;
        this.log = log;
        this.relief = relief;
        lookedAt = company.elapsed();
    }

    void hear(UUID reader, Note.Pull pull) {
        waiting.put(List.of(reader, pull.source()), new Waiting(reader, pull, company.elapsed()));
    }

    void step() {
        if (company.elapsed() - lookedAt >= LOOK_MS) {
            look();
        }
        waiting.values().removeIf(each -> !company.isReachable(each.reader) || answer(each));
    }

    private void look() {
        double seconds = (company.elapsed() - lookedAt) / 1000.0;
        wantedAll.values().removeIf(all -> !all);
        relief.look(new Relief.Load(
                (log.appended - appendedThen) / seconds,
                (sent - sentThen) / seconds,
                company.reachable().stream()
                        .filter(directory.hosts()::contains)
                        .sorted()
                        .toList(),
                Set.copyOf(wantedAll.keySet())));
        wantedAll.clear();
        lookedAt = company.elapsed();
        sentThen = sent;
        appendedThen = log.appended;
    }

    private boolean answer(Waiting asked) {
        Note.Pull pull = asked.pull;
        boolean own = pull.source().equals(company.self());
        boolean relay = own && relief.relays().contains(asked.reader);
        Stretch stretch = own ? log.stretch : copies.get(pull.source());
        if (stretch == null || (!own && pull.after() < stretch.after)) {
            company.send(asked.reader, new Note.Referral(pull.source(), List.of()));
            return true;
        } else if (own && !relay && !relief.relays().isEmpty() && !pull.insists() && !pull.relaying()) {
            company.send(asked.reader, new Note.Referral(pull.source(), List.copyOf(relief.relays())));
            return true;
        }
        // A node that does not know just which queries the reader has cannot leave anything out.
        boolean all = relay || directory.edition(asked.reader) != pull.edition();
        if (all && !asked.whole) {
            asked.scanned = pull.after();
            asked.whole = true;
        }
        SortedMap<Long, byte[]> events = scan(stretch, asked, all);
        boolean due = asked.scanned > pull.after() && company.elapsed() - asked.since >= QUIET_MS;
        if (events.isEmpty() && !due && !(own && relay != pull.relaying())) {
            return false;
        }
        if (own) {
            sent += events.size();
            wantedAll.merge(asked.reader, asked.whole && !events.isEmpty(), Boolean::logicalAnd);
        } else {
            relayed += events.size();
        }
        company.send(
                asked.reader,
                new Note.Batch(
                        pull.source(),
                        pull.after(),
                        asked.scanned,
                        events,
                        pull.edition(),
                        asked.whole,
                        relay,
                        asked.scanned < stretch.upTo));
        return true;
    }

    private SortedMap<Long, byte[]> scan(Stretch stretch, Waiting asked, boolean all) {
        SortedMap<Long, byte[]> events = new TreeMap<>();
        long bytes = 0;
        for (Map.Entry<Long, Stretch.Item> each :
                stretch.items.tailMap(asked.scanned, false).entrySet()) {
            if (events.size() == BATCH_EVENTS || bytes >= BATCH_BYTES) {
                return events;
            } else if (all || wishes.wants(asked.reader, each.getValue())) {
                events.put(each.getKey(), each.getValue().bytes);
                bytes += each.getValue().bytes.length;
            } else {
                asked.whole = false;
            }
            asked.scanned = each.getKey();
        }
        asked.scanned = Math.max(asked.scanned, stretch.upTo);
        return events;
    }
}
