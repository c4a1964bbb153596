package org.ontobus.ontology.sources;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.constraints.Wildcard;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Definitions;

/** Compiles forms into the contents that documents are held to. */
final class Contents {
    private final Map<Form, List<Form>> variants;
    private final Definitions definitions;
    private final Map<Form, Content> contents = new HashMap<>();
    private final IdentityHashMap<XSSimpleTypeDefinition, Content> values = new IdentityHashMap<>();

    /** Contents are filled from a queue, because schemas recurse further than a stack would. */
    private final Deque<Runnable> unfilled = new ArrayDeque<>();

    Contents(Map<Form, List<Form>> variants, Definitions definitions) {
        this.variants = variants;
        this.definitions = definitions;
    }

    Declaration declaration(Part.Item item) {
        String iri = item.name().iri().intern();
        definitions.addSourceTerm(iri);
        definitions.properties.add(iri);
        Part.Holding holding = item.holding();
        return new Declaration(
                item.name().namespace().intern(),
                Names.localName(iri).intern(),
                iri,
                item.place() == Part.Place.ATTRIBUTE,
                1,
                0,
                0,
                holding.fallback(),
                holding.fixed(),
                holding.nillable(),
                holding.form() != null
                        ? content(holding.form())
                        : holding.value() != null ? value(holding.value()) : Content.ANY);
    }

    /** Completes all that the declarations so far lead to. */
    void fill() {
        while (!unfilled.isEmpty()) {
            unfilled.remove().run();
        }
    }

    private Content value(XSSimpleTypeDefinition type) {
        return values.computeIfAbsent(type, unused -> Content.ofValue(new ValueType(type)));
    }

    private Content content(Form form) {
        return contents.computeIfAbsent(form, unused -> {
            Content content = new Content(form.typeName, form.isAbstract);
            unfilled.add(() -> fill(content, form));
            return content;
        });
    }

    private void fill(Content content, Form form) {
        Particles particles = new Particles(form.allParts(), this::declaration);
        XSSimpleTypeDefinition text = form.inherited(each -> each.text);
        Wildcard anyAttribute = form.inherited(each -> each.anyAttribute);
        content.define(
                new Content.Model(
                        particles.children(),
                        particles.required(),
                        text == null ? null : value(text).model().text(),
                        form.lineage().stream().anyMatch(each -> each.mixed),
                        particles.wildcards(),
                        anyAttribute == null ? List.of() : List.of(anyAttribute)),
                particles.automaton());
        variants.getOrDefault(form, List.of()).forEach(variant -> content.addVariant(content(variant)));
    }
}
