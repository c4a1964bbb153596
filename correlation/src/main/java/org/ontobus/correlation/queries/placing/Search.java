package org.ontobus.correlation.queries.placing;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.talking.Neighbourhood;
import org.ontobus.correlation.queries.talking.Note;

/** Finds a buddy: a node that runs a similar query. It asks its neighbours, who ask theirs. Used by one thread. */
public final class Search {
    private static final int REMEMBERED = 1000;

    private final Neighbourhood around;
    private final Reach reach;
    private final Chooser chooser;
    private final Supplier<UUID> ids;
    private final Function<Signature, Stance> stance;
    private final Set<UUID> heard = new LinkedHashSet<>();
    private final Map<UUID, Open> open = new HashMap<>();

    /**
     * How far a search goes.
     *
     * @param ttl the most hops
     * @param answers how many buddies are enough to choose from
     */
    public record Reach(int ttl, int answers, Duration patience) {
        public static final Reach USUAL = new Reach(4, 2, Duration.ofSeconds(1));

        public Reach {
            if (ttl < 1 || ttl > 255 || answers < 1) {
                throw new IllegalArgumentException("buddy-ttl must be from 1 to 255, and buddy-answers at least 1");
            }
        }
    }

    /** What a node would do with a query. */
    public enum Stance {
        DECLINES,
        WOULD_START_IT,
        RUNS_A_SIMILAR_ONE
    }

    private static final class Open {
        final Set<UUID> awaited = new HashSet<>();
        final Set<UUID> answered = new HashSet<>();
        final SortedMap<UUID, Long> similar = new TreeMap<>();
        final SortedMap<UUID, Long> willing = new TreeMap<>();
        final long began;
        final boolean anyone;
        final Consumer<Optional<UUID>> done;

        Open(long began, boolean anyone, Consumer<Optional<UUID>> done) {
            this.began = began;
            this.anyone = anyone;
            this.done = done;
        }
    }

    public Search(
            Neighbourhood around,
            Reach reach,
            Chooser chooser,
            Supplier<UUID> ids,
            Function<Signature, Stance> stance) {
        this.around = around;
        this.reach = reach;
        this.chooser = chooser;
        this.ids = ids;
        this.stance = stance;
    }

    /** Tells the chosen node, once. With {@code anyone}, a node that runs nothing similar will do if no other answers. */
    public void begin(Signature signature, boolean anyone, Consumer<Optional<UUID>> done) {
        UUID id = ids.get();
        Open search = new Open(around.elapsed(), anyone, done);
        open.put(id, search);
        isNew(id);
        search.awaited.addAll(
                pass(new Note.Question(id, around.self(), signature, reach.ttl + 1, List.of(around.self()))));
        endIfDone(id, search);
    }

    public void hear(Note.Question question) {
        if (isNew(question.id())) {
            Stance own = stance.apply(question.signature());
            around.send(
                    question.origin(),
                    new Note.Answer(
                            question.id(), own != Stance.DECLINES, own == Stance.RUNS_A_SIMILAR_ONE, pass(question)));
        }
    }

    /** A node that cannot help says so, which spares the origin its whole patience where nobody can. */
    public void hear(UUID from, Note.Answer answer) {
        Open search = open.get(answer.id());
        if (search != null && search.answered.add(from)) {
            search.awaited.addAll(answer.passedTo());
            if (answer.willing()) {
                (answer.similar() ? search.similar : search.willing).put(from, around.elapsed() - search.began);
            }
            endIfDone(answer.id(), search);
        }
    }

    public void tick() {
        Map.copyOf(open).forEach(this::endIfDone);
    }

    private List<UUID> pass(Note.Question question) {
        List<UUID> next = question.ttl() <= 1
                ? List.of()
                : around.neighbours().stream()
                        .filter(node ->
                                around.isReachable(node) && !question.asked().contains(node))
                        .toList();
        Note.Question onward = new Note.Question(
                question.id(),
                question.origin(),
                question.signature(),
                question.ttl() - 1,
                Stream.concat(question.asked().stream(), next.stream()).toList());
        next.forEach(node -> around.send(node, onward));
        return next;
    }

    private void endIfDone(UUID id, Open search) {
        if (search.similar.size() >= reach.answers
                || search.answered.containsAll(search.awaited)
                || around.elapsed() - search.began >= reach.patience.toMillis()) {
            open.remove(id);
            Map<UUID, Long> found = search.similar.isEmpty() && search.anyone ? search.willing : search.similar;
            search.done.accept(
                    found.isEmpty()
                            ? Optional.empty()
                            : Optional.of(
                                    chooser.choose(List.copyOf(found.keySet()), node -> found.getOrDefault(node, 0L))));
        }
    }

    private boolean isNew(UUID question) {
        if (heard.size() > REMEMBERED) {
            heard.remove(heard.iterator().next());
        }
        return heard.add(question);
    }
}
