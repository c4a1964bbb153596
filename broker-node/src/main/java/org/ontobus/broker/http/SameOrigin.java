package org.ontobus.broker.http;

import com.sun.net.httpserver.Headers;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Keeps web pages of other origins out. A browser names a page's origin, and sends a page's own host name even when
 * that has been made to resolve to this machine.
 */
final class SameOrigin {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private SameOrigin() {}

    /** Why a request is not let in, if it is not. */
    static Optional<String> objection(Headers request) {
        String host = Objects.requireNonNullElse(request.getFirst("Host"), "localhost");
        String origin = request.getFirst("Origin");
        if (!LOOPBACK.matcher(host).matches()) {
            return Optional.of("The node answers only to localhost and loopback addresses.");
        }
        return origin == null || origin.equalsIgnoreCase("http://" + host)
                ? Optional.empty()
                : Optional.of("A web page of another origin may not use this API.");
    }
}
