package org.ontobus.correlation.running;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Input;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.rules.Timing;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** Finds the rules that want an event, and takes from it what they look at. Immutable, and safe for any thread. */
public final class Intake {
    static final String HEARTBEAT = Names.CORE + "Heartbeat";
    private static final String PUBLISHER = Names.CORE + "publisher";

    /** An input of a rule; with no bit, something that only shows a source's progress. */
    private record Want(Rule rule, long deployment, long bit) {}

    private final SubscriptionIndex<Want> filtered = new SubscriptionIndex<>();
    private final Map<EventType, List<Want>> unfiltered = new HashMap<>();
    private final Map<String, String> broken = new HashMap<>();
    private final List<Input> selected = new ArrayList<>();
    private final Limits limits;
    private final BiConsumer<String, String> failures;
    private final boolean hasFilters;

    /** {@code failures} is told the rule and the reason, on any thread, when a filter fails on an event. */
    Intake(Collection<Rule> rules, Ontology ontology, Limits limits, BiConsumer<String, String> failures) {
        this.limits = limits;
        this.failures = failures;
        Filters filters = new Filters(ontology, limits);
        rules.forEach(rule -> add(rule, ontology, filters));
        hasFilters = filtered.size() > 0;
    }

    /** What tells a rule from another of its name. */
    static long deploymentOf(Rule rule) {
        return Long.parseLong(
                new Digest()
                        .add(rule.file().extension())
                        .add(rule.file().text())
                        .hex(8),
                16);
    }

    /** Null if no rule wants it. Its source is its own {@code publisher}, or else the one given. */
    public @Nullable Arrival of(Event event, String publisher) {
        return of(event, publisher, hasFilters ? new Candidate(event, limits) : null);
    }

    /** The same for an event that came in a message, whose channel and properties filters can test. */
    public @Nullable Arrival of(Candidate candidate, String publisher) {
        return of(candidate.event(), publisher, hasFilters ? candidate : null);
    }

    /** All that it takes, with what only shows a source's progress. */
    public List<Input> wanted() {
        return Stream.concat(selected.stream(), unfiltered.keySet().stream().map(type -> new Input(type.iri(), "")))
                .toList();
    }

    /** The rules whose types or filters the ontology no longer has, with the reasons. */
    Map<String, String> broken() {
        return broken;
    }

    private void add(Rule rule, Ontology ontology, Filters filters) {
        long deployment = deploymentOf(rule);
        boolean followsSources = rule.settings().timing() instanceof Timing.Guaranteed;
        for (int i = 0; i < rule.inputs().size(); i++) {
            Input input = rule.inputs().get(i);
            Want want = new Want(rule, deployment, 1L << i);
            try {
                EventType type = ontology.type(input.type());
                if (input.selector().isBlank()) {
                    want(type, want);
                } else {
                    filtered.add(want, filters.selector(type, input.selector()));
                    selected.add(new Input(type.iri(), input.selector()));
                    if (followsSources) {
                        want(type, new Want(rule, deployment, 0));
                    }
                }
            } catch (RefusedException e) {
                broken.put(rule.name(), e.problems().get(0).toString());
            }
        }
        if (followsSources) {
            want(ontology.type(HEARTBEAT), new Want(rule, deployment, 0));
        }
    }

    private void want(EventType type, Want want) {
        unfiltered.computeIfAbsent(type, unused -> new ArrayList<>()).add(want);
    }

    private @Nullable Arrival of(Event event, String publisher, @Nullable Candidate candidate) {
        List<Want> wants = candidate == null
                ? List.of()
                : filtered.match(candidate, (want, reason) -> failures.accept(want.rule.name(), reason));
        for (EventType type : event.types()) {
            List<Want> more = unfiltered.get(type);
            if (more != null) {
                wants = wants.isEmpty()
                        ? more
                        : Stream.concat(wants.stream(), more.stream()).toList();
            }
        }
        if (wants.isEmpty()) {
            return null;
        }
        String source = source(event, publisher);
        if (wants.size() == 1) {
            return new Arrival(List.of(part(wants.get(0), event, source)));
        }
        Map<String, Want> byRule = new HashMap<>();
        for (Want want : wants) {
            byRule.merge(want.rule.name(), want, (a, b) -> new Want(a.rule, a.deployment, a.bit | b.bit));
        }
        return new Arrival(
                byRule.values().stream().map(want -> part(want, event, source)).toList());
    }

    private static Arrival.Part part(Want want, Event event, String source) {
        Map<String, Object> row = want.bit == 0 ? Map.of() : want.rule.rows().read(event, want.bit);
        long end = millis(event.end());
        long start = event.start().equals(event.end()) ? end : millis(event.start());
        return new Arrival.Part(
                want.rule.name(), want.deployment, new Occurrence(event.id(), source, start, end, want.bit, row));
    }

    /** A date may be millions of years off. Within these bounds, sums of times cannot overflow. */
    private static long millis(Instant time) {
        long most = 1L << 50;
        return Math.max(-most, Math.min(most, time.getEpochSecond())) * 1000 + time.getNano() / 1_000_000;
    }

    private static String source(Event event, String publisher) {
        for (Field field : event.root().children()) {
            if (field.property().iri().equals(PUBLISHER)) {
                return field.isNode() && !field.lexical().isEmpty() ? field.lexical() : field.stringValue();
            }
        }
        return publisher;
    }
}
