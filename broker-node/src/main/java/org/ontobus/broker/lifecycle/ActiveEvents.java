package org.ontobus.broker.lifecycle;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.routing.Recipient;
import org.ontobus.broker.routing.Sieve;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;

/** What an operator can do with the active events of all nodes, from any of them. Safe for any thread. */
public final class ActiveEvents {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int PAGE = 500;

    /** A node's answer ends once its rows have so many characters. */
    private static final int MOST_CHARS = 8 << 20;

    private final ActiveSet active;
    private final Subscriptions<?> subscriptions;
    private final Roll roll;
    private final InstantSource clock;
    private final Function<Kept, Function<String, @Nullable Object>> properties;
    private final UnaryOperator<String> cancel;
    private final Calls.Service<Search, Found> search;
    private final Calls.Service<String, Named> count;
    private final BiFunction<UUID, String, User> users;

    /**
     * Which events are meant: those that a new subscription would be replayed.
     *
     * @param type a type's name, or empty for all
     * @param channel a channel pattern, or empty for all
     * @param selector a JMS selector, or empty for all
     * @param format the format in which the events themselves are wanted, or empty if they are not
     * @param limit how many to list at most
     */
    public record Query(String type, String channel, String selector, String format, int limit) {
        public static final Query ALL = new Query("", "", "", "", Integer.MAX_VALUE);
    }

    /**
     * The answer to a query.
     *
     * @param matching how many match, listed or not
     * @param errors on how many the filter or the format failed
     * @param events those that arrived first
     * @param missing why the events of some nodes are left out
     */
    public record Found(long matching, long errors, List<Row> events, List<String> missing) {}

    /**
     * One active event. Times are in ISO 8601.
     *
     * @param type the IRI of its type
     * @param node the name of the node where it was published
     * @param body empty unless a format was asked for
     */
    public record Row(
            String id,
            String type,
            String channel,
            String publisher,
            String time,
            String arrival,
            String expires,
            String node,
            String body) {}

    /**
     * An order to cancel an event, whoever has published it.
     *
     * @param id its identity, or that of the event which it was mapped from
     * @param force whether to cancel it even if no node that answers has it as active
     */
    public record Cancel(String id, boolean force) {
        public Cancel {
            id = Objects.requireNonNullElse(id, "").strip();
        }
    }

    /** {@code cancellation} is that event's own identity, and {@code events} is how many active events went by the name. */
    public record Cancelled(String cancellation, int events) {}

    /** The subscription's owner is a user of the node {@code from}, unless that is null: then the node itself asks. */
    record Search(SubscriptionRecord wanted, @Nullable UUID from, String format, int limit) {}

    record Named(List<String> types) {}

    /**
     * Before the grid is started.
     *
     * @param properties gives the headers and properties of an event's message
     * @param users gives a user of any node
     * @param cancel publishes an operator's cancellation of an identity, and returns its own
     */
    public ActiveEvents(
            ActiveSet active,
            Subscriptions<?> subscriptions,
            Grid grid,
            InstantSource clock,
            Function<Kept, Function<String, @Nullable Object>> properties,
            BiFunction<UUID, String, User> users,
            UnaryOperator<String> cancel) {
        this.users = users;
        this.active = active;
        this.subscriptions = subscriptions;
        this.roll = grid.roll();
        this.clock = clock;
        this.properties = properties;
        this.cancel = cancel;
        search = grid.calls().offer("active", Search.class, Found.class, this::search);
        count = grid.calls()
                .offer("active-count", String.class, Named.class, name -> new Named(active.typesNamed(name)));
    }

    /** Throws a {@link RefusedException} if the query is wrong. */
    public Found list(Query query) {
        return list(query, User.ANYONE);
    }

    /** The same, among those that a user may have. */
    public Found list(Query query, User user) {
        if (!query.format.isEmpty() && Format.named(query.format) == Format.ORIGINAL) {
            throw new RefusedException(
                    Code.UNSUPPORTED, "a listing cannot hold originals; subscribe with ob_start = 'active' for those");
        }
        String topic = "events." + (query.type.isEmpty() ? "*" : query.type)
                + (query.channel.isEmpty() ? "" : "." + query.channel);
        Search wanted = new Search(
                subscriptions.request(topic, query.selector, user).record(),
                user.equals(User.ANYONE) ? null : roll.self().id(),
                query.format,
                query.limit);
        List<String> missing = new ArrayList<>();
        List<Found> answers = askAll(search, wanted, missing);
        return new Found(
                answers.stream().mapToLong(Found::matching).sum(),
                answers.stream().mapToLong(Found::errors).sum(),
                answers.stream()
                        .flatMap(answer -> answer.events.stream())
                        .sorted(Comparator.comparing(row -> Instant.parse(row.arrival)))
                        .limit(query.limit)
                        .toList(),
                missing);
    }

    /** Ends an event on all nodes. Those who follow it get the cancellation. */
    public Cancelled cancel(Cancel order) {
        return cancel(order, User.ANYONE);
    }

    /** The same for a user, who must administer the types of all that goes by the name. */
    public Cancelled cancel(Cancel order, User user) {
        if (!Names.hasScheme(order.id) || !Names.escape(order.id).equals(order.id)) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "an event's identity is an IRI, as in its ob_id")
                    .withFound(order.id));
        }
        List<String> missing = new ArrayList<>();
        List<String> types = askAll(count, order.id, missing).stream()
                .flatMap(named -> named.types.stream())
                .toList();
        int events = types.size();
        // One answer for an event that is hidden and for none, so that asking tells nothing.
        if (!user.mayAll(Right.ADMINISTER)
                && (events == 0
                        || !missing.isEmpty()
                        || !types.stream().allMatch(each -> user.may(Right.ADMINISTER, each)))) {
            throw user.refusal(Right.ADMINISTER, "an active event with this identity, or not all nodes answer");
        }
        if (events == 0 && !order.force) {
            throw new RefusedException(Problem.of(
                            Code.UNKNOWN_NAME,
                            "no active event has this identity"
                                    + (missing.isEmpty() ? "" : " on the nodes that answer")
                                    + "; force the cancellation to publish it all the same")
                    .withFound(order.id));
        }
        return new Cancelled(cancel.apply(order.id), events);
    }

    /** This node comes last, so that the others work meanwhile. */
    private <Q, A> List<A> askAll(Calls.Service<Q, A> service, Q request, List<String> missing) {
        Map<UUID, Supplier<A>> asked = new LinkedHashMap<>();
        roll.peers().forEach(peer -> asked.put(peer.id(), service.begin(peer.id(), request, PATIENCE)));
        List<A> answers = new ArrayList<>();
        try {
            answers.add(service.ask(roll.self().id(), request, PATIENCE));
        } finally {
            asked.forEach((node, answer) -> {
                try {
                    answers.add(answer.get());
                } catch (RefusedException e) {
                    missing.add(roll.nameOf(node) + ": " + e.problems().get(0));
                }
            });
        }
        return answers;
    }

    private Found search(Search request) {
        Sieve<Boolean> sieve = subscriptions.sieve();
        sieve.add(
                true,
                request.wanted,
                request.from == null
                        ? Recipient.ANYONE
                        : new Recipient(users.apply(request.from, request.wanted.owner()), Right.SUBSCRIBE));
        long nowMs = clock.millis();
        long matching = 0;
        long chars = 0;
        LongAdder errors = new LongAdder();
        List<Row> rows = new ArrayList<>();
        List<Entry> page = active.after(0, PAGE);
        while (!page.isEmpty()) {
            for (Entry entry : page) {
                Vitals vitals = entry.vitals();
                if (!vitals.isInForce(nowMs) || !sieve.mayWant(vitals.types())) {
                    continue;
                }
                try {
                    Kept kept = Kept.unpack(vitals, entry.body(), sieve.ontology());
                    if (sieve.match(kept.stamp(), properties.apply(kept), (unused, reason) -> errors.increment())
                            .isEmpty()) {
                        continue;
                    }
                    if (rows.size() < request.limit && chars < MOST_CHARS) {
                        Row row = row(
                                vitals,
                                request.format.isEmpty()
                                        ? ""
                                        : Format.named(request.format)
                                                .write(kept.stamp().event()));
                        rows.add(row);
                        chars += row.id.length() + row.body.length();
                    }
                    matching++;
                } catch (RefusedException e) {
                    errors.increment();
                }
            }
            page = active.after(page.get(page.size() - 1).record(), PAGE);
        }
        return new Found(matching, errors.sum(), rows, List.of());
    }

    private Row row(Vitals vitals, String body) {
        return new Row(
                vitals.id(),
                vitals.types().get(0),
                vitals.channel(),
                vitals.publisher(),
                Instant.ofEpochMilli(vitals.timeMs()).toString(),
                Instant.ofEpochMilli(vitals.arrivalMs()).toString(),
                Instant.ofEpochMilli(vitals.expiresMs()).toString(),
                roll.self().name(),
                body);
    }
}
