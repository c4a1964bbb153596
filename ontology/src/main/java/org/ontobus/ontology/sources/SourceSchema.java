package org.ontobus.ontology.sources;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.types.Definitions;

/**
 * What one or more source schemas say.
 *
 * @param roots the elements that a document may start with
 * @param forms all forms that they lead to, and those derived from these
 */
public record SourceSchema(List<Root> roots, List<Form> forms) {
    /** A root element, with the IRIs of the types that it is a subtype of. */
    public record Root(Part.Item element, List<String> parents) {}

    /** Adds its types and terms, and what their documents are held to. An earlier root of the same name wins. */
    public void addTo(Definitions definitions) {
        Contents contents = new Contents(variants(), definitions);
        for (Root root : roots) {
            Declaration declaration = contents.declaration(root.element());
            definitions.sources.putIfAbsent(declaration.iri(), declaration);
            definitions.classes.add(declaration.iri());
            root.parents().forEach(parent -> definitions.classes.addParent(declaration.iri(), parent));
        }
        contents.fill();
    }

    /** By form, those that {@code xsi:type} may put in its place, in name order. */
    Map<Form, List<Form>> variants() {
        Map<Form, List<Form>> variants = new HashMap<>();
        forms.stream()
                .filter(form -> form.typeName != null)
                .sorted(Comparator.comparing(form -> String.valueOf(form.typeName)))
                .forEach(form -> {
                    for (Form base = form.base; base != null; base = base.base) {
                        variants.computeIfAbsent(base, unused -> new ArrayList<>())
                                .add(form);
                    }
                });
        return variants;
    }
}
