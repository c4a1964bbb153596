package org.ontobus.ontology.syntax;

import java.util.List;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamReader;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** The attributes of Hermes' own elements. A misspelt one would otherwise drop what it asks for, without a word. */
public final class HermesAttributes {
    private HermesAttributes() {}

    /** Refuses any other on the element that the reader is at, unless it is of a foreign namespace, such as xsi's. */
    public static void check(XMLStreamReader xml) {
        List<String> allowed = switch (xml.getLocalName()) {
            case "addtype" -> List.of("typename", "extends", "owner", "advertisement", "force");
            case "advertise", "unadvertise", "subscribe", "unsubscribe", "publish" -> List.of("typename");
            case "publication" -> List.of("routing");
            default -> List.of();
        };
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            QName name = xml.getAttributeName(i);
            boolean plain = name.getNamespaceURI().isEmpty();
            if (plain
                    ? !allowed.contains(name.getLocalPart())
                    : name.getNamespaceURI().equals(Names.HERMES)) {
                throw new RefusedException(
                        Problem.of(Code.UNDECLARED, "Hermes' " + xml.getLocalName() + " has no such attribute")
                                .withFound((plain ? "" : name.getPrefix() + ":") + name.getLocalPart())
                                .withAllowed(Spelling.nearest(name.getLocalPart(), allowed))
                                .at(XmlInput.line(xml)));
            }
        }
    }
}
