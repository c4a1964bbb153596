package org.ontobus.manet.simulation;

import java.util.PriorityQueue;

/** Simulated time, in microseconds. What is due at one moment happens in the order in which it was planned. */
final class Timeline {
    private final PriorityQueue<Step> steps = new PriorityQueue<>();
    private long now;
    private long planned;

    private record Step(long at, long order, Runnable work) implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
        }
    }

    long now() {
        return now;
    }

    void at(long micros, Runnable work) {
        steps.add(new Step(Math.max(now, micros), planned++, work));
    }

    void runUntil(long micros) {
        while (!steps.isEmpty() && steps.element().at <= micros) {
            Step step = steps.remove();
            now = step.at;
            step.work.run();
        }
        now = Math.max(now, micros);
    }
}
