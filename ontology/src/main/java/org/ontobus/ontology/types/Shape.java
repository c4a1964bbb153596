package org.ontobus.ontology.types;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.ValueType;

/** What the schemas allow inside an event or one of its nodes, whichever source it came from. Immutable. */
@ApiStatus.Internal
public final class Shape {
    /** Which names a place admits beyond its members; later constants admit more. */
    public enum Openness {
        CLOSED,
        /** Only names from namespaces that the schema lists, such as a signature's. */
        LISTED_NAMESPACES,
        OPEN
    }

    /**
     * What a reader needs to know of a property's shapes.
     *
     * @param datatypes those of which a value must have one
     * @param listed the texts that {@code sh:in} lists
     */
    public record Demand(List<ValueType> datatypes, Set<String> listed) {}

    /** A plain value, which holds nothing. */
    public static final Shape VALUE = new Shape(List.of(), Openness.CLOSED);

    /** Wildcard content, or whatever else no schema describes. */
    public static final Shape UNKNOWN = new Shape(List.of(), Openness.OPEN);

    private final Map<Property, Member> members = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final Openness openness;
    private final Map<Property, Demand> demanded;

    Shape(List<Member> members, Openness openness) {
        this(members, openness, Map.of());
    }

    Shape(List<Member> members, Openness openness, Map<Property, Demand> demanded) {
        this.demanded = demanded;
        for (Member member : members) {
            this.members.put(member.property(), member);
            keys.add(member.key());
        }
        this.openness = openness;
    }

    public Collection<Member> members() {
        return Collections.unmodifiableCollection(members.values());
    }

    public @Nullable Member member(Property property) {
        return members.get(property);
    }

    /** The member, or for a property that is undeclared here one made from what holds for it anywhere. */
    public Member memberOrUndeclared(Property property) {
        Member member = members.get(property);
        if (member != null) {
            return member;
        }
        String key = keys.contains(property.name()) ? property.secondKey() : property.name();
        return new Member(property, key, !property.facts().functional(), List.of(), null, () -> UNKNOWN);
    }

    /** The members that a local name stands for: those written under it, or else those with an equivalent so named. */
    public List<Member> named(String name) {
        List<Member> own = members.values().stream()
                .filter(member -> member.property().name().equals(name))
                .toList();
        if (!own.isEmpty()) {
            return own;
        }
        return members.values().stream()
                .filter(member -> member.property().names().anyMatch(name::equals))
                .toList();
    }

    public boolean hasKey(String key) {
        return keys.contains(key);
    }

    /** What SHACL shapes demand of the property's values here, if they name an XSD datatype. */
    public @Nullable Demand demanded(Property property) {
        return demanded.isEmpty() ? null : demanded.get(property);
    }

    public Openness openness() {
        return openness;
    }

    public boolean isValue() {
        return this == VALUE;
    }
}
