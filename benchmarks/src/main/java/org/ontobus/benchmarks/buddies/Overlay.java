package org.ontobus.benchmarks.buddies;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.correlation.queries.placing.Search;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.talking.Neighbourhood;
import org.ontobus.correlation.queries.talking.Note;

/**
 * Peers on a ring, each with one more link at random, who take turns to ask queries. A query is like one of its peer's own with
 * the overlap's probability. Otherwise it has one of 1,000 forms, a fifth of which get four fifths of the queries.
 */
final class Overlay {
    private static final double OVERLAP = 0.4;
    private static final int FORMS = 1000;
    private static final long HOP_MS = Math.round(Kind.MESSAGE_SECONDS * 1000);
    private static final Search.Reach REACH =
            new Search.Reach(Search.Reach.USUAL.ttl(), Search.Reach.USUAL.answers(), Duration.ofMinutes(1));

    final List<Peer> peers = new ArrayList<>();

    /** For each query that no buddy has taken, its peer, in the order in which they were asked. */
    final List<Peer> requests = new ArrayList<>();

    final int queries;

    private final Queue<Letter> post = new ArrayDeque<>();
    private long now;

    private record Letter(UUID from, UUID to, Note note, long due) {}

    final class Peer implements Neighbourhood {
        final int number = peers.size();

        /** The groups that it would have without buddies. */
        final Groups<Integer> alone = new Groups<>();

        /** How many of other peers' groups it serves. */
        int served;

        private final UUID id = new UUID(0, number);
        private final Groups<Integer> running = new Groups<>();
        private final List<UUID> neighbours = new ArrayList<>();
        private final List<Signature> asked = new ArrayList<>();
        private final Search search;

        Peer(Random random) {
            search = new Search(
                    this,
                    REACH,
                    new Chooser(Policy.RANDOM, random, number),
                    () -> new UUID(random.nextLong(), random.nextLong()),
                    signature -> running.find(signature) == null
                            ? Search.Stance.WOULD_START_IT
                            : Search.Stance.RUNS_A_SIMILAR_ONE);
        }

        private void ask(Signature signature) {
            asked.add(signature);
            if (alone.join(asked.size(), signature).members().size() > 1) {
                return;
            }
            search.begin(
                    signature,
                    false,
                    buddy -> buddy.ifPresentOrElse(found -> peer(found).served++, () -> {
                        running.join(asked.size(), signature);
                        requests.add(this);
                    }));
            for (Letter letter = post.poll(); letter != null; letter = post.poll()) {
                now = letter.due;
                if (letter.note instanceof Note.Question question) {
                    peer(letter.to).search.hear(question);
                } else {
                    peer(letter.to).search.hear(letter.from, (Note.Answer) letter.note);
                }
            }
        }

        @Override
        public UUID self() {
            return id;
        }

        @Override
        public List<UUID> neighbours() {
            return neighbours;
        }

        @Override
        public boolean isReachable(UUID node) {
            return true;
        }

        @Override
        public long elapsed() {
            return now;
        }

        @Override
        public void send(UUID to, Note note) {
            post.add(new Letter(id, to, note, now + HOP_MS));
        }
    }

    Overlay(int size, int queriesEach, long seed) {
        Random random = new Random(seed);
        queries = size * queriesEach;
        while (peers.size() < size) {
            peers.add(new Peer(random));
        }
        for (Peer peer : peers) {
            link(peer, peers.get((peer.number + 1) % size));
            link(peer, peers.get(random.nextInt(size)));
        }
        List<Signature> forms = IntStream.range(0, FORMS)
                .mapToObj(form -> new Signature(Set.of("R"), List.of("a" + form + " ="), Set.of("a" + form)))
                .toList();
        for (int round = 0; round < queriesEach; round++) {
            for (Peer peer : peers) {
                peer.ask(
                        round > 0 && random.nextDouble() < OVERLAP
                                ? peer.asked.get(random.nextInt(round))
                                : forms.get(
                                        random.nextInt(5) > 0
                                                ? random.nextInt(FORMS / 5)
                                                : random.nextInt(FORMS / 5, FORMS)));
            }
        }
    }

    Peer peer(UUID id) {
        return peers.get((int) id.getLeastSignificantBits());
    }

    private static void link(Peer one, Peer other) {
        if (!one.equals(other) && !one.neighbours.contains(other.id)) {
            one.neighbours.add(other.id);
            other.neighbours.add(one.id);
        }
    }
}
