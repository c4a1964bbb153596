package org.ontobus.broker.grid;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class CopyTest {
    private static final long RUN = 1;

    private final Ledger ledger = new Ledger(10);
    private final Ledger.Bookmark mark = new Ledger.Bookmark();
    private final Copy copy = new Copy(new Copy.Shelf() {
        @Override
        public void put(String id, boolean durable, JsonNode value) {}

        @Override
        public void remove(String id, boolean durable) {}
    });
    private long serial;

    /** A node that starts waits as long as there are steps, so one busy node would keep it waiting for a deaf one. */
    @Test
    void onlyThePagesOfTheFirstReadingAreSteps() {
        ledger.post("first", true, 1);
        ledger.post("second", true, 1);

        takePage();
        mark.confirmed = takePage();
        assertThat(copy.steps()).as("after a page and its repeat").isOne();

        mark.confirmed = takePage();
        assertThat(copy.isWhole(RUN)).isTrue();
        assertThat(copy.steps()).isEqualTo(2);

        ledger.post("later", false, 1);
        assertThat(takePage()).isEqualTo(ledger.head());
        assertThat(copy.steps()).isEqualTo(2);
    }

    private long takePage() {
        return copy.take(RUN, new Copy.Page(++serial, ledger.after(mark, 1)));
    }
}
