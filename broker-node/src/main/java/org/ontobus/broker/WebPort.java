package org.ontobus.broker;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.artemis.Broker;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.http.Dispatcher;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.http.SameOrigin;
import org.ontobus.broker.http.Sessions;
import org.ontobus.broker.http.WebhookRoutes;
import org.ontobus.broker.http.describing.AsyncApi;
import org.ontobus.broker.http.describing.OntologyRoutes;
import org.ontobus.broker.http.describing.OpenApi;
import org.ontobus.broker.http.events.PublishRoute;
import org.ontobus.broker.http.events.Streams;
import org.ontobus.broker.http.serving.WebServer;
import org.ontobus.broker.storage.Journal;
import org.ontobus.broker.storage.WebhookStore;
import org.ontobus.broker.webhooks.AllowedHosts;
import org.ontobus.broker.webhooks.Webhooks;
import org.ontobus.ontology.Ontology;

/** The node's HTTP port, with the services that only it offers. */
final class WebPort implements AutoCloseable {
    final URI url;
    private final WebServer server;
    private final SameOrigin origin;
    private final Sessions sessions;
    private final Streams streams;
    private final Webhooks webhooks;
    private final List<Route> own = new ArrayList<>();

    WebPort(Node.Builder settings, Logins logins, Broker.Services services, Journal journal, String brokerUrl) {
        Supplier<Ontology> ontology = services.router()::ontology;
        webhooks = new Webhooks(
                services.client(),
                ontology,
                logins,
                new WebhookStore(journal),
                new AllowedHosts(settings.web.webhookHosts, settings.web.resolver),
                settings.web.webhookTrust,
                settings.clock);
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
        streams = new Streams(services.client(), ontology);
        own.addAll(sessions.routes());
        own.add(new PublishRoute(services.client(), ontology, settings.limits).route());
        own.add(streams.route());
        own.addAll(new WebhookRoutes(webhooks).all());
        own.addAll(new OntologyRoutes(ontology, settings.limits, settings.clock).all());
        own.add(new AsyncApi(ontology, URI.create(brokerUrl)).route());
    }

    void serve(List<Route> routes) {
        List<Route> all = new ArrayList<>(routes);
        all.addAll(own);
        all.add(OpenApi.route(() -> all, sessions.cookie()));
        webhooks.start();
        server.serve(new Dispatcher(all, origin, sessions));
    }

    @Override
    public void close() {
        server.close();
        streams.close();
        webhooks.close();
    }
}
