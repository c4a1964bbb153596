package org.ontobus.broker;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Node.Builder} is told of the HTTP port. */
final class WebSettings {
    String host = Assembly.LOOPBACK;
    final List<URI> origins = new ArrayList<>();
}
