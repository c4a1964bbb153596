package org.ontobus.ontology.loading;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSModelGroupDefinition;
import org.apache.xerces.xs.XSNamedMap;
import org.apache.xerces.xs.XSObject;
import org.apache.xerces.xs.XSObjectList;
import org.apache.xerces.xs.XSParticle;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import org.apache.xerces.xs.XSValue;
import org.apache.xerces.xs.XSWildcard;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.constraints.Wildcard;
import org.ontobus.ontology.sources.Documentation;
import org.ontobus.ontology.sources.Form;
import org.ontobus.ontology.sources.Part;
import org.ontobus.ontology.sources.SourceSchema;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Definitions;

/** Turns a compiled XSD into its root elements and their forms. */
final class XsdImport {
    /** Xerces keeps no order, and the plan must be the same on every node. */
    private static final Comparator<XSObject> BY_NAME =
            Comparator.comparing(each -> each.getNamespace() + " " + each.getName());

    private final XSModel model;
    private final String adopted;
    private final IdentityHashMap<XSTypeDefinition, List<XSComplexTypeDefinition>> derived = new IdentityHashMap<>();
    private final IdentityHashMap<XSModelGroup, XSModelGroupDefinition> groups = new IdentityHashMap<>();
    private final IdentityHashMap<XSObject, Map<String, Form>> known = new IdentityHashMap<>();
    private final List<Form> forms = new ArrayList<>();

    /** Forms are filled from a queue, because schemas recurse further than a stack would. */
    private final Deque<Runnable> unfilled = new ArrayDeque<>();

    private XsdImport(XsdFiles.Compiled schema) {
        this.model = schema.model();
        this.adopted = schema.adopted();
        for (XSTypeDefinition type : globals(XSConstants.TYPE_DEFINITION, XSTypeDefinition.class)) {
            if (type instanceof XSComplexTypeDefinition complex) {
                bases(type)
                        .forEach(base -> derived.computeIfAbsent(base, unused -> new ArrayList<>())
                                .add(complex));
            }
        }
        globals(XSConstants.MODEL_GROUP_DEFINITION, XSModelGroupDefinition.class)
                .forEach(group -> groups.put(group.getModelGroup(), group));
    }

    static void run(XsdFiles.Compiled schema, Definitions definitions) {
        read(schema).addTo(definitions);
    }

    static SourceSchema read(XsdFiles.Compiled schema) {
        XsdImport run = new XsdImport(schema);
        List<SourceSchema.Root> roots = run.roots();
        while (!run.unfilled.isEmpty()) {
            run.unfilled.remove().run();
        }
        return new SourceSchema(roots, run.forms);
    }

    private List<SourceSchema.Root> roots() {
        List<XSElementDeclaration> elements =
                globals(XSConstants.ELEMENT_DECLARATION, XSElementDeclaration.class).stream()
                        .filter(element -> element.getTypeDefinition() instanceof XSComplexTypeDefinition)
                        .toList();
        IdentityHashMap<XSTypeDefinition, List<XSElementDeclaration>> byType = new IdentityHashMap<>();
        elements.forEach(root -> byType.computeIfAbsent(root.getTypeDefinition(), unused -> new ArrayList<>())
                .add(root));
        List<SourceSchema.Root> roots = new ArrayList<>();
        for (XSElementDeclaration root : elements) {
            Set<String> parents = new LinkedHashSet<>();
            XSElementDeclaration head = root.getSubstitutionGroupAffiliation();
            if (head != null && head.getTypeDefinition() instanceof XSComplexTypeDefinition) {
                parents.add(rootIri(head));
            }
            // Deriving from a type makes a subtype only where a single element stands for that type.
            bases(root.getTypeDefinition()).stream()
                    .map(base -> byType.getOrDefault(base, List.of()))
                    .filter(standing -> standing.size() == 1)
                    .forEach(standing -> parents.add(rootIri(standing.get(0))));
            roots.add(new SourceSchema.Root(
                    element(
                            root,
                            Names.namespaceForRoot(root.getName()),
                            Part.Place.IN_ORDER,
                            1,
                            1,
                            root.getAnnotations()),
                    List.copyOf(parents)));
        }
        return roots;
    }

    private static String rootIri(XSElementDeclaration root) {
        return Names.stem(orElse(root.getNamespace(), Names.namespaceForRoot(root.getName()))) + root.getName();
    }

    private Part.Item element(
            XSElementDeclaration element, String inherited, Part.Place place, int min, int max, XSObjectList notes) {
        String namespace = orElse(element.getNamespace(), inherited);
        XSTypeDefinition type = element.getTypeDefinition();
        XSValue given = element.getValueConstraintValue();
        Form form = null;
        if (type instanceof XSComplexTypeDefinition complex && !isAnyType(type)) {
            form = form(complex, namespace, element.getName());
            derived.getOrDefault(type, List.of()).forEach(variant -> form(variant, namespace, variant.getName()));
        }
        return new Part.Item(
                new Part.Name(orElse(element.getNamespace(), ""), Names.stem(namespace) + element.getName()),
                place,
                min,
                max,
                new Part.Holding(
                        form,
                        type instanceof XSSimpleTypeDefinition simple ? simple : null,
                        given == null ? null : given.getNormalizedValue(),
                        element.getConstraintType() == XSConstants.VC_FIXED,
                        element.getNillable()),
                () -> Documentation.of(notes, element.getAnnotations()));
    }

    private Part.Item attribute(XSAttributeUse use, String inherited) {
        XSAttributeDeclaration attribute = use.getAttrDeclaration();
        // As its schema was written, with no target, a global attribute was unqualified.
        String namespace = adopted.equals(attribute.getNamespace()) ? "" : orElse(attribute.getNamespace(), "");
        boolean own = use.getConstraintType() != XSConstants.VC_NONE;
        XSValue given = own ? use.getValueConstraintValue() : attribute.getValueConstraintValue();
        return new Part.Item(
                new Part.Name(namespace, Names.stem(orElse(namespace, inherited)) + attribute.getName()),
                Part.Place.ATTRIBUTE,
                use.getRequired() ? 1 : 0,
                1,
                new Part.Holding(
                        null,
                        attribute.getTypeDefinition(),
                        given == null ? null : given.getNormalizedValue(),
                        (own ? use.getConstraintType() : attribute.getConstraintType()) == XSConstants.VC_FIXED,
                        false),
                () -> Documentation.of(use.getAnnotations(), attribute.getAnnotations()));
    }

    private Form form(XSComplexTypeDefinition type, String namespace, String element) {
        return form(
                type, namespace, type.getAnonymous() ? element : type.getName(), form -> fill(form, type, namespace));
    }

    /** Unqualified names take their parent's namespace, so one type gives a form for each namespace that uses it. */
    private Form form(XSObject component, String namespace, String name, Consumer<Form> fill) {
        return known.computeIfAbsent(component, unused -> new HashMap<>()).computeIfAbsent(namespace, unused -> {
            Form form = new Form(Names.stem(namespace) + name);
            forms.add(form);
            unfilled.add(() -> fill.accept(form));
            return form;
        });
    }

    private void fill(Form form, XSComplexTypeDefinition type, String namespace) {
        form.documentation = () -> Documentation.of(type.getAnnotations());
        form.typeName = type.getAnonymous() ? null : new TypeName(orElse(type.getNamespace(), ""), type.getName());
        form.isAbstract = type.getAbstract();
        form.mixed = type.getContentType() == XSComplexTypeDefinition.CONTENTTYPE_MIXED;
        form.text = type.getSimpleType();
        form.anyAttribute = type.getAttributeWildcard() == null ? null : wildcard(type.getAttributeWildcard());
        List<XSAttributeUse> attributes = new ArrayList<>(list(type.getAttributeUses(), XSAttributeUse.class));
        List<XSParticle> particles = Stream.ofNullable(type.getParticle()).toList();
        if (type.getBaseType() instanceof XSComplexTypeDefinition base && !isAnyType(base)) {
            form.base = form(base, namespace, Names.localName(form.suggestedIri) + "Base");
            List<XSParticle> added =
                    type.getDerivationMethod() == XSConstants.DERIVATION_EXTENSION ? added(particles, base) : null;
            if (added != null) {
                form.extension = true;
                form.text = form.text != null && form.text.equals(base.getSimpleType()) ? null : form.text;
                attributes.removeAll(list(base.getAttributeUses(), XSAttributeUse.class));
                particles = added;
            }
        }
        attributes.forEach(use -> form.parts.add(attribute(use, namespace)));
        particles.forEach(particle -> append(part(particle, namespace, Part.Place.IN_ORDER), form.parts));
    }

    /** What an extension adds to its base's content; null if Xerces has merged the two. */
    private static @Nullable List<XSParticle> added(List<XSParticle> whole, XSComplexTypeDefinition base) {
        XSParticle inherited = base.getParticle();
        if (inherited == null || whole.isEmpty()) {
            return whole;
        }
        List<XSParticle> members =
                !whole.get(0).equals(inherited) && whole.get(0).getTerm() instanceof XSModelGroup group
                        ? list(group.getParticles(), XSParticle.class)
                        : whole;
        return members.indexOf(inherited) == 0 ? members.subList(1, members.size()) : null;
    }

    private Part part(XSParticle particle, String namespace, Part.Place place) {
        int min = particle.getMinOccurs();
        int max = particle.getMaxOccursUnbounded() ? Declaration.UNBOUNDED : particle.getMaxOccurs();
        if (particle.getTerm() instanceof XSElementDeclaration element) {
            List<XSElementDeclaration> substitutes = substitutes(element);
            return substitutes.equals(List.of(element))
                    ? element(element, namespace, place, min, max, particle.getAnnotations())
                    : new Part.Group(
                            true,
                            substitutes.stream()
                                    .<Part>map(each -> element(each, namespace, place, 1, 1, each.getAnnotations()))
                                    .toList(),
                            min,
                            max);
        }
        if (!(particle.getTerm() instanceof XSModelGroup group)) {
            return new Part.Any(wildcard((XSWildcard) particle.getTerm()), min, max);
        }
        XSModelGroupDefinition named = groups.get(group);
        if (named == null) {
            return group(group, namespace, min, max);
        }
        return new Part.Include(
                form(named, namespace, named.getName(), form -> {
                    form.documentation = () -> Documentation.of(named.getAnnotations());
                    append(group(group, namespace, 1, 1), form.parts);
                }),
                min,
                max);
    }

    private Part group(XSModelGroup group, String namespace, int min, int max) {
        boolean choice = group.getCompositor() == XSModelGroup.COMPOSITOR_CHOICE;
        Part.Place place =
                group.getCompositor() == XSModelGroup.COMPOSITOR_ALL ? Part.Place.ANYWHERE : Part.Place.IN_ORDER;
        List<Part> parts = new ArrayList<>();
        for (XSParticle member : list(group.getParticles(), XSParticle.class)) {
            if (choice) {
                parts.add(part(member, namespace, place));
            } else {
                append(part(member, namespace, place), parts);
            }
        }
        return parts.size() == 1 && min == 1 && max == 1 ? parts.get(0) : new Part.Group(choice, parts, min, max);
    }

    /** A sequence that stands once within a sequence is only its members. */
    private static void append(Part part, List<Part> sequence) {
        if (part instanceof Part.Group group
                && !group.choice()
                && (group.isOnce() || group.parts().isEmpty())) {
            sequence.addAll(group.parts());
        } else {
            sequence.add(part);
        }
    }

    /** The element and those that may stand in its place, but for the abstract ones. */
    private List<XSElementDeclaration> substitutes(XSElementDeclaration head) {
        XSObjectList group = head.getScope() == XSConstants.SCOPE_GLOBAL ? model.getSubstitutionGroup(head) : null;
        return Stream.concat(
                        Stream.of(head),
                        group == null
                                ? Stream.empty()
                                : list(group, XSElementDeclaration.class).stream()
                                        .sorted(BY_NAME))
                .filter(element -> !element.getAbstract())
                .toList();
    }

    private static Wildcard wildcard(XSWildcard wildcard) {
        StringList listed = wildcard.getNsConstraintList();
        Set<String> namespaces = IntStream.range(0, listed.getLength())
                .mapToObj(i -> Objects.requireNonNullElse(listed.item(i), ""))
                .collect(Collectors.toUnmodifiableSet());
        return new Wildcard(namespaces, wildcard.getConstraintType() != XSWildcard.NSCONSTRAINT_LIST);
    }

    private <T extends XSObject> List<T> globals(short kind, Class<T> type) {
        XSNamedMap components = model.getComponents(kind);
        return IntStream.range(0, components.getLength())
                .mapToObj(i -> type.cast(components.item(i)))
                .filter(component -> !XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(component.getNamespace()))
                .sorted(BY_NAME)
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

    private static <T> List<T> list(XSObjectList objects, Class<T> type) {
        return IntStream.range(0, objects.getLength())
                .mapToObj(i -> type.cast(objects.item(i)))
                .toList();
    }

    private static String orElse(@Nullable String namespace, String otherwise) {
        return namespace == null || namespace.isEmpty() ? otherwise : namespace;
    }
}
