package org.ontobus.broker;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.artemis.Broker;
import org.ontobus.broker.artemis.clustering.Network;
import org.ontobus.broker.console.Console;
import org.ontobus.broker.correlating.RuleThread;
import org.ontobus.broker.correlating.Uptime;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.deploying.RuleStartup;
import org.ontobus.broker.evolution.Startup;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.GridSettings;
import org.ontobus.broker.http.GridRoutes;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.http.Routes;
import org.ontobus.broker.querying.QuerySettings;
import org.ontobus.broker.querying.Querying;
import org.ontobus.broker.registering.Follower;
import org.ontobus.broker.registering.Holdings;
import org.ontobus.broker.registering.Registrar;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.storage.Card;
import org.ontobus.broker.storage.DataFolder;
import org.ontobus.broker.storage.GridStore;
import org.ontobus.broker.storage.RuleStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds a node's parts in the order that they need each other, and stops them in reverse. */
final class Assembly {
    static final String DEFAULT_NAME = "ontobus";
    private static final Logger LOG = LoggerFactory.getLogger(Assembly.class);
    static final String LOOPBACK = "127.0.0.1";

    private final String name;
    private final Deque<Runnable> stops = new ArrayDeque<>();
    final Admitting admitting;
    final Logins logins;
    final Broker broker;
    final Broker.Services services;
    final Deployments rules;
    final Querying querying;
    private final Grid grid;
    final Follower follower;
    final String url;
    final URI httpUrl;

    Assembly(Node.Builder settings) {
        Exposure.check(settings).forEach(LOG::warn);
        admitting = new Admitting(settings);
        logins = admitting.logins;
        // Compiled first, so that a wrong schema leaves the data folder untouched.
        Ontology given = settings.schemas == null ? null : settings.schemas.compile();
        try (PortHold port = new PortHold(settings.host, settings.port)) {
            DataFolder folder = DataFolder.open(settings.data, settings.backup);
            stops.push(folder::close);
            Endpoint bound = new Endpoint(settings.host, port.number());
            Endpoint advertised = Objects.requireNonNullElse(settings.advertised, bound);
            url = "tcp://" + (bound.isWildcard() ? advertised : bound)
                    + (settings.tls == null ? "" : "?sslEnabled=true");
            StandbyPort standby = new StandbyPort(settings, logins);
            stops.push(standby::close);
            Pairing pairing = pair(settings, folder, advertised, url, standby);
            Card card = pairing.card();
            name = card.name();
            broker = Broker.start(
                    name,
                    folder.path(),
                    new Network(bound, advertised, admitting.secret, settings.tls, card.chain()),
                    settings.backup,
                    () -> {
                        refuseResets(settings);
                        pairing.await();
                    },
                    settings.rejectedCapacity,
                    settings.lateCapacity,
                    settings.expiryScan,
                    logins,
                    settings.tuning,
                    settings.bounds);
            stops.push(broker::close);
            broker.numberFrom(settings.clock.instant());
            stops.push(pairing::close);
            if (settings.backup) {
                pairing.sayStandby();
            }
            grid = new Grid(
                    new GridSettings(
                            name, List.copyOf(settings.peers), card.chain(), card.registrar(), settings.stuckAfter),
                    broker.wires(),
                    new GridStore(broker.journal()),
                    settings.clock,
                    System::nanoTime);
            SchemaStore schemas = new SchemaStore(broker.journal());
            RuleStore ruleStore = new RuleStore(broker.journal(), schemas);
            Registrar registrar = new Registrar(grid, schemas, ruleStore, settings.clock);
            // Under another node's log, what this one is given changes nothing here. Its rules go to the registrar.
            boolean follows = grid.logbook().isFollowing();
            boolean defers = follows
                    || (grid.logbook().charter() == null && !List.of("", name).contains(card.registrar()));
            Startup startup =
                    Startup.plan(schemas, follows ? null : given, settings.resetSchemas && !follows, settings.clock);
            // Nothing is stored until the rules are known to be right too.
            RuleStartup ruleStartup = new RuleStartup(
                    ruleStore,
                    schemas,
                    startup,
                    defers ? null : settings.rules,
                    settings.resetRules && !follows,
                    settings.limits);
            startup.store();
            Uptime uptime = new Uptime(settings.clock, settings.ticker);
            Timeline timeline = new Timeline(settings.clock);
            services = broker.route(
                    new Routing(
                            startup.ontology(),
                            settings.limits,
                            settings.repeatWindow,
                            settings.clock,
                            RandomIds::next,
                            logins),
                    schemas,
                    grid,
                    registrar,
                    settings.capacity,
                    Objects.requireNonNullElse(settings.freeDisk, folder.path().toFile()::getUsableSpace),
                    uptime::restamp,
                    timeline);
            admitting.join(broker, services, grid);
            stops.push(admitting::close);
            querying = new Querying(
                    services.queries(),
                    grid,
                    services.registry(),
                    new QuerySettings(settings.queries, settings.limits, timeline));
            RuleThread ruleThread = new RuleThread(
                    settings.transport.apply(services.transport()),
                    services.router(),
                    settings.limits,
                    settings.allowance,
                    uptime);
            stops.push(ruleThread::close);
            stops.push(grid::close);
            stops.push(querying::close);
            rules = new Deployments(
                    ruleStartup,
                    ruleStore,
                    services.registry(),
                    ruleThread,
                    grid,
                    registrar,
                    settings.limits,
                    settings.clock);
            follower = new Follower(
                    grid,
                    registrar,
                    new Holdings(folder, schemas, ruleStore, services.registry(), rules),
                    Objects.requireNonNullElse(settings.schemas, Schemas.NONE),
                    Objects.requireNonNullElse(settings.rules, List.of()));
            stops.push(follower::close);
            List<Route> console = Console.routes(
                    grid,
                    services.router(),
                    () -> routingStatus(Listing.NONE),
                    rules,
                    broker.rejections(settings.limits, services.router()::ontology),
                    broker.meshes(settings.limits, settings.clock),
                    settings.limits,
                    settings.clock);
            port.close();
            broker.listen();
            follower.join(services.advertisements()::handOver);
            standby.close();
            WebPort http = new WebPort(settings, logins, services, broker.journal(), url);
            stops.push(http::close);
            Monitor monitor = new Monitor(this, ruleThread, settings.bounds.minFreeDisk());
            http.serve(new Routes(
                            this::routingStatus,
                            services.router(),
                            services.registry(),
                            services.resend(),
                            services.advertisements(),
                            services.upkeep(),
                            services.active(),
                            rules,
                            querying.queries(),
                            new GridRoutes(follower.membership(), grid.logbook(), services.router()::ontology),
                            Stream.concat(console.stream(), monitor.routes().stream())
                                    .toList())
                    .all());
            stops.push(grid::leave);
            httpUrl = http.url;
            pairing.serve(broker.wires()::announceBackup);
            ruleThread.release();
            querying.start();
            broker.open();
            monitor.serving();
            stops.push(monitor::stopping);
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new CancellationException("the node was interrupted before it served");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** It never waits for the rules' thread. */
    Status routingStatus(Listing listing) {
        // These name subscriptions, types and users.
        boolean withWarnings = listing.viewer().mayAll(Right.ADMINISTER);
        PressureStatus pressure = services.pressure().get();
        List<String> warnings = new ArrayList<>(withWarnings ? follower.warnings() : List.of());
        warnings.addAll(withWarnings ? admitting.disagreements() : List.of());
        warnings.addAll(withWarnings && listing.limit() > 0 ? admitting.warnings(services) : List.of());
        return services.router()
                .onlooker()
                .status(name, broker.isHealthy(), broker.rejectedDropped(), listing)
                .with(
                        withWarnings
                                ? pressure
                                : new PressureStatus(
                                        pressure.diskFree(),
                                        pressure.refused(),
                                        pressure.dropped(),
                                        pressure.dead(),
                                        List.of()))
                .with(services.lifecycle().get())
                .with(GridReport.of(grid, services, warnings));
    }

    synchronized void close() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
    }

    private static Pairing pair(
            Node.Builder settings, DataFolder folder, Endpoint advertised, String url, StandbyPort standby)
            throws InterruptedException {
        Pairing pairing = new Pairing(
                folder,
                new Card(settings.name, settings.chain, settings.registrar, advertised.toString(), ""),
                () -> settings.onStandby.accept(url),
                standby::open);
        if (settings.backup) {
            refuseResets(settings);
            pairing.followPrimary();
            String name = pairing.card().name();
            if (!List.of(DEFAULT_NAME, name).contains(settings.name)) {
                LOG.warn("a backup goes by its primary's name, which is {}", Problem.printable(name));
            }
        }
        return pairing;
    }

    private static void refuseResets(Node.Builder settings) {
        if (settings.resetSchemas || settings.resetRules) {
            throw new RefusedException(
                    Code.UNSUPPORTED,
                    "a node that stands by cannot reset schemas or rules, since it would drop them at a failover; stop the backup, and start the primary alone");
        }
    }
}
