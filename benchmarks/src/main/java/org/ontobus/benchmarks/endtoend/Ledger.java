package org.ontobus.benchmarks.endtoend;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.ontobus.benchmarks.harness.CheckFailure;

/** Checks that each event reaches its subscriber once, and no other. Safe for any thread. */
final class Ledger {
    private final Orders orders;
    private final boolean filtered;
    private final BitSet arrived = new BitSet();
    private int count;
    private @Nullable String firstFault;

    /** Subscriber n should get account n's orders if {@code filtered}; otherwise subscriber 0 should get all. */
    Ledger(Orders orders, boolean filtered) {
        this.orders = orders;
        this.filtered = filtered;
    }

    synchronized void arrive(int subscriber, int number, String body) {
        int account = orders.account(number);
        int addressee = filtered ? account : 0;
        if (subscriber != addressee) {
            fault("event " + number + " reached subscriber " + subscriber + " instead of " + addressee);
        } else if (arrived.get(number)) {
            fault("event " + number + " arrived twice");
        } else if (!body.contains(Orders.accountName(account))) {
            fault("event " + number + " arrived with the wrong body: " + body);
        } else {
            arrived.set(number);
            count++;
        }
    }

    synchronized void fault(String what) {
        if (firstFault == null) {
            firstFault = what;
        }
    }

    synchronized int count() {
        return count;
    }

    /** Throws a {@link CheckFailure} unless the events numbered below {@code sent} all arrived as they should. */
    synchronized void check(int sent) {
        if (firstFault != null) {
            throw new CheckFailure(firstFault);
        }
        int missing = arrived.nextClearBit(0);
        if (missing < sent) {
            throw new CheckFailure("event " + missing + " never arrived; " + count + " of " + sent + " did");
        }
    }
}
