package org.ontobus.ontology.sources;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Wildcard;
import org.ontobus.ontology.sources.Layout.Atom;
import org.ontobus.ontology.sources.Layout.Block;
import org.ontobus.ontology.sources.Layout.Items;
import org.ontobus.ontology.sources.Layout.Term;
import org.ontobus.ontology.syntax.Names;

/**
 * Prints a source schema as OWL and SHACL, which {@link ShapeReader} reads back.
 *
 * <p>The SHACL is meant to be true as it stands: any processor should find the graph of a valid document to conform.
 * So what SHACL would misread, such as the counts within an optional or repeated group, hangs from {@code ob:part}.
 */
public final class ShapeWriter {
    private final Map<Form, List<Form>> variants;
    private final Prefixes prefixes;
    private final ValueShapeWriter values;
    private final Map<Form, String> names = new HashMap<>();
    private final Deque<Form> unwritten = new ArrayDeque<>();
    private final Map<String, List<Part.Item>> properties = new TreeMap<>();
    private final Map<String, String> namespaces = new TreeMap<>();
    private final IdentityHashMap<Part.Item, String> documentation = new IdentityHashMap<>();

    /** By term, its documentation if all its declarations that have any agree. */
    private final Map<String, String> agreed = new HashMap<>();

    private final StringBuilder out = new StringBuilder();

    private ShapeWriter(SourceSchema schema, Map<String, Set<String>> declared) {
        variants = schema.variants();
        prefixes = new Prefixes(declared);
        values = new ValueShapeWriter(
                prefixes, Names.stemOf(schema.roots().get(0).element().name().iri()));
        schema.roots().forEach(root -> prefixes.reserve(root.element().name().iri()));
        schema.forms().forEach(form -> form.parts.forEach(this::survey));
    }

    /**
     * The Turtle, which is the same for the same schema.
     *
     * @param schema one with a root at least
     * @param declared by prefix, the namespaces that the schema's files bind to it
     */
    public static String write(SourceSchema schema, Map<String, Set<String>> declared) {
        return new ShapeWriter(schema, declared).document(schema.roots());
    }

    private void survey(Part part) {
        if (part instanceof Part.Group group) {
            group.parts().forEach(this::survey);
        } else if (part instanceof Part.Item item) {
            prefixes.reserve(item.name().iri());
            String text = documentation.computeIfAbsent(
                    item, unused -> item.documentation().get());
            if (!text.isEmpty()) {
                agreed.merge(item.name().iri(), text, (a, b) -> a.equals(b) ? a : "");
            }
        }
    }

    private String document(List<SourceSchema.Root> roots) {
        roots.stream()
                .map(SourceSchema.Root::element)
                .filter(ShapeWriter::isOwnShape)
                .forEach(root -> names.put(
                        root.holding().form(), prefixes.name(root.name().iri())));
        out.append("# ---- Types and their shapes\n\n");
        for (SourceSchema.Root root : roots) {
            root(root);
            while (!unwritten.isEmpty()) {
                Form form = unwritten.remove();
                Block shape = new Block()
                        .add("a", "sh:NodeShape, ob:SourceShape")
                        .addText("rdfs:comment", form.documentation.get());
                Layout.subject(name(form), shape.addAll(form(form)), out);
            }
        }
        out.append(values.named().length() == 0 ? "" : "# ---- Values\n\n").append(values.named());
        out.append(properties.isEmpty() ? "" : "# ---- Properties\n\n");
        properties.forEach(this::property);

        StringBuilder head = new StringBuilder(prefixes.declarations()).append('\n');
        namespaces.forEach((stem, namespace) -> {
            if (!namespace.equals(Namespaces.of(stem))) {
                Layout.subject("<" + stem + ">", new Block().add("ob:xmlNamespace", Layout.quoted(namespace)), head);
            }
        });
        return head.append(out, 0, out.length() - 1).toString();
    }

    /** A type that only this element has is stated on its class, unless that would read as just having the base type. */
    private static boolean isOwnShape(Part.Item root) {
        Form form = root.holding().form();
        return form != null && form.typeName == null && (!form.extension || !form.parts.isEmpty());
    }

    private void root(SourceSchema.Root root) {
        Part.Item element = root.element();
        Form form = element.holding().form();
        String text = element.documentation().get();
        Block shape = new Block()
                .add("a", "owl:Class, sh:NodeShape, ob:RootElement")
                .addText("rdfs:label", Names.localName(element.name().iri()))
                .addText("rdfs:comment", text.isEmpty() && form != null ? form.documentation.get() : text);
        root.parents().forEach(parent -> shape.add("rdfs:subClassOf", prefixes.name(parent)));
        shape.addAll(spelling(element, true)).addAll(emptiness(element.holding()));
        if (form != null && isOwnShape(element)) {
            shape.addAll(form(form));
        } else {
            shape.add("sh:node", form == null ? "ob:Anything" : use(form));
        }
        Layout.subject(prefixes.name(element.name().iri()), shape, out);
    }

    private String name(Form form) {
        return names.computeIfAbsent(form, unused -> {
            unwritten.add(form);
            return prefixes.mint(form.suggestedIri);
        });
    }

    /** As an element's type, which brings in those that may stand for it. */
    private String use(Form form) {
        String name = name(form);
        variants.getOrDefault(form, List.of()).forEach(this::name);
        return name;
    }

    private Block form(Form form) {
        Block shape = new Block();
        if (form.typeName != null) {
            shape.add("ob:xsiType", Layout.quoted(form.typeName.toString()));
        }
        Set<String> inherited = form.base != null && form.extension ? terms(form.base.allParts()) : Set.of();
        if (form.base != null) {
            boolean apart = Collections.disjoint(inherited, terms(form.parts));
            shape.add(!form.extension ? "ob:restricts" : apart ? "sh:node" : "ob:extends", name(form.base));
        }
        List<Part.Name> elements = ownElements(form.parts).map(Part.Item::name).toList();
        boolean qualified = elements.stream().allMatch(name -> name.namespace().equals(namespaceOf(name)))
                || elements.stream().filter(name -> name.namespace().isEmpty()).count() * 2 < elements.size();
        shape.addFlag("ob:abstract", form.isAbstract).addFlag("ob:mixed", form.mixed);
        if (!qualified) {
            shape.add("ob:qualified", "false");
        }
        if (form.text != null) {
            shape.add("sh:property", new Block().add("sh:path", "rdf:value").addAll(values.use(form.text)));
        }
        shape.addAll(sequence(form.parts, inherited, qualified));
        Form parent = form.extension ? form.base : null;
        if (form.anyAttribute != null
                && (parent == null || !form.anyAttribute.equals(parent.inherited(each -> each.anyAttribute)))) {
            shape.add("ob:anyAttribute", wildcard(form.anyAttribute));
        }
        return shape;
    }

    /** {@code around} are the terms that stand beside these parts, whose values SHACL would count with theirs. */
    private Block sequence(List<Part> parts, Set<String> around, boolean qualified) {
        List<Set<String>> terms =
                parts.stream().map(part -> terms(List.of(part))).toList();
        Set<String> seen = new HashSet<>(around);
        Set<String> repeated = terms.stream()
                .flatMap(Set::stream)
                .filter(term -> !seen.add(term))
                .collect(Collectors.toSet());
        boolean alone = parts.stream().filter(ShapeWriter::isOrdered).count() == 1;
        Block shape = new Block();
        int order = 0;
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean standard = Collections.disjoint(terms.get(i), repeated) && isStandard(part);
            if (standard && alone && isOrdered(part) && part instanceof Part.Group group && group.choice()) {
                shape.addAll(part(part, 0, qualified));
            } else {
                shape.add(
                        !standard ? "ob:part" : part instanceof Part.Item ? "sh:property" : "sh:node",
                        part(part, isOrdered(part) ? ++order : 0, qualified));
            }
        }
        return shape;
    }

    /** {@code order} is 0 for none. */
    private Block part(Part part, int order, boolean qualified) {
        Block shape = new Block();
        if (part instanceof Part.Item item) {
            shape.add("sh:path", prefixes.name(item.name().iri()));
        }
        if (order > 0) {
            shape.add("sh:order", Integer.toString(order));
        }
        if (part instanceof Part.Item item) {
            return shape.addAll(item(item, qualified));
        }
        if (part.min() != 1) {
            shape.add("ob:minOccurs", Integer.toString(part.min()));
        }
        if (part.max() != 1) {
            shape.add(
                    "ob:maxOccurs",
                    part.max() == Declaration.UNBOUNDED ? "\"unbounded\"" : Integer.toString(part.max()));
        }
        if (part instanceof Part.Any any) {
            return shape.add("ob:anyElement", wildcard(any.wildcard()));
        }
        if (part instanceof Part.Include include) {
            return shape.add("sh:node", name(include.group()));
        }
        Part.Group group = (Part.Group) part;
        if (!group.choice()) {
            return shape.addAll(sequence(group.parts(), Set.of(), qualified));
        }
        boolean exclusive = terms(group.parts()).size() == group.parts().size()
                && group.parts().stream()
                        .allMatch(branch -> branch instanceof Part.Item item && item.min() > 0 && isCounted(item));
        return shape.add(
                exclusive ? "sh:xone" : "sh:or",
                new Items(group.parts().stream()
                        .<Term>map(branch -> isStandard(branch)
                                ? part(branch, 0, qualified)
                                : new Block().add("ob:part", part(branch, 1, qualified)))
                        .toList()));
    }

    private Block item(Part.Item item, boolean qualified) {
        properties
                .computeIfAbsent(item.name().iri(), unused -> new ArrayList<>())
                .add(item);
        boolean attribute = item.place() == Part.Place.ATTRIBUTE;
        Block shape = new Block()
                .addFlag("ob:attribute", attribute)
                .addAll(spelling(
                        item,
                        attribute ? Namespaces.isQualifiedAttribute(item.name().iri()) : qualified));
        if (item.min() > 0) {
            shape.add(isCounted(item) ? "sh:minCount" : "ob:minOccurs", Integer.toString(item.min()));
        }
        if (item.max() != Declaration.UNBOUNDED) {
            shape.add("sh:maxCount", Integer.toString(item.max()));
        }
        Form form = item.holding().form();
        XSSimpleTypeDefinition value = valueOf(item.holding());
        if (form != null && (!form.isValue() || variants.containsKey(form))) {
            shape.add(form.isValue() ? "ob:node" : "sh:node", use(form));
        } else if (value != null) {
            shape.addAll(values.use(value));
        }
        String text = documentation.getOrDefault(item, "");
        return shape.addAll(emptiness(item.holding()))
                .addText("sh:description", text.equals(agreed.get(item.name().iri())) ? "" : text);
    }

    /** What it takes to get the item's XML namespace, where by default it is {@code qualified} or not. */
    private Block spelling(Part.Item item, boolean qualified) {
        String namespace = item.name().namespace();
        Block shape = new Block();
        if (namespace.equals(qualified ? namespaceOf(item.name()) : "")) {
            return shape;
        }
        return namespace.isEmpty() || namespace.equals(namespaceOf(item.name()))
                ? shape.add("ob:qualified", Boolean.toString(!qualified))
                : shape.add("ob:xmlNamespace", Layout.quoted(namespace));
    }

    /** The namespace that this file gives to the name's stem: the first one met. */
    private String namespaceOf(Part.Name name) {
        String stem = Names.stemOf(name.iri());
        return name.namespace().isEmpty()
                ? namespaces.getOrDefault(stem, Namespaces.of(stem))
                : namespaces.computeIfAbsent(stem, unused -> name.namespace());
    }

    private static Block emptiness(Part.Holding holding) {
        Block shape = new Block().addFlag("ob:nillable", holding.nillable());
        return holding.fallback() == null
                ? shape
                : shape.add("sh:defaultValue", ValueShapeWriter.literal(valueOf(holding), holding.fallback()))
                        .addFlag("ob:fixed", holding.fixed());
    }

    private void property(String iri, List<Part.Item> uses) {
        long literals = uses.stream()
                .map(Part.Item::holding)
                .filter(holding -> holding.value() != null
                        || (holding.form() != null && holding.form().isValue()))
                .count();
        boolean nodes =
                literals == 0 && uses.stream().allMatch(use -> use.holding().form() != null);
        Block block = new Block()
                .add(
                        "a",
                        nodes
                                ? "owl:ObjectProperty"
                                : literals == uses.size() ? "owl:DatatypeProperty" : "rdf:Property")
                .addText("rdfs:label", Names.localName(iri))
                .addText("rdfs:comment", agreed.getOrDefault(iri, ""));
        Layout.subject(prefixes.name(iri), block, out);
    }

    private static Term wildcard(Wildcard wildcard) {
        Items listed = new Items(wildcard.namespaces().stream()
                .sorted()
                .<Term>map(each -> new Atom(Layout.quoted(each), ""))
                .toList());
        return wildcard.equals(Wildcard.ANY)
                ? new Atom("true", "")
                : wildcard.except() ? new Block().add("ob:except", listed) : listed;
    }

    private static @Nullable XSSimpleTypeDefinition valueOf(Part.Holding holding) {
        return holding.form() == null ? holding.value() : holding.form().inherited(form -> form.text);
    }

    /** Whether a graph has as many values as the item must occur: a nil gives none, and equal literals only one. */
    private static boolean isCounted(Part.Item item) {
        Form form = item.holding().form();
        return !item.holding().nillable() && (item.min() <= 1 || (form != null && !form.isValue()));
    }

    private static boolean isStandard(Part part) {
        return part instanceof Part.Item || (part.isOnce() && !(part instanceof Part.Any));
    }

    private static boolean isOrdered(Part part) {
        return part instanceof Part.Group group
                ? group.parts().isEmpty() || group.parts().stream().anyMatch(ShapeWriter::isOrdered)
                : !(part instanceof Part.Item item) || item.place() == Part.Place.IN_ORDER;
    }

    private static Set<String> terms(List<Part> parts) {
        return Particles.items(parts).map(item -> item.name().iri()).collect(Collectors.toSet());
    }

    private static Stream<Part.Item> ownElements(List<Part> parts) {
        return parts.stream()
                .flatMap(part -> part instanceof Part.Group group
                        ? ownElements(group.parts())
                        : part instanceof Part.Item item && item.place() != Part.Place.ATTRIBUTE
                                ? Stream.of(item)
                                : Stream.empty());
    }
}
