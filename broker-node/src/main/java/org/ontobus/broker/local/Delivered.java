package org.ontobus.broker.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.SortedMap;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;

/**
 * An event as a subscription gets it.
 *
 * @param id tells this delivery from all others, and stays the same however often it is tried
 * @param text whether the body is UTF-8 whatever its media type says, and not the bytes that were published
 * @param properties the publisher's and the {@code ob_} ones: text, numbers and truth values
 */
@SuppressWarnings("ArrayRecordComponent")
public record Delivered(String id, byte[] body, boolean text, SortedMap<String, Object> properties) {
    /** Empty if it has none. */
    public String property(String name) {
        return Objects.toString(properties.get(name), "");
    }

    /** With the body's true charset. */
    public String contentType() {
        String stated = property(Stamp.CONTENT_TYPE);
        String mediaType = stated.split(";", 2)[0].strip();
        if (mediaType.indexOf('/') < 0) {
            // A publisher may name a format in its place.
            Syntax syntax = Syntax.of(mediaType);
            mediaType = syntax == null ? "application/octet-stream" : syntax.mediaType();
        }
        String charset = text ? "utf-8" : Syntax.charsetOf(stated);
        return charset == null ? mediaType : mediaType + "; charset=" + charset;
    }

    public String bodyAsText() {
        return text
                ? new String(body, UTF_8)
                : Text.decode(body, Syntax.charsetOf(property(Stamp.CONTENT_TYPE)), warning -> {});
    }
}
