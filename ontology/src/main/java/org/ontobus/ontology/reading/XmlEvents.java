package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.XmlInput;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeNames;

/** Finds the events of an XML document: its root element, or what a Hermes publication or another envelope wraps. */
public final class XmlEvents {
    private final XMLStreamReader xml;
    private final Reading reading;
    private final EventType expected;
    private final List<Draft> drafts = new ArrayList<>();

    private XmlEvents(XMLStreamReader xml, Reading reading, EventType expected) {
        this.xml = xml;
        this.reading = reading;
        this.expected = expected;
    }

    /** The events, or null if the document turns out to be RDF/XML. */
    public static @Nullable List<Draft> read(String text, Reading reading, EventType expected) {
        List<Draft> drafts = XmlInput.read(text, xml -> new XmlEvents(xml, reading, expected).document());
        return drafts.isEmpty() ? null : drafts;
    }

    private List<Draft> document() throws XMLStreamException {
        if (isRdf()) {
            return drafts;
        }
        String declared = declaredRoot();
        if (XmlInput.isAt(xml, Names.HERMES, "hermes")) {
            hermes();
        } else if (declared != null && !reading.ontology.isEnvelope(declared)) {
            event(declared);
        } else if (reading.ontology.isEnvelope(iri())) {
            envelope();
        } else {
            event(termOfRoot());
        }
        XmlInput.finish(xml);
        return drafts;
    }

    /** RDF/XML may leave out its outer element when it describes one node. */
    private boolean isRdf() {
        if (Names.RDF_SYNTAX.equals(xml.getNamespaceURI())) {
            return true;
        }
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (Names.RDF_SYNTAX.equals(xml.getAttributeNamespace(i))) {
                return true;
            }
        }
        return false;
    }

    /** The class of a source schema's element with this name and namespace. */
    private @Nullable String declaredRoot() {
        for (String candidate : reading.ontology.typeNames().candidates(xml.getLocalName())) {
            Declaration source = reading.ontology.source(candidate);
            if (source != null && source.namespace().equals(namespace())) {
                return candidate;
            }
        }
        return null;
    }

    private String termOfRoot() {
        String declared = declaredRoot();
        if (declared != null) {
            return declared;
        }
        String namespace = namespace();
        String name = xml.getLocalName();
        List<String> sameName = reading.ontology.typeNames().candidates(name);
        String term = iri();
        if (reading.ontology.typeWithIri(term) != null) {
            return term;
        }
        if (!namespace.isEmpty() && !sameName.isEmpty()) {
            throw new RefusedException(
                    Problem.of(Code.UNKNOWN_TYPE, "no loaded schema has " + name + " in this namespace")
                            .withFound(term)
                            .withAllowed(String.join(", ", sameName))
                            .at(XmlInput.line(xml), "/" + name));
        }
        term = termNamed(name);
        reading.beginEvent(requireNonNull(reading.ontology.typeWithIri(term)));
        reading.irregular(
                Problem.of(Code.UNQUALIFIED, name + " has no namespace, and is read as " + term), XmlInput.line(xml));
        return term;
    }

    /** Among the classes of this name, prefers those under the topic's type, and then one that a source schema describes. */
    private String termNamed(String name) {
        TypeNames names = reading.ontology.typeNames();
        List<String> terms = names.candidates(name).stream()
                .filter(term -> type(term).isA(expected))
                .toList();
        try {
            if (terms.stream().map(this::type).distinct().count() != 1) {
                terms = names.resolve(name);
            }
        } catch (RefusedException e) {
            throw e.map(problem -> problem.at(XmlInput.line(xml), "/" + xml.getLocalName()));
        }
        return terms.stream()
                .filter(term -> reading.ontology.source(term) != null)
                .findFirst()
                .orElse(terms.get(0));
    }

    /** Every element that is of a type is an event, at any depth. */
    private void envelope() throws XMLStreamException {
        String name = xml.getLocalName();
        reading.enter(name, 0);
        contents();
        reading.leave();
        if (drafts.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, "the envelope holds no event of a loaded type")
                    .at(XmlInput.line(xml), "/" + name));
        }
    }

    /** Whether the element has child elements. */
    private boolean contents() throws XMLStreamException {
        reading.checkDepth(XmlInput.line(xml));
        Map<String, Integer> positions = new HashMap<>();
        for (int next = xml.next(); next != XMLStreamConstants.END_ELEMENT; next = xml.next()) {
            if (next == XMLStreamConstants.START_ELEMENT) {
                int position = positions.merge(xml.getLocalName(), 1, Integer::sum);
                if (reading.ontology.typeWithIri(iri()) != null && !reading.ontology.isEnvelope(iri())) {
                    event(termOfRoot());
                } else {
                    wrapper(position);
                }
            }
        }
        return !positions.isEmpty();
    }

    /** A feed's title is passed over in silence, but not what may be an event of a schema that is not loaded. */
    private void wrapper(int position) throws XMLStreamException {
        int before = drafts.size();
        int line = XmlInput.line(xml);
        String iri = iri();
        reading.enter(xml.getLocalName(), position);
        if (contents() && drafts.size() == before) {
            reading.note(
                    Problem.of(
                                    Code.UNKNOWN_TYPE,
                                    "this part of the envelope holds no event of a loaded type, and is left out")
                            .withFound(iri),
                    line);
        }
        reading.leave();
    }

    private void hermes() throws XMLStreamException {
        while (nextChild("publication")) {
            while (nextChild("publish")) {
                String typeName = xml.getAttributeValue(null, "typename");
                while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                    event(typeName == null ? termOfRoot() : termOfEnvelope(Text.trim(typeName)));
                }
            }
        }
        if (drafts.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, "the Hermes message publishes no event")
                    .withAllowed("an element within publication/publish")
                    .at(XmlInput.line(xml), "/hermes"));
        }
    }

    private boolean nextChild(String name) throws XMLStreamException {
        if (xml.nextTag() == XMLStreamConstants.END_ELEMENT) {
            return false;
        }
        if (!xml.getLocalName().equals(name)) {
            throw new RefusedException(Problem.of(Code.UNSUPPORTED, "only a Hermes publication is an event")
                    .withFound(xml.getLocalName())
                    .withAllowed(name)
                    .at(XmlInput.line(xml), "/hermes"));
        }
        return true;
    }

    private String termOfEnvelope(String typeName) {
        String local = namespace().isEmpty() ? "" : Names.stem(namespace()) + typeName;
        String term = reading.ontology.typeWithIri(local) != null ? local : termNamed(typeName);
        List<String> named =
                namespace().isEmpty() ? reading.ontology.typeNames().candidates(xml.getLocalName()) : List.of(iri());
        for (String subtype : named) {
            // The envelope's type is then true, but says less than the element does.
            EventType own = reading.ontology.typeWithIri(subtype);
            if (own != null && own.isA(type(term)) && !own.equals(type(term))) {
                return subtype;
            }
        }
        if (!xml.getLocalName().equals(Names.localName(term))) {
            reading.note(
                    Problem.of(Code.WRONG_TYPE, "the element is read as the envelope's type, " + typeName)
                            .withFound(xml.getLocalName()),
                    XmlInput.line(xml));
        }
        return term;
    }

    private void event(String term) throws XMLStreamException {
        EventType type = type(term);
        int line = XmlInput.line(xml);
        reading.checkExpected(type, expected, line);
        Declaration source = reading.ontology.source(term);
        String namespace = source != null && !source.namespace().isEmpty() ? source.namespace() : Names.stemOf(term);
        drafts.add(
                new Draft(null, type.lineage(), term, new XmlTree(xml, reading).root(type, source, namespace), line));
    }

    private EventType type(String term) {
        return requireNonNull(reading.ontology.typeWithIri(term));
    }

    private String iri() {
        return (namespace().isEmpty() ? Names.namespaceForRoot(xml.getLocalName()) : Names.stem(namespace()))
                + xml.getLocalName();
    }

    private String namespace() {
        return Objects.requireNonNullElse(xml.getNamespaceURI(), "");
    }
}
