package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.XmlInput;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Reads an element and all within it, in one pass, against what its schema declares. */
final class XmlTree {
    private final XMLStreamReader xml;
    private final Reading reading;
    private final Values values;

    XmlTree(XMLStreamReader xml, Reading reading) {
        this.xml = xml;
        this.reading = reading;
        this.values = new Values(reading);
    }

    /** Reads the element that the reader stands on as an event of this type, whatever the element is called. */
    Field root(EventType type, @Nullable Declaration source, String namespace) throws XMLStreamException {
        reading.beginEvent(type);
        reading.enter(xml.getLocalName(), 0);
        Field root = new Element(type.element(), source, type.shape(), namespace, true).read();
        reading.leave();
        return root;
    }

    private static String orEmpty(@Nullable String namespace) {
        return namespace == null ? "" : namespace;
    }

    private static String typeNames(Content declared, String written) {
        return Spelling.nearest(
                written,
                Stream.concat(Stream.of(declared), declared.variants().stream())
                        .filter(content -> !content.isAbstract() && content.typeName() != null)
                        .map(content -> String.valueOf(content.typeName()))
                        .toList());
    }

    /** One element, from its start tag to its end tag. */
    private final class Element {
        private final Property property;
        private final @Nullable Declaration declaration;
        private final Content content;
        private final Shape shape;
        private final String namespace;
        private final boolean root;
        private final int line = XmlInput.line(xml);
        private final Occurrences occurrences;
        private final List<Field> fields = new ArrayList<>();
        /** Whether its own namespace is not the schema's, so that those of its children prove nothing. */
        private final boolean misspelt;

        private boolean hasElements;
        private boolean nil;
        private String text = "";
        private @Nullable StringBuilder moreText;

        Element(Property property, @Nullable Declaration declaration, Shape shape, String namespace, boolean root) {
            this.property = property;
            this.declaration = declaration;
            this.content = declaration == null ? Content.ANY : contentByXsiType(declaration.content());
            this.shape = shape;
            this.namespace = namespace;
            this.root = root;
            this.misspelt = declaration != null && !declaration.namespace().equals(orEmpty(xml.getNamespaceURI()));
            this.occurrences = new Occurrences(reading, content);
        }

        Field read() throws XMLStreamException {
            reading.checkDepth(line);
            for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
                attribute(
                        orEmpty(xml.getAttributeNamespace(i)), xml.getAttributeLocalName(i), xml.getAttributeValue(i));
            }
            for (int token = xml.next(); token != XMLStreamConstants.END_ELEMENT; token = xml.next()) {
                switch (token) {
                    case XMLStreamConstants.START_ELEMENT -> child();
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE ->
                        characters();
                    default -> {}
                }
            }
            return finish();
        }

        private Content contentByXsiType(Content declared) {
            String name = xml.getAttributeCount() == 0
                    ? null
                    : xml.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type");
            Content chosen = name == null ? declared : variant(declared, Text.trim(name));
            if (chosen.isAbstract()) {
                reading.irregular(
                        Problem.of(Code.WRONG_TYPE, "the type is abstract, so xsi:type must name another")
                                .withAllowed(typeNames(declared, "")),
                        line);
            }
            return chosen;
        }

        private Content variant(Content declared, String written) {
            int colon = written.indexOf(':');
            TypeName name = new TypeName(
                    orEmpty(xml.getNamespaceURI(colon < 0 ? "" : written.substring(0, colon))),
                    written.substring(colon + 1));
            Content variant = declared.variant(name);
            if (variant == null && !declared.isAny() && !declared.isValue()) {
                reading.irregular(
                        Problem.of(Code.WRONG_TYPE, "xsi:type names no type that may stand here")
                                .withFound(name.toString())
                                .withAllowed(typeNames(declared, name.toString())),
                        line);
            } else if (variant != null && !variant.equals(declared) && !variant.isValue()) {
                fields.add(new Field(
                        Property.TYPE, Field.Role.ATTRIBUTE, Datatype.LINK, name.iri(), written, List.of(), line));
            }
            return variant == null ? declared : variant;
        }

        private void attribute(String written, String name, String value) {
            if (written.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
                nil |= name.equals("nil") && Set.of("true", "1").contains(Text.trim(value));
                if (name.equals("nil") && declaration != null && !declaration.nillable()) {
                    reading.irregular(Problem.of(Code.UNDECLARED, "the schema allows no xsi:nil here"), line);
                }
                return;
            }
            int index = indexOf(written, name, true);
            Field field;
            if (index < 0) {
                enterUndeclared(written, name, true, line);
                field = Field.value(undeclared(written, name), Field.Role.ATTRIBUTE, Datatype.UNTYPED, value, line);
            } else {
                Declaration child = enter(index, written, name, line);
                ValueType type = requireNonNull(child.content().model().text());
                field = values.declared(
                        reading.ontology.property(child.iri()), Field.Role.ATTRIBUTE, child, type, value, line);
            }
            fields.add(values.shared(field, shape, line));
            reading.leave();
        }

        private void child() throws XMLStreamException {
            keepLooseText();
            hasElements = true;
            String written = orEmpty(xml.getNamespaceURI());
            String name = xml.getLocalName();
            int at = XmlInput.line(xml);
            int index = indexOf(written, name, false);
            Declaration child = null;
            Property named;
            if (index < 0) {
                enterUndeclared(written, name, false, at);
                named = undeclared(written, name);
            } else {
                child = enter(index, written, name, at);
                occurrences.checkOrder(index, at);
                named = reading.ontology.property(child.iri());
            }
            Member member = shape.member(named);
            String inherited = child != null ? child.namespace() : written;
            Element element = new Element(
                    named,
                    child,
                    member == null ? Shape.UNKNOWN : member.shape(),
                    inherited.isEmpty() ? namespace : inherited,
                    false);
            Field field = element.read();
            fields.add(values.shared(field, shape, at));
            if (field.isNode() && element.content.isValue()) {
                Field flat = Objects.requireNonNullElse(element.hasElements ? null : field.valueField(), field);
                Datatype datatype = flat.isNode() ? Datatype.UNTYPED : flat.datatype();
                fields.add(Field.value(
                        named,
                        Field.Role.FLATTENED,
                        datatype,
                        flat.isNode() ? flat.stringValue() : flat.lexical(),
                        line));
            }
            reading.leave();
        }

        private int indexOf(String written, String name, boolean attribute) {
            int index = content.indexOf(written, name, attribute, namespace);
            if (index >= 0) {
                return isWildcard(index, written, attribute) ? -1 : index;
            }
            if (content.children().isEmpty()) {
                return -1;
            }
            Property named = undeclared(written, name);
            index = named.facts().terms().size() > 1 ? occurrences.indexOf(named) : -1;
            return index >= 0 && content.children().get(index).attribute() == attribute ? index : -1;
        }

        /** Whether a name that looks like this child's is a wildcard's instead, by its namespace or by its place. */
        private boolean isWildcard(int index, String written, boolean attribute) {
            if (!content.admits(written, attribute) || misspelt) {
                return false;
            }
            boolean exact = content.children().get(index).namespace().equals(written);
            return attribute ? !exact : !(exact && occurrences.expects(index)) && occurrences.expectsAny(written);
        }

        private Declaration enter(int index, String written, String name, int at) {
            Declaration child = occurrences.enter(index, at);
            if (!child.namespace().equals(written) && child.name().equals(name) && !isEquivalent(child, written)) {
                String wanted = child.namespace().isEmpty() ? "no namespace" : "the namespace " + child.namespace();
                reading.irregular(Problem.of(Code.UNQUALIFIED, "the schema has this name in " + wanted), at);
            }
            return child;
        }

        /** Whether the child goes by the name of an equivalent term, as it does in our own output. */
        private boolean isEquivalent(Declaration child, String written) {
            String term = Names.stem(written.isEmpty() ? namespace : written) + child.name();
            return !term.equals(child.iri())
                    && reading.ontology.property(child.iri()).facts().terms().contains(term);
        }

        private void enterUndeclared(String written, String name, boolean attribute, int at) {
            reading.enter(attribute ? "@" + name : name, 0);
            reading.footprint().add(2L * (written.isEmpty() ? namespace : written).length(), at);
            boolean expected = content.isAny()
                    ? shape.openness() != Shape.Openness.CLOSED
                            || shape.member(undeclared(written, name)) != null
                            || reading.ontology.placeless().contains(undeclared(written, name))
                    : content.admits(written, attribute);
            if (!expected) {
                occurrences.undeclared(name, shape, at);
            } else if (!attribute) {
                occurrences.admitted(written, name, at);
            }
        }

        private Property undeclared(String written, String name) {
            Property property = reading.ontology.property(written.isEmpty() ? namespace : written, name);
            // Woodstox takes characters in a name that other readers of XML do not.
            return Names.isName(name) ? property : reading.ontology.property(property.iri());
        }

        private void characters() {
            if (text.isEmpty()) {
                boolean layout =
                        content.model().text() == null && !content.model().mixed() && xml.isWhiteSpace();
                text = layout ? "" : xml.getText();
            } else {
                // Comments cut text into pieces.
                moreText = (moreText == null ? new StringBuilder(text) : moreText).append(xml.getText());
            }
        }

        private String takeText() {
            String taken = moreText == null ? text : moreText.toString();
            text = "";
            moreText = null;
            return taken;
        }

        private void keepLooseText() {
            String loose = takeText();
            if (Text.isBlank(loose) && !separatesWords(loose)) {
                return;
            }
            if (content.model().text() == null && !content.model().mixed()) {
                reading.irregular(
                        Problem.of(Code.UNDECLARED, "the schema has no text here")
                                .withFound(Text.trim(loose)),
                        line);
            }
            String seen = Text.trim(loose, !hasElements, xml.isEndElement());
            fields.add(new Field(Property.VALUE, Field.Role.TEXT, Datatype.UNTYPED, loose, seen, List.of(), line));
        }

        /** Whitespace between two elements of mixed content is text, unless it breaks the line as layout does. */
        private boolean separatesWords(String blank) {
            return !blank.isEmpty()
                    && content.model().mixed()
                    && !content.isAny()
                    && hasElements
                    && xml.isStartElement()
                    && blank.indexOf('\n') < 0;
        }

        private Field finish() {
            ValueType type = content.model().text();
            boolean leaf = !root && fields.isEmpty() && (content.isValue() || content.isAny());
            if (nil && !hasElements && Text.isBlank(text) && (declaration == null || declaration.nillable())) {
                occurrences.checkRequired(line, false);
                return !root && fields.isEmpty()
                        ? Field.value(property, Field.Role.ELEMENT, Datatype.NIL, "", line)
                        : Field.node(property, "", fields, line);
            }
            if (nil && declaration != null && declaration.nillable()) {
                reading.irregular(Problem.of(Code.UNDECLARED, "the element is nil, but has content"), line);
            }
            if (type != null && declaration != null && !hasElements) {
                Field value = values.declared(
                        leaf ? property : Property.VALUE,
                        leaf ? Field.Role.ELEMENT : Field.Role.TEXT,
                        declaration,
                        type,
                        takeText(),
                        line);
                if (leaf) {
                    return value;
                }
                fields.add(value);
            } else if (leaf) {
                return Field.value(property, Field.Role.ELEMENT, Datatype.UNTYPED, takeText(), line);
            } else if (type != null && !type.acceptsAll()) {
                reading.violation(
                        Problem.of(Code.BAD_VALUE, "elements stand in place of a value")
                                .withAllowed(type.toString()),
                        line);
            }
            keepLooseText();
            occurrences.checkComplete(line);
            return Field.node(property, "", values.withInferred(fields, shape, line), line);
        }
    }
}
