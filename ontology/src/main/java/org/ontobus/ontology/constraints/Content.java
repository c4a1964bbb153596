package org.ontobus.ontology.constraints;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Names;

/**
 * What an element may hold. Schemas are recursive, so a content is made first and {@linkplain #define defined} once,
 * while loading; after that it never changes.
 */
public final class Content {
    /**
     * The parts of a content.
     *
     * @param children its attributes and elements
     * @param required which of them must be present
     * @param text the type of its text, if it holds a value
     * @param mixed whether text may stand between its elements
     * @param anyElement the further elements that it admits
     * @param anyAttribute the further attributes that it admits
     */
    public record Model(
            List<Declaration> children,
            Requirement required,
            @Nullable ValueType text,
            boolean mixed,
            List<Wildcard> anyElement,
            List<Wildcard> anyAttribute) {}

    /** Anything at all: the content of wildcards and of undeclared elements. */
    public static final Content ANY = new Content()
            .define(new Model(List.of(), Requirement.NONE, null, true, List.of(Wildcard.ANY), List.of(Wildcard.ANY)));

    private static final int[] NO_CHILD = {};

    private final Map<String, int[]> indexesByName = new HashMap<>();
    private final Map<TypeName, Content> variants = new LinkedHashMap<>();
    private final @Nullable TypeName typeName;
    private final boolean isAbstract;
    private @Nullable Automaton automaton;
    private Model model = new Model(List.of(), Requirement.NONE, null, false, List.of(), List.of());

    public Content() {
        this(null, false);
    }

    /** An abstract content may only be had through {@code xsi:type} and one of its variants. */
    public Content(@Nullable TypeName typeName, boolean isAbstract) {
        this.typeName = typeName;
        this.isAbstract = isAbstract;
    }

    public static Content ofValue(ValueType type) {
        return new Content().define(new Model(List.of(), Requirement.NONE, type, false, List.of(), List.of()));
    }

    public Content define(Model definition) {
        return define(definition, null);
    }

    /** {@code exact} is needed where the children's counts and ranks allow more than the schema does. */
    public Content define(Model definition, @Nullable Automaton exact) {
        model = definition;
        automaton = exact;
        for (int i = 0; i < children().size(); i++) {
            indexesByName.merge(
                    children().get(i).name(),
                    new int[] {i},
                    (before, added) -> IntStream.concat(IntStream.of(before), IntStream.of(added))
                            .toArray());
        }
        return this;
    }

    /** Adds what the element holds when {@code xsi:type} names the variant. */
    public void addVariant(Content variant) {
        variants.put(requireNonNull(variant.typeName), variant);
    }

    /** Itself or its variant, whichever has this name. */
    public @Nullable Content variant(TypeName name) {
        return name.equals(typeName) ? this : variants.get(name);
    }

    /** Itself or its variant, whichever is this class in RDF. */
    public @Nullable Content variant(String iri) {
        return Stream.concat(Stream.of(this), variants.values().stream())
                .filter(each -> each.typeName != null
                        && iri.endsWith(each.typeName.name())
                        && each.typeName.iri().equals(iri))
                .findFirst()
                .orElse(null);
    }

    public @Nullable TypeName typeName() {
        return typeName;
    }

    public boolean isAbstract() {
        return isAbstract;
    }

    public @Nullable Automaton automaton() {
        return automaton;
    }

    /** The child that stands for this very term, of the kind asked for if there are both. */
    public @Nullable Declaration child(String name, String iri, boolean attribute) {
        Declaration found = null;
        for (int index : indexesByName.getOrDefault(name, NO_CHILD)) {
            Declaration child = children().get(index);
            if (child.iri().equals(iri) && (found == null || (found.attribute() != attribute))) {
                found = child;
            }
        }
        return found;
    }

    public Collection<Content> variants() {
        return variants.values();
    }

    public Model model() {
        return model;
    }

    public List<Declaration> children() {
        return model.children();
    }

    /** Whether it is a plain value, with no room for attributes or elements. */
    public boolean isValue() {
        return model.text() != null
                && children().isEmpty()
                && model.anyAttribute().isEmpty();
    }

    public boolean isAny() {
        return this == ANY;
    }

    /**
     * The index of the child with this name, or -1. Failing an exact match, an unqualified name finds a qualified
     * child, and a name in the parent's namespace an unqualified one, since both stand for the same term.
     */
    public int indexOf(String namespace, String name, boolean attribute, String parentNamespace) {
        int tolerated = -1;
        for (int index : indexesByName.getOrDefault(name, NO_CHILD)) {
            Declaration child = children().get(index);
            if (child.attribute() == attribute) {
                if (child.namespace().equals(namespace)) {
                    return index;
                }
                if (namespace.isEmpty() || (child.namespace().isEmpty() && namespace.equals(parentNamespace))) {
                    tolerated = index;
                }
            }
        }
        return tolerated;
    }

    /** A namespace that a wildcard admits and that may have given an IRI this stem; null if there is none. */
    public @Nullable String admittedNamespace(String stem, boolean attribute) {
        Stream<String> listed = (attribute ? model.anyAttribute() : model.anyElement())
                .stream()
                        .flatMap(wildcard -> wildcard.namespaces().stream())
                        .filter(namespace -> Names.stem(namespace).equals(stem));
        return Stream.of(listed.findFirst().orElse(stem), "")
                .filter(namespace -> admits(namespace, attribute))
                .findFirst()
                .orElse(null);
    }

    public boolean admits(String namespace, boolean attribute) {
        for (Wildcard wildcard : attribute ? model.anyAttribute() : model.anyElement()) {
            if (wildcard.admits(namespace)) {
                return true;
            }
        }
        return false;
    }
}
