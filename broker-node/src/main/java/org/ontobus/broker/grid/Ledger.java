package org.ontobus.broker.grid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What this node has posted, numbered in the order of the changes, so that another can be sent just those that it lacks. A
 * posting never changes, but can be withdrawn. Safe for any thread, and it calls nothing while it holds its lock.
 */
final class Ledger {
    private final int keptWithdrawals;
    private final NavigableMap<Long, Line> lines = new TreeMap<>();
    private final Map<String, Long> numbers = new HashMap<>();
    private final Deque<Long> withdrawals = new ArrayDeque<>();
    private long head = 1;
    private long horizon;

    /** A posting; or its withdrawal, if it has no value. */
    record Line(String id, boolean durable, @Nullable Object value) {}

    /** The changes after one number, up to another; {@code last} if there were no more. */
    record Extract(long after, long upTo, boolean last, List<Line> lines) {}

    /** How far one other node has read. */
    static final class Bookmark {
        /** The number up to which it has confirmed. */
        volatile long confirmed;

        /** The head when it last began from 0: it needs no withdrawal before that. */
        private long begun;
    }

    Ledger(int keptWithdrawals) {
        this.keptWithdrawals = keptWithdrawals;
    }

    synchronized void post(String id, boolean durable, Object value) {
        if (numbers.putIfAbsent(id, head + 1) == null) {
            lines.put(++head, new Line(id, durable, value));
        }
    }

    synchronized void withdraw(String id) {
        Long number = numbers.remove(id);
        if (number != null) {
            lines.remove(number);
            lines.put(++head, new Line(id, false, null));
            withdrawals.add(head);
            if (withdrawals.size() > keptWithdrawals) {
                forgetUpTo(withdrawals.element());
            }
        }
    }

    /** Drops the withdrawals up to this number. A reader who has not had them begins again. */
    synchronized void forgetUpTo(long number) {
        while (!withdrawals.isEmpty() && withdrawals.element() <= number) {
            horizon = withdrawals.remove();
            lines.remove(horizon);
        }
    }

    /** The number of the latest change. It is never 0, which stands for knowing nothing. */
    synchronized long head() {
        return head;
    }

    /** What comes next. A reader who may have missed a withdrawal begins again. */
    synchronized Extract after(Bookmark mark, int most) {
        if (mark.confirmed == 0 || Math.max(mark.confirmed, mark.begun) < horizon) {
            mark.confirmed = 0;
            mark.begun = head;
        }
        long after = mark.confirmed;
        List<Line> found = new ArrayList<>();
        long upTo = after;
        for (Map.Entry<Long, Line> line : lines.tailMap(after, false).entrySet()) {
            if (found.size() == most) {
                return new Extract(after, upTo, false, found);
            }
            found.add(line.getValue());
            upTo = line.getKey();
        }
        return new Extract(after, head, true, found);
    }
}
