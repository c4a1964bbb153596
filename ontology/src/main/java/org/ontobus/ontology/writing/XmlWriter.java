package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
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
    private final StringBuilder out = new StringBuilder(512);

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
        new Scope(type.shape(), namespace, source != null ? type.element().namespace() : namespace)
                .element(event.root(), "", depth);
    }

    /** One element: its shape, the namespace that it is written in, and the one that unqualified names within it take. */
    private final class Scope {
        private final Shape shape;
        private final String namespace;
        private final String implied;

        Scope(Shape shape, String namespace, String implied) {
            this.shape = shape;
            this.namespace = namespace;
            this.implied = namespace.isEmpty() ? implied : namespace;
        }

        void element(Field field, String inForce, int depth) {
            out.append('<').append(field.property().name());
            if (!namespace.equals(inForce)) {
                Escapes.attribute("xmlns", namespace, out);
            }
            if (field.datatype().kind() == Datatype.Kind.NIL) {
                out.append(" xmlns:xsi=\"" + XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "\" xsi:nil=\"true\"");
            } else if (!field.datatype().language().isEmpty()) {
                Escapes.attribute("xml:lang", field.datatype().language(), out);
            }
            List<Field> content = attributes(field);
            out.append('>');
            if (field.isNode()) {
                children(content, depth);
            } else {
                Escapes.xml(field.lexical(), false, out);
            }
            out.append("</").append(field.property().name()).append('>');
        }

        /** Writes the attributes, and returns the rest. */
        private List<Field> attributes(Field node) {
            List<Field> rest = new ArrayList<>();
            Set<Property> written = new HashSet<>();
            for (Field field : node.children()) {
                if (field.role() == Field.Role.INFERRED || field.role() == Field.Role.FLATTENED) {
                    continue;
                }
                Declaration declared = declaration(field);
                boolean xmlOwn = field.property().namespace().startsWith(XMLConstants.XML_NS_URI);
                boolean attribute = xmlOwn || field.role() == Field.Role.ATTRIBUTE;
                if (attribute
                        && !field.isNode()
                        && !field.property().name().equals("xmlns")
                        && written.add(field.property())) {
                    String space = declared != null && declared.attribute()
                            ? declared.namespace()
                            : unqualified(field.property());
                    String prefix = xmlOwn ? "xml:" : space.isEmpty() ? "" : "a" + written.size() + ":";
                    if (!xmlOwn && !space.isEmpty()) {
                        Escapes.attribute("xmlns:a" + written.size(), space, out);
                    }
                    Escapes.attribute(prefix + field.property().name(), field.lexical(), out);
                } else {
                    rest.add(field);
                }
            }
            return rest;
        }

        private void children(List<Field> fields, int depth) {
            boolean layout = depth >= 0 && fields.stream().noneMatch(field -> field.role() == Field.Role.TEXT);
            for (Field field : fields) {
                if (field.role() == Field.Role.TEXT) {
                    Escapes.xml(field.lexical(), false, out);
                    continue;
                }
                if (layout) {
                    out.append('\n').append("  ".repeat(depth + 1));
                }
                Declaration declared = declaration(field);
                String space = declared != null
                        ? declared.namespace()
                        : namespace.isEmpty()
                                ? unqualified(field.property())
                                : field.property().namespace();
                new Scope(shape.memberOrUndeclared(field.property()).shape(), space, implied)
                        .element(field, namespace, layout ? depth + 1 : -1);
            }
            if (layout && !fields.isEmpty()) {
                out.append('\n').append("  ".repeat(depth));
            }
        }

        private @Nullable Declaration declaration(Field field) {
            Member member = shape.member(field.property());
            return member == null ? null : member.declaration();
        }

        /** No namespace, where reading would give the property its own back; else that. */
        private String unqualified(Property property) {
            return Names.stem(implied).equals(Names.stem(property.namespace())) ? "" : property.namespace();
        }
    }
}
