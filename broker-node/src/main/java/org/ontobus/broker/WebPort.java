package org.ontobus.broker;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.http.Dispatcher;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.http.SameOrigin;
import org.ontobus.broker.http.Sessions;
import org.ontobus.broker.http.serving.WebServer;

/** The node's HTTP port, with the routes that are about HTTP itself. */
final class WebPort implements AutoCloseable {
    final URI url;
    private final WebServer server;
    private final SameOrigin origin;
    private final Sessions sessions;

    WebPort(Node.Builder settings, Logins logins) {
        server = new WebServer(settings.web.host, settings.httpPort, settings.tls);
        Endpoint bound = new Endpoint(settings.web.host, server.port());
        String scheme = settings.tls == null ? "http" : "https";
        String reached = !bound.isWildcard()
                ? bound.host()
                : settings.advertised == null ? Assembly.LOOPBACK : settings.advertised.host();
        url = URI.create(scheme + "://" + new Endpoint(reached, bound.port()));
        List<URI> origins = new ArrayList<>(settings.web.origins);
        origins.add(url);
        origin = new SameOrigin(scheme, !bound.isLoopback(), origins);
        sessions = new Sessions(logins, settings.clock, bound.port(), settings.tls != null);
    }

    void serve(List<Route> routes) {
        List<Route> all = new ArrayList<>(routes);
        all.addAll(sessions.routes());
        server.serve(new Dispatcher(all, origin, sessions));
    }

    @Override
    public void close() {
        server.close();
    }
}
