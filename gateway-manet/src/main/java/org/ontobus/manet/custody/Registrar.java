package org.ontobus.manet.custody;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Reading;
import org.ontobus.manet.wire.Packer;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Options;

/** Keeps a node's own durable subscriptions on its shelf, and its registration up to date with them. */
final class Registrar {
    private static final long LEASE_MS = Duration.ofDays(14).toMillis();
    private static final long RENEWAL_MS = Duration.ofDays(1).toMillis();
    private static final String SHELVED = "custody/subscription/";

    private final Self self;
    private final Editions editions;
    private final Registry registry;

    /** For each subscription, since when it has had each of its interests. */
    private final Map<String, Map<Interest, Long>> subscriptions = new TreeMap<>();

    private long outbid;
    private boolean renewing;

    Registrar(Self self, Editions editions, Registry registry) {
        this.self = self;
        this.editions = editions;
        this.registry = registry;
        self.load(SHELVED, (id, record) -> {
            Map<Interest, Long> interests = new LinkedHashMap<>();
            while (record.remaining() > 0) {
                interests.put(Interest.read(record), record.number());
            }
            subscriptions.put(id, interests);
        });
    }

    Set<String> ids() {
        return subscriptions.keySet();
    }

    Set<Interest> interests(String id) {
        return subscriptions.getOrDefault(id, Map.of()).keySet();
    }

    boolean isRegistered() {
        return registry.get(self.name) != null;
    }

    void put(String id, List<Interest> interests) {
        Map<Interest, Long> before = subscriptions.getOrDefault(id, Map.of());
        Map<Interest, Long> after = new LinkedHashMap<>();
        interests.forEach(interest -> after.put(interest, before.getOrDefault(interest, self.millis())));
        Packer record = new Packer();
        after.forEach((interest, sinceMs) -> {
            interest.write(record);
            record.number(sinceMs);
        });
        subscriptions.put(id, after);
        self.host.shelf().put(SHELVED + id, record.toBytes());
        renew();
    }

    void remove(String id) {
        subscriptions.remove(id);
        self.host.shelf().remove(SHELVED + id);
        renew();
    }

    /** Answers what others hold under this name, from before the shelf was lost. Only once, in case two nodes share it. */
    void heardOfOwn(Registration held) {
        Registration own = registry.get(self.name);
        if (outbid == 0 && (own == null || held.version > own.version)) {
            outbid = held.version;
            renewSoon();
        }
    }

    /** Later, so that many changes make one version. */
    void renewSoon() {
        if (!renewing) {
            renewing = true;
            self.host.agenda().after(0, () -> {
                renewing = false;
                renew();
            });
        }
    }

    /** Gives out a new version if anything has changed, or the lease is a day old. */
    void renew() {
        Registration last = registry.get(self.name);
        if (last == null && subscriptions.isEmpty()) {
            return;
        }
        List<Want> wants = wants();
        boolean gateway = self.gateway || (last != null && last.gateway());
        long now = self.millis();
        if (last == null
                || !last.wants.equals(wants)
                || last.gateway() != gateway
                || last.version <= outbid
                || (!wants.isEmpty() && last.untilMs - now <= LEASE_MS - RENEWAL_MS)) {
            long version = Math.max(now, Math.max(outbid, last == null ? 0 : last.version) + 1);
            registry.offer(new Registration(self.name, version, now + LEASE_MS, gateway, wants));
        }
        self.host.shelf().sync();
    }

    /** Where there are too many, they are made wider. The node declines what it then gets and does not want. */
    private List<Want> wants() {
        List<Want> wants = wants(interest -> interest);
        if (Registration.sizeOf(wants) > Registration.MAX_BYTES) {
            wants = wants(interest -> new Interest(
                    interest.type(), Options.in(interest.selector()).selector()));
        }
        return Registration.sizeOf(wants) > Registration.MAX_BYTES ? wants(interest -> Want.EVERYTHING) : wants;
    }

    private List<Want> wants(UnaryOperator<Interest> widen) {
        Map<Interest, Long> since = new LinkedHashMap<>();
        subscriptions
                .values()
                .forEach(each ->
                        each.forEach((interest, sinceMs) -> since.merge(widen.apply(interest), sinceMs, Math::min)));
        // The type alone decides what leads to an interest.
        Map<String, Interest> types = new HashMap<>();
        since.keySet().forEach(interest -> types.put(interest.type(), new Interest(interest.type(), "")));
        types.remove(Want.EVERYTHING.type());
        Map<String, Set<Integer>> leads = new HashMap<>();
        for (Edition edition : editions.preferred()) {
            Reading<String> reading = new Reading<>(edition, types);
            for (EventType source : edition.ontology().types()) {
                types.keySet().stream()
                        .filter(type -> reading.leadsTo(source.iri(), type))
                        .forEach(type -> leads.computeIfAbsent(type, unused -> new HashSet<>())
                                .add(source.iri().hashCode()));
            }
        }
        return since.entrySet().stream()
                .map(each -> new Want(
                        each.getKey(),
                        each.getValue(),
                        leads.getOrDefault(each.getKey().type(), Set.of())))
                .toList();
    }
}
