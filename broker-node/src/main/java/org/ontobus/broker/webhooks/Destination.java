package org.ontobus.broker.webhooks;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** A webhook's URL, taken apart once, so that what is checked is what is called. {@code target} is its path and query. */
record Destination(boolean tls, String host, int port, String target) {
    private static final int MOST_CHARS = 4096;

    /** A refusal does not repeat the URL, which may hold a secret. */
    static Destination parse(String text) {
        URI url;
        try {
            url = new URI(new URI(text.strip()).toASCIIString());
        } catch (URISyntaxException e) {
            throw wrong("the URL is malformed: " + e.getReason());
        }
        boolean tls = "https".equalsIgnoreCase(url.getScheme());
        if ((!tls && !"http".equalsIgnoreCase(url.getScheme())) || url.getHost() == null) {
            throw wrong("the URL must start with http:// or https://, and a host");
        } else if (url.getRawUserInfo() != null) {
            throw wrong("the URL may not hold a name or password; give an authorization instead");
        } else if (url.getPort() == 0 || url.getPort() > 65_535 || text.length() > MOST_CHARS) {
            throw wrong("the URL needs a port from 1 to 65535, and at most " + MOST_CHARS + " characters");
        }
        return new Destination(
                tls,
                url.getHost().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]|\\.$", ""),
                url.getPort() > 0 ? url.getPort() : tls ? 443 : 80,
                (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
    }

    /** The value of the {@code Host} header. */
    String authority() {
        return toString().replaceFirst(tls ? ":443$" : ":80$", "");
    }

    /** Its host and port alone, which are fit for a log. */
    @Override
    public String toString() {
        return new Endpoint(host, port).toString();
    }

    private static RefusedException wrong(String message) {
        return new RefusedException(Code.BAD_VALUE, message);
    }
}
