package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.HermesAttributes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.XmlInput;

/**
 * What one {@code addtype} says of its type, outside the schema.
 *
 * @param typeName the type's name
 * @param iri its IRI
 * @param owner its owner, or empty
 * @param advertised whether its publishers must advertise first
 * @param forced whether it is to replace an earlier version even if that breaks something
 * @param start where the element starts in the message
 * @param end where it ends
 */
public record HermesHeading(
        String typeName, String iri, String owner, boolean advertised, boolean forced, int start, int end) {
    /** None, unless the file is a Hermes type message. */
    public static List<HermesHeading> readAll(SchemaFile file) {
        if (!file.text().contains("addtype") || Outline.of(file).kind() != Outline.Kind.HERMES) {
            return List.of();
        }
        return file.naming(() -> XmlInput.read(file.text(), xml -> {
            List<HermesHeading> headings = new ArrayList<>();
            for (; xml.hasNext(); xml.next()) {
                if (xml.isStartElement() && isAddType(xml)) {
                    headings.add(read((XMLStreamReader2) xml));
                }
            }
            return headings;
        }));
    }

    /** The message with this one of its types alone, on the lines where it was. */
    public String alone(String message, List<HermesHeading> all) {
        StringBuilder text = new StringBuilder(XmlInput.declarationFirst(message));
        for (int i = all.size() - 1; i >= 0; i--) {
            HermesHeading other = all.get(i);
            if (!other.equals(this)) {
                text.replace(
                        other.start,
                        other.end,
                        text.substring(other.start, other.end).replaceAll("[^\\r\\n]+", ""));
            }
        }
        return text.toString();
    }

    /** Refuses an element, outside the schemas, that is no part of a type message or has an unknown attribute. */
    static boolean isAddType(XMLStreamReader xml) {
        String name = xml.getLocalName();
        if (!List.of("hermes", "type", "addtype").contains(name)) {
            throw new RefusedException(Problem.of(Code.UNDECLARED, "a Hermes type message has no such element here")
                    .withFound(name)
                    .withAllowed("addtype within type, with one schema in it")
                    .at(XmlInput.line(xml)));
        }
        HermesAttributes.check(xml);
        return name.equals("addtype");
    }

    static String iri(String typeName, String targetNamespace) {
        return (targetNamespace.isEmpty() ? Names.namespaceForRoot(typeName) : Names.stem(targetNamespace)) + typeName;
    }

    private static HermesHeading read(XMLStreamReader2 xml) throws XMLStreamException {
        int start = (int) xml.getLocationInfo().getStartingCharOffset();
        String typeName = XmlInput.attribute(xml, "typename");
        String owner = XmlInput.attribute(xml, "owner");
        boolean advertised = choice(xml, "advertisement", "required", "optional");
        boolean forced = choice(xml, "force", "true", "false");
        String target = "";
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            target = target.isEmpty() ? XmlInput.attribute(xml, "targetNamespace") : target;
            xml.skipElement();
        }
        return new HermesHeading(typeName, iri(typeName, target), owner, advertised, forced, start, (int)
                xml.getLocationInfo().getEndingCharOffset());
    }

    private static boolean choice(XMLStreamReader xml, String name, String yes, String no) {
        String value = XmlInput.attribute(xml, name);
        if (!List.of("", yes, no).contains(value)) {
            throw new RefusedException(Problem.of(Code.BAD_SCHEMA, "the attribute " + name + " of addtype is wrong")
                    .withFound(value)
                    .withAllowed(yes + ", " + no)
                    .at(XmlInput.line(xml)));
        }
        return value.equals(yes);
    }
}
