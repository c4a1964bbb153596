package org.ontobus.subscription.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.conditions.Step;

/** Decides what the names in selectors on one type mean. Safe for any thread. */
public final class PropertyNames {
    private static final int MAX_REMEMBERED = 4096;
    private static final List<String> OF_MESSAGE = List.of(Resolution.AS_WRITTEN);
    /** The properties that a node puts on its deliveries, and that a selector may therefore name. */
    public static final List<String> STAMPS = List.of(
            "ob_id",
            "ob_type",
            "ob_typeIri",
            "ob_types",
            "ob_sourceType",
            "ob_time",
            "ob_timeEnd",
            "ob_channel",
            "ob_publisher",
            "ob_ontology",
            "ob_rule",
            "ob_mesh",
            "ob_expires",
            "ob_supersedes",
            "ob_cancels");

    private final TypeSystem ontology;
    private final EventType type;
    private final Map<String, Meaning> remembered = new ConcurrentHashMap<>();

    /** A name's values, the decisions that led there, and what is probably wrong with it. */
    record Meaning(
            Sql.Values values,
            Map<String, List<String>> decisions,
            @Nullable Problem warning) {}

    public PropertyNames(TypeSystem ontology, EventType type) {
        this.ontology = ontology;
        this.type = type;
    }

    /** The steps to a name's values. */
    public List<Step> path(String name, Resolution resolution) {
        return meaning(name, resolution).values.path();
    }

    /** What earlier decisions say, or else the ontology. Most selectors use the same few names, so those are remembered. */
    Meaning meaning(String name, Resolution resolution) {
        Meaning usual = remembered.get(name);
        if (usual != null && resolution.adopt(usual.decisions)) {
            return usual;
        }
        boolean fresh = !resolution.hasDecided(name);
        Map<String, List<String>> decisions = new HashMap<>();
        Sql.Values values = resolve(name, (place, byOntology) -> {
            List<String> entries = resolution.decide(place, byOntology);
            decisions.put(place, entries);
            return entries;
        });
        Meaning meaning =
                new Meaning(values, decisions, values.path().get(0).role() == Step.Role.MESSAGE ? mistake(name) : null);
        if (remembered.size() < MAX_REMEMBERED && (fresh || isUsual(name, decisions))) {
            remembered.put(name, meaning);
        }
        return meaning;
    }

    private boolean isUsual(String name, Map<String, List<String>> decisions) {
        Resolution anew = new Resolution(Map.of());
        try {
            resolve(name, anew::decide);
        } catch (RefusedException gone) {
            return false;
        }
        return anew.decisions().equals(decisions);
    }

    private Sql.Values resolve(String name, BiFunction<String, Supplier<List<String>>, List<String>> decide) {
        String[] steps = name.split("\\.", -1);
        // An XML name may itself have a dot, and so may that of a property of the message.
        List<String> whole = decide.apply(
                name,
                () -> steps.length > 1 && top(name).isEmpty() && !top(steps[0]).isEmpty() ? List.of() : entries(name));
        if (whole.equals(OF_MESSAGE)) {
            return new Sql.Values(name, List.of(new Step(List.of(name), Step.Role.MESSAGE, false)), false);
        } else if (!whole.isEmpty()) {
            return new Sql.Values(name, List.of(step(name, whole)), whole.contains(Resolution.TIME));
        }
        List<Step> path = new ArrayList<>();
        List<String> entries = List.of();
        List<Shape> shapes = List.of();
        for (int i = 0; i < steps.length; i++) {
            String step = steps[i];
            List<Shape> around = shapes;
            List<Member> members = i == 0
                    ? top(step)
                    : around.stream()
                            .flatMap(shape -> shape.named(step).stream())
                            .toList();
            entries = decide.apply(
                    name + " step " + (i + 1),
                    () -> members.isEmpty() ? undeclared(name, step, around) : Resolution.entries(members));
            path.add(step(step, entries));
            shapes = members.isEmpty()
                    ? List.of(Shape.UNKNOWN)
                    : members.stream().map(Member::shape).toList();
        }
        return new Sql.Values(name, List.copyOf(path), entries.contains(Resolution.TIME));
    }

    private Step step(String name, List<String> entries) {
        List<String> names = Resolution.iris(entries, Resolution.PROPERTY)
                .map(iri -> ontology.property(iri).name())
                .toList();
        return new Step(names.isEmpty() ? List.of(name) : names, Step.Role.EITHER, false);
    }

    private List<String> entries(String name) {
        List<Member> members = top(name);
        if (members.isEmpty() && name.startsWith("ob_") && !STAMPS.contains(name)) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such option or property")
                    .withFound(name)
                    .withAllowed(Spelling.nearest(
                            name,
                            Stream.concat(SqlPlanner.OPTIONS.stream(), STAMPS.stream())
                                    .toList())));
        }
        return members.isEmpty() ? OF_MESSAGE : Resolution.entries(members);
    }

    private static List<String> undeclared(String path, String step, List<Shape> around) {
        if (Names.isName(step) && around.stream().anyMatch(shape -> shape.openness() == Shape.Openness.OPEN)) {
            return List.of(Resolution.AS_WRITTEN);
        }
        throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "no loaded schema has this step of " + path)
                .withFound(step)
                .withAllowed(Spelling.nearest(
                        step,
                        around.stream()
                                .flatMap(shape -> shape.members().stream())
                                .map(member -> member.property().name())
                                .toList())));
    }

    /** A defined class has no events of its own, so it has the properties of those that can qualify for it. */
    private List<Member> top(String name) {
        List<Member> own = type.shape().named(name);
        if (!own.isEmpty() || !ontology.isDefined(type)) {
            return own;
        }
        return Stream.concat(
                        ontology.qualifying(type).stream().flatMap(each -> each.shape().named(name).stream()),
                        ontology.placeless().stream()
                                .filter(property -> property.names().anyMatch(name::equals))
                                .map(type.shape()::memberOrUndeclared))
                .toList();
    }

    private @Nullable Problem mistake(String name) {
        String first = name.split("\\.", -1)[0];
        return ontology.subtypes(type).stream()
                .flatMap(subtype -> subtype.shape().members().stream()
                        .filter(member ->
                                Spelling.isSlip(first, member.property().name()))
                        .map(member -> member.property().name() + " of " + subtype.name()))
                .findFirst()
                .map(meant -> Problem.of(
                        Code.UNKNOWN_NAME,
                        name + " is no property of " + type.name()
                                + ", so it is taken for one of the message; it is close to " + meant))
                .orElse(null);
    }
}
