package org.ontobus.broker.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Keeps web pages of other origins out. A browser names a page's origin, and sends a page's own host name even when
 * that has been made to resolve to this machine.
 *
 * @param scheme {@code http} or {@code https}
 * @param beyondLoopback whether the port is bound to another address
 * @param origins under which the node is also reached, as through a proxy
 */
public record SameOrigin(String scheme, boolean beyondLoopback, List<URI> origins) {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern NUMERIC = Pattern.compile("(?i)\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");

    /**
     * Reads an origin as an operator writes it.
     *
     * @throws RefusedException if it is none
     */
    public static URI parse(String origin) {
        if (origin.matches("(?i)https?://([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\\[[0-9a-f:.]+])(:\\d{1,5})?/?")) {
            String plain = origin.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
            try {
                URI uri = new URI(plain.replaceFirst(plain.startsWith("https") ? ":443$" : ":80$", ""));
                if (uri.getHost() != null) {
                    return uri;
                }
            } catch (URISyntaxException e) {
                // It is refused below.
            }
        }
        throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "this is no origin")
                .withFound(origin)
                .withAllowed("a scheme, a host and perhaps a port, such as https://bus.example.org"));
    }

    /**
     * Why a request is not let in, if it is not.
     *
     * @param guarded whether users must log in, which a page that has only bent its own name this way cannot
     * @param linkable whether a link on another site may lead here
     */
    Optional<String> objection(Head request, boolean guarded, boolean linkable) {
        String host = request.headers().getOrDefault("host", "localhost");
        String name = host.replaceFirst(":\\d+$", "");
        boolean known = LOOPBACK.matcher(name).matches()
                || origins.stream().anyMatch(own -> name.equalsIgnoreCase(own.getHost()))
                || (beyondLoopback && (guarded || NUMERIC.matcher(name).matches()));
        if (!known) {
            return Optional.of((beyondLoopback
                            ? "A node without users answers only to numeric addresses"
                            : "The node answers only to localhost and loopback addresses")
                    + ", and to the names given with --http-origin.");
        }
        String origin = request.headers().get("origin");
        // An image or a frame names no origin, but the browser still tells that it is another's.
        boolean foreign = origin == null
                ? request.header("Sec-Fetch-Site").matches("cross-site|same-site")
                        && !(linkable && request.header("Sec-Fetch-Dest").equals("document"))
                : !origin.equalsIgnoreCase(scheme + "://" + host)
                        && origins.stream().noneMatch(own -> origin.equalsIgnoreCase(own.toString()));
        return foreign ? Optional.of("A web page of another origin may not use this API.") : Optional.empty();
    }
}
