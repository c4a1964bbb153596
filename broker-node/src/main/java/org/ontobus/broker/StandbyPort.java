package org.ontobus.broker;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.http.Dispatcher;
import org.ontobus.broker.http.SameOrigin;
import org.ontobus.broker.http.Sessions;
import org.ontobus.broker.http.serving.WebServer;
import org.ontobus.broker.monitoring.MonitoringRoutes;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP port while a node stands by and takes over, so that its supervisor does not take it for dead. Used by one thread at a time. */
final class StandbyPort implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StandbyPort.class);

    private final Node.Builder settings;
    private final Logins logins;
    private @Nullable WebServer server;

    StandbyPort(Node.Builder settings, Logins logins) {
        this.settings = settings;
        this.logins = logins;
    }

    /** Not before the other has its own port, which may be the same. */
    void open() {
        if (settings.httpPort == 0) {
            return;
        }
        try {
            server = new WebServer(settings.web.host, settings.httpPort, settings.tls);
        } catch (RefusedException taken) {
            LOG.debug("this node answers no probes while it stands by: {}", taken.getMessage());
            return;
        }
        server.serve(new Dispatcher(
                MonitoringRoutes.standingBy(),
                new SameOrigin(settings.tls == null ? "http" : "https", false, List.of()),
                new Sessions(logins, settings.clock, settings.httpPort, settings.tls != null)));
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
            server = null;
        }
    }
}
