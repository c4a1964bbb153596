package org.ontobus.broker.hermes;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.storage.HermesStore;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.TypeSystem;

/**
 * The subscriptions that Hermes messages have made, by the destination that their events go to. They are stored, unless
 * that is temporary. Safe for any thread.
 *
 * @param <Q> the broker's handle on a destination
 */
public final class Subscribers<Q> {
    private final Subscriptions<Q> subscriptions;
    private final HermesStore store;
    private final Destinations<Q> destinations;
    private final Map<ReplyTo, Map<String, SubscriptionRecord>> byDestination = new ConcurrentHashMap<>();

    /** The broker's side. */
    public interface Destinations<Q> {
        /** Makes a destination ready for events, or throws a {@link RefusedException} if none can go there. */
        Q open(ReplyTo destination);

        boolean mayReceive(User user, ReplyTo destination);

        /** No subscription needs it any more. */
        void release(ReplyTo destination);
    }

    public Subscribers(Subscriptions<Q> subscriptions, HermesStore store, Destinations<Q> destinations) {
        this.subscriptions = subscriptions;
        this.store = store;
        this.destinations = destinations;
        store.subscriptions().forEach((name, stored) -> {
            ReplyTo destination = ReplyTo.parse(stored.replyTo());
            subscriptions.restore(name, stored.subscription(), destinations.open(destination));
            at(destination).put(name, stored.subscription());
        });
    }

    /** A temporary destination is gone. It takes no lock of ours, since the broker calls it under its own. */
    public void ended(ReplyTo destination) {
        Map<String, SubscriptionRecord> ended = byDestination.remove(destination);
        if (ended != null) {
            ended.keySet().forEach(subscriptions::remove);
        }
    }

    /** Checks an instruction, and returns what carries it out. Asking twice for the same makes one subscription. */
    Runnable subscribing(Instruction instruction, ReplyTo destination, String owner) {
        Subscriptions.Request request = subscriptions.request(instruction.typeName(), "", selector(instruction), owner);
        User user = subscriptions.user(owner);
        if (!user.equals(User.ANYONE) && !destinations.mayReceive(user, destination)) {
            throw user.refusal(Right.SUBSCRIBE, "the address " + destination.address());
        }
        Q queue = destinations.open(destination);
        SubscriptionRecord record = request.record();
        String name = Subscriptions.HERMES + destination + " "
                + (subscriptions.isGuarded() ? new Digest().add(owner) : new Digest())
                        .add(record.typeIri())
                        .add(record.selector())
                        .hex(12);
        return () -> {
            if (!at(destination).containsKey(name)) {
                if (!destination.temporary()) {
                    store.save(name, new HermesStore.Subscribed(destination.toString(), record));
                }
                subscriptions.add(name, request, !destination.temporary(), queue);
                at(destination).put(name, record);
            }
            try {
                destinations.open(destination);
            } catch (RefusedException goneMeanwhile) {
                ended(destination);
                throw goneMeanwhile;
            }
        };
    }

    /** Without a filter, it ends all that the destination has to the type. The type may be gone, or its name ambiguous by now. */
    Runnable unsubscribing(Instruction instruction, ReplyTo destination, User user) {
        TypeSystem types = subscriptions.ontology().typeSystem();
        Set<String> terms = types.typeNames().candidates(instruction.typeName()).stream()
                .flatMap(term -> Objects.requireNonNull(types.typeWithIri(term)).terms().stream())
                .collect(Collectors.toSet());
        Map<String, SubscriptionRecord> present = byDestination.getOrDefault(destination, Map.of());
        List<String> names = present.entrySet().stream()
                .filter(each -> terms.contains(each.getValue().typeIri())
                        || List.of(
                                        each.getValue().typeIri(),
                                        Names.localName(each.getValue().typeIri()))
                                .contains(instruction.typeName()))
                .filter(each ->
                        user.equals(User.ANYONE) || each.getValue().owner().equals(user.name()))
                .filter(each -> instruction.filters().isEmpty()
                        || each.getValue().selector().equals(selector(instruction)))
                .map(Map.Entry::getKey)
                .toList();
        if (names.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, destination + " has no such subscription to end")
                    .withFound(instruction.typeName()));
        }
        return () -> names.forEach(name -> remove(destination, name));
    }

    /** Ends one subscription, as an operator asks. */
    public void remove(ReplyTo destination, String name) {
        Map<String, SubscriptionRecord> present = at(destination);
        if (!destination.temporary()) {
            store.delete(name);
        }
        subscriptions.remove(name);
        present.remove(name);
        if (present.isEmpty()) {
            byDestination.remove(destination);
            destinations.release(destination);
        }
    }

    private Map<String, SubscriptionRecord> at(ReplyTo destination) {
        return byDestination.computeIfAbsent(destination, unused -> new ConcurrentHashMap<>());
    }

    private static String selector(Instruction instruction) {
        return Stream.concat(
                        instruction.filters().stream().map(xpath -> "XPATH " + Escapes.singleQuoted(xpath)),
                        Stream.of("ob_format = 'hermes'"))
                .collect(joining(" AND "));
    }
}
