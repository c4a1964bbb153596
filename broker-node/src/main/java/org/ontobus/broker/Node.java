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
import org.ontobus.broker.http.HttpApi;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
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
    private final Router<?> router;
    private final int port;
    private final int httpPort;

    private Node(Builder settings) {
        name = settings.name;
        // Compiled first, so that a wrong schema leaves the data folder untouched.
        Ontology given = settings.schemas == null ? null : settings.schemas.compile();
        try {
            DataFolder folder = DataFolder.open(settings.data);
            stops.push(folder::close);
            broker = Broker.start(name, folder.path(), settings.rejectedCapacity);
            stops.push(broker::close);

            SchemaStore schemas = new SchemaStore(broker.journal());
            Ontology ontology = given != null ? given : schemas.load().compile();
            if (settings.schemas != null) {
                schemas.save(settings.schemas);
            }
            router = broker.route(
                    new Routing(ontology, settings.limits, settings.repeatWindow, settings.clock, RandomIds::next));

            HttpApi http = HttpApi.start(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), settings.httpPort), this::status);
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
        return router.ontology();
    }

    public Status status() {
        return router.status(name, broker.isHealthy(), broker.rejectedDropped());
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
        private String name = "ontobus";
        private int port = 61616;
        private int httpPort = 8161;
        private Limits limits = Limits.DEFAULT;
        private Duration repeatWindow = Duration.ofHours(24);
        private int rejectedCapacity = 1000;
        private InstantSource clock = InstantSource.system();

        private Builder(Path data) {
            this.data = data;
        }

        /** These replace the schemas that the folder has stored. Without any, the stored ones are used. */
        public Builder schemas(Schemas value) {
            schemas = value;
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
