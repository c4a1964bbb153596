package org.ontobus.broker.http.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.local.Delivered;

/** Writes server-sent events. An event's text is only ever data: each of its lines gets a field of its own. */
final class Frames {
    static final String MEDIA_TYPE = "text/event-stream";

    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    /** An event with all that JMS would tell of it. {@code bytes} are the very ones published, where the format is {@code original}. */
    @SuppressWarnings("ArrayRecordComponent")
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Envelope(
            String id,
            String type,
            String typeIri,
            @Nullable Object time,
            String contentType,
            Map<String, Object> properties,
            String body,
            byte @Nullable [] bytes) {}

    private Frames() {}

    /** The id makes a client that has had no event yet come back to this stream. */
    static byte[] opening(String stream, String lastId, boolean gap) {
        return bytes(": subscribed as " + EventStream.QUEUES + stream + "\nretry: 1000\nid: " + lastId + "\n\n"
                + (gap
                        ? "event: gap\ndata: {\"detail\":\"The earlier stream has ended, and events may have been missed.\"}\n\n"
                        : ""));
    }

    static byte[] event(String id, Delivered event, boolean envelope) {
        String data = !envelope
                ? event.bodyAsText()
                : ApiJson.MAPPER
                        .valueToTree(new Envelope(
                                event.property("ob_id"),
                                event.property("ob_type"),
                                event.property("ob_typeIri"),
                                event.properties().get("ob_time"),
                                event.contentType(),
                                event.properties(),
                                event.bodyAsText(),
                                event.text() ? null : event.body()))
                        .toString();
        return bytes("id: " + id + "\ndata: " + LINE_BREAK.matcher(data).replaceAll("\ndata: ") + "\n\n");
    }

    static byte[] dropped(long events) {
        return bytes("event: dropped\ndata: {\"events\":" + events + "}\n\n");
    }

    static byte[] ended() {
        return bytes(
                "event: ended\ndata: {\"detail\":\"The subscription was removed, or its user may subscribe no longer.\"}\n\n");
    }

    static byte[] pulse() {
        return bytes(":\n\n");
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
