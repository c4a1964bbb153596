package org.ontobus.manet.custody;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Matcher;
import org.ontobus.manet.subscribing.Subscriptions;

/** Hands events to a node's durable subscriptions, each once, and keeps track of what they acknowledge. */
final class Inbox {
    private static final int MAX_UNANSWERED = 1024;

    private final Self self;
    private final Editions editions;
    private final Registrar registrar;
    private final LongConsumer settled;
    private final Taken taken;
    private final Map<String, Custody.Handler> handlers = new HashMap<>();
    private final Map<Long, Delivery> unanswered = new HashMap<>();

    /** What came at best effort, which another gateway may yet send durably. */
    private final Lapsing<Long, Boolean> passing;

    private @Nullable Matcher<Key> matcher;

    private record Key(String id, Interest interest) {}

    /** A durable event: the subscriptions that have yet to acknowledge it, and those of them that have it in hand. */
    private record Delivery(long event, Set<String> owed, Set<String> inHand) {}

    /** {@code settled} is told of each event that all its subscriptions have acknowledged. */
    Inbox(Self self, Editions editions, Registrar registrar, LongConsumer settled) {
        this.self = self;
        this.editions = editions;
        this.registrar = registrar;
        this.settled = settled;
        taken = new Taken(self);
        passing = new Lapsing<>(self.host.agenda(), Subscriptions.WINDOW.toMillis(), Subscriptions.WINDOW_EVENTS);
    }

    void attach(String id, Custody.Handler handler) {
        handlers.put(id, handler);
        changed();
    }

    /** What it has not answered comes again. */
    void detach(String id) {
        handlers.remove(id);
        unanswered.values().removeIf(delivery -> delivery.inHand.remove(id) && delivery.inHand.isEmpty());
        changed();
    }

    /** The interests or the editions are not what they were. */
    void changed() {
        matcher = null;
    }

    boolean has(long event) {
        if (passing.get(event) != null && taken.owed(event) == null) {
            taken.put(event, List.of());
        }
        List<String> owed = taken.owed(event);
        return owed != null && Collections.disjoint(owed, registrar.ids());
    }

    /** Whether some subscription might be handed the event, if it came now. */
    boolean isReadyFor(long event) {
        Delivery delivery = unanswered.get(event);
        Collection<String> owed = delivery != null ? delivery.owed : taken.owed(event);
        return (delivery != null || unanswered.size() < MAX_UNANSWERED)
                && handlers.keySet().stream()
                        .anyMatch(id -> (owed == null || owed.contains(id))
                                && (delivery == null || !delivery.inHand.contains(id)));
    }

    void takeAtBestEffort(Envelope envelope, Edition edition) {
        Map<String, List<Matcher.Match<Key>>> matches = handlers.isEmpty() ? Map.of() : match(envelope, edition);
        if (Collections.disjoint(matches.keySet(), handlers.keySet())) {
            return;
        }
        long event = Docket.Id.of(envelope.event());
        if (passing.get(event) == null && taken.owed(event) == null && !unanswered.containsKey(event)) {
            passing.put(event, true);
            matches.forEach((id, its) -> hand(id, its, false, acknowledged -> {
                if (!acknowledged) {
                    passing.remove(event);
                }
            }));
        }
    }

    /** Takes a durable event, and tells how it stands with this node now. */
    Standing take(long event, Envelope envelope, Edition edition) {
        if (has(event) || !isReadyFor(event)) {
            return has(event) ? Standing.TAKEN : Standing.PENDING;
        }
        Map<String, List<Matcher.Match<Key>>> matches = match(envelope, edition);
        List<String> owed = taken.owed(event);
        if (matches.isEmpty() && owed == null) {
            return Standing.DECLINED;
        }
        Delivery delivery = unanswered.getOrDefault(
                event, new Delivery(event, new TreeSet<>(owed == null ? matches.keySet() : owed), new HashSet<>()));
        if (delivery.owed.retainAll(matches.keySet()) && owed != null) {
            taken.put(event, delivery.owed);
        }
        for (String id : List.copyOf(delivery.owed)) {
            if (handlers.containsKey(id) && delivery.inHand.add(id)) {
                unanswered.put(event, delivery);
                self.host.counters().count("delivered.letters");
                hand(id, requireNonNull(matches.get(id)), true, acknowledged -> answered(delivery, id, acknowledged));
            }
        }
        return has(event) ? Standing.TAKEN : Standing.PENDING;
    }

    private void answered(Delivery delivery, String id, boolean acknowledged) {
        if (delivery.inHand.remove(id) && delivery.inHand.isEmpty()) {
            unanswered.remove(delivery.event);
        }
        if (acknowledged) {
            // The answer may be a late one, from before the subscription was detached and others went on.
            Delivery latest = unanswered.getOrDefault(delivery.event, delivery);
            List<String> owed = taken.owed(delivery.event);
            latest.owed.remove(id);
            if (owed != null) {
                latest.owed.retainAll(owed);
            }
            taken.put(delivery.event, latest.owed);
            if (has(delivery.event)) {
                settled.accept(delivery.event);
            }
            self.host.shelf().sync();
        }
    }

    /** An event that is read again can give several. It is acknowledged when they all are, and released with any. */
    private void hand(String id, List<Matcher.Match<Key>> matches, boolean durable, Consumer<Boolean> answer) {
        Custody.Handler handler = handlers.get(id);
        if (handler == null) {
            return;
        }
        Set<Acknowledgement> awaited = new HashSet<>();
        List<Acknowledgement> parts = Stream.<Acknowledgement>generate(() -> new Part(durable, awaited, answer))
                .limit(matches.size())
                .toList();
        awaited.addAll(parts);
        for (int i = 0; i < parts.size(); i++) {
            try {
                handler.accept(matches.get(i).envelope(), matches.get(i).edition(), parts.get(i));
            } catch (RuntimeException e) {
                parts.forEach(Acknowledgement::release);
                throw e;
            }
        }
    }

    private Map<String, List<Matcher.Match<Key>>> match(Envelope envelope, Edition edition) {
        if (matcher == null) {
            Map<Key, Interest> interests = new LinkedHashMap<>();
            registrar
                    .ids()
                    .forEach(id -> registrar
                            .interests(id)
                            .forEach(interest -> interests.put(new Key(id, interest), interest)));
            matcher = new Matcher<>(interests, editions.preferred(), self.host.counters());
        }
        Map<String, List<Matcher.Match<Key>>> byId = new TreeMap<>();
        for (Matcher.Match<Key> match : matcher.match(envelope, edition)) {
            for (Key key : match.keys()) {
                List<Matcher.Match<Key>> its = byId.computeIfAbsent(key.id, unused -> new ArrayList<>());
                if (its.stream()
                        .noneMatch(other -> other.envelope()
                                .event()
                                .id()
                                .equals(match.envelope().event().id()))) {
                    its.add(match);
                }
            }
        }
        return byId;
    }

    private static final class Part implements Acknowledgement {
        private final boolean durable;
        private final Set<Acknowledgement> awaited;
        private final Consumer<Boolean> answer;

        Part(boolean durable, Set<Acknowledgement> awaited, Consumer<Boolean> answer) {
            this.durable = durable;
            this.awaited = awaited;
            this.answer = answer;
        }

        @Override
        public boolean isDurable() {
            return durable;
        }

        @Override
        public void acknowledge() {
            if (awaited.remove(this) && awaited.isEmpty()) {
                answer.accept(true);
            }
        }

        @Override
        public void release() {
            if (awaited.contains(this)) {
                awaited.clear();
                answer.accept(false);
            }
        }
    }
}
