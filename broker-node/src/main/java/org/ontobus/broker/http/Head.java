package org.ontobus.broker.http;

import java.util.Locale;
import java.util.Map;

/**
 * A request as far as it is known before its body is read.
 *
 * @param target the path and query, as they were sent
 * @param headers by their names in lower case; the values of a repeated one are joined with commas
 * @param from the client's address
 */
public record Head(String method, String target, Map<String, String> headers, String from) {
    /** Empty if it is absent. */
    public String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }

    /** The body's media type in lower case, without its parameters. */
    public String mediaType() {
        return header("Content-Type").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }
}
