package org.ontobus.manet.transcoding;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.loading.ThinLinks;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Assembly;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.Slot;
import org.ontobus.ontology.types.Thinning;
import org.ontobus.ontology.types.TypeSystem;

/** The reductions that one event allows, each worked out once, and the event with any choice of them. For one thread. */
final class Abridging {
    /** One field that is left out, or one value that is made smaller. Equal only to itself. */
    static final class Reduction {
        private final long saving;
        private final @Nullable Field replacement;

        private Reduction(Field field, @Nullable Field replacement) {
            this.replacement = replacement;
            saving = size(field) - (replacement == null ? 0 : size(replacement));
        }

        private static long size(Field field) {
            return 1
                    + field.lexical().length()
                    + field.children().stream()
                            .filter(child -> child.role() != Field.Role.INFERRED)
                            .mapToLong(Reduction::size)
                            .sum();
        }
    }

    private final TypeSystem types;
    private final ThinLinks links;
    private final Event event;
    private final Faults faults;
    private final Assembly assembly;
    private final IdentityHashMap<Field, Scope> scopes = new IdentityHashMap<>();
    private final IdentityHashMap<Field, Reduction> omissions = new IdentityHashMap<>();
    private final IdentityHashMap<Field, Optional<Reduction>> replacements = new IdentityHashMap<>();
    private final Map<EventType, Map<Property, List<Slot>>> slots = new HashMap<>();

    Abridging(Ontology ontology, Event event, Faults faults) {
        this.types = ontology.typeSystem();
        this.links = ontology.thinLinks();
        this.event = event;
        this.faults = faults;
        assembly = new Assembly(new Reading(types, Limits.WIDEST, new Report()));
    }

    /** All that there are, also within nodes that could be left out. Those that save the most come first. */
    List<Reduction> reductions() {
        Set<Reduction> all = new LinkedHashSet<>();
        Optional<Event> unused = with(reduction -> {
            all.add(reduction);
            return false;
        });
        return all.stream()
                .sorted(Comparator.comparingLong(reduction -> -reduction.saving))
                .toList();
    }

    /** The event with the chosen reductions, or nothing if they leave it as it is. */
    Optional<Event> with(Predicate<Reduction> chosen) {
        Scope scope = Scope.OUTSIDE.enter(links, event.types().stream(), Set.of());
        return node(event.root(), scope, event.type().shape(), new Thinning.Whole(), List.of(), chosen)
                .map(root -> new Event(
                        event.id(),
                        event.types(),
                        event.sourceType(),
                        root,
                        event.start(),
                        event.end(),
                        event.arrival()));
    }

    /** The node's own text goes by the node's {@code rule}, and finds a summary among the node's {@code neighbours}. */
    private Optional<Field> node(
            Field node, Scope scope, Shape shape, Thinning rule, List<Field> neighbours, Predicate<Reduction> chosen) {
        List<Field> fields = new ArrayList<>();
        boolean changed = false;
        boolean gone = false;
        @Nullable Field smaller = null;
        for (Field field : node.children()) {
            if (field.role() == Field.Role.INFERRED) {
                continue;
            } else if (field.role() == Field.Role.FLATTENED) {
                if (!gone) {
                    fields.add(smaller == null ? field : flattened(field, smaller));
                }
                continue;
            }
            gone = scope.omits(field)
                    && chosen.test(omissions.computeIfAbsent(field, each -> new Reduction(each, null)));
            smaller = null;
            if (!gone && field.isNode()) {
                Thinning own = scope.rule(field.property());
                Scope inner = scopes.computeIfAbsent(
                        field,
                        each -> scope.enter(
                                links,
                                classes(each, scope),
                                own instanceof Thinning.Keep keep ? keep.properties() : Set.of()));
                smaller = node(
                                field,
                                inner,
                                shape.memberOrUndeclared(field.property()).shape(),
                                own,
                                node.children(),
                                chosen)
                        .orElse(null);
            } else if (!gone) {
                Reduction reduction = replacements
                        .computeIfAbsent(
                                field,
                                each -> each.role() == Field.Role.TEXT
                                        ? reduce(each, rule, language(node), neighbours)
                                        : reduce(each, scope.rule(each.property()), language(each), node.children()))
                        .filter(chosen)
                        .orElse(null);
                smaller = reduction == null ? null : reduction.replacement;
                gone = reduction != null && smaller == null;
            }
            changed |= gone || smaller != null;
            if (!gone) {
                fields.add(smaller != null ? smaller : field);
            }
        }
        // The copies under superproperties are made anew, so that none keeps what its field has lost.
        return changed
                ? Optional.of(assembly.node(node.property(), node.lexical(), fields, shape, node.line()))
                : Optional.empty();
    }

    private Optional<Reduction> reduce(Field field, Thinning rule, String language, List<Field> neighbours) {
        Datatype.Kind kind = field.datatype().kind();
        boolean text = kind == Datatype.Kind.STRING || kind == Datatype.Kind.UNTYPED;
        String value = Text.trim(field.lexical());
        Optional<String> smaller = Optional.empty();
        if (text && rule instanceof Thinning.Shorten shorten) {
            smaller = Extracts.shorten(value, summary(shorten.summary(), language, neighbours), shorten.maxChars());
        } else if (text && rule instanceof Thinning.Simplify simplify && !value.isEmpty()) {
            try {
                smaller = Polygons.simplify(value, simplify.maxPoints(), types.boundaries());
            } catch (BadPlace e) {
                faults.places.increment();
            }
        } else if ((text || kind == Datatype.Kind.LINK) && rule instanceof Thinning.Shrink shrink) {
            try {
                smaller = Images.shrink(value, shrink.maxPixels(), shrink.grey());
            } catch (IOException e) {
                faults.images.increment();
                return Optional.of(new Reduction(field, null));
            }
        }
        return smaller.map(lexical -> new Reduction(
                field, Field.value(field.property(), field.role(), field.datatype(), lexical, field.line())));
    }

    /** The first text of that property in that language, or else with none; empty if there is no such text. */
    private static String summary(@Nullable Property property, String language, List<Field> neighbours) {
        return Stream.of(language, "")
                .flatMap(wanted -> neighbours.stream()
                        .filter(each -> each.property().equals(property)
                                && language(each).equalsIgnoreCase(wanted)))
                .map(Field::stringValue)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** As RDF tags it, or as an XML element says in an attribute. */
    private static String language(Field field) {
        return field.children().stream()
                .filter(child -> child.role() == Field.Role.ATTRIBUTE
                        && child.property().name().equals("lang"))
                .map(Field::trimmed)
                .findFirst()
                .orElse(field.datatype().language());
    }

    private static Field flattened(Field before, Field node) {
        return Field.value(before.property(), before.role(), before.datatype(), node.stringValue(), before.line());
    }

    /** Those that the node states, that its property's range gives it, and that a shape of its parent demands. */
    private Stream<EventType> classes(Field node, Scope parent) {
        Stream<String> demanded = parent.classes().stream()
                .flatMap(type ->
                        slots.computeIfAbsent(type, types::slots).getOrDefault(node.property(), List.of()).stream())
                .flatMap(slot -> slot.holds().stream());
        Stream<String> stated = node.children().stream()
                .filter(child -> child.property().equals(Property.TYPE))
                .map(Field::lexical);
        // Every class is below the base event, whose rules came with the event and must not undo its subtype's.
        return Stream.of(stated, node.property().facts().rangeClasses().stream(), demanded)
                .flatMap(iris -> iris)
                .map(types::typeWithIri)
                .filter(Objects::nonNull)
                .flatMap(type -> type.lineage().stream())
                .filter(type -> !type.equals(types.baseEvent()));
    }
}
