package org.ontobus.manet.fetching;

import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * Gives out a gateway's full events, a part for each request, so that the asker sets the pace and the gateway keeps no state.
 *
 * <pre>
 * peer → gateway   ASK  request  offset  id
 * gateway → peer   PART request  offset  size  checksum:4  bytes        NONE request
 * </pre>
 */
public final class Lender {
    /** The largest event that a peer with a small heap can still take. */
    public static final int MAX_BYTES = 8 << 20;

    static final int ASK = 0;
    static final int PART = 1;
    static final int NONE = 2;
    private static final int MAX_PART_BYTES = 16 << 10;
    /** A request is passed over while the radio is this far behind, so that fetching cannot crowd out news. */
    private static final long BUSY_MS = 500;

    private final Link link;
    private final Post post;
    private final Function<String, byte @Nullable []> events;
    private byte[] last = new byte[0];
    private int lastChecksum;

    /** {@code events} gives the packed event with an identity, and for one that is asked for again the same array if it can. */
    public Lender(Link link, Post post, Function<String, byte @Nullable []> events) {
        this.link = link;
        this.post = post;
        this.events = events;
        post.on(Service.FULL_EVENTS, this::asked);
    }

    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private void asked(int peer, Unpacker message) {
        if (message.u8() != ASK || link.backlogMs() > BUSY_MS) {
            return;
        }
        long request = message.number();
        int offset = message.upTo(MAX_BYTES);
        byte[] event = events.apply(message.text());
        if (event == null) {
            post.send(peer, Service.FULL_EVENTS, new Packer().u8(NONE).number(request), Urgency.CONTROL);
            return;
        }
        if (event != last) {
            last = event;
            lastChecksum = checksum(event);
        }
        int from = Math.min(offset, event.length);
        int to = Math.min(
                event.length, from + Math.min(MAX_PART_BYTES, link.settings().bytesPerSecond()));
        post.send(
                peer,
                Service.FULL_EVENTS,
                new Packer()
                        .u8(PART)
                        .number(request)
                        .number(offset)
                        .number(event.length)
                        .i32(lastChecksum)
                        .raw(event, from, to),
                Urgency.DATA);
    }
}
