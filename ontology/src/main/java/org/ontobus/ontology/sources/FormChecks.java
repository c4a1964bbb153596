package org.ontobus.ontology.sources;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;

/** Finds the mistakes that show only once all shapes are read into forms, and places each where its shape is stated. */
final class FormChecks {
    private final Map<Form, Stated> origins;
    private final Set<Form> sound = new HashSet<>();

    FormChecks(Map<Form, Stated> origins) {
        this.origins = origins;
    }

    /** An element may hold its like, but a shape cannot be part of itself. */
    void checkFinite(Form form) {
        checkFinite(form, new HashSet<>());
    }

    private void checkFinite(Form form, Set<Form> within) {
        if (sound.contains(form)) {
            return;
        }
        if (!within.add(form) || within.size() > ShapeReader.MAX_NESTING) {
            throw Description.mistake(requireNonNull(origins.get(form)), "the shape extends or includes itself");
        }
        Stream.concat(Stream.ofNullable(form.base), included(form.parts)).forEach(next -> checkFinite(next, within));
        within.remove(form);
        sound.add(form);
    }

    private static Stream<Form> included(List<Part> parts) {
        return parts.stream()
                .flatMap(part -> part instanceof Part.Group group
                        ? included(group.parts())
                        : part instanceof Part.Include include ? Stream.of(include.group()) : Stream.empty());
    }

    void checkCoherent(Form form) {
        Stated origin = requireNonNull(origins.get(form));
        Set<Part.Name> attributes = new HashSet<>();
        Particles.items(form.allParts()).forEach(item -> {
            String name = Names.localName(item.name().iri());
            if (item.place() == Part.Place.ATTRIBUTE && !attributes.add(item.name())) {
                throw Description.mistake(origin, "the shape has the attribute " + name + " twice");
            }
            if (item.place() != Part.Place.ATTRIBUTE && form.inherited(each -> each.text) != null) {
                throw Description.mistake(
                        origin,
                        "the shape has both an rdf:value and the element " + name
                                + "; make that an ob:attribute, or say ob:mixed true in place of rdf:value");
            }
        });
    }
}
