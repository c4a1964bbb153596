package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.correlation.Rules;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Digest;
import org.ontobus.testing.Fixtures;

/**
 * Kills a node's process in mid-window, again and again, while a publisher and a durable subscriber run, and compares what
 * its rules derive with an undisturbed run. Events are ten minutes apart, and no rule has a bound within minutes of a
 * multiple of that, so the seconds that really pass change nothing.
 */
@Tag("long")
class KilledRulesTest {
    private static final long SEED = Long.getLong("seed", 5);
    private static final int KILLS = Integer.getInteger("kills", 4);
    private static final int EVENTS = 900;
    private static final int SILENCED_FROM = 100;
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

    private static final String SCHEMA = Fixtures.PREFIXES + """
            ex:Reading a owl:Class, sh:NodeShape ;
                sh:property [ sh:path ex:gauge ; sh:datatype xsd:string ; sh:maxCount 1 ],
                            [ sh:path ex:level ; sh:datatype xsd:integer ; sh:maxCount 1 ] .""";

    private static final String WINDOW =
            "select gauge, count(*) as n, sum(level) as total from Reading#time(305 min) group by gauge";

    private static final Map<String, String> RULES = Map.of(
            "window.epl", "@Lateness('25m') insert into Load " + WINDOW,
            "rise.epl", """
                @Lateness('25m') insert into Rise select a.gauge as gauge, a.level as low, b.level as high
                from pattern [every a=Reading(level < 4) -> b=Reading(gauge = a.gauge, level > 6) where timer:within(245 min)]""",
            "chained.epl", "insert into Rises select gauge, count(*) as n from Rise#time(605 min) group by gauge",
            "calm.pattern", """
                lateness 25m
                match high = Reading(gauge = $gauge, level > 6) -> no Reading(gauge = $gauge, level > 6) for 185m
                emit new Calm($gauge, high.level)""",
            "floods.incidents", """
                lateness 25m
                from Reading where level > 4
                group by gauge
                wait 33m
                interval 101m
                resolve after 147m""",
            // It shows that the kills do destroy state, and that the comparison would notice.
            "forgetful.epl", "@Volatile @Lateness('25m') insert into Forgotten " + WINDOW);

    @TempDir
    Path folder;

    private volatile String url = "";
    private String httpUrl = "";
    private Served served;

    @BeforeEach
    void prepare() {
        served = new Served(folder, "-Xmx256m");
    }

    @AfterEach
    void kill() throws InterruptedException {
        served.killAll();
    }

    @Test
    void theOutputIsThatOfAnUndisturbedRun() throws Exception {
        Files.writeString(folder.resolve("schema.ttl"), SCHEMA);
        Files.createDirectory(folder.resolve("rules"));
        for (Map.Entry<String, String> rule : RULES.entrySet()) {
            Files.writeString(folder.resolve("rules").resolve(rule.getKey()), rule.getValue());
        }
        Random random = new Random(SEED);
        List<String> events = events(random);
        int stretch = (EVENTS - SILENCED_FROM) / KILLS;
        List<Integer> kills = IntStream.range(0, KILLS)
                .mapToObj(i -> SILENCED_FROM + i * stretch + random.nextInt(stretch))
                .toList();

        Map<String, List<String>> expected;
        try (Node node = Node.builder(folder.resolve("undisturbed"))
                .schemas(Schemas.read(List.of(folder.resolve("schema.ttl"))))
                .rules(Rules.read(List.of(folder.resolve("rules"))))
                .port(0)
                .httpPort(0)
                .start()) {
            url = node.url();
            httpUrl = node.httpUrl().toString();
            expected = run(events, List.of());
        }
        serve();
        Map<String, List<String>> derived = run(events, kills);

        assertThat(expected).containsOnlyKeys("window", "rise", "chained", "calm", "floods", "forgetful", "late");
        assertThat(derived.remove("forgetful")).isNotEqualTo(expected.remove("forgetful"));
        expected.forEach((rule, its) -> {
            assertThat(its).as(rule).hasSizeGreaterThan(10).doesNotHaveDuplicates();
            assertThat(derived.get(rule))
                    .as("%s, with seed %d and kills at %s", rule, SEED, kills)
                    .containsExactlyElementsOf(its);
        });
        List<String> floods = derived.get("floods");
        assertThat(floods).as("incidents of the silenced gauge").anyMatch(body -> body.contains(gauge(0)));
        assertThat(floods.subList(floods.size() / 3, floods.size())).noneMatch(body -> body.contains(gauge(0)));
        assertThat(rules().rules())
                .as("the logs, which the horizons have cut back")
                .allSatisfy(rule -> {
                    assertThat(rule.progress().suspension()).isEmpty();
                    assertThat(rule.progress().logBytes()).isLessThan(EVENTS * gauge(0).length() / 3);
                });
    }

    /** Nearly in order, and now and then too late. */
    private static List<String> events(Random random) {
        return IntStream.range(0, EVENTS)
                .mapToObj(i -> {
                    int step = random.nextInt(60) == 0 ? i - 9 : i % 7 == 3 ? i + 1 : i % 7 == 4 ? i - 1 : i;
                    return Fixtures.PREFIXES
                            + "ex:r%d a ex:Reading ; ex:gauge '%s' ; ex:level %d ; ob:timestamp '%s'^^xsd:dateTime ."
                                    .formatted(
                                            i,
                                            gauge(random.nextInt(4)),
                                            random.nextInt(10),
                                            START.plusSeconds(600L * step));
                })
                .toList();
    }

    /** Long, so that the logs grow quickly. */
    private static String gauge(int number) {
        return ("gauge" + number).repeat(70);
    }

    /** By rule, each derived event's identity and body; and under "late" the rule and identity of each late one. */
    private Map<String, List<String>> run(List<String> events, List<Integer> kills) throws Exception {
        Map<String, List<String>> received = new ConcurrentHashMap<>();
        AtomicBoolean done = new AtomicBoolean();
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            connected(context -> subscribe(context).close());
            Future<?> subscriber = threads.submit(() -> receive(received, done));
            publish(events.subList(0, SILENCED_FROM), new Semaphore(0));
            await(() -> rules().backlog() == 0);
            Run silence = Run.of(
                    "silence",
                    "add",
                    "--node",
                    httpUrl,
                    "--until",
                    "2021-01-01T00:00:00Z",
                    "gauge = '" + gauge(0) + "'");
            assertThat(silence.status()).as(silence.err()).isZero();

            Semaphore sent = new Semaphore(SILENCED_FROM);
            Future<?> publisher = threads.submit(() -> publish(events.subList(SILENCED_FROM, EVENTS), sent));
            int counted = 0;
            for (int point : kills) {
                assertThat(sent.tryAcquire(point - counted, 2, TimeUnit.MINUTES))
                        .isTrue();
                counted = point;
                kill();
                serve();
            }
            publisher.get(2, TimeUnit.MINUTES);
            await(() -> rules().backlog() == 0);
            await(() -> api().status(Listing.ALL).subscriptions().get(0).backlog() == 0);
            done.set(true);
            subscriber.get(2, TimeUnit.MINUTES);
        } finally {
            done.set(true);
            threads.shutdownNow();
        }
        connected(context -> {
            List<String> late = new ArrayList<>();
            for (Enumeration<?> all = context.createBrowser(context.createQueue("ontobus.late"))
                            .getEnumeration();
                    all.hasMoreElements(); ) {
                Message message = (Message) all.nextElement();
                late.add(message.getStringProperty("ob_rule") + " " + message.getStringProperty("ob_id"));
            }
            received.put(
                    "late",
                    late.stream()
                            .filter(each -> !each.startsWith("forgetful"))
                            .sorted()
                            .toList());
        });
        return received;
    }

    /** A send with no answer is repeated, and the node tells by its id whether it has it already. */
    private void publish(List<String> events, Semaphore sent) {
        Deque<String> unsent = new ArrayDeque<>(events);
        connected(context -> {
            while (!unsent.isEmpty()) {
                String id = new Digest().add(unsent.getFirst()).hex(32);
                context.createProducer()
                        .setProperty("_AMQ_DUPL_ID", id)
                        .send(context.createTopic("events"), unsent.getFirst());
                unsent.removeFirst();
                sent.release();
            }
        });
    }

    /** A message whose acknowledgement was lost comes again. An event that was published twice would be two messages. */
    private void receive(Map<String, List<String>> received, AtomicBoolean done) {
        Set<String> messages = new HashSet<>();
        connected(context -> {
            JMSConsumer consumer = subscribe(context);
            while (!done.get()) {
                Message message = consumer.receive(50);
                if (message != null && messages.add(message.getJMSMessageID())) {
                    received.computeIfAbsent(message.getStringProperty("ob_rule"), unused -> new ArrayList<>())
                            .add(message.getStringProperty("ob_id") + " " + message.getBody(String.class));
                }
            }
        });
    }

    private static JMSConsumer subscribe(JMSContext context) {
        return context.createSharedDurableConsumer(context.createTopic("events"), "derived", "ob_rule IS NOT NULL");
    }

    private interface Work {
        void run(JMSContext context) throws JMSException;
    }

    /** Does the work, and again on the next node each time that one dies under it. */
    private void connected(Work work) {
        while (true) {
            String tried = url;
            try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(tried + "?callTimeout=60000");
                    JMSContext context = factory.createContext()) {
                work.run(context);
                return;
            } catch (JMSException | JMSRuntimeException e) {
                await(() -> !url.equals(tried));
            }
        }
    }

    private void serve() throws IOException {
        Process process = served.start(
                "--schemas",
                folder.resolve("schema.ttl").toString(),
                "--rules",
                folder.resolve("rules").toString());
        Served.Urls urls = served.said(process, "ready");
        httpUrl = urls.http();
        url = urls.jms();
    }

    private NodeApi api() {
        return new NodeApi(URI.create(httpUrl));
    }

    private RulesStatus rules() {
        return api().rules();
    }

    private static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline < 0
                            && !Thread.currentThread().isInterrupted())
                    .as("in time")
                    .isTrue();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }
}
