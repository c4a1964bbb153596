package org.ontobus.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Three nodes that suffer some faults, two at a time, and are then healed and drained. Each fault's share of the events is published in a rush that begins just before it. */
final class Trial implements AutoCloseable {
    private static final int LANES = 2;
    private static final int MOST_LATE_SUBSCRIBERS = 6;
    private static final int PLAIN_PER_SECOND = 40;
    private static final int TRANSACTED_PER_SECOND = 80;
    private static final int LOG_LINES = 60;
    private static final int WARM_UP = 100;
    private static final int ROUNDS_PER_VERDICT = 150;

    final History history = new History();

    private final Random random;
    private final List<Site> sites = new ArrayList<>();
    private final List<Publisher> publishers = new ArrayList<>();
    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private final List<Subscriber> late = new ArrayList<>();
    private final AtomicInteger due = new AtomicInteger(WARM_UP);
    private final Path diary;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Thread onExit = new Thread(this::endProcesses);

    private interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    /** In a chain, b is in the middle. The registrar is a. */
    Trial(Path folder, boolean chain, long seed) throws IOException {
        random = new Random(seed);
        Types.writeTo(folder.resolve("schemas"));
        diary = Files.writeString(folder.resolve("faults.log"), "");
        for (String name : List.of("a", "b", "c")) {
            sites.add(new Site(name, folder, folder.resolve("schemas"), chain));
        }
        sites.get(1).linkTo(sites.get(0));
        sites.get(2).linkTo(sites.get(1));
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Publishes until the faults are over, and so many sends are acknowledged. */
    void run(List<Fault> faults, int events) throws Exception {
        for (Site site : sites) {
            site.launch();
        }
        for (Site site : sites) {
            site.active().await("ready");
        }
        subscribe();
        await("the subscriptions are covered", this::isCovered);
        for (Site site : sites) {
            publishers.add(new Publisher(site, history, random.nextLong(), false, PLAIN_PER_SECOND, this::isRush));
            publishers.add(new Publisher(site, history, random.nextLong(), true, TRANSACTED_PER_SECOND, this::isRush));
        }
        publishers.forEach(Client::start);
        await("events flow", () -> !isRush());
        boolean whole = suffer(faults, events / Math.max(1, faults.size()));
        await("the late subscriptions are covered", this::isCovered);
        due.set(Math.max(whole ? events : 0, history.acknowledged.get() + WARM_UP));
        await("enough is published", () -> !isRush());
        drain();
    }

    /** The faults, the clients, and the ends of the nodes' logs. */
    String account() throws IOException, InterruptedException {
        StringBuilder text = new StringBuilder(Files.readString(diary));
        history.subscriptions.forEach(each -> text.append(each.interest).append('\n'));
        Stream.concat(publishers.stream(), subscribers.stream())
                .forEach(each -> text.append(each).append('\n'));
        for (Site site : sites) {
            text.append(site.name)
                    .append(": ")
                    .append(site.status().path("grid"))
                    .append('\n');
            for (Server server : site.servers) {
                List<String> lines = Files.readAllLines(server.log, StandardCharsets.ISO_8859_1);
                text.append("== ").append(server.log).append('\n');
                lines.stream()
                        .skip(Math.max(0, lines.size() - LOG_LINES))
                        .forEach(line -> text.append(line, 0, Math.min(300, line.length()))
                                .append('\n'));
            }
        }
        return text.toString();
    }

    @Override
    public void close() throws InterruptedException {
        publishers.forEach(Client::end);
        subscribers.forEach(Client::end);
        threads.shutdownNow();
        threads.awaitTermination(Server.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        endProcesses();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private void subscribe() {
        History.Subscription work = history.begin(
                new Interest("work", "Reading", "", Interest.Filter.sql(60, "alder"), Interest.Format.JSONLD, true));
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            String from = sites.get((i + 2) % sites.size()).name;
            Interest.Format format = List.of(Interest.Format.JSONLD, Interest.Format.TURTLE, Interest.Format.NTRIPLES)
                    .get(i);
            add(site, work, Subscriber.Habit.FITFUL);
            add(
                    site,
                    history.begin(new Interest(
                            site.name + "-all", "Signal", "", Interest.Filter.NONE, Interest.Format.ORIGINAL, false)),
                    i == 1 ? Subscriber.Habit.FITFUL : Subscriber.Habit.STEADY);
            add(
                    site,
                    history.begin(new Interest(
                            site.name + "-absent", "Signal", "", Interest.Filter.from(from), format, false)),
                    Subscriber.Habit.ABSENT);
            add(
                    site,
                    history.begin(new Interest(
                            site.name + "-alarms",
                            "Alarm",
                            "eu.#",
                            Interest.Filter.xpath(50, "birch"),
                            i == 0 ? Interest.Format.RDFXML : format,
                            false)),
                    i == 1 ? Subscriber.Habit.STEADY : Subscriber.Habit.FITFUL);
        }
    }

    private Subscriber add(Site site, History.Subscription subscription, Subscriber.Habit habit) {
        Subscriber subscriber = new Subscriber(site, history, random.nextLong(), subscription, habit);
        subscribers.add(subscriber);
        subscriber.start();
        return subscriber;
    }

    /** Once there are enough, the first two keep changing their minds. */
    private synchronized void subscribeLate() {
        Interest interest = Interest.random("late-" + history.subscriptions.size(), history.types.names(), random);
        if (late.size() < MOST_LATE_SUBSCRIBERS) {
            Site site = sites.get(random.nextInt(sites.size()));
            late.add(add(
                    site,
                    history.begin(interest),
                    List.of(Subscriber.Habit.values()).get(late.size() % 3)));
        } else {
            late.get(random.nextInt(2)).changeTo(interest);
        }
    }

    private boolean isRush() {
        return history.acknowledged.get() < due.get();
    }

    /** Returns whether it went through all. */
    private boolean suffer(List<Fault> faults, int eventsEach) throws Exception {
        Queue<Fault> left = new ConcurrentLinkedQueue<>(faults);
        List<Future<?>> lanes = new ArrayList<>();
        boolean whole = true;
        for (int lane = 0; lane < LANES; lane++) {
            lanes.add(threads.submit(() -> {
                for (Fault fault = left.poll(); fault != null; fault = left.poll()) {
                    due.updateAndGet(before -> Math.max(before, history.acknowledged.get()) + eventsEach);
                    Thread.sleep(300 + fault.millis() % 1000);
                    note("begins " + fault + " on " + sites.get(fault.site()).name);
                    fault.strike(sites, history.types, this::subscribeLate);
                    note("healed " + fault);
                }
                return null;
            }));
        }
        for (int round = 1; !lanes.isEmpty(); round++) {
            if (round % ROUNDS_PER_VERDICT == 0 && !new Verdict(history, false).violations.isEmpty()) {
                note("the promise is broken already, so the other faults are left out");
                left.clear();
                whole = false;
            }
            for (Iterator<Future<?>> each = lanes.iterator(); each.hasNext(); ) {
                Future<?> lane = each.next();
                if (lane.isDone()) {
                    lane.get();
                    each.remove();
                }
            }
            isCovered();
            Thread.sleep(400);
        }
        return whole;
    }

    private void drain() throws IOException, InterruptedException {
        note("draining");
        publishers.forEach(Client::end);
        subscribers.forEach(Subscriber::drain);
        for (Publisher publisher : publishers) {
            assertThat(publisher.awaitEnd(Server.PATIENCE))
                    .as("%s ends", publisher)
                    .isTrue();
        }
        // Once for each node, since an event may be on its way from one that is asked later to one that was asked
        // already.
        await("all is drained", () -> {
            long before = history.latest();
            for (int round = 0; round < sites.size(); round++) {
                if (!isEmpty()) {
                    return false;
                }
            }
            return history.latest() == before;
        });
        await("the nodes have one ontology", () -> {
            Set<String> versions = new HashSet<>();
            for (Site site : sites) {
                versions.add(site.status().path("ontology").asText());
            }
            return versions.size() == 1 && !versions.contains("");
        });
        note("drained");
    }

    private boolean isCovered() throws InterruptedException {
        boolean all = true;
        for (Subscriber subscriber : subscribers) {
            all &= subscriber.isCoveredOn(sites.size());
        }
        return all;
    }

    private boolean isEmpty() throws InterruptedException {
        for (Site site : sites) {
            JsonNode status = site.status();
            if (status.isMissingNode()
                    || status.path("grid").path("waiting").asLong() > 0
                    || status.findValues("backlog").stream().anyMatch(backlog -> backlog.asLong() > 0)) {
                return false;
            }
        }
        return subscribers.stream().allMatch(Subscriber::isListening);
    }

    /** For as long as events move. Whatever does not move is a stall, since nothing is broken any more. */
    private void await(String what, Condition condition) throws IOException, InterruptedException {
        Instant last = Instant.now().plus(Server.PATIENCE.multipliedBy(5));
        Instant moved = Instant.now();
        for (long seen = -1; !condition.holds(); Thread.sleep(100)) {
            for (Site site : sites) {
                site.active().checkAlive();
            }
            moved = seen == history.latest() ? moved : Instant.now();
            seen = history.latest();
            if (Instant.now().isAfter(moved.plus(Server.PATIENCE.dividedBy(2)))
                    || Instant.now().isAfter(last)) {
                for (Site site : sites) {
                    note(site.name + " stands at " + site.status());
                    site.active().dumpThreads();
                }
                throw new AssertionError("the grid stalled before " + what);
            }
        }
    }

    private synchronized void note(String what) throws IOException {
        String line = "%s, event %d: %s%n".formatted(Instant.now(), history.sends.size(), what);
        Files.writeString(diary, line, StandardOpenOption.APPEND);
    }

    private void endProcesses() {
        for (Site site : sites) {
            try {
                site.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
