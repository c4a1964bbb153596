package org.ontobus.broker.evolution;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.storage.Revision;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.evolution.Change;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one way by which a running node's schemas change. Changes are made one at a time: compiled, reviewed, written to
 * the log, and only then swapped in. Events flow all the while. Safe for any thread.
 */
public final class Registry {
    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
    private static final int MAX_NAMED = 20;
    private static final int MAX_OWNER_CHARS = 200;

    private final SchemaStore store;
    private final Subscriptions<?> subscriptions;
    private final InstantSource clock;
    private final List<Dependents> dependents;

    private final Function<Push, Review> pushing;
    private final Function<Rollback, Review> rollingBack;

    public Registry(SchemaStore store, Subscriptions<?> subscriptions, Authority authority, InstantSource clock) {
        pushing = authority.ordering("push", Push.class, Review.class, this::pushHere);
        rollingBack = authority.ordering("rollback", Rollback.class, Review.class, this::rollBackHere);
        this.store = store;
        this.subscriptions = subscriptions;
        this.clock = clock;
        this.dependents = new ArrayList<>(
                List.<Dependents>of(diff -> Impact.of(diff, subscriptions.records()), new TopicsInUse(subscriptions)));
    }

    /** Asks these too, from now on, what a change would break. */
    public synchronized void consult(Dependents more) {
        dependents.add(more);
    }

    /** Runs some work while nothing else changes the schemas. */
    public synchronized <T> T holding(Supplier<T> work) {
        return work.get();
    }

    /**
     * Changes the files that rules declare, unless that breaks something in use. A later rollback passes this by.
     *
     * @param next the present ontology with other such files
     * @param matters which of the things that it breaks hold it up
     */
    public synchronized Review declare(Ontology next, Predicate<Breakage> matters) {
        Revision head = head();
        Attempt attempt = new Attempt(Proposal.declaring(next.schemas(), head), "", true, () -> next);
        Map<String, Revision.TypeEntry> types =
                Stewardship.types(attempt.diff.after(), attempt.diff, store.revisions(), "");
        return subscriptions.holding(() -> {
            List<Breakage> broken = attempt.broken();
            return attempt.make(
                    "rules",
                    head.undo(),
                    types,
                    broken,
                    broken.stream().filter(matters).toList());
        });
    }

    /** Takes the schemas that the registrar has decided on. {@code commit} stores them, if they load. */
    public synchronized void adopt(Schemas schemas, Runnable commit) {
        if (schemas.equals(subscriptions.ontology().schemas())) {
            commit.run();
        } else {
            subscriptions.adopt(schemas.compile(), commit);
        }
    }

    public Ontology ontology() {
        return subscriptions.ontology();
    }

    public synchronized Catalog catalog() {
        return Catalog.of(store.revisions(), subscriptions.ontology());
    }

    public Export.Result export(Export request) {
        Ontology ontology = subscriptions.ontology();
        return new Export.Result(ontology.jsonSchema(ontology.type(request.type())));
    }

    /**
     * Says what a push would do, and changes nothing.
     *
     * @throws RefusedException if the schemas would not load
     */
    public synchronized Review review(Push push) {
        Attempt attempt = new Attempt(Proposal.pushing(push, head(), store), push.owner(), push.anyOwner());
        List<Breakage> broken = attempt.broken();
        List<Review.Trial> trials = List.of();
        if (!push.events().isEmpty()) {
            Instant now = clock.instant();
            Trials rehearsed = new Trials(
                    subscriptions.rehearse(attempt.diff.before(), now),
                    subscriptions.rehearse(attempt.diff.after(), now));
            trials = push.events().stream().map(rehearsed::of).toList();
        }
        return attempt.review(
                false, broken, trials, attempt.refusals(push.force() ? List.of() : attempt.breaks(broken)));
    }

    /**
     * Makes a push, unless the review has refusals or finds that the node has these files already.
     *
     * @throws RefusedException if the schemas would not load, or the registrar is unreachable
     */
    public Review push(Push push) {
        try {
            return pushing.apply(push);
        } catch (RefusedException e) {
            // A Hermes publisher sends its type each time that it connects, and needs no registrar for that.
            Review review = e.code() == Code.UNAVAILABLE ? review(push) : null;
            if (review != null && review.files().isEmpty()) {
                return review;
            }
            throw e;
        }
    }

    private synchronized Review pushHere(Push push) {
        Revision head = head();
        Attempt attempt = new Attempt(Proposal.pushing(push, head, store), push.owner(), push.anyOwner());
        Map<String, Revision.TypeEntry> types =
                Stewardship.types(attempt.diff.after(), attempt.diff, store.revisions(), push.owner());
        return subscriptions.holding(() -> {
            List<Breakage> broken = attempt.broken();
            List<Object> breaks = attempt.breaks(broken);
            return attempt.make(
                    breaks.isEmpty() ? "push" : "forced push",
                    head.number(),
                    types,
                    broken,
                    push.force() ? List.of() : breaks);
        });
    }

    /**
     * Returns to an earlier revision, as a new one. That takes away what came since, so only a subscription that would
     * stop working holds it up.
     *
     * @throws RefusedException if there is no such revision
     */
    public Review rollback(Rollback rollback) {
        return rollingBack.apply(rollback);
    }

    private synchronized Review rollBackHere(Rollback rollback) {
        Revision target = target(rollback.to());
        Attempt attempt =
                new Attempt(Proposal.returningTo(target, head(), store), rollback.owner(), rollback.anyOwner());
        Map<String, Revision.TypeEntry> types =
                Stewardship.types(attempt.diff.after(), attempt.diff, store.revisions(), "");
        types.replaceAll(target.types()::getOrDefault);
        return subscriptions.holding(() -> {
            List<Breakage> broken = attempt.broken();
            return attempt.make(
                    "rollback to " + target.number(),
                    target.undo(),
                    types,
                    broken,
                    broken.stream()
                            .filter(each -> each.stops() && !rollback.force())
                            .toList());
        });
    }

    private Revision target(int number) {
        List<Revision> kept = store.revisions();
        int wanted = number == 0 ? head().undo() : number;
        return kept.stream()
                .filter(revision -> revision.number() == wanted)
                .findFirst()
                .orElseThrow(() -> new RefusedException(Problem.of(
                                Code.MISSING,
                                wanted == 0 ? "there is no push to undo" : "the node keeps no revision " + wanted)
                        .withAllowed("a revision from " + kept.get(0).number() + " to " + head().number())));
    }

    private Revision head() {
        return store.head();
    }

    /** One proposal, compiled and compared with what runs. */
    private final class Attempt {
        final OntologyDiff diff;
        private final Proposal proposal;
        private final String author;
        private final List<Problem> trespasses;

        Attempt(Proposal proposal, String author, boolean anyOwner) {
            this(proposal, author, anyOwner, proposal.schemas()::compile);
        }

        Attempt(Proposal proposal, String author, boolean anyOwner, Supplier<Ontology> compiled) {
            if (author.equals(Revision.FileEntry.RULES)) {
                throw new RefusedException(Code.NOT_OWNER, "this owner's name is kept for what rules declare");
            }
            if (author.length() > MAX_OWNER_CHARS) {
                throw new RefusedException(
                        Code.TOO_LARGE, "an owner's name may have at most " + MAX_OWNER_CHARS + " characters");
            }
            if (proposal.files().stream().anyMatch(file -> file.name().isBlank())) {
                throw new RefusedException(Code.MISSING, "a schema file has no name");
            }
            this.proposal = proposal;
            this.author = author;
            this.diff = new OntologyDiff(
                    subscriptions.ontology(), proposal.changes().isEmpty() ? subscriptions.ontology() : compiled.get());
            this.trespasses = anyOwner ? List.of() : Stewardship.trespasses(diff, proposal, head(), author);
        }

        List<Breakage> broken() {
            return dependents.stream()
                    .flatMap(kind -> kind.brokenBy(diff).stream())
                    .toList();
        }

        List<Object> breaks(List<Breakage> broken) {
            return Stream.<Object>concat(
                            broken.stream(), diff.changes().stream().filter(Change::breaking))
                    .toList();
        }

        List<Problem> refusals(List<?> breaks) {
            return Stream.concat(
                            trespasses.stream(),
                            breaks.stream()
                                    .limit(MAX_NAMED)
                                    .map(each -> Problem.of(Code.BREAKING_CHANGE, each.toString())))
                    .toList();
        }

        Review make(
                String action, int undo, Map<String, Revision.TypeEntry> types, List<Breakage> broken, List<?> breaks) {
            List<Problem> refusals = refusals(breaks);
            boolean applied = refusals.isEmpty() && !proposal.changes().isEmpty();
            if (applied) {
                Revision head = head();
                Revision next = new Revision(
                        head.number() + 1,
                        clock.instant().toString(),
                        author,
                        action,
                        diff.after().version(),
                        undo,
                        proposal.files(),
                        types,
                        head.given());
                subscriptions.adopt(diff.after(), () -> store.append(next, proposal.schemas()));
                LOG.info("revision {} of the schemas: {} by {}", next.number(), action, Problem.printable(author));
            }
            return review(applied, broken, List.of(), refusals);
        }

        Review review(boolean applied, List<Breakage> broken, List<Review.Trial> trials, List<Problem> refusals) {
            List<Problem> warnings = diff.after().warnings().stream()
                    .filter(each -> !diff.before().warnings().contains(each))
                    .toList();
            return new Review(
                    applied,
                    head().number(),
                    diff.after().version(),
                    proposal.changes(),
                    diff.changes(),
                    broken,
                    trials,
                    warnings,
                    refusals);
        }
    }
}
