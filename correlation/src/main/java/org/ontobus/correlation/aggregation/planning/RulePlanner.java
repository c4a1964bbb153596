package org.ontobus.correlation.aggregation.planning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.aggregation.folding.Aggregator;
import org.ontobus.correlation.aggregation.folding.Hours;
import org.ontobus.correlation.aggregation.folding.Plan;
import org.ontobus.correlation.aggregation.folding.Scale;
import org.ontobus.correlation.aggregation.folding.Silence;
import org.ontobus.correlation.aggregation.syntax.Script;
import org.ontobus.correlation.aggregation.syntax.Token;
import org.ontobus.correlation.rules.Column;
import org.ontobus.correlation.rules.Output;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** Looks up the names in a rule's script, and makes a {@link Plan} of it. Used for one rule. */
public final class RulePlanner {
    /** How long an alert that could be cleared lasts if it never is. */
    private static final long UNCLEARED = Duration.ofDays(1).toMillis();

    private final Script script;
    private final Ontology ontology;
    private final TypeSystem types;
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private final Inputs inputs;
    private final Emitting emitting;
    private final Severities severities;
    /** Each type whose events are read, and where the rule first names it. */
    private final Map<EventType, Token> named = new LinkedHashMap<>();
    /** The types of the events that stay active: the rule's own alerts, and those that hide them. */
    private final Set<EventType> active = new LinkedHashSet<>();
    /** By type, the mask of the events whose references count. */
    private final Map<EventType, Long> following = new HashMap<>();

    private final Map<EventType, Conventions> conventions = new LinkedHashMap<>();

    private RulePlanner(Script script, Ontology ontology, Limits limits) {
        this.script = script;
        this.ontology = ontology;
        types = ontology.typeSystem();
        inputs = new Inputs(ontology, limits, warnings);
        emitting = new Emitting(script, ontology, warnings);
        severities = new Severities(script, types, warnings);
    }

    public static Rule compile(Script script, Ontology ontology, Limits limits) {
        return new RulePlanner(script, ontology, limits).rule();
    }

    private Rule rule() {
        if (script.from.isEmpty()) {
            throw new RefusedException(script.file.problem(
                    Code.BAD_RULE,
                    0,
                    "the rule does not say which events are its alerts; add a line such as: from Alarm"));
        }
        long alerts = script.from.stream()
                .mapToLong(from -> inputs.addAlerts(from, script))
                .reduce(0, (a, b) -> a | b);
        List<EventType> own = inputs.alertTypes();
        script.from.forEach(from -> active.addAll(name(from)));
        script.inhibits.forEach(inhibit -> active.addAll(name(inhibit.causes())));
        script.clears.forEach(clear -> name(clear.events()));
        Columns columns = new Columns(script, types, List.copyOf(named.keySet()));
        checkConventions(columns);
        long followers = followers();

        List<Plan.Key> keys =
                script.keys.stream().map(key -> columns.key(key, own, emitting)).toList();
        script.labels.forEach(label -> columns.label(label, own));
        if (script.identity != null) {
            script.identity.parts().forEach(part -> columns.label(part, named.keySet()));
        }
        List<Plan.Kept> kept = script.kept.stream()
                .map(item -> columns.kept(item, own, emitting))
                .toList();
        List<Plan.Inhibition> inhibitions = script.inhibits.stream()
                .map(inhibit -> inhibition(inhibit, columns))
                .toList();
        List<Silence> silences = script.silences.stream().map(this::silence).toList();
        List<Plan.Clearing> clearings = clearings(columns);
        List<AlertRows.Reading> readings =
                List.copyOf(conventions.values()).stream().map(this::reading).toList();
        Scale scale = severities.scale();
        Plan.Threshold threshold = threshold(columns, scale);
        Plan.Pacing pacing = pacing(!clearings.isEmpty());
        Script.Duplicates duplicates = script.duplicates;
        List<Source> twin = duplicates == null
                ? null
                : duplicates.by().stream()
                        .map(path -> columns.source(path, own))
                        .toList();
        long twinsWithin = duplicates == null
                ? 0
                : duplicates.within() == null
                        ? pacing.quiet()
                        : duplicates.within().millis();
        Output output = emitting.output(scale);
        Plan plan = new Plan(
                script.file.name(),
                alerts,
                followers,
                List.copyOf(columns.labels),
                keys,
                pacing,
                scale,
                threshold,
                twinsWithin,
                clearings,
                inhibitions,
                silences,
                kept,
                emitting.emission(output));
        new Doubts(script, plan, inputs, types, warnings).find(conventions.values());

        boolean expires = readings.stream().anyMatch(reading -> reading.expiry() != null);
        long horizon =
                Math.max(pacing.quiet(), expires ? pacing.longest() : 0) + pacing.initialWait() + pacing.interval();
        return new Rule(
                script.file,
                script.settings,
                Duration.ofMillis(horizon),
                inputs.list(),
                List.of(output),
                new AlertRows(
                        columns.cells,
                        keys.stream()
                                .map(key -> plan.labels().get(key.label()).path())
                                .toList(),
                        readings,
                        scale,
                        twin),
                (snapshot, allowance, listener) -> new Aggregator(plan, snapshot, allowance, listener),
                warnings.stream().sorted(Comparator.comparingInt(Problem::line)).toList());
    }

    private List<EventType> name(Script.Selection selection) {
        List<EventType> selected = inputs.types(selection, script);
        for (EventType type : selected) {
            named.putIfAbsent(type, selection.at());
            var unused = conventions(type);
        }
        return selected;
    }

    private Conventions conventions(EventType type) {
        return conventions.computeIfAbsent(type, unused -> new Conventions(type, script, ontology));
    }

    /** Each type takes a line only if it has its property, so a mistyped one would be passed over by all. */
    private void checkConventions(Columns columns) {
        Stream.of(
                        script.follow == null ? null : script.follow.path(),
                        script.severity == null ? null : script.severity.path(),
                        script.expiry == null ? null : script.expiry.path())
                .filter(path -> path != null && !path.choices().isEmpty())
                .forEach(path -> columns.source(path, named.keySet()));
        Script.Follow follow = script.follow;
        if (follow != null
                && !follow.path().choices().isEmpty()
                && active.stream().allMatch(type -> conventions(type).identity() == null)) {
            throw script.refused(
                    follow.path().at(),
                    "an alert can only be followed by its name; add a line such as: identify by id");
        }
    }

    private long followers() {
        for (EventType type : active) {
            Conventions.Said<Script.Follow> follow = conventions(type).follow();
            if (follow != null) {
                Script.Path path = follow.line().path();
                Script.Selector when = follow.line().when();
                long mask = when != null
                        ? inputs.addEvents(
                                new Script.Selection(path.at(), null, when),
                                inputs.fitting(when, List.of(type), follow.script()),
                                follow.script())
                        : inputs.add(
                                type,
                                path.choices().stream()
                                        .map(choice -> quoted(choice.text()) + " IS NOT NULL")
                                        .collect(joining(" OR ")),
                                path.at(),
                                follow.script());
                following.put(type, mask);
            }
        }
        return following.values().stream().reduce(0L, (a, b) -> a | b);
    }

    private static String quoted(String name) {
        return "\"" + name.replace("\"", "\"\"") + "\"";
    }

    private Plan.Inhibition inhibition(Script.Inhibit inhibit, Columns columns) {
        List<EventType> causes = inputs.types(inhibit.causes(), script);
        return new Plan.Inhibition(
                inputs.addAmongAlerts(inhibit.symptoms(), following.keySet(), script),
                inputs.addEvents(inhibit.causes(), causes, script),
                columns.equality(inhibit.equal(), inputs.types(inhibit.symptoms(), script), causes));
    }

    private Silence silence(Script.Mute mute) {
        long from = mute.from() == null ? Silence.ALWAYS : time(mute.from());
        long until = mute.until() == null ? Plan.NEVER : time(mute.until());
        if (mute.until() != null && until <= from) {
            throw script.refused(mute.until(), "the silence is over before it starts");
        }
        Script.Selection alerts = mute.alerts();
        String where = Stream.of(
                        alerts.type() == null ? null : alerts.type().text(),
                        alerts.where() == null ? null : alerts.where().text())
                .filter(Objects::nonNull)
                .collect(joining(" where "));
        int line = script.problem(Code.BAD_RULE, alerts.at(), "").line();
        Script.Weekly weekly = mute.weekly();
        return new Silence(
                "line" + line,
                weekly == null ? where : where + " every " + weekly.text(),
                inputs.addAmongAlerts(alerts, following.keySet(), script),
                weekly == null ? null : new Hours(weekly.days(), weekly.start(), weekly.end(), weekly.zone()),
                from,
                until,
                mute.comment(),
                "");
    }

    private long time(Token time) {
        try {
            return Silence.time(time.text());
        } catch (RefusedException e) {
            throw e.map(problem -> script.place(problem, time));
        }
    }

    /** The rule's own come first, in its order. They come last of all inputs, since they are about the others. */
    private List<Plan.Clearing> clearings(Columns columns) {
        Map<EventType, Long> masks = new HashMap<>();
        active.forEach(type -> masks.put(type, inputs.of(type)));
        List<Plan.Clearing> clearings = new ArrayList<>();
        for (Script.Clear clear : script.clears) {
            List<EventType> events = inputs.types(clear.events(), script);
            List<EventType> cleared = List.copyOf(active);
            long mask = -1;
            Token only = clear.alerts();
            if (only != null) {
                EventType type = inputs.type(only, script);
                cleared = active.stream().filter(each -> each.isA(type)).toList();
                if (cleared.isEmpty()) {
                    throw new RefusedException(script.problem(
                                    Code.BAD_RULE,
                                    only,
                                    "no from or inhibit line names this type, so there is nothing to clear")
                            .withFound(only.text())
                            .withAllowed(active.stream().map(EventType::name).collect(joining(", "))));
                }
                mask = cleared.stream().mapToLong(masks::get).reduce(0, (a, b) -> a | b);
            }
            clearings.add(new Plan.Clearing(
                    clearingEvents(clear.events(), events, script),
                    mask,
                    clear.equal().isEmpty() ? null : columns.equality(clear.equal(), cleared, events)));
        }
        for (EventType type : active) {
            for (Conventions.Said<Script.Clear> said : conventions(type).clears()) {
                Script.Selection selection = said.line().events();
                Token other = selection.type();
                List<EventType> events = inputs.fitting(
                        selection.where(),
                        List.of(other == null ? type : inputs.type(other, said.script())),
                        said.script());
                if (!said.line().equal().isEmpty()) {
                    throw said.script().refused(selection.at(), "only a rule can say equal, and not ob:alerting");
                }
                clearings.add(new Plan.Clearing(clearingEvents(selection, events, said.script()), -1, null));
            }
        }
        return List.copyOf(clearings);
    }

    private long clearingEvents(Script.Selection selection, List<EventType> events, Script from) {
        long all = 0;
        for (EventType type : events) {
            long mask = inputs.addEvents(selection, List.of(type), from);
            var unused = conventions(type);
            following.merge(type, mask, (a, b) -> a | b);
            all |= mask;
        }
        return all;
    }

    private AlertRows.Reading reading(Conventions of) {
        Conventions.Said<Script.Identity> identity = of.identity();
        Conventions.Said<Script.Follow> follow = of.follow();
        Conventions.Said<Script.Expiry> expiry = active.contains(of.type) ? of.expiry() : null;
        Source expires = expiry == null ? null : of.source(expiry.line().path(), expiry.script());
        if (expiry != null && expires != null && expires.kind() != Column.Kind.TIME && !expires.untyped()) {
            throw expiry.script()
                    .refused(expiry.line().path().at(), expiry.line().path().text() + " is no dateTime");
        }
        return new AlertRows.Reading(
                inputs.of(of.type),
                identity == null
                        ? List.of()
                        : identity.line().parts().stream()
                                .map(part -> of.source(part, identity.script()).as(Column.Kind.TEXT))
                                .toList(),
                identity != null && !identity.script().equals(script),
                follow == null
                        ? null
                        : of.source(follow.line().path(), follow.script()).as(Column.Kind.TEXT),
                following.getOrDefault(of.type, 0L),
                inputs.alertTypes().contains(of.type) ? severities.add(of, requireNonNull(named.get(of.type))) : null,
                expires == null ? null : expires.as(Column.Kind.TIME));
    }

    private Plan.@Nullable Threshold threshold(Columns columns, Scale scale) {
        Script.Threshold line = script.threshold;
        if (line == null) {
            return null;
        }
        Token severity = line.severity();
        Double rank = Double.POSITIVE_INFINITY;
        if (severity != null) {
            if (scale.names().isEmpty()) {
                throw script.refused(
                        severity, "the rule's alerts have no severity; add a line such as: severity level");
            }
            rank = scale.rank(severity.text());
            if (rank == null) {
                throw new RefusedException(script.problem(Code.BAD_RULE, severity, "there is no such severity")
                        .withFound(severity.text())
                        .withAllowed(
                                scale.words().isEmpty()
                                        ? "a number"
                                        : Spelling.nearest(severity.text(), scale.words())));
            }
        }
        return new Plan.Threshold(
                line.count(),
                line.distinct() == null ? -1 : columns.label(line.distinct(), inputs.alertTypes()),
                line.within() == null ? Plan.NEVER : line.within().millis(),
                rank);
    }

    private Plan.Pacing pacing(boolean clears) {
        Plan.Pacing usual = Plan.Pacing.DEFAULT;
        long interval = span("interval", usual.interval());
        Script.Span longest = script.expiry == null ? null : script.expiry.longest();
        return new Plan.Pacing(
                span("wait", usual.initialWait()),
                interval,
                script.repeats ? Math.max(interval, span("repeat", usual.repeat())) : Plan.NEVER,
                span("resolve", clears ? UNCLEARED : usual.quiet()),
                longest == null ? usual.longest() : longest.millis(),
                span("remember", usual.memory()));
    }

    private long span(String keyword, long usual) {
        Script.Span span = script.spans.get(keyword);
        return span == null ? usual : span.millis();
    }
}
