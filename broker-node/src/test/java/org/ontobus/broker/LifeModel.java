package org.ontobus.broker;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What subscribers are owed, worked out from the whole history with plain lists. It shares nothing with the node. */
final class LifeModel {
    final List<Subscriber> subscribers = new ArrayList<>();
    int minute;

    /** How many deliveries were replayed, or only followed. */
    long extras;

    private final List<Published> sent = new ArrayList<>();
    private final List<Published> history = new ArrayList<>();

    /** {@code expires} is 0 if it has no expiry, and {@code ends} is empty if it names no other. */
    record Published(String name, String publisher, int level, int expires, String ends, boolean cancels) {
        boolean ends(Published other) {
            return ends.equals(other.name) && publisher.equals(other.publisher);
        }
    }

    static final class Subscriber {
        final int least;
        final boolean start;
        final boolean follow;
        final boolean drop;
        private final List<Published> got = new ArrayList<>();
        private final Map<Published, String> waiting = new LinkedHashMap<>();

        Subscriber(int least, boolean start, boolean follow, boolean drop) {
            this.least = least;
            this.start = start;
            this.follow = follow;
            this.drop = drop;
        }
    }

    List<Published> active() {
        return sent.stream()
                .filter(event -> history.contains(event)
                        && minute < event.expires
                        && !event.cancels
                        && endings(event).isEmpty())
                .toList();
    }

    void send(Published event) {
        sent.add(event);
    }

    void join(Subscriber subscriber) {
        subscribers.add(subscriber);
        active().stream()
                .filter(event -> subscriber.start && event.level >= subscriber.least)
                .forEach(event -> give(subscriber, event, "*"));
    }

    /** {@code audience} are those who were there when it was sent. */
    void commit(Published event, List<Subscriber> audience) {
        history.add(event);
        for (Subscriber subscriber : subscribers) {
            boolean matches = event.level >= subscriber.least;
            boolean there = audience.contains(subscriber);
            boolean replayed = !there && matches && subscriber.start && active().contains(event);
            if (subscriber.follow && subscriber.got.stream().anyMatch(event::ends)) {
                follow(subscriber, event, matches && there ? "" : replayed ? "?" : "+");
            } else if (replayed) {
                give(subscriber, event, "*");
            } else if (matches && there && (!subscriber.follow || endings(event).isEmpty())) {
                give(subscriber, event, "");
            }
        }
    }

    /** What it reads now. A ? stands for either mark. */
    List<String> read(Subscriber subscriber) {
        List<String> names = new ArrayList<>();
        subscriber.waiting.forEach((event, mark) -> {
            if (!subscriber.drop || event.cancels || event.expires == 0 || minute < event.expires) {
                names.add(mark + event.name);
            }
        });
        subscriber.waiting.clear();
        return names;
    }

    /** After it come the endings that have overtaken it, the nearest first. */
    private void follow(Subscriber subscriber, Published event, String mark) {
        give(subscriber, event, mark);
        Deque<Published> overtaking = new ArrayDeque<>(endings(event));
        while (!overtaking.isEmpty()) {
            Published next = overtaking.remove();
            if (!subscriber.got.contains(next)) {
                give(subscriber, next, "+");
            }
            overtaking.addAll(endings(next));
        }
    }

    private void give(Subscriber subscriber, Published event, String mark) {
        subscriber.got.add(event);
        subscriber.waiting.put(event, mark);
        extras += mark.isEmpty() ? 0 : 1;
    }

    private List<Published> endings(Published event) {
        return history.stream().filter(other -> other.ends(event)).toList();
    }
}
