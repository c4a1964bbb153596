package org.ontobus.broker.hermes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.HermesAttributes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.XmlInput;

/**
 * One thing that a Hermes advertisement or subscription message asks for.
 *
 * @param verb what to do
 * @param typeName to which type
 * @param filters the XPath filters of a subscription by type and attribute, all of which must hold
 * @param line its line in the message
 */
record Instruction(Verb verb, String typeName, List<String> filters, int line) {
    enum Verb {
        ADVERTISE,
        UNADVERTISE,
        SUBSCRIBE,
        UNSUBSCRIBE
    }

    private static final Map<String, List<String>> VERBS = Map.of(
            "advertisement", List.of("advertise", "unadvertise"),
            "subscription", List.of("subscribe", "unsubscribe"),
            "unsubscription", List.of("unsubscribe"));

    /** The name of a Hermes message's first part, such as {@code type}; empty for any other text. */
    static String kindOf(String text) {
        try {
            return text.contains(Names.HERMES)
                    ? XmlInput.read(
                            text,
                            xml -> XmlInput.isAt(xml, Names.HERMES, "hermes")
                                            && xml.nextTag() == XMLStreamConstants.START_ELEMENT
                                    ? xml.getLocalName()
                                    : "")
                    : "";
        } catch (RefusedException notXml) {
            return "";
        }
    }

    static boolean isKind(String kind) {
        return VERBS.containsKey(kind);
    }

    /** Throws a {@link RefusedException} with the line, if the message has anything else in it. */
    static List<Instruction> readAll(String text) {
        return XmlInput.read(text, xml -> {
            HermesAttributes.check(xml);
            List<Instruction> instructions = new ArrayList<>();
            while (nextChild(xml, List.of("advertisement", "subscription", "unsubscription"))) {
                List<String> verbs = Objects.requireNonNull(VERBS.get(xml.getLocalName()));
                int before = instructions.size();
                while (nextChild(xml, verbs)) {
                    instructions.add(read(xml));
                }
                if (instructions.size() == before) {
                    throw missing(xml, xml.getLocalName() + " is empty", String.join(", ", verbs));
                }
            }
            XmlInput.finish(xml);
            return instructions;
        });
    }

    private static Instruction read(XMLStreamReader xml) throws XMLStreamException {
        String verb = xml.getLocalName();
        String typeName = Text.trim(Objects.requireNonNullElse(xml.getAttributeValue(null, "typename"), ""));
        int line = XmlInput.line(xml);
        if (typeName.isEmpty()) {
            throw missing(xml, verb + " names no type", "the attribute typename");
        }
        List<String> filters = new ArrayList<>();
        while (nextChild(xml, List.of("type", "typeattr"))) {
            boolean filtered = xml.getLocalName().equals("typeattr") && verb.endsWith("subscribe");
            while (nextChild(xml, filtered ? List.of("xpath") : List.of())) {
                String filter = Text.trim(xml.getElementText());
                if (filter.isEmpty()) {
                    throw missing(xml, "xpath is empty", "a filter, or a subscription by type alone");
                }
                filters.add(filter);
            }
        }
        return new Instruction(Verb.valueOf(verb.toUpperCase(Locale.ROOT)), typeName, filters, line);
    }

    private static boolean nextChild(XMLStreamReader xml, List<String> allowed) throws XMLStreamException {
        if (xml.nextTag() == XMLStreamConstants.END_ELEMENT) {
            return false;
        }
        if (!allowed.contains(xml.getLocalName())) {
            throw new RefusedException(Problem.of(Code.UNDECLARED, "this Hermes message has no such element here")
                    .withFound(xml.getLocalName())
                    .withAllowed(allowed.isEmpty() ? "nothing" : String.join(", ", allowed))
                    .at(XmlInput.line(xml)));
        }
        HermesAttributes.check(xml);
        return true;
    }

    private static RefusedException missing(XMLStreamReader xml, String message, String allowed) {
        return new RefusedException(
                Problem.of(Code.MISSING, message).withAllowed(allowed).at(XmlInput.line(xml)));
    }
}
