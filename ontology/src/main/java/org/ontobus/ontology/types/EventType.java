package org.ontobus.ontology.types;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Validation;

/** A class with all its equivalents, under the one name that output uses. There is one instance in an ontology. */
public final class EventType {
    private final Property element;
    private final Set<String> terms;
    private final List<EventType> lineage;
    private final String lineageIris;
    private final boolean declaredEvent;
    private final @Nullable Declaration source;
    private final Validation validation;
    private final @Nullable Key key;
    private final Supplier<Shape> shape;

    /**
     * The properties whose values identify an event.
     *
     * @param owner the IRI of the type that declares the key
     * @param properties the key's parts
     * @param loose those of them that a reference to the event may get wrong
     */
    @ApiStatus.Internal
    public record Key(String owner, List<Property> properties, List<Property> loose) {}

    EventType(
            Hierarchy.Group group,
            List<EventType> ancestors,
            Definitions definitions,
            Function<String, Property> properties,
            Shapes shapes) {
        List<String> nearestFirst = Stream.concat(
                        group.terms().stream(), ancestors.stream().flatMap(type -> type.terms().stream()))
                .toList();
        this.declaredEvent = group.ancestors().contains(TypeSystem.BASE_EVENT)
                || group.terms().contains(TypeSystem.BASE_EVENT);
        this.source = definitions.sources.get(group.canonical());
        this.element = new Property(group.canonical(), Property.Facts.NONE);
        this.terms = group.terms();
        this.lineage = Stream.concat(Stream.of(this), ancestors.stream()).toList();
        this.lineageIris = iris(lineage);
        this.validation = nearestFirst.stream()
                .map(definitions.validations::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Validation.TOLERANT);
        this.key = nearestFirst.stream()
                .filter(definitions.keys::containsKey)
                .findFirst()
                .map(owner -> new Key(
                        owner,
                        requireNonNull(definitions.keys.get(owner)).stream()
                                .map(properties)
                                .toList(),
                        definitions.looseKeys.getOrDefault(owner, Set.of()).stream()
                                .sorted()
                                .map(properties)
                                .toList()))
                .orElse(null);
        this.shape = Shapes.once(() -> shapes.ofType(lineage));
    }

    public String iri() {
        return element.iri();
    }

    public String name() {
        return element.name();
    }

    /** The name of an event's root. */
    @ApiStatus.Internal
    public Property element() {
        return element;
    }

    /** The IRIs of it and its equivalents. */
    @ApiStatus.Internal
    public Set<String> terms() {
        return terms;
    }

    /** This type, then its ancestors, each before its own parents. */
    public List<EventType> lineage() {
        return lineage;
    }

    /** The {@link #iris} of its lineage, which every message carries. */
    @ApiStatus.Internal
    public String lineageIris() {
        return lineageIris;
    }

    /** The types' IRIs, with spaces between. */
    @ApiStatus.Internal
    public static String iris(List<EventType> types) {
        return types.stream().map(EventType::iri).collect(joining(" "));
    }

    public boolean isA(EventType other) {
        return lineage.contains(other);
    }

    /** Whether the ontology puts it under {@code ob:BaseEvent} in so many words, as it would not an area or an address. */
    @ApiStatus.Internal
    public boolean isDeclaredEvent() {
        return declaredEvent;
    }

    /** Its root element, if its name comes from a source schema. */
    @ApiStatus.Internal
    public @Nullable Declaration source() {
        return source;
    }

    @ApiStatus.Internal
    public Validation validation() {
        return validation;
    }

    @ApiStatus.Internal
    public @Nullable Key key() {
        return key;
    }

    @ApiStatus.Internal
    public Shape shape() {
        return shape.get();
    }

    @Override
    public String toString() {
        return iri();
    }
}
