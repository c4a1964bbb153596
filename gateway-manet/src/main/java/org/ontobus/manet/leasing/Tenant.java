package org.ontobus.manet.leasing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.JoinQuery;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Merging;
import org.ontobus.manet.subscribing.Reading;
import org.ontobus.manet.subscribing.Subscriptions;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Options;

/** Keeps a peer's {@link Leases} at every gateway that it hears. It acts on their queries, which bring a fresh way to them. */
public final class Tenant {
    private static final long RENEW_MS = 30_000;
    private static final long RETRY_MS = 1_000;
    private static final int MAX_GATEWAYS = 16;

    private final Host host;
    private final Post post;
    private final Editions editions;
    private final Subscriptions subscriptions;
    private final Lapsing<Integer, Tenancy> tenancies;
    /** What to tell, by the id of the grid's edition. */
    private final Map<Integer, Telling> tellings = new HashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    private record Telling(int mark, byte[] interests, boolean isEmpty) {}

    private static final class Tenancy {
        final Telling telling;
        boolean held;
        long dueMs;

        Tenancy(Telling telling) {
            this.telling = telling;
        }
    }

    public Tenant(Host host, Post post, Editions editions, Subscriptions subscriptions) {
        this.host = host;
        this.post = post;
        this.editions = editions;
        this.subscriptions = subscriptions;
        tenancies = new Lapsing<>(host.agenda(), Leases.LIFE_MS, MAX_GATEWAYS);
        subscriptions.onChange(tellings::clear);
        post.on(Service.INTERESTS, this::answered);
    }

    /** Tells the query's source, if that is a gateway, what it does not know yet or is about to forget. */
    public void attend(JoinQuery query) {
        Advert advert = query.advert();
        Tenancy tenancy = tenancies.get(query.origin());
        if (!advert.hasRole(Advert.GATEWAY)
                || advert.editions().isEmpty()
                || (tenancy == null && subscriptions.interests().isEmpty())) {
            return;
        }
        Edition grid = editions.get(advert.editions().get(0));
        if (grid == null) {
            return;
        }
        Telling telling = tellings.computeIfAbsent(grid.id(), unused -> telling(grid));
        if (tenancy == null ? !telling.isEmpty : tenancy.telling.mark != telling.mark) {
            tenancy = new Tenancy(telling);
        }
        if (tenancy != null && host.now() >= tenancy.dueMs) {
            send(query.origin(), tenancy);
        }
    }

    /** Whether the gateway has said that it knows what the peer wants now. */
    public boolean isHeldBy(int gateway) {
        Tenancy tenancy = tenancies.get(gateway);
        return tenancy != null
                && tenancy.held
                && tellings.values().stream().anyMatch(each -> each.mark == tenancy.telling.mark);
    }

    private void send(int gateway, Tenancy tenancy) {
        tenancies.put(gateway, tenancy);
        Packer message =
                new Packer().u8(tenancy.held ? Leases.RENEW : Leases.TELL).i32(tenancy.telling.mark);
        post.send(
                gateway,
                Service.INTERESTS,
                tenancy.held ? message : message.raw(tenancy.telling.interests),
                Urgency.CONTROL);
        tenancy.dueMs = host.now() + RETRY_MS;
    }

    private void answered(int gateway, Unpacker message) {
        int kind = message.u8();
        Tenancy tenancy = tenancies.get(gateway);
        if (tenancy == null || tenancy.telling.mark != message.i32()) {
            return;
        }
        if (kind == Leases.HELD && tenancy.telling.isEmpty) {
            tenancies.remove(gateway);
        } else if (kind == Leases.HELD) {
            tenancy.held = true;
            tenancy.dueMs = host.now() + RENEW_MS;
        } else if (kind == Leases.UNKNOWN && tenancy.held) {
            tenancy.held = false;
            send(gateway, tenancy);
        }
    }

    private Telling telling(Edition grid) {
        List<Filter> own = filters(grid);
        List<Filter> merged = Merging.merge(grid.filters(), own, Leases.MAX_INTERESTS).stream()
                .map(filter ->
                        filter.with(new Options(Options.Start.LIVE, Merging.standsForFollower(filter, own), false)))
                .toList();
        byte[] bytes = pack(merged, true);
        if (bytes.length > Leases.MAX_BYTES) {
            bytes = pack(merged, false);
        }
        return new Telling(Arrays.hashCode(bytes), bytes, merged.isEmpty());
    }

    private static byte[] pack(List<Filter> filters, boolean exact) {
        return new Packer()
                .list(
                        filters,
                        (filter, out) -> new Interest(
                                        filter.type().iri(),
                                        exact ? filter.channel() : "",
                                        exact
                                                ? filter.selector()
                                                : filter.options().selector(),
                                        Map.of())
                                .write(out))
                .toBytes();
    }

    /** With the grid's types of which only the peer's own schemas make something that it wants. Those are taken whole. */
    private List<Filter> filters(Edition grid) {
        Map<Interest, Interest> interests = new LinkedHashMap<>();
        subscriptions.interests().forEach(interest -> interests.put(interest, interest));
        List<Filter> filters = new ArrayList<>();
        for (Interest interest : interests.keySet()) {
            try {
                filters.add(interest.compile(grid));
            } catch (RefusedException e) {
                // It is meant for a type that only the mesh has.
            }
        }
        Reading<Interest> ofGrid = new Reading<>(grid, interests);
        Reading<Interest> own = new Reading<>(editions.own(), interests);
        for (EventType type : grid.ontology().types()) {
            if (interests.keySet().stream()
                    .anyMatch(each -> own.leadsTo(type.iri(), each) && !ofGrid.leadsTo(type.iri(), each))) {
                filters.add(grid.filters().selector(type, ""));
            }
        }
        return filters;
    }
}
