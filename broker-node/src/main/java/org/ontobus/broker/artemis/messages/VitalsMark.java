package org.ontobus.broker.artemis.messages;

import java.nio.ByteBuffer;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.lifecycle.Wire;

/** The properties by which a gateway learns that an event was ended while it waited in the gateway's backlog. */
public final class VitalsMark {
    private static final SimpleString VITALS = SimpleString.of("ob_vitals");
    private static final SimpleString ENDED = SimpleString.of("ob_ended");
    private static final byte FORMAT = 1;

    private VitalsMark() {}

    /** Readies a gateway's message. The mark is there from the start, since Artemis counts on a queued message keeping its size. */
    public static void prepare(Message message, Vitals vitals) {
        message.putBytesProperty(VITALS, vitals.write(new Wire().small(FORMAT)).done());
        message.putBooleanProperty(ENDED, false);
    }

    /** Marks a message that was readied, if its event has been ended since. */
    public static void update(Message message, ActiveSet active) {
        if (message.getObjectProperty(VITALS) instanceof byte[] bytes
                && bytes.length > 0
                && bytes[0] == FORMAT
                && active.endedBy(Vitals.read(ByteBuffer.wrap(bytes, 1, bytes.length - 1))) != 0) {
            message.putBooleanProperty(ENDED, true);
        }
    }
}
