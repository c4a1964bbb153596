package org.ontobus.ontology.saxon;

import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import net.sf.saxon.s9api.BuildingStreamWriter;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.value.DateTimeValue;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.xpath.XPathFailure;

/**
 * An event as Saxon sees it: a document of local names and trimmed, untyped text.
 *
 * @param document the tree
 * @param types the IRIs of the event's types
 * @param now what {@code current-dateTime()} gives: the event's arrival, in UTC
 */
public record EventTree(XdmNode document, XdmValue types, DateTimeValue now) {
    public static EventTree of(Event event) {
        try {
            BuildingStreamWriter out = Engine.PROCESSOR.newDocumentBuilder().newBuildingStreamWriter();
            out.setCheckValues(false);
            out.writeStartDocument();
            element(event.root(), out);
            out.writeEndDocument();
            return new EventTree(
                    out.getDocumentNode(),
                    new XdmValue(event.types().stream()
                            .map(type -> new XdmAtomicValue(type.iri()))
                            .toList()),
                    DateTimeValue.fromJavaInstant(event.arrival()));
        } catch (SaxonApiException | XMLStreamException | RuntimeException e) {
            throw new XPathFailure("the event cannot be shown to XPath: " + e.getMessage());
        }
    }

    private static void element(Field field, BuildingStreamWriter out) throws XMLStreamException {
        out.writeStartElement(field.property().name());
        Set<String> taken = new HashSet<>();
        int clashes = 0;
        for (Field child : field.children()) {
            if (child.role() != Field.Role.ATTRIBUTE) {
                continue;
            }
            String name = child.property().name();
            if (taken.add(name)) {
                out.writeAttribute(name, child.trimmed());
            } else {
                // Without their namespaces two attributes can have one name, which no tree allows.
                clashes++;
                out.writeAttribute("n" + clashes, "urn:ontobus:clash:" + clashes, name, child.trimmed());
            }
        }
        out.writeCharacters(field.trimmed());
        for (Field child : field.children()) {
            if (child.isElement()) {
                element(child, out);
            } else if (child.role() == Field.Role.TEXT) {
                out.writeCharacters(child.trimmed());
            }
        }
        out.writeEndElement();
    }
}
