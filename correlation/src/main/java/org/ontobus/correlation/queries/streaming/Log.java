package org.ontobus.correlation.queries.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.problems.Footprint;

/** This node's own stream. An event is stored until every node that runs a query has got past it. */
final class Log {
    private static final long MOST_BYTES = Footprint.ofStore(64 << 20);
    private static final String EVENTS = "log/";
    private static final String LAST = "last";

    final Stretch stretch = new Stretch(0);
    long appended;

    private final Memory memory;

    Log(Memory memory, Timeline timeline) {
        this.memory = memory;
        memory.under(EVENTS)
                .forEach((key, event) ->
                        stretch.add(HexFormat.fromHexDigitsToLong(key, EVENTS.length(), key.length()), event));
        byte[] last = memory.get(LAST);
        stretch.upTo = last == null ? 0 : Values.read(last, Long.class);
        timeline.observe(stretch.upTo);
    }

    boolean hasRoom() {
        return stretch.bytes < MOST_BYTES;
    }

    /** An event that another has overtaken on its way here gets a time just after that one's. */
    void append(long published, byte[] event) {
        stretch.add(Math.max(published, stretch.upTo + 1), event);
        memory.put(EVENTS + Memory.hex(stretch.upTo), event);
        memory.put(LAST, Long.toString(stretch.upTo).getBytes(UTF_8));
        appended++;
    }

    void trim(long upTo) {
        while (!stretch.items.isEmpty() && stretch.items.firstKey() <= upTo) {
            memory.remove(EVENTS + Memory.hex(stretch.removeFirst()));
        }
    }
}
