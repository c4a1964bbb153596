package org.ontobus.ontology.syntax;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.util.SymbolTable;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.EntityDeclaration;
import org.codehaus.stax2.XMLInputFactory2;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * A Woodstox reader over one document that fetches nothing. An external DTD counts as empty and an external entity is
 * refused. Entities declared in the document itself work, as ontology editors write them, but only short ones: with
 * the cap on their number, that bounds what they expand to.
 */
public final class XmlInput {
    private static final int MAX_ENTITY_CHARS = 256;
    private static final int MAX_ENTITY_USES = 100_000;
    /** Woodstox keeps the names and namespaces of some hundred documents, however long they are. */
    private static final int MAX_SHARING_CHARS = 64 << 10;

    private static final XMLInputFactory SHARING = newFactory(true);
    private static final XMLInputFactory FORGETTING = newFactory(false);

    private XmlInput() {}

    /** What to do with a reader that stands on the root element. */
    public interface Use<T> {
        T apply(XMLStreamReader xml) throws XMLStreamException;
    }

    /** Opens the document at its root, and refuses it by line if it is malformed as far as {@code use} reads. */
    public static <T> T read(String text, Use<T> use) {
        XMLStreamReader xml = null;
        try {
            xml = (text.length() > MAX_SHARING_CHARS ? FORGETTING : SHARING)
                    .createXMLStreamReader(new StringReader(declarationFirst(text)));
            while (xml.next() != XMLStreamConstants.START_ELEMENT) {
                if (xml.getEventType() == XMLStreamConstants.DTD) {
                    checkEntities(xml);
                }
            }
            T result = use.apply(xml);
            xml.close();
            return result;
        } catch (XMLStreamException e) {
            Location at = e.getLocation() != null || xml == null ? e.getLocation() : xml.getLocation();
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new RefusedException(Problem.of(Code.MALFORMED, "the XML is malformed: " + reason)
                    .at(at == null ? 0 : at.getLineNumber()));
        }
    }

    /** Reads to the end, so that whatever is malformed in the rest is met. */
    public static void finish(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            xml.next();
        }
    }

    public static int line(XMLStreamReader xml) {
        return xml.getLocation().getLineNumber();
    }

    /** Trimmed, and empty if the element has none of that name. */
    public static String attribute(XMLStreamReader xml, String name) {
        return Text.trim(Objects.requireNonNullElse(xml.getAttributeValue(null, name), ""));
    }

    public static boolean isAt(XMLStreamReader xml, String namespace, String localName) {
        return xml.getLocalName().equals(localName) && namespace.equals(xml.getNamespaceURI());
    }

    /** Moves whitespace from before the XML declaration, where it is illegal, to behind it, which keeps line numbers. */
    public static String declarationFirst(String text) {
        int start = Text.firstNonSpace(text, 0);
        int end = start > 0 && text.startsWith("<?xml ", start) ? text.indexOf("?>", start) : -1;
        return end < 0 ? text : text.substring(start, end + 2) + text.substring(0, start) + text.substring(end + 2);
    }

    private static void checkEntities(XMLStreamReader xml) {
        if (!(xml.getProperty("javax.xml.stream.entities") instanceof List<?> entities)) {
            return;
        }
        for (Object declared : entities) {
            EntityDeclaration entity = (EntityDeclaration) declared;
            if (entity.getSystemId() != null) {
                throw new RefusedException(Problem.of(
                                Code.NOT_FETCHED,
                                "the entity " + entity.getName() + " is external, and nothing is fetched")
                        .withFound(entity.getSystemId())
                        .at(line(xml)));
            }
            if (entity.getReplacementText().length() > MAX_ENTITY_CHARS) {
                throw new RefusedException(Problem.of(Code.TOO_LARGE, "the entity " + entity.getName() + " is too long")
                        .withAllowed(MAX_ENTITY_CHARS + " characters")
                        .at(line(xml)));
            }
        }
    }

    private static XMLInputFactory newFactory(boolean sharing) {
        WstxInputFactory factory = sharing
                ? new WstxInputFactory()
                : new WstxInputFactory() {
                    @Override
                    public synchronized void updateSymbolTable(SymbolTable table) {}
                };
        factory.setProperty(XMLInputFactory2.P_INTERN_NS_URIS, sharing);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
        factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, MAX_ENTITY_USES);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
        factory.setXMLResolver((publicId, systemId, base, namespace) -> new StringReader(""));
        return factory;
    }
}
