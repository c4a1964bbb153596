package org.ontobus.ontology.sources;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.constraints.Wildcard;

/** A complex type or a named group. Forms refer to each other in circles, so a loader makes one and then fills it. */
public final class Form {
    /** What to call its shape: the namespace of the elements that have it, and the type's or the element's name. */
    public final String suggestedIri;

    /** What it adds to the form that it extends, or else all its attributes and elements. */
    public final List<Part> parts = new ArrayList<>();

    public Supplier<String> documentation = () -> "";
    public @Nullable TypeName typeName;
    public @Nullable Form base;

    /** Whether it has all that its base has. If not, it only stands in for the base under {@code xsi:type}. */
    public boolean extension;

    public boolean isAbstract;
    public boolean mixed;
    public @Nullable XSSimpleTypeDefinition text;
    public @Nullable Wildcard anyAttribute;

    public Form(String suggestedIri) {
        this.suggestedIri = suggestedIri;
    }

    /** The forms that it extends, the furthest first, and then itself. */
    List<Form> lineage() {
        List<Form> lineage = base != null && extension ? base.lineage() : new ArrayList<>();
        lineage.add(this);
        return lineage;
    }

    /** Its parts, after those that it inherits. */
    List<Part> allParts() {
        return lineage().stream().flatMap(form -> form.parts.stream()).toList();
    }

    /** What the nearest form of its lineage says, of those that say anything. */
    <T> @Nullable T inherited(Function<Form, @Nullable T> feature) {
        T own = feature.apply(this);
        return own == null && base != null && extension ? base.inherited(feature) : own;
    }

    /** Whether an element of this form is a literal in RDF. */
    boolean isValue() {
        return inherited(form -> form.text) != null
                && inherited(form -> form.anyAttribute) == null
                && allParts().isEmpty();
    }
}
