package org.ontobus.correlation.queries.hosting;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.events.Digest;

/** Keeps this node's queries in line with the directory: it gives up those that are removed or outranked, and takes over those of a dead node. */
final class Succession implements Directory.Listener {
    private static final String REMOVED = "removed/";

    /** How long a removal is posted at least, for a claim that is still on its way. */
    private static final int LINGER_MS = 60_000;

    private final Company company;
    private final Directory directory;
    private final Memory memory;
    private final Lodgers lodgers;
    private final Strays strays;
    private final Streams streams;
    private final long takeOverMs;
    private final Set<String> changed = new LinkedHashSet<>();
    private final Map<Posting, Long> removals = new HashMap<>();
    private final Map<UUID, Long> silentSince = new HashMap<>();

    Succession(Streams.Parts parts, Lodgers lodgers, Strays strays, Streams streams, Duration takeOverAfter) {
        company = parts.company();
        directory = parts.directory();
        memory = parts.memory();
        this.lodgers = lodgers;
        this.strays = strays;
        this.streams = streams;
        takeOverMs = takeOverAfter.toMillis();
    }

    void restore() {
        memory.extract(REMOVED).values().forEach(stored -> remove(Values.read(stored, Posting.class)));
    }

    @Override
    public void changed(Directory.Claim claim, boolean present) {
        if (present) {
            changed.add(claim.posting().name());
        }
    }

    /** The word stays posted for as long as any node claims the query, since that node may be away. */
    void remove(Posting query) {
        Posting removal = query.asRemoved();
        memory.put(REMOVED + removal.key(), Values.bytes(removal));
        removals.put(removal, company.elapsed());
        lodgers.post(removal);
    }

    /** Before any event is evaluated. */
    void reconcile() {
        while (!changed.isEmpty()) {
            String name = changed.iterator().next();
            changed.remove(name);
            Lodger lodger = lodgers.byName.get(name);
            Directory.Claim winner = directory.winner(name);
            if (lodger == null || winner == null) {
                continue;
            }
            if (winner.posting().removed() || winner.posting().id() != lodger.posting.id()) {
                lodgers.discard(lodger);
            } else if (!winner.node().equals(company.self()) && lodger.lane.leavingFor == null) {
                strays.giveUp(lodger);
            }
        }
    }

    void tick() {
        long now = company.elapsed();
        for (Posting removal : List.copyOf(removals.keySet())) {
            if (now - removals.getOrDefault(removal, now) >= LINGER_MS
                    && directory.claims(removal.name()).stream()
                            .map(Directory.Claim::posting)
                            .allMatch(each -> each.removed() || each.since() > removal.since())) {
                removals.remove(removal);
                memory.remove(REMOVED + removal.key());
                lodgers.withdraw(removal);
            }
        }
        List<UUID> silent =
                directory.hosts().stream().filter(host -> !isUp(host)).toList();
        silentSince.keySet().retainAll(silent);
        silent.stream()
                .filter(host -> now - silentSince.computeIfAbsent(host, unused -> now) >= takeOverMs)
                .forEach(this::takeOver);
    }

    /** They go on from where that node last said that it was. */
    private void takeOver(UUID dead) {
        List<Posting> orphans = directory
                .live()
                .filter(claim -> claim.node().equals(dead) && isHeir(claim.posting()))
                .map(claim -> claim.posting().inTerm(claim.posting().term() + 2))
                .filter(posting -> !isLeaving(posting.name()))
                .toList();
        if (!orphans.isEmpty()) {
            orphans.forEach(strays::makeRoomFor);
            Lane lane = lodgers.lanes.open(streams.cursorsOf(dead), 0, Map.of(), null);
            orphans.forEach(posting -> lodgers.admit(posting, lane));
        }
    }

    /** Its owner, or else a node that all pick alike. One that is cut off from most others leaves their queries alone. */
    private boolean isHeir(Posting posting) {
        if (isUp(posting.owner())) {
            return posting.owner().equals(company.self());
        }
        List<UUID> up = Stream.concat(company.reachable().stream(), Stream.of(company.self()))
                .toList();
        return 2 * up.size() > company.others().size()
                && Collections.max(
                                up,
                                Comparator.comparing(node -> new Digest()
                                        .add(posting.type())
                                        .add(node.toString())
                                        .hex(16)))
                        .equals(company.self());
    }

    private boolean isLeaving(String name) {
        Lodger lodger = lodgers.byName.get(name);
        return lodger != null && lodger.lane.leavingFor != null;
    }

    private boolean isUp(UUID node) {
        return node.equals(company.self()) || company.isReachable(node);
    }
}
