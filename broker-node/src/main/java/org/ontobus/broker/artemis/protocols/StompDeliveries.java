package org.ontobus.broker.artemis.protocols;

import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.v10.StompFrameV10;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a publisher's text within its header or body. Artemis escapes nothing for STOMP 1.0, and in no version the NUL that ends a
 * frame, so a property could pass for a header of the node's, or for another message.
 */
final class StompDeliveries {
    private StompDeliveries() {}

    /** Sends a safe frame in place of one that is not. */
    static void secure(StompFrame frame, StompConnection connection) {
        boolean escapes = !(frame instanceof StompFrameV10);
        boolean unbounded =
                !escapes && !frame.hasHeader(Stomp.Headers.CONTENT_LENGTH) && hasNul(frame.getBodyAsBytes());
        if (!unbounded
                && frame.getHeadersMap().entrySet().stream()
                        .allMatch(header -> isName(header.getKey(), escapes)
                                && value(header.getValue(), escapes).equals(header.getValue()))) {
            return;
        }
        StompFrame safe = connection.getFrameHandler().createStompFrame(frame.getCommand());
        frame.getHeadersMap().forEach((name, value) -> {
            if (isName(name, escapes)) {
                safe.addHeader(name, value(value, escapes));
            }
        });
        if (unbounded) {
            safe.addHeader(Stomp.Headers.CONTENT_LENGTH, Integer.toString(frame.getBodyAsBytes().length));
        }
        safe.setByteBody(frame.getBodyAsBytes());
        // Artemis has encoded the frame already, and acknowledges its message only if it gets to send that.
        Protocols.unchecked(frame::toActiveMQBuffer).clear();
        connection.getManager().send(connection, safe);
    }

    /** Many clients trim a name. */
    private static boolean isName(String name, boolean escapes) {
        return name.strip().equals(name) && name.chars().noneMatch(each -> each < ' ' || (each == ':' && !escapes));
    }

    private static String value(String text, boolean escapes) {
        String whole = text.replace('\0', ' ');
        return escapes ? whole : whole.replace('\n', ' ').replace('\r', ' ');
    }

    private static boolean hasNul(byte @Nullable [] body) {
        for (int i = 0; body != null && i < body.length; i++) {
            if (body[i] == 0) {
                return true;
            }
        }
        return false;
    }
}
