package org.ontobus.broker.routing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Mixtures;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.events.RepeatWindow;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Reads each publication once, and takes its events to the subscriptions and the rules. Safe for any thread. An event of one
 * type takes no lock, also while the ontology is swapped.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Router<Q> {
    private static final int MAX_REMEMBERED = 200_000;

    private final Routing routing;
    private final Witness witness = new Witness();
    private final Admission admission;
    private final RepeatWindow repeats;
    private final Subscriptions<Q> subscriptions;
    private final Matching<Q> matching;
    private final Tally tally = new Tally();
    private final AtomicLong taps = new AtomicLong();
    private volatile @Nullable Tap tap;

    /**
     * What to do about one publication.
     *
     * @param accepted its events, but for repeats
     * @param deliveries the messages to send
     * @param tapped its events that the tap wants
     * @param tended its events that have a life, or go to subscriptions which start with the active events or follow them
     * @param digests of its events that have a key; to be {@linkplain #remember remembered} once they are safely sent
     */
    public record Outcome<Q>(
            List<Accepted> accepted,
            List<Delivery<Q>> deliveries,
            List<Tap.Taken> tapped,
            List<Tending.Tended<Q>> tended,
            Set<String> digests) {
        Outcome() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashSet<>());
        }
    }

    /** An event, and the syntax of the document that it came in. */
    public record Accepted(Stamp stamp, String mediaType) {}

    public Router(Routing routing, Admission admission, Queues<Q> queues) {
        this.routing = routing;
        this.admission = admission;
        this.repeats = new RepeatWindow(routing.repeatWindow(), MAX_REMEMBERED);
        this.subscriptions = new Subscriptions<>(routing, queues);
        this.matching = new Matching<>(subscriptions, queues, routing.limits(), tally);
    }

    public Tally tally() {
        return tally;
    }

    public Onlooker<Q> onlooker() {
        return new Onlooker<>(routing, admission, subscriptions, tally, repeats);
    }

    public Witness witness() {
        return witness;
    }

    public Subscriptions<Q> subscriptions() {
        return subscriptions;
    }

    public Ontology ontology() {
        return subscriptions.ontology();
    }

    public Mixtures mixtures() {
        return subscriptions.mixtures;
    }

    /**
     * Reads and matches a publication, or throws a {@link RefusedException}.
     *
     * @param uncommitted the digests of what was sent before it in the same transaction
     */
    public Outcome<Q> route(Publication publication, Set<String> uncommitted) {
        Plan<Q> current = subscriptions.plan();
        Topic topic = current.topic(publication.address());
        EventReader.Result result = read(current, topic, publication);
        tally.warnings(publication.address(), result.warnings());
        Outcome<Q> outcome = new Outcome<>();
        Disclosure disclosure = Disclosure.ofDocument(result.events(), current.ontology);
        for (Event event : result.events()) {
            // If any reader had to know of it first, the event would have been refused.
            var unused = mixtures().note(event, current.ontology);
            Stamp stamp = new Stamp(
                    event,
                    topic.channel(),
                    publication.publisher(),
                    current.ontology.version(),
                    null,
                    publication.mesh(),
                    disclosure);
            boolean endsAnew = endsAnew(stamp, uncommitted, outcome.digests);
            if (isRepeat(event, topic.channel(), uncommitted, outcome.digests)) {
                tally.repeated.increment();
                if (endsAnew) {
                    matching.offerEnding(stamp, result.mediaType(), outcome);
                }
            } else {
                tally.accepted.increment();
                outcome.accepted.add(new Accepted(stamp, result.mediaType()));
                boolean matched = matching.offer(current, stamp, publication::property, result.mediaType(), outcome);
                if (!tap(current, stamp, publication::property, result.mediaType(), outcome.tapped) && !matched) {
                    tally.unmatched.increment();
                }
            }
        }
        return outcome;
    }

    /** Shows each published event to this tap from now on, or to none. */
    public void tap(@Nullable Tap next) {
        tap = next;
        taps.incrementAndGet();
    }

    /** What the subscriptions and the rules of all nodes want. */
    public Stream<Want> wants() {
        Tap tapping = tap;
        return Stream.concat(
                subscriptions.wants(), tapping == null ? Stream.empty() : tapping.wants(ontology()).stream());
    }

    /** Grows whenever that may have changed under one ontology. */
    public long changes() {
        return subscriptions.changes() + taps.get();
    }

    /** That of an event which a rule has derived. */
    public Disclosure disclosureOf(Event event, String rule) {
        if (!Clearance.isIncident(event.type())) {
            return Disclosure.NONE;
        }
        Tap tapping = tap;
        List<String> inputs = tapping == null ? List.of() : tapping.inputsOf(rule);
        return Disclosure.madeOf(
                inputs.isEmpty() ? List.of(ontology().baseEvent().iri()) : inputs);
    }

    public Logins logins() {
        return routing.logins();
    }

    /** The way in for the node's own events, which is good until the ontology changes. */
    public Outlet<Q> outlet() {
        Plan<Q> current = subscriptions.plan();
        return new Outlet<>() {
            @Override
            public Ontology ontology() {
                return current.ontology;
            }

            @Override
            public Outcome<Q> route(Stamp stamp, String mediaType, Function<String, @Nullable Object> properties) {
                mixtures().note(stamp.event(), current.ontology).join();
                Outcome<Q> outcome = offer(stamp, mediaType, properties);
                tap(current, stamp, properties, mediaType, outcome.tapped);
                return outcome;
            }

            @Override
            public Outcome<Q> offer(Stamp stamp, String mediaType, Function<String, @Nullable Object> properties) {
                Outcome<Q> outcome = new Outcome<>();
                matching.offer(current, stamp, properties, mediaType, outcome);
                return outcome;
            }
        };
    }

    /** Throws the {@link RefusedException} that routing a publication would. */
    public void check(Publication publication) {
        Plan<Q> current = subscriptions.plan();
        read(current, Topic.parse(publication.address(), current.ontology), publication);
    }

    public void remember(Set<String> digests) {
        digests.forEach(digest -> repeats.add(digest, routing.clock().instant()));
    }

    private EventReader.Result read(Plan<Q> current, Topic topic, Publication publication) {
        EventReader.Result result = publication.read(current.reader, topic.type());
        for (Event event : result.events()) {
            if (event.types().contains(current.rows)) {
                throw new RefusedException(Code.WRONG_TYPE, "only a node publishes the results of queries");
            }
            Life.checkLength(
                    event, topic.channel().length() + publication.publisher().length());
        }
        if (!routing.logins().isOpen()) {
            checkRights(publication, result.events(), current.ontology);
        }
        // A peer has advertised on its mesh.
        if (publication.mesh() == null) {
            admission.check(publication, current.ontology, result.events());
        }
        return result;
    }

    private void checkRights(Publication publication, List<Event> events, Ontology ontology) {
        User user = routing.logins().named(publication.sender());
        Clearance.checkPublishing(user, publication.mesh() == null ? Right.PUBLISH : Right.GATEWAY, events, ontology);
        events.forEach(event -> Clearance.checkForeseen(event, routing.logins()));
        // Under a user's name, a peer could cancel that user's events.
        if (!publication.publisher().equals(user.name()) && routing.logins().knows(publication.publisher())) {
            throw new RefusedException(
                    Code.FORBIDDEN, "a peer may not go by the name of the user " + publication.publisher());
        }
    }

    /** The channel counts, since the same event on another channel is meant for other subscribers. */
    static String digest(Event event, String channel) {
        return new Digest().add(channel).add(event).hex(32);
    }

    private boolean isRepeat(Event event, String channel, Set<String> uncommitted, Set<String> digests) {
        if (!event.isKeyed() || routing.repeatWindow().isZero()) {
            return false;
        }
        String digest = digest(event, channel);
        return !digests.add(digest) || uncommitted.contains(digest) || repeats.contains(digest, event.arrival());
    }

    /** An ending ends only its own publisher's events, so another's copy of it cannot stand in for it. */
    private boolean endsAnew(Stamp stamp, Set<String> uncommitted, Set<String> digests) {
        Event event = stamp.event();
        return event.isKeyed()
                && !Life.of(event).ends().isEmpty()
                && !isRepeat(event, stamp.channel() + "\n" + stamp.publisher(), uncommitted, digests);
    }

    /** Adds what the tap takes of one event, and returns whether it took anything. */
    private boolean tap(
            Plan<Q> current,
            Stamp stamp,
            Function<String, @Nullable Object> properties,
            String mediaType,
            List<Tap.Taken> tapped) {
        Tap tapping = tap;
        List<Tap.Share> shares = tapping == null
                ? List.of()
                : tapping.take(
                        current.ontology,
                        stamp.candidate(properties, routing.limits()),
                        stamp.publisher(),
                        stamp.rule() != null);
        for (Tap.Share share : shares) {
            witness.see(stamp, share.groups());
        }
        return !shares.isEmpty() && tapped.add(new Tap.Taken(stamp, mediaType, shares));
    }
}
