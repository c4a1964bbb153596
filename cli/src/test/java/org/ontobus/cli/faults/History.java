package org.ontobus.cli.faults;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** All that the clients did and saw, with moments from one counter. Safe for any thread. */
final class History {
    final Types types = new Types();
    final Map<Integer, Send> sends = new ConcurrentHashMap<>();
    final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    final AtomicInteger acknowledged = new AtomicInteger();

    private final AtomicLong moments = new AtomicLong();
    private final AtomicInteger numbers = new AtomicInteger();

    enum Outcome {
        /** The send, or its commit, returned. */
        ACKNOWLEDGED,
        /** The node refused it, or its transaction was never committed. */
        FAILED,
        UNKNOWN
    }

    static final class Send {
        final Event event;
        final long began;
        volatile Outcome outcome = Outcome.UNKNOWN;
        volatile long ended = Long.MAX_VALUE;

        private Send(Event event, long began) {
            this.event = event;
            this.began = began;
        }
    }

    /** {@code intact} if the body shows the event, in the subscription's format. */
    record Delivery(int number, String id, boolean intact, boolean redelivered) {}

    final class Subscription {
        final Interest interest;
        final long began = now();

        /** By the node that events are published on. */
        final Map<String, Long> coveredSince = new ConcurrentHashMap<>();

        final Queue<Delivery> deliveries = new ConcurrentLinkedQueue<>();

        /** Its subscriber has given it up, with its backlog. */
        volatile boolean abandoned;

        private Subscription(Interest interest) {
            this.interest = interest;
        }

        void coveredOn(String node) {
            coveredSince.putIfAbsent(node, now());
        }

        void delivered(int number, String id, String body, boolean redelivered) {
            Send send = sends.get(number);
            deliveries.add(
                    new Delivery(number, id, send != null && interest.format().shows(send.event, body), redelivered));
            now();
        }
    }

    /** Later than any before it. */
    long now() {
        return moments.incrementAndGet();
    }

    /** It changes when anything happens. */
    long latest() {
        return moments.get();
    }

    int nextNumber() {
        return numbers.incrementAndGet();
    }

    Send begin(Event event) {
        Send send = new Send(event, now());
        sends.put(event.number(), send);
        return send;
    }

    void end(Send send, Outcome outcome) {
        send.outcome = outcome;
        send.ended = now();
        if (outcome == Outcome.ACKNOWLEDGED) {
            acknowledged.incrementAndGet();
        }
    }

    /** Before a node is asked for it. */
    Subscription begin(Interest interest) {
        Subscription subscription = new Subscription(interest);
        subscriptions.add(subscription);
        return subscription;
    }
}
