package org.ontobus.cli.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a {@link History} against the promise. */
final class Verdict {
    private static final int EXAMPLES = 12;

    final Map<Violation, List<String>> violations = new EnumMap<>(Violation.class);
    long owed;
    long deliveries;
    long duplicates;

    private final History history;
    private final boolean drained;
    private final Map<Integer, String> ids = new HashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    enum Violation {
        LOST,
        UNEXPECTED,
        DAMAGED,
        /** An event with two, or two events with one. */
        WRONG_ID,
        OUT_OF_ORDER
    }

    /** Order is promised within each. Other types may pass one that a node lacks. */
    private record Lane(String publisher, String topic, int priority, String addedType) {}

    /** Until all is {@code drained}, an event counts as lost only once another has overtaken it. */
    Verdict(History history, boolean drained) {
        this.history = history;
        this.drained = drained;
        history.subscriptions.forEach(this::check);
    }

    /** The counts, in one line. */
    @Override
    public String toString() {
        Map<History.Outcome, Long> sends = history.sends.values().stream()
                .collect(Collectors.groupingBy(send -> send.outcome, Collectors.counting()));
        return "sends: %s; %d subscriptions were owed %d deliveries, and got %d with %d duplicates; %s"
                .formatted(
                        counts(History.Outcome.values(), outcome -> sends.getOrDefault(outcome, 0L)),
                        history.subscriptions.size(),
                        owed,
                        deliveries,
                        duplicates,
                        counts(
                                Violation.values(),
                                kind -> violations.getOrDefault(kind, List.of()).size()));
    }

    /** Some of each kind, from first to last. */
    List<String> examples() {
        List<String> examples = new ArrayList<>();
        violations.forEach((kind, all) -> {
            for (int i = 0; i < all.size(); i += 1 + (all.size() - 1) / EXAMPLES) {
                examples.add(kind + ": " + all.get(i));
            }
        });
        return examples;
    }

    private void check(History.Subscription subscription) {
        Set<Integer> got = new HashSet<>();
        Map<Lane, Integer> latest = new HashMap<>();
        for (History.Delivery delivery : subscription.deliveries) {
            deliveries++;
            History.Send send = history.sends.get(delivery.number());
            if (send == null) {
                note(Violation.UNEXPECTED, subscription, delivery + " was never sent");
                continue;
            }
            checkContent(subscription, send.event, delivery);
            if (!got.add(delivery.number())) {
                duplicates++;
            } else if (isAllowed(subscription, send) && !subscription.interest.shared()) {
                checkOrder(subscription, send, delivery, latest);
            }
        }
        history.sends.values().stream()
                .filter(send -> isOwed(subscription, send))
                .sorted(Comparator.comparingLong(send -> send.began))
                .forEach(send -> {
                    owed++;
                    if (!got.contains(send.event.number())
                            && (drained || latest.getOrDefault(lane(send.event), 0) > send.event.number())) {
                        note(Violation.LOST, subscription, send.event.toString());
                    }
                });
    }

    private void checkContent(History.Subscription subscription, Event event, History.Delivery delivery) {
        if (!delivery.intact()) {
            note(Violation.DAMAGED, subscription, event.toString());
        }
        if (delivery.id() == null
                || !ids.computeIfAbsent(event.number(), unused -> delivery.id()).equals(delivery.id())
                || numbers.computeIfAbsent(delivery.id(), unused -> event.number()) != event.number()) {
            note(Violation.WRONG_ID, subscription, event + " came as " + delivery.id());
        }
    }

    private boolean isAllowed(History.Subscription subscription, History.Send send) {
        String wrong = "";
        if (!subscription.interest.matches(send.event, history.types)) {
            wrong = " does not match";
        } else if (send.outcome == History.Outcome.FAILED) {
            wrong = " had failed";
        } else if (send.outcome == History.Outcome.ACKNOWLEDGED
                && send.ended < subscription.began
                && !history.types.isAdded(send.event.type())) {
            wrong = " is older than the subscription";
        }
        if (!wrong.isEmpty()) {
            note(Violation.UNEXPECTED, subscription, send.event + wrong);
        }
        return wrong.isEmpty();
    }

    /**
     * A send that its publisher has given up may still be on its way, behind later ones on another connection. A first
     * delivery may have been lost with a connection, and order is not promised for the second.
     */
    private void checkOrder(
            History.Subscription subscription,
            History.Send send,
            History.Delivery delivery,
            Map<Lane, Integer> latest) {
        Event event = send.event;
        int highest = latest.merge(lane(event), event.number(), Math::max);
        if (highest > event.number() && send.outcome == History.Outcome.ACKNOWLEDGED && !delivery.redelivered()) {
            note(Violation.OUT_OF_ORDER, subscription, event + " came after number " + highest);
        }
    }

    /** An event that is taken to wait for its type is read only later, and is not owed if it is malformed. */
    private boolean isOwed(History.Subscription subscription, History.Send send) {
        return !subscription.abandoned
                && !(send.event.level() < 0 && history.types.isAdded(send.event.type()))
                && send.outcome == History.Outcome.ACKNOWLEDGED
                && send.began > subscription.coveredSince.getOrDefault(send.event.node(), Long.MAX_VALUE)
                && subscription.interest.matches(send.event, history.types);
    }

    private Lane lane(Event event) {
        return new Lane(
                event.publisher(),
                event.topic(),
                event.priority(),
                history.types.isAdded(event.type()) ? event.type() : "");
    }

    private void note(Violation kind, History.Subscription subscription, String what) {
        violations.computeIfAbsent(kind, unused -> new ArrayList<>()).add(subscription.interest.name() + ": " + what);
    }

    private static <E extends Enum<E>> String counts(E[] kinds, Function<E, Number> count) {
        return Stream.of(kinds)
                .map(kind -> count.apply(kind) + " "
                        + kind.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .collect(Collectors.joining(", "));
    }
}
