package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.ontobus.ontology.places.BoundaryFiles;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.XmlInput;

/**
 * What kind of schema a file is, and for an XSD what it declares and refers to, known before anything is compiled.
 *
 * @param file the file
 * @param kind its kind
 * @param namespace an XSD's target namespace, or empty
 * @param references an XSD's includes and imports
 * @param elements the names of an XSD's global elements, with their lines
 * @param prefixes the prefixes that an XSD's root declares, with the default namespace under the empty one
 */
record Outline(
        SchemaFile file,
        Kind kind,
        String namespace,
        List<Reference> references,
        Map<String, Integer> elements,
        Map<String, String> prefixes) {
    enum Kind {
        XSD,
        HERMES,
        RDF,
        /** A stylesheet or a query, which a statement names. */
        ATTACHMENT,
        /** GeoJSON, with the regions that geocodes stand for. */
        BOUNDARIES,
        OTHER_XML
    }

    /** An include, or an import of the namespace; either part may be empty. */
    record Reference(String location, String namespace, boolean imported, int line) {}

    static Outline of(SchemaFile file) {
        if (file.name().matches("(?is).*\\.(xslt?|rq|sparql)")) {
            return plain(file, Kind.ATTACHMENT);
        }
        if (BoundaryFiles.isOne(file)) {
            return plain(file, Kind.BOUNDARIES);
        }
        return file.naming(() -> Text.isBlank(file.text()) || Syntax.detect(file.text()) != Syntax.XML
                ? plain(file, Kind.RDF)
                : XmlInput.read(file.text(), xml -> ofXml(file, xml)));
    }

    private static Outline ofXml(SchemaFile file, XMLStreamReader xml) throws XMLStreamException {
        if (XmlInput.isAt(xml, XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema")) {
            return ofXsd(file, xml);
        }
        if (XmlInput.isAt(xml, Names.HERMES, "hermes")) {
            boolean type = xml.nextTag() == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals("type");
            if (type) {
                XmlInput.finish(xml);
            }
            return plain(file, type ? Kind.HERMES : Kind.OTHER_XML);
        }
        if (xml.getLocalName().equals("schema")) {
            throw new RefusedException(Problem.of(Code.BAD_SCHEMA, "the schema element is in the wrong namespace")
                    .withFound(Objects.requireNonNullElse(xml.getNamespaceURI(), ""))
                    .withAllowed(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                    .at(XmlInput.line(xml)));
        }
        return plain(file, XmlInput.isAt(xml, Names.RDF_SYNTAX, "RDF") ? Kind.RDF : Kind.OTHER_XML);
    }

    private static Outline ofXsd(SchemaFile file, XMLStreamReader xml) throws XMLStreamException {
        Outline outline = new Outline(
                file,
                Kind.XSD,
                XmlInput.attribute(xml, "targetNamespace"),
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>());
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            outline.prefixes.put(
                    Objects.requireNonNullElse(xml.getNamespacePrefix(i), ""),
                    Objects.requireNonNullElse(xml.getNamespaceURI(i), ""));
        }
        for (int depth = 1; xml.hasNext(); ) {
            int token = xml.next();
            if (token == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (token == XMLStreamConstants.START_ELEMENT && ++depth == 2) {
                switch (xml.getLocalName()) {
                    case "element" -> outline.elements.put(XmlInput.attribute(xml, "name"), XmlInput.line(xml));
                    case "include", "import", "redefine" ->
                        outline.references.add(new Reference(
                                XmlInput.attribute(xml, "schemaLocation"),
                                XmlInput.attribute(xml, "namespace"),
                                xml.getLocalName().equals("import"),
                                XmlInput.line(xml)));
                    default -> {}
                }
            }
        }
        return outline;
    }

    private static Outline plain(SchemaFile file, Kind kind) {
        return new Outline(file, kind, "", List.of(), Map.of(), Map.of());
    }
}
