package org.ontobus.correlation.queries;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.ontobus.correlation.queries.hosting.Conduct;
import org.ontobus.correlation.queries.hosting.Host;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.streaming.Sighting;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.correlation.queries.talking.Withdrawals;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** Real hosts on a simulated clock, with notes that are lost, repeated and overtaken, and nodes that crash. */
final class SimulatedGrid implements AutoCloseable {
    static final int STEP_MS = 20;

    final List<Member> nodes = new ArrayList<>();

    /** All that went to each query's topic, as mark and row. */
    final Map<String, List<String>> topics = new HashMap<>();

    double loss;
    long elapsed;

    private final Random random;
    private final boolean chain;
    private final TreeMap<Long, List<Runnable>> agenda = new TreeMap<>();
    private final List<Event> events = new ArrayList<>();

    final class Member implements Company {
        final UUID id = new UUID(0, nodes.size() + 1L);
        final String name = String.valueOf((char) ('a' + nodes.size()));
        final Conduct conduct;
        Host host;
        boolean up;

        /** How long it takes over a note. */
        int slowness;

        /** The nodes that it has no link to for now. */
        private final Set<Member> cut = new HashSet<>();

        private Withdrawals withdrawals;
        private final List<byte[]> disk = new ArrayList<>();
        private final Set<Posting> posted = new HashSet<>();
        private final Map<UUID, Set<Posting>> copies = new HashMap<>();
        private final List<Runnable> held = new ArrayList<>();
        private final List<Runnable> covering = new ArrayList<>();
        private Timeline timeline;
        private Memory memory;
        private Directory directory;

        Member(Conduct conduct) {
            this.conduct = conduct;
        }

        void start() {
            memory = new Memory();
            disk.forEach(memory::restore);
            directory = new Directory();
            withdrawals = new Withdrawals(this);
            timeline = new Timeline(() -> Fixtures.NOON.plusMillis(elapsed));
            posted.clear();
            Sighting.Opener opener = (bytes, ontology) ->
                    new Sighting(events.get(ByteBuffer.wrap(bytes).getInt()), "", stamp -> null, "");
            host = new Host(
                    new Streams.Parts(this, directory, memory, timeline, opener, Limits.DEFAULT),
                    conduct,
                    Stocks.ONTOLOGY,
                    (query, row) -> held.add(() -> topics.computeIfAbsent(query.name(), unused -> new ArrayList<>())
                            .add(row.mark() + row.json())),
                    new Random(random.nextLong()));
            copies.forEach((node, postings) ->
                    postings.forEach(posting -> directory.change(new Directory.Claim(node, posting), true)));
            up = true;
            commit();
            nodes.forEach(this::copyFrom);
        }

        /** What was not committed is lost. */
        void crash() {
            up = false;
            held.clear();
            covering.clear();
            host.close();
        }

        void cutFrom(Member other) {
            cut.add(other);
            other.cut.add(this);
        }

        void linkTo(Member other) {
            cut.remove(other);
            other.cut.remove(this);
        }

        /** Returns its time. */
        long publish(Event event) {
            events.add(event);
            long time = timeline.next();
            host.append(time, ByteBuffer.allocate(4).putInt(events.size() - 1).array());
            commit();
            return time;
        }

        <T> T await(Function<Host, CompletableFuture<T>> work) {
            CompletableFuture<T> done = work.apply(host);
            for (int step = 0; !done.isDone(); step++) {
                assertThat(step).as("steps until %s is done", name).isLessThan(5000);
                run(STEP_MS);
            }
            return done.join();
        }

        void add(String query, String text) {
            await(host -> host.add(query, text, false, false));
        }

        Member hostOf(String query) {
            return member(host.reports().locate(query).node());
        }

        List<String> stored(String query) {
            return hostOf(query).host.reports().rows(query).stream()
                    .map(row -> row.mark() + row.json())
                    .toList();
        }

        Streams.Status streams() {
            return host.reports().here().streams();
        }

        private void commit() {
            disk.addAll(memory.takeChanges(1 << 20));
            List<Runnable> due = List.copyOf(held);
            held.clear();
            due.forEach(Runnable::run);
        }

        private void copyFrom(Member other) {
            if (isReachable(other.id) && other != this) {
                Set<Posting> copy = copies.computeIfAbsent(other.id, unused -> new HashSet<>());
                other.posted.stream()
                        .filter(copy::add)
                        .map(posting -> new Directory.Claim(other.id, posting))
                        .forEach(claim -> {
                            withdrawals.cancel(claim);
                            directory.change(claim, true);
                        });
                List.copyOf(copy).stream()
                        .filter(posting -> !other.posted.contains(posting) && copy.remove(posting))
                        .forEach(posting -> withdrawals.add(new Directory.Claim(other.id, posting)));
            }
        }

        private void step() {
            nodes.stream().filter(other -> random.nextInt(3) == 0).forEach(this::copyFrom);
            if (nodes.stream()
                    .allMatch(other -> other == this
                            || !isReachable(other.id)
                            || posted.equals(other.copies.getOrDefault(id, Set.of())))) {
                List<Runnable> due = List.copyOf(covering);
                covering.clear();
                due.forEach(Runnable::run);
            }
            withdrawals.takeDue(directory).forEach(claim -> directory.change(claim, false));
            host.step(false);
            commit();
        }

        @Override
        public UUID self() {
            return id;
        }

        @Override
        public String nameOf(UUID node) {
            return member(node).name;
        }

        @Override
        public List<UUID> others() {
            return nodes.stream()
                    .filter(other -> other != this)
                    .map(other -> other.id)
                    .toList();
        }

        @Override
        public List<UUID> neighbours() {
            return others().stream()
                    .filter(other ->
                            !chain || Math.abs(other.getLeastSignificantBits() - id.getLeastSignificantBits()) == 1)
                    .toList();
        }

        @Override
        public boolean isReachable(UUID node) {
            return member(node).up && !cut.contains(member(node));
        }

        @Override
        public long elapsed() {
            return elapsed;
        }

        @Override
        public void send(UUID to, Note note) {
            byte[] json = Values.bytes(note);
            Member receiver = member(to);
            held.add(() -> {
                for (int left = random.nextDouble() < loss ? 0 : random.nextDouble() < loss ? 2 : 1; left > 0; left--) {
                    agenda.computeIfAbsent(
                                    elapsed + 1 + receiver.slowness + random.nextInt(2 * STEP_MS),
                                    unused -> new ArrayList<>())
                            .add(() -> {
                                if (up && isReachable(to)) {
                                    receiver.host.hear(id, Values.read(json, note.getClass()));
                                }
                            });
                }
            });
        }

        @Override
        public void post(Posting posting) {
            held.add(() -> posted.add(posting));
        }

        @Override
        public void withdraw(Posting posting) {
            held.add(() -> posted.remove(posting));
        }

        @Override
        public void whenCovered(Runnable done) {
            held.add(() -> covering.add(done));
        }
    }

    SimulatedGrid(long seed, boolean chain, List<Conduct> conducts) {
        random = new Random(seed);
        this.chain = chain;
        conducts.forEach(conduct -> nodes.add(new Member(conduct)));
        nodes.forEach(Member::start);
    }

    SimulatedGrid(int size, Conduct conduct) {
        this(1, false, Collections.nCopies(size, conduct));
    }

    Member on(char name) {
        return nodes.get(name - 'a');
    }

    void run(long millis) {
        for (long end = elapsed + millis; elapsed < end; ) {
            elapsed += STEP_MS;
            while (!agenda.isEmpty() && agenda.firstKey() <= elapsed) {
                agenda.pollFirstEntry().getValue().forEach(Runnable::run);
            }
            nodes.stream().filter(node -> node.up).forEach(Member::step);
        }
    }

    private Member member(UUID node) {
        return nodes.get((int) node.getLeastSignificantBits() - 1);
    }

    @Override
    public void close() {
        nodes.stream().filter(node -> node.up).forEach(Member::crash);
    }
}
