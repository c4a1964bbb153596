package org.ontobus.manet.station;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Function;
import org.ontobus.manet.aggregation.Aggregates;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.coding.ShortIds;
import org.ontobus.manet.custody.Custody;
import org.ontobus.manet.digesting.Digester;
import org.ontobus.manet.editions.Definitions;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.fetching.Fetcher;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.leasing.Tenant;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.lives.Replays;
import org.ontobus.manet.routing.Data;
import org.ontobus.manet.routing.JoinQuery;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Protocol;
import org.ontobus.manet.subscribing.Subscriptions;
import org.ontobus.manet.summary.Advert;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One node of a mesh. It has no thread, clock or socket of its own: one thread hands it each datagram, calls it for all
 * else, and then runs the host's agenda.
 */
public final class Station {
    private final Host host;
    private final StationSettings settings;
    private final Link link;
    private final Post post;
    private final Editions editions;
    private final Definitions definitions;
    private final Subscriptions subscriptions;
    private final Multicast multicast;
    private final Outbox outbox;
    private final Fetcher fetcher;
    private final Replays replays;
    private final Custody custody;
    private final Aggregates aggregates;
    private final ShortIds ids;
    private boolean publishing;
    private boolean gateway;

    public Station(Host host, StationSettings settings, Edition own) {
        this.host = host;
        this.settings = settings;
        link = new Link(host, settings.link());
        post = new Post(host, link);
        editions = new Editions(host, own);
        definitions = new Definitions(host, link, post, editions);
        subscriptions = new Subscriptions(host, editions, definitions, settings.protocol() == Protocol.ECCO);
        multicast = new Multicast(
                host, link, post, settings.protocol(), settings.period().toMillis(), subscriptions);
        outbox = new Outbox(host, link, multicast.source(), settings.outboxEvents());
        custody = new Custody(
                host,
                settings.name(),
                new Custody.Mesh(link, post, multicast, editions, definitions, subscriptions, () -> outbox.size() > 0));
        aggregates = new Aggregates(host, link);
        ids = new ShortIds(host.random());
        // Later, so that many changes make one reply.
        subscriptions.onChange(() -> host.agenda().after(0, multicast::rejoin));
        multicast.onQuery(this::learnFrom);
        fetcher = new Fetcher(host, post, multicast, definitions);
        Tenant tenant = new Tenant(host, post, editions, subscriptions);
        replays = new Replays(host, post, multicast, definitions, tenant::isHeldBy);
        Consumer<JoinQuery> attend = query -> {
            if (!gateway) {
                tenant.attend(query);
            }
        };
        multicast.onQuery(attend);
        subscriptions.onChange(
                () -> host.agenda().after(0, () -> multicast.sources().forEach(attend)));
    }

    /** The events of one document, and the edition that read them. */
    public record Read(Edition edition, EventReader.Result result) {}

    public void receive(byte[] datagram) {
        link.receive(datagram);
    }

    /** Makes this node a gateway, or tells one that the grid's ontology has changed. Peers then publish in that. */
    public void lead(Edition grid) {
        gateway = true;
        subscriptions.shun(Advert.GATEWAY);
        editions.own(grid);
        editions.follow(grid);
        custody.lead();
        multicast.source().lead(grid.id());
        multicast.source().role(Advert.GATEWAY, true);
    }

    /**
     * Reads a document in the first edition that accepts it: the grid's, its own, or any other that it has met.
     *
     * @throws RefusedException with the reasons of the first that knows its type
     */
    public Read read(Function<EventReader, EventReader.Result> document) {
        publishing = true;
        RefusedException refusal = null;
        for (Edition edition : editions.all()) {
            try {
                return new Read(
                        edition,
                        document.apply(new EventReader(edition.ontology(), Limits.DEFAULT, host.clock(), ids)));
            } catch (RefusedException e) {
                refusal = refusal == null || refusal.code() == Code.UNKNOWN_TYPE ? e : refusal;
                if (refusal.code() != Code.UNKNOWN_TYPE && edition.equals(editions.own())) {
                    break;
                }
            }
        }
        if (requireNonNull(refusal).code() == Code.UNKNOWN_TYPE) {
            multicast
                    .sources()
                    .forEach(query -> query.advert().editions().forEach(id -> definitions.obtain(id, query.origin())));
        }
        throw refusal;
    }

    /**
     * Sends an event to the other nodes that want it, at best effort.
     *
     * @throws RefusedException if it is too large for the mesh
     */
    public void publish(Envelope envelope, Edition edition) {
        publish(envelope, edition, false);
    }

    /**
     * Sends an event as {@link #publish} does, and keeps it until those who subscribe durably have acknowledged it. It is
     * safe on the shelf when this returns.
     *
     * @throws RefusedException if it is too large, or the store is full
     */
    public void publishDurably(Envelope envelope, Edition edition) {
        publish(envelope, edition, true);
    }

    private void publish(Envelope envelope, Edition edition, boolean durable) {
        byte[] packed = edition.pack(envelope);
        if (packed.length > Data.MAX_PAYLOAD_BYTES) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "the event codes to " + packed.length + " bytes, but the mesh carries " + Data.MAX_PAYLOAD_BYTES
                            + " at most");
        }
        if (durable) {
            custody.keep(envelope, edition, packed);
        }
        Digester digester = edition.digester();
        host.counters().count("published.events");
        // What a gateway publishes is the grid's, and another gateway would count it again.
        if (!gateway) {
            aggregates.fold(envelope, edition);
        }
        outbox.add(new Outbox.Item(
                envelope.event().id(),
                Life.of(envelope.event()).expires() != null,
                packed,
                digester.digest(envelope.event(), settings.protocol() == Protocol.ECCO),
                digester.advertised(envelope.event()),
                envelope.priority(),
                envelope.worthSendingUntil(host.clock().instant()),
                durable));
    }

    /** Whether an event of its own with this identity has yet to go on the air, or to a durable subscriber. */
    public boolean isWaiting(String eventId) {
        return outbox.has(eventId) || custody.isUnderway(eventId);
    }

    /** Takes back all such events, and says whether there were any. */
    public boolean withdraw(String eventId) {
        boolean queued = outbox.withdraw(eventId);
        return custody.withdraw(eventId) || queued;
    }

    /** Whether all that it published has been sent, and members have had their chances to ask for it again. */
    public boolean isDrained() {
        return outbox.size() == 0 && !multicast.source().isTelling() && link.backlogMs() == 0;
    }

    public Host host() {
        return host;
    }

    public StationSettings settings() {
        return settings;
    }

    public Link link() {
        return link;
    }

    public Post post() {
        return post;
    }

    public Multicast multicast() {
        return multicast;
    }

    public Editions editions() {
        return editions;
    }

    public Definitions definitions() {
        return definitions;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    public Fetcher fetcher() {
        return fetcher;
    }

    public Replays replays() {
        return replays;
    }

    public Custody custody() {
        return custody;
    }

    public Aggregates aggregates() {
        return aggregates;
    }

    public Outbox outbox() {
        return outbox;
    }

    /** A node that only relays needs no ontology. Of several gateways it follows one, so as not to change with each query. */
    private void learnFrom(JoinQuery query) {
        if (gateway
                || !isLeading(query)
                || !(publishing || !subscriptions.interests().isEmpty())) {
            return;
        }
        boolean first =
                multicast.sources().stream().noneMatch(other -> isLeading(other) && other.origin() < query.origin());
        Edition grid = first ? definitions.obtain(query.advert().editions().get(0), query.origin()) : null;
        if (grid != null) {
            editions.follow(grid);
        }
    }

    private static boolean isLeading(JoinQuery query) {
        return query.advert().hasRole(Advert.GATEWAY)
                && !query.advert().editions().isEmpty();
    }
}
