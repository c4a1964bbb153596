package org.ontobus.broker.grid;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LedgerPropertyTest {
    private static final long RUN = 1;

    /** Pages are lost, repeated and late, receipts are lost, and withdrawals are forgotten, while the ledger changes. */
    @Property(tries = 300, seed = "6")
    void aCopyEndsUpWithThePostingsAndNeverLacksOneThatStays(@ForAll long seed) {
        Random random = new Random(seed);
        Ledger ledger = new Ledger(1 + random.nextInt(6));
        Set<String> posted = new HashSet<>(Set.of("stays"));
        Set<String> shelved = new HashSet<>(Set.of("stays", "stale"));
        ledger.post("stays", true, 1);
        Copy copy = new Copy(new Copy.Shelf() {
            @Override
            public void put(String id, boolean durable, JsonNode value) {
                assertThat(shelved.add(id)).isTrue();
            }

            @Override
            public void remove(String id, boolean durable) {
                assertThat(id).isNotEqualTo("stays");
                assertThat(shelved.remove(id)).isTrue();
            }
        });
        shelved.forEach(copy::restored);

        List<Copy.Page> sent = new ArrayList<>();
        Ledger.Bookmark mark = new Ledger.Bookmark();
        for (int step = 0; step < 200 || mark.confirmed < ledger.head(); step++) {
            assertThat(step).as("steps until the copy is level").isLessThan(300);
            boolean stormy = step < 200;
            for (int changes = stormy ? random.nextInt(5) : 0; changes > 0; changes--) {
                String id = "p" + random.nextInt(15);
                if (posted.add(id)) {
                    ledger.post(id, random.nextBoolean(), 1);
                } else {
                    posted.remove(id);
                    ledger.withdraw(id);
                }
            }
            if (stormy && random.nextInt(4) == 0) {
                ledger.forgetUpTo(random.nextBoolean() ? mark.confirmed : ledger.head());
            }
            Copy.Page page = new Copy.Page(step + 1, ledger.after(mark, 1 + random.nextInt(4)));
            sent.add(page);
            if (!stormy || random.nextInt(4) > 0) {
                long receipt = copy.take(RUN, page);
                mark.confirmed = !stormy || random.nextInt(4) > 0 ? receipt : mark.confirmed;
                copy.take(RUN, sent.get(random.nextInt(sent.size())));
            }
        }

        assertThat(shelved).isEqualTo(posted);
        assertThat(copy.isWhole(RUN)).isTrue();
    }
}
