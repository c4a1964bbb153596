package org.ontobus.ontology.constraints;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
    private final Map<String, Content> variants = new LinkedHashMap<>();
    private Model model = new Model(List.of(), Requirement.NONE, null, false, List.of(), List.of());

    public static Content ofValue(ValueType type) {
        return new Content().define(new Model(List.of(), Requirement.NONE, type, false, List.of(), List.of()));
    }

    public Content define(Model definition) {
        model = definition;
        for (int i = 0; i < children().size(); i++) {
            indexesByName.merge(
                    children().get(i).name(),
                    new int[] {i},
                    (before, added) -> IntStream.concat(IntStream.of(before), IntStream.of(added))
                            .toArray());
        }
        return this;
    }

    /** Adds what the element holds when {@code xsi:type} names the type with this namespace and name. */
    public void addVariant(String namespace, String name, Content content) {
        variants.put("{" + namespace + "}" + name, content);
    }

    public @Nullable Content variant(String namespace, String name) {
        return variants.get("{" + namespace + "}" + name);
    }

    /** The names of its variants, each as {@code {namespace}name}. */
    public Set<String> variantNames() {
        return Collections.unmodifiableSet(variants.keySet());
    }

    public @Nullable Content variantNamed(String name) {
        return variants.get(name);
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

    public boolean admits(String namespace, boolean attribute) {
        for (Wildcard wildcard : attribute ? model.anyAttribute() : model.anyElement()) {
            if (wildcard.admits(namespace)) {
                return true;
            }
        }
        return false;
    }
}
