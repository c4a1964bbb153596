package org.ontobus.broker;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.Broker;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Startup;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.http.HttpApi;
import org.ontobus.broker.http.Routes;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.storage.DataFolder;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Limits;

/** A running broker with its HTTP port, both on loopback. Safe for any thread. */
public final class Node implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final String name;
    private final Deque<Runnable> stops = new ArrayDeque<>();
    private final Broker broker;
    private final Broker.Services services;
    private final int port;
    private final int httpPort;

    private Node(Builder settings) {
        name = settings.name;
        // Compiled first, so that a wrong schema leaves the data folder untouched.
        Ontology given = settings.schemas == null ? null : settings.schemas.compile();
        try {
            DataFolder folder = DataFolder.open(settings.data);
            stops.push(folder::close);
            broker = Broker.start(name, folder.path(), settings.rejectedCapacity, settings.expiryScan);
            stops.push(broker::close);

            SchemaStore schemas = new SchemaStore(broker.journal());
            Ontology ontology = Startup.ontology(schemas, given, settings.resetSchemas, settings.clock);
            services = broker.route(
                    new Routing(ontology, settings.limits, settings.repeatWindow, settings.clock, RandomIds::next),
                    schemas);
            HttpApi http = HttpApi.start(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), settings.httpPort),
                    new Routes(
                            this::status,
                            this::explain,
                            services.registry(),
                            services.resend(),
                            services.advertisements()));
            stops.push(http::close);
            httpPort = http.port();
            port = broker.listen(HOST, settings.port);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** A node that keeps all it must remember in this folder, which is made if it is missing. */
    public static Builder builder(Path data) {
        return new Builder(data);
    }

    /** The address for JMS clients. */
    public String url() {
        return "tcp://" + HOST + ":" + port;
    }

    public URI httpUrl() {
        return URI.create("http://" + HOST + ":" + httpPort);
    }

    public Ontology ontology() {
        return services.router().ontology();
    }

    /** Its schemas, which can be changed while it runs. */
    public Registry schemas() {
        return services.registry();
    }

    /** Publishes again those of the refused messages that are accepted now. */
    public Resend.Outcome resend(Resend wanted) {
        return services.resend().apply(wanted);
    }

    /** Its state, with all its subscriptions. */
    public Status status() {
        return status(Listing.ALL);
    }

    public Status status(Listing listing) {
        return services.router().status(name, broker.isHealthy(), broker.rejectedDropped(), listing);
    }

    /** Shows how documents would fare with a subscription. Nothing is published. */
    public Explanation explain(Question question) {
        return services.router().explain(question);
    }

    /** Waits until the node is closed or its storage fails, and returns the reason for a failure. */
    public Optional<String> awaitStop() throws InterruptedException {
        return broker.awaitStop();
    }

    @Override
    public synchronized void close() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
    }

    /** The settings of a node, each with a default. */
    public static final class Builder {
        private final Path data;
        private @Nullable Schemas schemas;
        private boolean resetSchemas;
        private String name = "ontobus";
        private int port = 61616;
        private int httpPort = 8161;
        private Limits limits = Limits.DEFAULT;
        private Duration repeatWindow = Duration.ofHours(24);
        private int rejectedCapacity = 1000;
        private Duration expiryScan = Duration.ofSeconds(30);
        private InstantSource clock = InstantSource.system();

        private Builder(Path data) {
            this.data = data;
        }

        /** These replace those of the last start. What was pushed stays, but for files of which these have a changed version. */
        public Builder schemas(Schemas value) {
            schemas = value;
            return this;
        }

        /** Whether to drop all that was pushed, and start with the given schemas alone. */
        public Builder resetSchemas(boolean value) {
            resetSchemas = value;
            return this;
        }

        public Builder name(String value) {
            name = value;
            return this;
        }

        /** The port for JMS clients; 0 takes a free one. */
        public Builder port(int value) {
            port = value;
            return this;
        }

        /** The HTTP port; 0 takes a free one. */
        public Builder httpPort(int value) {
            httpPort = value;
            return this;
        }

        public Builder limits(Limits value) {
            limits = value;
            return this;
        }

        /** How long an event with a key keeps an identical repeat from being delivered; zero lets all through. */
        public Builder repeatWindow(Duration value) {
            repeatWindow = value;
            return this;
        }

        /** How many refused messages {@code ontobus.rejected} keeps before it drops the oldest. */
        public Builder rejectedCapacity(int value) {
            rejectedCapacity = value;
            return this;
        }

        /** How often messages whose time to live is over are taken out of the backlogs. None is ever delivered. */
        public Builder expiryScan(Duration value) {
            expiryScan = value;
            return this;
        }

        public Builder clock(InstantSource value) {
            clock = value;
            return this;
        }

        /**
         * Starts the node, which takes clients once this returns.
         *
         * @throws RefusedException if the schemas are wrong, or a port or the folder cannot be had
         */
        public Node start() {
            return new Node(this);
        }
    }
}
