package org.ontobus.ontology.types;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Names;

/** A property with all its equivalents, under the one name that output uses. Equal by that name's IRI. */
@ApiStatus.Internal
public final class Property {
    /** Text that stands beside attributes or elements. */
    public static final Property VALUE = undeclared(Names.RDF_SYNTAX + "value");

    /** The types that an RDF source states for a nested node, or for an event beyond the first. */
    public static final Property TYPE = undeclared(Names.RDF_SYNTAX + "type");

    /** In RDF, points from a node to each of its properties that is nil. */
    public static final Property NIL = undeclared(Names.CORE + "nil");

    private final String iri;
    private final String namespace;
    private final String name;
    private final int hash;
    private final int nameHash;
    private final String fragment;
    private final Facts facts;
    private final boolean splits;
    private final @Nullable LifePart lifePart;

    /** The core's properties that say how long an event is in force, and what it ends. */
    public enum LifePart {
        EXPIRES,
        SUPERSEDES,
        CANCELS;

        private static final List<LifePart> ALL = List.of(values());

        private final String iri = Names.CORE + name().toLowerCase(Locale.ROOT);

        public String iri() {
            return iri;
        }

        private static @Nullable LifePart among(Set<String> terms) {
            return terms.isEmpty()
                    ? null
                    : ALL.stream()
                            .filter(part -> terms.contains(part.iri))
                            .findFirst()
                            .orElse(null);
        }
    }

    /**
     * What the ontology says of a property wherever it occurs.
     *
     * @param terms the IRIs of it and its equivalents
     * @param ancestors its superproperties, however remote
     * @param range the datatype that {@code rdfs:range} gives it
     * @param rangeClasses the classes that {@code rdfs:range} gives it
     * @param functional whether it has at most one value
     * @param tagged whether its range is text with a language
     */
    public record Facts(
            Set<String> terms,
            List<Property> ancestors,
            @Nullable ValueType range,
            Set<String> rangeClasses,
            boolean functional,
            boolean tagged) {
        static final Facts NONE = new Facts(Set.of(), List.of(), null, Set.of(), false, false);
    }

    public Property(String iri, Facts facts) {
        // Interned, so that comparing them is mostly a matter of identity.
        this(iri.intern(), Names.stemOf(iri).intern(), Names.localName(iri).intern(), facts);
    }

    private Property(String iri, String namespace, String name, Facts facts) {
        this.iri = iri;
        this.namespace = namespace;
        this.name = name;
        this.hash = iri.hashCode();
        this.nameHash = name.hashCode();
        this.fragment = Names.fragment(name);
        this.facts = facts;
        this.lifePart = LifePart.among(facts.terms());
        this.splits = iri.length() == namespace.length() + name.length() && iri.endsWith(name);
    }

    static Property undeclared(String iri) {
        return undeclared(iri, Names.stemOf(iri), Names.localName(iri));
    }

    static Property undeclared(String iri, String namespace, String name) {
        return new Property(iri, namespace, name, Facts.NONE);
    }

    public String iri() {
        return iri;
    }

    /** The namespace to give it in XML. */
    public String namespace() {
        return namespace;
    }

    /** Its local name, which is always an XML name. */
    public String name() {
        return name;
    }

    /** Its local name, as it may stand in the fragment of an IRI. */
    public String fragment() {
        return fragment;
    }

    /** Whether this is its local name. With the name's hash, most others are told apart without a look at either text. */
    public boolean hasName(String wanted, int wantedHash) {
        return nameHash == wantedHash && name.equals(wanted);
    }

    /** Whether its IRI is this text followed by its name. */
    public boolean isNameIn(String stem) {
        return splits ? namespace.equals(stem) : iri.equals(stem + name);
    }

    /** Its key in JSON where another property has its name. No XML name has a tilde, and the digits never change. */
    public String secondKey() {
        return name + "~" + HexFormat.of().toHexDigits((short) iri.hashCode());
    }

    public Facts facts() {
        return facts;
    }

    /** The part of an event's life that it or an equivalent gives. A subproperty's values are repeated under that. */
    public @Nullable LifePart lifePart() {
        return lifePart;
    }

    /** The local names of it and its equivalents. */
    public Stream<String> names() {
        return Stream.concat(Stream.of(name), facts.terms().stream().map(Names::localName))
                .distinct();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Property property && hash == property.hash && iri.equals(property.iri);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return iri;
    }
}
