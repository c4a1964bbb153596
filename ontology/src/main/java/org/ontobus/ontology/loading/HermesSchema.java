package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.XmlInput;

/**
 * The schema inside one {@code addtype}, rewritten as an XSD that stands alone.
 *
 * <p>Hermes writes XSD loosely: its elements may have no prefix, a prefix may be bound to Hermes' own namespace where the
 * target is meant, and the parent is both included by its type name and extended. The rewrite mends the first two and
 * drops the extension, since {@code extends} says the same. It keeps each element on its line, for messages.
 *
 * @param typeName the type's name
 * @param parentName its parent's name, or empty
 * @param iri the type's IRI
 * @param line the line of {@code addtype}
 * @param xsd the rewritten schema, under the message's file name
 */
record HermesSchema(String typeName, String parentName, String iri, int line, SchemaFile xsd) {
    static List<HermesSchema> readAll(SchemaFile file, XsdFiles xsds, Report report) {
        return file.naming(() -> XmlInput.read(file.text(), xml -> {
            List<HermesSchema> schemas = new ArrayList<>();
            Map<String, String> prefixes = new LinkedHashMap<>();
            for (; xml.hasNext(); xml.next()) {
                if (xml.isStartElement()) {
                    prefixes.putAll(declaredPrefixes(xml));
                    if (HermesHeading.isAddType(xml)) {
                        schemas.add(new Rewrite(file, xml, xsds, report).run(prefixes));
                    }
                }
            }
            if (schemas.isEmpty()) {
                throw new RefusedException(Code.BAD_SCHEMA, "the Hermes type message has no addtype");
            }
            return schemas;
        }));
    }

    RefusedException refusal(Problem problem) {
        return new RefusedException(problem.in(xsd.name()).at(line));
    }

    private static Map<String, String> declaredPrefixes(XMLStreamReader xml) {
        Map<String, String> prefixes = new LinkedHashMap<>();
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            prefixes.put(
                    Objects.requireNonNullElse(xml.getNamespacePrefix(i), ""),
                    Objects.requireNonNullElse(xml.getNamespaceURI(i), ""));
        }
        return prefixes;
    }

    private static final class Rewrite {
        private static final String XSD_PREFIX = "ontobus-xsd";

        private final SchemaFile file;
        private final XMLStreamReader xml;
        private final XsdFiles xsds;
        private final Report report;
        private final StringBuilder out = new StringBuilder();
        private final String typeName;
        private final String parentName;
        private String target = "";
        private int written = 1;
        private boolean irregular;

        Rewrite(SchemaFile file, XMLStreamReader xml, XsdFiles xsds, Report report) {
            this.file = file;
            this.xml = xml;
            this.xsds = xsds;
            this.report = report;
            this.typeName = attribute("typename");
            this.parentName = attribute("extends");
        }

        HermesSchema run(Map<String, String> inherited) throws XMLStreamException {
            int line = XmlInput.line(xml);
            if (typeName.isEmpty()
                    || xml.nextTag() != XMLStreamConstants.START_ELEMENT
                    || !xml.getLocalName().equals("schema")) {
                throw new RefusedException(
                        Problem.of(Code.BAD_SCHEMA, "addtype needs a typename, and a schema within it")
                                .at(line));
            }
            target = attribute("targetNamespace");
            Map<String, String> prefixes = new LinkedHashMap<>(inherited);
            prefixes.put(XSD_PREFIX, XMLConstants.W3C_XML_SCHEMA_NS_URI);
            element(prefixes);
            if (irregular) {
                report.warn(Problem.of(
                                Code.IRREGULAR_SCHEMA,
                                "the schema of " + typeName + " is not plain XSD, and is read as Hermes means it")
                        .in(file.name())
                        .at(line));
            }
            String iri = HermesHeading.iri(typeName, target);
            return new HermesSchema(typeName, parentName, iri, line, new SchemaFile(file.name(), out.toString()));
        }

        private void element(Map<String, String> inherited) throws XMLStreamException {
            String name = xml.getLocalName();
            irregular |= !XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(xml.getNamespaceURI());
            Map<String, String> replaced = new HashMap<>();
            String location = attribute("schemaLocation");
            if (name.equals("include") && Names.isName(location) && !location.contains(".")) {
                Optional<Outline> parent = xsds.declaring(target, location);
                name = parent.isEmpty() ? "" : name;
                parent.ifPresent(
                        outline -> replaced.put("schemaLocation", outline.file().name()));
            } else if (name.equals("extension") && extendsParent()) {
                name = "restriction";
                replaced.put("base", XSD_PREFIX + ":anyType");
            }
            if (name.isEmpty() || name.equals("annotation")) {
                ((XMLStreamReader2) xml).skipElement();
                return;
            }
            startTag(name, inherited, replaced);
            while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                element(Map.of());
            }
            out.append("</" + XSD_PREFIX + ":").append(name).append('>');
        }

        private boolean extendsParent() {
            String base = attribute("base");
            String local = base.substring(base.indexOf(':') + 1);
            return !parentName.isEmpty() && (local.equals(parentName) || local.equals(parentName + "Type"));
        }

        private void startTag(String name, Map<String, String> inherited, Map<String, String> replaced) {
            for (int line = XmlInput.line(xml); written < line; written++) {
                out.append('\n');
            }
            out.append("<" + XSD_PREFIX + ":").append(name);
            Map<String, String> prefixes = new LinkedHashMap<>(inherited);
            prefixes.putAll(declaredPrefixes(xml));
            prefixes.forEach((prefix, namespace) -> write(
                    prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix,
                    namespace.equals(Names.HERMES) && !target.isEmpty() ? target : namespace));
            for (int i = 0; i < xml.getAttributeCount(); i++) {
                if (Objects.requireNonNullElse(xml.getAttributeNamespace(i), "").isEmpty()) {
                    write(
                            xml.getAttributeLocalName(i),
                            replaced.getOrDefault(xml.getAttributeLocalName(i), xml.getAttributeValue(i)));
                }
            }
            out.append('>');
        }

        private void write(String name, String value) {
            Escapes.attribute(name, value, out);
        }

        private String attribute(String name) {
            return XmlInput.attribute(xml, name);
        }
    }
}
