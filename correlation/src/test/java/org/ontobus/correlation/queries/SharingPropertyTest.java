package org.ontobus.correlation.queries;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.evaluating.Running;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.conditions.Candidate;

class SharingPropertyTest {
    /** A query, with its rows from the shared evaluator and from one of its own. */
    private static final class Asked {
        final String text;
        final Evaluator.Span span;
        final List<String> together = new ArrayList<>();
        final List<String> apart = new ArrayList<>();
        final Evaluator alone = new Evaluator(new Memory(), "before/", Limits.DEFAULT);
        Running running;

        Asked(String text, long now) {
            this.text = text;
            span = new Evaluator.Span(now, now, Long.MAX_VALUE);
            alone.add(span, Stocks.compile(text), Stocks.TABLES, row -> apart.add(row.mark() + row.json()));
        }

        void share(Evaluator shared) {
            running =
                    shared.add(span, Stocks.compile(text), Stocks.TABLES, row -> together.add(row.mark() + row.json()));
        }

        int check() {
            assertThat(together).as(text).isEqualTo(apart);
            alone.close();
            return apart.size();
        }
    }

    /** The one that is alone also sees no more than its feed lets through, and is never restarted. */
    @Property(tries = 6, seed = "8", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void queriesThatComeAndGoGetTheRowsThatEachWouldGetAlone(@ForAll long seed) {
        Random random = new Random(seed);
        Memory memory = new Memory();
        Evaluator shared = new Evaluator(memory, "before/", Limits.DEFAULT);
        Map<Asked, Filter> asked = new LinkedHashMap<>();
        long now = 1000 * Stocks.SECOND;
        int rows = 0;
        for (int step = 0; step < 400; step++) {
            long time = now += 1 + random.nextInt(300_000);
            int move = random.nextInt(100);
            if (move < 8) {
                Asked query = new Asked(RandomQueries.query(random), time);
                query.share(shared);
                asked.put(query, Stocks.compile(query.text).feed());
            } else if (move < 11 && !asked.isEmpty()) {
                Asked query = List.copyOf(asked.keySet()).get(random.nextInt(asked.size()));
                shared.advance(time);
                query.alone.advance(time);
                shared.remove(query.running);
                asked.remove(query);
                rows += query.check();
            } else if (move < 12) {
                Memory stored = new Memory();
                memory.takeAll(1000).forEach(stored::restore);
                memory = stored;
                shared.close();
                shared = new Evaluator(memory, "before/", Limits.DEFAULT);
                for (Asked query : asked.keySet()) {
                    query.share(shared);
                }
            } else {
                Event event = RandomQueries.quote(random);
                shared.accept(event, "", name -> null, time);
                asked.forEach((query, feed) -> {
                    if (event.types().contains(feed.type())
                            && feed.condition().holds(event.root(), new Candidate(event))) {
                        query.alone.accept(event, "", name -> null, time);
                    }
                });
            }
        }
        shared.advance(now + 10 * Stocks.SECOND);
        for (Asked query : asked.keySet()) {
            query.alone.advance(now + 10 * Stocks.SECOND);
            rows += query.check();
        }
        shared.close();
        assertThat(rows).isGreaterThan(100);
    }
}
