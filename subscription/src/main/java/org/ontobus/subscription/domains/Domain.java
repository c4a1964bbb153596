package org.ontobus.subscription.domains;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Step;

/**
 * What the schemas let valid events of one type, and of its subtypes, hold at one path. A valid event is one that is
 * read without a warning, and that has no namesake beside a declared element, as wildcard content could be. Safe for any
 * thread.
 */
public final class Domain {
    /** Of a place that no schema describes, and of any place in an event that may break its schemas. */
    public static final Domain ANYTHING = new Domain(null, "", List.of(), Facts.NONE, new AtomicInteger());

    private static final Domain OF_MESSAGE = new Domain(
            null,
            "",
            List.of(),
            new Facts(
                    true, true, new Allowed(EnumSet.of(Kind.NUMBER, Kind.BOOLEAN, Kind.TEXT), null, null, false), null),
            new AtomicInteger());

    /** A recursive schema has no end of paths. */
    private static final int MAX_REMEMBERED = 4096;

    private final @Nullable TypeSystem ontology;
    private final String path;
    private final List<Origin> origins;
    private final Facts facts;
    private final AtomicInteger remembered;
    private final Map<Step, Domain> children = new ConcurrentHashMap<>();

    /** By the comparison, of which there are no more than two for each listed value. */
    final Map<Comparison, Condition> restated = new ConcurrentHashMap<>();

    /** By the test, what this place's order makes of it. */
    final Map<Condition, Enumerations.Scaled> scaled = new ConcurrentHashMap<>();

    /** An enumeration from its least value to its greatest; {@code meant} if a shape gives it, and not an XSD. */
    public record Order(List<String> values, boolean meant) {}

    private record Facts(
            boolean single,
            boolean oneRole,
            Allowed allowed,
            @Nullable Order order) {
        static final Facts NONE = new Facts(false, false, Allowed.ANY, null);
    }

    private record Found(Origin origin, Member member) {}

    private Domain(
            @Nullable TypeSystem ontology, String path, List<Origin> origins, Facts facts, AtomicInteger remembered) {
        this.ontology = ontology;
        this.path = path;
        this.origins = origins;
        this.facts = facts;
        this.remembered = remembered;
    }

    /** Of the events' roots. */
    public static Domain of(TypeSystem ontology, EventType type) {
        List<Origin> origins = ontology.qualifying(type).stream()
                // The events of a defined class are those of the types that qualify for it.
                .filter(each -> each.source() != null || !ontology.isDefined(each))
                .flatMap(each -> Origin.of(ontology, each, each.equals(type)).stream())
                .toList();
        return new Domain(ontology, "", origins, Facts.NONE, new AtomicInteger());
    }

    /** The names that lead here, with dots between; empty where no schema describes the place. */
    public String path() {
        return path;
    }

    /** Whether the last step leads to one field at most. */
    public boolean isSingle() {
        return facts.single;
    }

    /** Whether the last step leads to the same fields whether it asks for elements, attributes or both. */
    public boolean hasOneRole() {
        return facts.oneRole;
    }

    public Allowed allowed() {
        return facts.allowed;
    }

    public @Nullable Order order() {
        return facts.order;
    }

    public Domain at(List<Step> steps) {
        Domain domain = this;
        for (Step step : steps) {
            domain = domain.at(step);
        }
        return domain;
    }

    public Domain at(Step step) {
        if (step.role() == Step.Role.MESSAGE) {
            return OF_MESSAGE;
        } else if (ontology == null || step.anywhere() || step.names().isEmpty()) {
            return ANYTHING;
        }
        Domain child = children.get(step);
        if (child == null) {
            child = follow(ontology, step.names());
            if (remembered.get() < MAX_REMEMBERED && children.putIfAbsent(step, child) == null) {
                remembered.incrementAndGet();
            }
        }
        return child;
    }

    private Domain follow(TypeSystem types, List<String> names) {
        boolean placeless = types.placeless().stream().anyMatch(property -> names.contains(property.name()));
        List<Found> found = new ArrayList<>();
        Set<Origin> within = new LinkedHashSet<>();
        Allowed allowed = Allowed.NONE;
        boolean single = true;
        boolean oneRole = true;
        for (Origin origin : origins) {
            List<Member> members = origin.members(names);
            if (members.isEmpty() && (placeless || origin.shape().openness() != Shape.Openness.CLOSED)) {
                members = List.of(origin.shape().memberOrUndeclared(types.property("", names.get(0))));
            }
            for (Member member : members) {
                found.add(new Found(origin, member));
                within.addAll(origin.within(member, types));
                allowed = allowed.or(origin.allowed(member));
                boolean alone = origin.checked() && members.size() == 1;
                single &= alone && !member.repeats();
                oneRole &= alone && (!member.repeats() || isOnlyElement(origin, member));
            }
        }
        if (found.isEmpty()) {
            return ANYTHING;
        }
        String longer = (path.isEmpty() ? "" : path + ".") + String.join("|", names);
        return new Domain(
                types, longer, List.copyOf(within), new Facts(single, oneRole, allowed, order(found)), remembered);
    }

    private static boolean isOnlyElement(Origin origin, Member member) {
        List<Declaration> declarations = origin.declarations(member);
        return origin.sourced()
                && !declarations.isEmpty()
                && declarations.stream().noneMatch(Declaration::attribute);
    }

    /** A subtype's list does not order its parent's values, and of several lists the longest is the scale. */
    private static @Nullable Order order(List<Found> found) {
        boolean own = found.stream().anyMatch(each -> each.origin.own());
        List<Found> deciding =
                found.stream().filter(each -> each.origin.own() || !own).toList();
        List<String> shaped = longest(deciding.stream()
                .flatMap(each -> each.origin.slots(each.member).stream())
                .map(Allowed::listed)
                .filter(list ->
                        list.stream().allMatch(node -> Allowed.isWord(Datatype.of(node.getLiteralDatatypeURI()))))
                .map(list -> list.stream().map(Node::getLiteralLexicalForm).toList()));
        if (!shaped.isEmpty()) {
            return new Order(shaped, true);
        }
        List<String> declared = longest(deciding.stream()
                .flatMap(each -> each.origin.declarations(each.member).stream())
                .map(declaration -> declaration.content().model().text())
                .filter(type -> type != null && Allowed.isWord(type.datatype()))
                .map(ValueType::enumeration));
        return declared.isEmpty() ? null : new Order(declared, false);
    }

    private static List<String> longest(Stream<List<String>> lists) {
        return lists.reduce(List.of(), (one, other) -> other.size() > one.size() ? other : one).stream()
                .map(Text::trim)
                .distinct()
                .toList();
    }
}
