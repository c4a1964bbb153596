package org.ontobus.broker;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.Tuning;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.http.SameOrigin;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.broker.registering.Membership;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.webhooks.AllowedHosts;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;

/** A running broker, alone or in a grid. Clients use its {@link #url}, and it is managed at its {@link #httpUrl}. Safe for any thread. */
public final class Node implements AutoCloseable {
    private final Assembly parts;

    private Node(Assembly parts) {
        this.parts = parts;
    }

    /** A node that keeps all it must remember in this folder, which is made if it is missing. */
    public static Builder builder(Path data) {
        return new Builder(data);
    }

    /** The address for JMS clients. */
    public String url() {
        return parts.url;
    }

    public URI httpUrl() {
        return parts.httpUrl;
    }

    public Ontology ontology() {
        return parts.services.router().ontology();
    }

    /** Its schemas, which can be changed while it runs. */
    @ApiStatus.Internal
    public Registry schemas() {
        return parts.services.registry();
    }

    /** Its rules, which can be changed while it runs. */
    @ApiStatus.Internal
    public Deployments rules() {
        return parts.rules;
    }

    /** The continuous queries of its grid. */
    @ApiStatus.Internal
    public ContinuousQueries queries() {
        return parts.querying.queries();
    }

    /** The members of its grid, and their registrar. */
    @ApiStatus.Internal
    public Membership members() {
        return parts.follower.membership();
    }

    /** Purges, removes and limits the subscriptions of its grid. */
    @ApiStatus.Internal
    public Upkeep subscriptions() {
        return parts.services.upkeep();
    }

    /** Lists and cancels the active events of its grid. */
    @ApiStatus.Internal
    public ActiveEvents active() {
        return parts.services.active();
    }

    /** Publishes again those of the refused messages that are accepted now. */
    @ApiStatus.Internal
    public Resend.Outcome resend(Resend wanted) {
        return parts.services.resend().apply(wanted, User.ANYONE);
    }

    /** Its state, with all its subscriptions. */
    @ApiStatus.Internal
    public Status status() {
        return status(Listing.ALL);
    }

    @ApiStatus.Internal
    public Status status(Listing listing) {
        return parts.routingStatus(listing).with(parts.rules.status());
    }

    /** Shows how documents would fare with a subscription. Nothing is published. */
    @ApiStatus.Internal
    public Explanation explain(Question question) {
        return parts.services.router().onlooker().explain(question, User.ANYONE);
    }

    /** Reads the file of users now, as the node does by itself every second. */
    @ApiStatus.Internal
    public void reloadUsers() {
        parts.admitting.reload();
    }

    /** Waits until the node is closed or its storage fails, and returns the reason for a failure. */
    public Optional<String> awaitStop() throws InterruptedException {
        return parts.broker.awaitStop();
    }

    @Override
    public void close() {
        parts.close();
    }

    /** The settings of a node, each with a default. */
    public static final class Builder {
        final Path data;

        @Nullable
        Schemas schemas;

        boolean resetSchemas;

        @Nullable
        List<RuleFile> rules;

        boolean resetRules;
        Tuning tuning = Tuning.NONE;
        Allowance allowance = Allowance.DEFAULT;
        Conduct queries = Conduct.USUAL;
        int lateCapacity = 1000;
        LongSupplier ticker = System::nanoTime;
        UnaryOperator<Transport> transport = UnaryOperator.identity();
        String name = Assembly.DEFAULT_NAME;
        String host = Assembly.LOOPBACK;
        int port = 61616;

        @Nullable
        SSLContext tls;

        final List<Endpoint> peers = new ArrayList<>();

        @Nullable
        Endpoint advertised;

        String registrar = "";
        String secret = "";
        boolean chain;
        boolean backup;
        Consumer<String> onStandby = url -> {};
        Duration stuckAfter = Duration.ofSeconds(15);
        int httpPort = 8161;
        final WebSettings web = new WebSettings();
        final AccessSettings access = new AccessSettings();
        Limits limits = Limits.DEFAULT;
        Duration repeatWindow = Duration.ofHours(24);
        int rejectedCapacity = 1000;
        Bounds bounds = Bounds.DEFAULT;
        Capacity capacity = Capacity.DEFAULT;

        @Nullable
        LongSupplier freeDisk;

        Duration expiryScan = Duration.ofSeconds(30);
        InstantSource clock = InstantSource.system();

        private Builder(Path data) {
            this.data = data;
        }

        /** These replace those of the last start. What was pushed stays, but for files of which these have a changed version. */
        public Builder schemas(Schemas value) {
            schemas = value;
            return this;
        }

        /**
         * The same from files and folders, which are read at once.
         *
         * @throws RefusedException if one cannot be read
         */
        public Builder schemas(Path... paths) {
            return schemas(Schemas.read(List.of(paths)));
        }

        /** Whether to drop all that was pushed, and start with the given schemas alone. */
        public Builder resetSchemas(boolean value) {
            resetSchemas = value;
            return this;
        }

        /**
         * Files and folders of rules, which are read at once. They replace those of the last start, and one that is unchanged keeps
         * its state. What was added stays, unless these have a changed rule of its name.
         *
         * @throws RefusedException if one cannot be read
         */
        public Builder rules(Path... paths) {
            return rules(Rules.read(List.of(paths)));
        }

        @ApiStatus.Internal
        public Builder rules(List<RuleFile> value) {
            rules = List.copyOf(value);
            return this;
        }

        /** Whether to drop all rules that were added, and start with the given ones alone. */
        public Builder resetRules(boolean value) {
            resetRules = value;
            return this;
        }

        /** How much each rule may use before it is suspended. */
        @ApiStatus.Internal
        public Builder allowance(Allowance value) {
            allowance = value;
            return this;
        }

        /** Where its continuous queries run, and how it passes its events to those of other nodes. */
        @ApiStatus.Internal
        public Builder queries(Conduct value) {
            queries = value;
            return this;
        }

        /** How many late events {@code ontobus.late} keeps before it drops the oldest. */
        @ApiStatus.Internal
        public Builder lateCapacity(int value) {
            lateCapacity = value;
            return this;
        }

        /** Nanoseconds since any fixed point, by which the rules measure how long their sources are silent. */
        @ApiStatus.Internal
        public Builder ticker(LongSupplier value) {
            ticker = value;
            return this;
        }

        /** Stands between the rules and the broker, for a test to make it slow or fail. */
        Builder transport(UnaryOperator<Transport> value) {
            transport = value;
            return this;
        }

        public Builder name(String value) {
            name = value;
            return this;
        }

        /** Adds a node to link to, as {@code HOST:PORT}. It need not be up, or name this one. */
        public Builder peer(String address) {
            peers.add(Endpoint.parse(address));
            return this;
        }

        /** Whether to pass events on between its neighbours, instead of having them link to each other. */
        public Builder chain(boolean value) {
            chain = value;
            return this;
        }

        /** The name of the node that orders the grid's changes of schemas, rules and members. */
        public Builder registrar(String value) {
            registrar = value;
            return this;
        }

        /** The address that the port for clients and other nodes is bound to. HTTP has its own: {@link #httpHost}. */
        public Builder host(String value) {
            host = Endpoint.host(value);
            return this;
        }

        /** Makes both ports take only TLS, and checks other nodes by this trust. */
        public Builder tls(SSLContext value) {
            tls = value;
            return this;
        }

        /** The file of users and their rights. All must then log in. Changes to it are followed while the node runs. */
        public Builder users(Path file) {
            access.users = file;
            return this;
        }

        /** A JAAS configuration, whose entry {@code ontobus} checks those who have no password in the file of users. */
        public Builder jaas(Path file) {
            access.jaas = file;
            return this;
        }

        /** Whether it may listen beyond loopback without users, so that whoever reaches it may do all. */
        public Builder insecure(boolean value) {
            access.insecure = value;
            return this;
        }

        /** What the nodes of a grid prove themselves with. It is needed beyond loopback. */
        public Builder secret(String value) {
            secret = value;
            return this;
        }

        /** Where other nodes reach this one, as {@code HOST:PORT}, if that is not where it listens. */
        public Builder advertise(String address) {
            advertised = Endpoint.parse(address);
            return this;
        }

        /** Whether it is the backup of the node that has the same folder. It then takes that one's name and place in the grid. */
        public Builder backup(boolean value) {
            backup = value;
            return this;
        }

        /** Is told the node's URL, once, if it stands by while the other of its pair serves. A backup always tells it. */
        public Builder onStandby(Consumer<String> value) {
            onStandby = value;
            return this;
        }

        /** How long a link's backlog may stand still before the node counts as unhealthy. */
        public Builder stuckAfter(Duration value) {
            stuckAfter = value;
            return this;
        }

        /** The port for JMS clients and other nodes; 0 takes a free one. */
        public Builder port(int value) {
            port = value;
            return this;
        }

        /** The HTTP port; 0 takes a free one. */
        public Builder httpPort(int value) {
            httpPort = value;
            return this;
        }

        /** The address that the HTTP port is bound to, which is loopback by default. */
        public Builder httpHost(String value) {
            web.host = Endpoint.host(value);
            return this;
        }

        /** Adds an origin under which browsers reach the HTTP port, such as a proxy's {@code https://bus.example.org}. */
        public Builder httpOrigin(String value) {
            web.origins.add(SameOrigin.parse(value));
            return this;
        }

        /** Lets webhooks go to a name, to {@code *.DOMAIN}, an address or a network, each perhaps with {@code :PORT}. By default they go nowhere. */
        public Builder allowWebhooksTo(String host) {
            web.webhookHosts.add(AllowedHosts.Entry.parse(host));
            return this;
        }

        /** Checks the servers of webhooks by this trust, instead of the JVM's. */
        public Builder webhookTrust(SSLContext value) {
            web.webhookTrust = value;
            return this;
        }

        /**
         * Sets a limit by its configuration key: {@code page-after}, {@code min-free-disk}, or a {@code max-} key that is a size or a
         * count, but for {@code max-stream-rate}. Sizes are in bytes.
         *
         * @throws IllegalArgumentException if there is none such, or the value is out of its range
         */
        public Builder limit(String key, long value) {
            NamedLimits.set(this, key, value);
            return this;
        }

        @ApiStatus.Internal
        public Builder limits(Limits value) {
            limits = value;
            return this;
        }

        /** How long an event with a key keeps an identical repeat from being delivered; zero lets all through. */
        public Builder repeatWindow(Duration value) {
            repeatWindow = value;
            return this;
        }

        /** How much may wait for subscribers, links and rules. */
        @ApiStatus.Internal
        public Builder bounds(Bounds value) {
            bounds = value;
            return this;
        }

        /** How many active events it keeps before it drops the oldest. */
        @ApiStatus.Internal
        public Builder active(Capacity value) {
            capacity = value;
            return this;
        }

        /** Tells how many bytes the disk has free, for a test to make it seem full. */
        Builder freeDisk(LongSupplier value) {
            freeDisk = value;
            return this;
        }

        /** How many refused messages {@code ontobus.rejected} keeps before it drops the oldest. */
        @ApiStatus.Internal
        public Builder rejectedCapacity(int value) {
            rejectedCapacity = value;
            return this;
        }

        /** How often messages whose time to live is over are taken out of the backlogs. None is ever delivered. */
        public Builder expiryScan(Duration value) {
            expiryScan = value;
            return this;
        }

        /**
         * Passes a setting on to Artemis, by its name in the broker properties.
         *
         * @throws RefusedException if there is none such, or it would undo a guarantee
         */
        public Builder artemis(String key, String value) {
            tuning = tuning.with(key, value);
            return this;
        }

        /**
         * Checks the settings and the files that they name, and returns the warnings. It opens no port and writes nothing.
         *
         * @throws RefusedException with all that is wrong
         */
        public List<Problem> check() {
            return Preflight.check(this);
        }

        public Builder clock(InstantSource value) {
            clock = value;
            return this;
        }

        /**
         * Starts the node, which takes clients once this returns. While the other of its pair serves, this waits.
         *
         * @throws RefusedException if the schemas or the rules are wrong, or a port or the folder cannot be had
         * @throws CancellationException if the thread is interrupted while it waits
         */
        public Node start() {
            return new Node(new Assembly(this));
        }
    }
}
