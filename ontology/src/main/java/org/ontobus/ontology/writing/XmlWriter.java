package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/**
 * Writes plain XML, bare or in a Hermes publication. A name that no mapping has changed is spelled as its source schema
 * spells it, and children keep their order.
 */
public final class XmlWriter {
    private static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

    private final StringBuilder out = new StringBuilder(512);

    /** The namespaces that have a prefix at the present element. A prefix is made from its place in this list. */
    private final List<String> prefixed = new ArrayList<>();

    private XmlWriter() {}

    public static String ecco(Event event) {
        XmlWriter writer = new XmlWriter();
        writer.root(event, 0);
        return writer.out.append('\n').toString();
    }

    public static String hermes(Event event) {
        XmlWriter writer = new XmlWriter();
        writer.out.append(
                "<h:hermes xmlns:h=\"" + Names.HERMES + "\">\n  <publication routing=\"typeAttr\">\n    <publish");
        Escapes.attribute("typename", event.type().name(), writer.out).append(">\n      ");
        writer.root(event, 3);
        return writer.out
                .append("\n    </publish>\n  </publication>\n</h:hermes>\n")
                .toString();
    }

    private void root(Event event, int depth) {
        EventType type = event.type();
        Declaration source = type.source();
        String namespace = source != null ? source.namespace() : type.element().namespace();
        new Element(
                        event.root(),
                        source,
                        type.shape(),
                        namespace,
                        type.element().namespace())
                .write("", depth);
    }

    /** The name with a prefix, which is declared first if the namespace has none yet. */
    private String qualified(String namespace, String name) {
        if (namespace.isEmpty() || namespace.equals(XMLConstants.XML_NS_URI)) {
            return namespace.isEmpty() ? name : "xml:" + name;
        }
        int index = prefixed.indexOf(namespace);
        String prefix = namespace.equals(XSI) ? "xsi" : "a" + ((index < 0 ? prefixed.size() : index) + 1);
        if (index < 0) {
            prefixed.add(namespace);
            Escapes.attribute("xmlns:" + prefix, namespace, out);
        }
        return prefix + ":" + name;
    }

    /** One element, with the namespace that it is written in, and the one that unqualified names within it take. */
    private final class Element {
        private final Field field;
        private final @Nullable Declaration declaration;
        private final Shape shape;
        private final String namespace;
        private final String implied;
        private Content content;

        Element(Field field, @Nullable Declaration declaration, Shape shape, String namespace, String implied) {
            this.field = field;
            this.declaration = declaration;
            this.shape = shape;
            this.namespace = namespace;
            this.implied = namespace.isEmpty() ? implied : namespace;
            this.content = declaration == null ? Content.ANY : declaration.content();
        }

        void write(String inForce, int depth) {
            int outerPrefixes = prefixed.size();
            out.append('<').append(field.property().name());
            if (!namespace.equals(inForce)) {
                Escapes.attribute("xmlns", namespace, out);
            }
            if (!field.datatype().language().isEmpty()) {
                Escapes.attribute("xml:lang", field.datatype().language(), out);
            }
            List<Field> rest = attributes();
            if (field.datatype().kind() == Datatype.Kind.NIL || (field.isNode() && rest.isEmpty() && mustBeNil())) {
                Escapes.attribute(qualified(XSI, "nil"), "true", out);
            }
            out.append('>');
            if (field.isNode()) {
                children(rest, depth);
            } else {
                Escapes.xml(field.lexical(), false, out);
            }
            out.append("</").append(field.property().name()).append('>');
            prefixed.subList(outerPrefixes, prefixed.size()).clear();
        }

        /** Writes the attributes, and returns the rest. */
        private List<Field> attributes() {
            List<Field> rest = new ArrayList<>();
            Set<Property> written = new HashSet<>();
            for (Field child : field.children()) {
                Property property = child.property();
                // A life that was computed has no place in the source's schema, and is computed again on reading.
                boolean computed = declaration != null && property.lifePart() != null && child.line() == Field.STAMPED;
                if (computed || child.role() == Field.Role.INFERRED || child.role() == Field.Role.FLATTENED) {
                    continue;
                }
                boolean xmlOwn = property.namespace().startsWith(XMLConstants.XML_NS_URI);
                boolean attribute = xmlOwn || child.role() == Field.Role.ATTRIBUTE;
                if (!attribute || child.isNode() || property.name().equals("xmlns") || !written.add(property)) {
                    rest.add(child);
                } else if (property.equals(Property.TYPE)) {
                    xsiType(child.lexical());
                } else {
                    Declaration declared = declaration(property, true);
                    String space = xmlOwn
                            ? XMLConstants.XML_NS_URI
                            : declared != null && declared.attribute()
                                    ? declared.namespace()
                                    : undeclared(property, true);
                    Escapes.attribute(qualified(space, property.name()), child.lexical(), out);
                }
            }
            return rest;
        }

        private void xsiType(String iri) {
            content = Objects.requireNonNullElse(content.variant(iri), content);
            TypeName type = content.typeName();
            type = type != null && type.iri().equals(iri)
                    ? type
                    : new TypeName(Names.stemOf(iri), Names.localName(iri));
            String attribute = qualified(XSI, "type");
            Escapes.attribute(attribute, qualified(type.namespace(), type.name()), out);
        }

        /** Whether it is nillable and may not be empty. */
        private boolean mustBeNil() {
            if (declaration == null || !declaration.nillable()) {
                return false;
            }
            List<List<Integer>> missing = new ArrayList<>();
            content.model()
                    .required()
                    .check(
                            content.children().stream()
                                    .mapToInt(child -> child.attribute() ? 1 : 0)
                                    .toArray(),
                            missing::add);
            return content.model().text() != null || !missing.isEmpty();
        }

        private void children(List<Field> fields, int depth) {
            boolean layout = depth >= 0 && fields.stream().noneMatch(child -> child.role() == Field.Role.TEXT);
            for (Field child : fields) {
                if (child.role() == Field.Role.TEXT) {
                    Escapes.xml(child.lexical(), false, out);
                    continue;
                }
                if (layout) {
                    out.append('\n').append("  ".repeat(depth + 1));
                }
                Declaration declared = declaration(child.property(), false);
                String space = declared != null ? declared.namespace() : undeclared(child.property(), false);
                new Element(
                                child,
                                declared,
                                shape.memberOrUndeclared(child.property()).shape(),
                                space,
                                implied)
                        .write(namespace, layout ? depth + 1 : -1);
            }
            if (layout && !fields.isEmpty()) {
                out.append('\n').append("  ".repeat(depth));
            }
        }

        private @Nullable Declaration declaration(Property property, boolean attribute) {
            Declaration own = content.child(property.name(), property.iri(), attribute);
            Member member = own == null ? shape.member(property) : null;
            return member == null ? own : member.declaration();
        }

        /** An IRI does not tell whether its namespace ended in {@code #}, or whether it had one; the context may. */
        private String undeclared(Property property, boolean attribute) {
            String stem = Names.stem(property.namespace());
            if (!stem.equals(Names.stem(implied))) {
                String admitted = content.admittedNamespace(stem, attribute);
                return admitted != null && Names.stem(admitted).equals(stem) && !admitted.equals(stem)
                        ? admitted
                        : property.namespace();
            }
            boolean bare = content.admits("", attribute);
            boolean own = content.admits(implied, attribute);
            return (bare != own ? bare : attribute || namespace.isEmpty()) ? "" : implied;
        }
    }
}
