package org.ontobus.correlation.timing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rows.Weights;
import org.ontobus.correlation.rules.Occurrence;

/** The events that are held back. Most come in order, and so pass through a plain queue; the rest take a heap. */
final class Waiting {
    private final Deque<Occurrence> inOrder = new ArrayDeque<>();
    private final PriorityQueue<Occurrence> stragglers = new PriorityQueue<>(EventOrder::compare);

    private long bytes;

    void add(Occurrence occurrence) {
        bytes += Weights.of(occurrence.row());
        Occurrence last = inOrder.peekLast();
        if (last == null || EventOrder.compare(last, occurrence) <= 0) {
            inOrder.add(occurrence);
        } else {
            stragglers.add(occurrence);
        }
    }

    /** Takes the first, if it ends before this time. */
    @Nullable
    Occurrence pollBefore(long time) {
        Occurrence queued = inOrder.peek();
        Occurrence straggler = stragglers.peek();
        if (straggler != null
                && straggler.end() < time
                && (queued == null || EventOrder.compare(straggler, queued) < 0)) {
            return leaving(stragglers.remove());
        }
        return queued != null && queued.end() < time ? leaving(inOrder.remove()) : null;
    }

    long bytes() {
        return bytes;
    }

    private Occurrence leaving(Occurrence occurrence) {
        bytes -= Weights.of(occurrence.row());
        return occurrence;
    }

    int size() {
        return inOrder.size() + stragglers.size();
    }

    void write(Encoder out) {
        out.number(size());
        inOrder.forEach(out::occurrence);
        stragglers.forEach(out::occurrence);
    }

    void read(Decoder in) {
        for (int left = in.count(); left > 0; left--) {
            add(in.occurrence());
        }
    }
}
