package org.ontobus.ontology.loading;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNamedMap;
import org.apache.xerces.xs.XSObject;
import org.apache.xerces.xs.XSObjectList;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import org.apache.xerces.xs.XSValue;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Requirement;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Definitions;

/** Turns a compiled XSD into types, and into the content that their documents are held to. */
final class XsdImport {
    private final XSModel model;
    private final String adopted;
    private final Definitions definitions;
    private final IdentityHashMap<XSTypeDefinition, List<XSTypeDefinition>> derived = new IdentityHashMap<>();
    private final IdentityHashMap<XSTypeDefinition, Map<String, Content>> contents = new IdentityHashMap<>();
    private final IdentityHashMap<XSSimpleTypeDefinition, ValueType> valueTypes = new IdentityHashMap<>();

    /** Contents are filled from a queue, because schemas recurse further than a stack would. */
    private final Deque<Runnable> unfilled = new ArrayDeque<>();

    private XsdImport(XsdFiles.Compiled schema, Definitions definitions) {
        this.model = schema.model();
        this.adopted = schema.adopted();
        this.definitions = definitions;
    }

    static void run(XsdFiles.Compiled schema, Definitions definitions) {
        XsdImport run = new XsdImport(schema, definitions);
        run.findDerivedTypes();
        run.addTypes();
        while (!run.unfilled.isEmpty()) {
            run.unfilled.remove().run();
        }
    }

    private void findDerivedTypes() {
        for (XSTypeDefinition type : globals(XSConstants.TYPE_DEFINITION, XSTypeDefinition.class)) {
            if (type instanceof XSComplexTypeDefinition) {
                bases(type)
                        .forEach(base -> derived.computeIfAbsent(base, unused -> new ArrayList<>())
                                .add(type));
            }
        }
    }

    private void addTypes() {
        List<XSElementDeclaration> roots = globals(XSConstants.ELEMENT_DECLARATION, XSElementDeclaration.class).stream()
                .filter(element -> element.getTypeDefinition() instanceof XSComplexTypeDefinition)
                .toList();
        IdentityHashMap<XSTypeDefinition, List<XSElementDeclaration>> byType = new IdentityHashMap<>();
        roots.forEach(root -> byType.computeIfAbsent(root.getTypeDefinition(), unused -> new ArrayList<>())
                .add(root));
        for (XSElementDeclaration root : roots) {
            Declaration declaration = element(root, Names.namespaceForRoot(root.getName()));
            definitions.sources.putIfAbsent(declaration.iri(), declaration);
            definitions.classes.add(declaration.iri());
            XSElementDeclaration head = root.getSubstitutionGroupAffiliation();
            if (head != null && head.getTypeDefinition() instanceof XSComplexTypeDefinition) {
                definitions.classes.addParent(declaration.iri(), rootIri(head));
            }
            // Deriving from a type makes a subtype only where a single element stands for that type.
            bases(root.getTypeDefinition()).stream()
                    .map(base -> byType.getOrDefault(base, List.of()))
                    .filter(elements -> elements.size() == 1)
                    .forEach(elements -> definitions.classes.addParent(declaration.iri(), rootIri(elements.get(0))));
        }
    }

    private static String rootIri(XSElementDeclaration root) {
        return Names.stem(orElse(root.getNamespace(), Names.namespaceForRoot(root.getName()))) + root.getName();
    }

    private Declaration element(XSElementDeclaration element, String inherited) {
        String namespace = orElse(element.getNamespace(), inherited);
        XSValue given = element.getValueConstraintValue();
        return new Declaration(
                orElse(element.getNamespace(), ""),
                element.getName(),
                term(namespace, element.getName()),
                false,
                1,
                0,
                0,
                given == null ? null : given.getNormalizedValue(),
                element.getConstraintType() == XSConstants.VC_FIXED,
                element.getNillable(),
                content(element.getTypeDefinition(), namespace));
    }

    private Declaration attribute(XSAttributeUse use, String inherited) {
        XSAttributeDeclaration attribute = use.getAttrDeclaration();
        // As its schema was written, with no target, a global attribute was unqualified.
        String namespace = adopted.equals(attribute.getNamespace()) ? "" : orElse(attribute.getNamespace(), "");
        XSValue fixed = use.getConstraintType() == XSConstants.VC_FIXED
                ? use.getValueConstraintValue()
                : attribute.getConstraintType() == XSConstants.VC_FIXED ? attribute.getValueConstraintValue() : null;
        return new Declaration(
                namespace,
                attribute.getName(),
                term(namespace.isEmpty() ? inherited : namespace, attribute.getName()),
                true,
                1,
                0,
                0,
                fixed == null ? null : fixed.getNormalizedValue(),
                fixed != null,
                false,
                Content.ofValue(valueType(attribute.getTypeDefinition())));
    }

    private String term(String namespace, String name) {
        String iri = (Names.stem(namespace) + name).intern();
        definitions.addSourceTerm(iri);
        definitions.properties.add(iri);
        return iri;
    }

    /** Unqualified names take their parent's namespace, so one type gives a content for each namespace that uses it. */
    private Content content(XSTypeDefinition type, String namespace) {
        if (!(type instanceof XSComplexTypeDefinition complex)) {
            return Content.ofValue(valueType((XSSimpleTypeDefinition) type));
        }
        if (isAnyType(type)) {
            return Content.ANY;
        }
        return contents.computeIfAbsent(type, unused -> new HashMap<>()).computeIfAbsent(namespace, unused -> {
            Content content = new Content();
            unfilled.add(() -> fill(content, complex, namespace));
            return content;
        });
    }

    private void fill(Content content, XSComplexTypeDefinition type, String namespace) {
        Particles particles = new Particles(element ->
                substitutes(element).map(each -> element(each, namespace)).toList());
        List<Requirement> required = new ArrayList<>();
        for (XSAttributeUse use : list(type.getAttributeUses(), XSAttributeUse.class)) {
            int index = particles.addAttribute(attribute(use, namespace));
            if (use.getRequired()) {
                required.add(new Requirement.Child(index, 1));
            }
        }
        if (type.getParticle() != null) {
            required.add(particles.add(type.getParticle()));
        }
        content.define(new Content.Model(
                particles.children(),
                new Requirement.All(required, 1),
                type.getContentType() == XSComplexTypeDefinition.CONTENTTYPE_SIMPLE
                        ? valueType(type.getSimpleType())
                        : null,
                type.getContentType() == XSComplexTypeDefinition.CONTENTTYPE_MIXED,
                particles.wildcards(),
                type.getAttributeWildcard() == null
                        ? List.of()
                        : List.of(Particles.wildcard(type.getAttributeWildcard()))));
        for (XSTypeDefinition variant : derived.getOrDefault(type, List.of())) {
            content.addVariant(orElse(variant.getNamespace(), ""), variant.getName(), content(variant, namespace));
        }
    }

    private Stream<XSElementDeclaration> substitutes(XSElementDeclaration head) {
        XSObjectList group = head.getScope() == XSConstants.SCOPE_GLOBAL ? model.getSubstitutionGroup(head) : null;
        return Stream.concat(
                        Stream.of(head),
                        group == null ? Stream.empty() : list(group, XSElementDeclaration.class).stream())
                .filter(element -> !element.getAbstract());
    }

    private ValueType valueType(XSSimpleTypeDefinition type) {
        return valueTypes.computeIfAbsent(type, ValueType::new);
    }

    /** In name order, since Xerces keeps none and the plan must be the same on every node. */
    private <T extends XSObject> List<T> globals(short kind, Class<T> type) {
        XSNamedMap components = model.getComponents(kind);
        return IntStream.range(0, components.getLength())
                .mapToObj(i -> type.cast(components.item(i)))
                .filter(component -> !XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(component.getNamespace()))
                .sorted(Comparator.comparing(component -> component.getNamespace() + " " + component.getName()))
                .toList();
    }

    private static List<XSTypeDefinition> bases(XSTypeDefinition type) {
        List<XSTypeDefinition> bases = new ArrayList<>();
        for (XSTypeDefinition base = type.getBaseType();
                base instanceof XSComplexTypeDefinition && !isAnyType(base);
                base = base.getBaseType()) {
            bases.add(base);
        }
        return bases;
    }

    private static boolean isAnyType(XSTypeDefinition type) {
        return "anyType".equals(type.getName()) && XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(type.getNamespace());
    }

    static <T> List<T> list(XSObjectList objects, Class<T> type) {
        return IntStream.range(0, objects.getLength())
                .mapToObj(i -> type.cast(objects.item(i)))
                .toList();
    }

    private static String orElse(@Nullable String namespace, String otherwise) {
        return namespace == null || namespace.isEmpty() ? otherwise : namespace;
    }
}
