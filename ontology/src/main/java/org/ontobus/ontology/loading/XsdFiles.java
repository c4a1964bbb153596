package org.ontobus.ontology.loading;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xerces.impl.xs.XMLSchemaLoader;
import org.apache.xerces.impl.xs.XSDDescription;
import org.apache.xerces.xni.XMLResourceIdentifier;
import org.apache.xerces.xni.XNIException;
import org.apache.xerces.xni.grammars.XSGrammar;
import org.apache.xerces.xni.parser.XMLErrorHandler;
import org.apache.xerces.xni.parser.XMLInputSource;
import org.apache.xerces.xni.parser.XMLParseException;
import org.apache.xerces.xs.XSModel;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.XmlInput;
import org.ontobus.ontology.types.Definitions;

/** The loaded XSD files, which Xerces compiles with every include and import answered from among them. */
final class XsdFiles {
    private static final String SYSTEM_ID = "schema:/";

    /** Schemas import the XML namespace from the W3C's site, which is never asked. */
    private static final Outline XML_NAMESPACE = Outline.of(new SchemaFile("xml.xsd", """
            <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/XML/1998/namespace">
              <attribute name="lang" type="string"/>
              <attribute name="space" type="NCName"/>
              <attribute name="base" type="anyURI"/>
              <attribute name="id" type="NCName"/>
              <attributeGroup name="specialAttrs">
                <attribute ref="xml:lang"/><attribute ref="xml:space"/><attribute ref="xml:base"/><attribute ref="xml:id"/>
              </attributeGroup>
            </schema>
            """));

    private final List<Outline> outlines;
    private final Report report;

    XsdFiles(List<Outline> outlines, Report report) {
        this.outlines = outlines;
        this.report = report;
        refuseRivals();
    }

    /** The files to compile: those that no other takes in, and then any that only take in each other. */
    List<Outline> roots() {
        Set<String> referenced = new HashSet<>();
        outlines.forEach(outline ->
                targets(outline).forEach(target -> referenced.add(target.file().name())));
        List<Outline> roots = new ArrayList<>();
        Set<String> covered = new HashSet<>();
        outlines.stream()
                .sorted(Comparator.comparing(
                        outline -> referenced.contains(outline.file().name())))
                .forEach(outline -> {
                    if (!covered.contains(outline.file().name())) {
                        roots.add(outline);
                        cover(outline, covered);
                    }
                });
        return roots;
    }

    /** The file that declares this global element in this namespace. */
    Optional<Outline> declaring(String namespace, String element) {
        return outlines.stream()
                .filter(outline -> outline.namespace().equals(namespace)
                        && outline.elements().containsKey(element))
                .findFirst();
    }

    void addPrefixes(Definitions definitions) {
        outlines.forEach(outline -> outline.prefixes().forEach((prefix, namespace) -> {
            if (!prefix.isEmpty() && !namespace.isEmpty()) {
                Definitions.put(definitions.prefixes, prefix, Names.stem(namespace));
            }
        }));
    }

    /** A compiled schema; {@code adopted} is the namespace that it was given for lack of one, or empty. */
    record Compiled(XSModel model, String adopted) {}

    Compiled compile(Outline root) {
        String adopted = adoptedNamespace(root);
        Session session = new Session();
        XMLSchemaLoader loader = new XMLSchemaLoader();
        loader.setLocale(Locale.ROOT);
        loader.setEntityResolver(session::resolve);
        loader.setErrorHandler(session);
        // Several files may make up one namespace, and each import of it may name another.
        loader.setFeature("http://apache.org/xml/features/honour-all-schemaLocations", true);
        try {
            XSGrammar grammar = (XSGrammar) loader.loadGrammar(session.source(root, adopted));
            report.refuseOnErrors();
            return new Compiled(grammar.toXSModel(), adopted);
        } catch (IOException | XNIException e) {
            report.refuseOnErrors();
            throw new RefusedException(Problem.of(Code.BAD_SCHEMA, String.valueOf(e.getMessage()))
                    .in(root.file().name()));
        }
    }

    /** A schema with a default namespace and no target cannot refer to its own parts, so it must have meant that one. */
    private String adoptedNamespace(Outline root) {
        String byDefault = root.prefixes().getOrDefault("", "");
        boolean imported = root.references().stream()
                .anyMatch(reference -> reference.namespace().equals(byDefault));
        if (!root.namespace().isEmpty()
                || byDefault.isEmpty()
                || imported
                || byDefault.equals(XMLConstants.W3C_XML_SCHEMA_NS_URI)) {
            return "";
        }
        report.warn(Problem.of(
                        Code.IRREGULAR_SCHEMA, "there is no targetNamespace, so the default namespace is taken for it")
                .in(root.file().name()));
        return byDefault;
    }

    private void refuseRivals() {
        Map<String, Outline> owners = new HashMap<>();
        Set<String> included = new HashSet<>();
        outlines.forEach(outline ->
                targets(outline).forEach(target -> included.add(target.file().name())));
        for (Outline outline : outlines) {
            outline.elements().forEach((name, line) -> {
                Outline owner = included.contains(outline.file().name())
                        ? null
                        : owners.putIfAbsent(outline.namespace() + " " + name, outline);
                if (owner != null && !owner.file().text().equals(outline.file().text())) {
                    report.error(Problem.of(
                                    Code.BAD_SCHEMA,
                                    "the element " + name + " is also declared in "
                                            + owner.file().name())
                            .in(outline.file().name())
                            .at(line));
                }
            });
        }
    }

    private void cover(Outline outline, Set<String> covered) {
        if (covered.add(outline.file().name())) {
            targets(outline).forEach(target -> cover(target, covered));
        }
    }

    private Stream<Outline> targets(Outline from) {
        return from.references().stream().flatMap(reference -> target(from, reference).stream());
    }

    /** By its path; failing that, an import by its namespace, or any reference by its file's name. */
    private Optional<Outline> target(Outline from, Outline.Reference reference) {
        String path = from.file().sibling(reference.location());
        String fileName = "/" + path.substring(path.lastIndexOf('/') + 1);
        String namespace = reference.imported() ? reference.namespace() : from.namespace();
        Predicate<Outline> sameName = outline -> ("/" + outline.file().name()).endsWith(fileName);
        return Stream.<Predicate<Outline>>of(
                        outline -> !reference.location().isEmpty()
                                && outline.file().name().equals(path),
                        outline -> sameName.test(outline) && outline.namespace().equals(namespace),
                        outline -> reference.imported() && outline.namespace().equals(namespace))
                .flatMap(rule -> Stream.concat(outlines.stream(), Stream.of(XML_NAMESPACE))
                        .filter(rule))
                .filter(outline -> !outline.file().name().equals(from.file().name()))
                .findFirst();
    }

    /** One run of Xerces. It knows files by their number, so that it has no address to fall back on. */
    private final class Session implements XMLErrorHandler {
        private final List<Outline> opened = new ArrayList<>();

        XMLInputSource source(Outline outline, String adopted) {
            if (!opened.contains(outline)) {
                opened.add(outline);
            }
            String text = XmlInput.declarationFirst(outline.file().text());
            if (!adopted.isEmpty()) {
                String target = Escapes.attribute("targetNamespace", adopted, new StringBuilder())
                        .toString();
                text = text.replaceFirst("(<(?:[\\w.-]+:)?schema)(?=\\s)", "$1" + Matcher.quoteReplacement(target));
            }
            return new XMLInputSource(null, SYSTEM_ID + opened.indexOf(outline), null, new StringReader(text), null);
        }

        XMLInputSource resolve(XMLResourceIdentifier wanted) {
            if (!(wanted instanceof XSDDescription description)) {
                return new XMLInputSource(null, SYSTEM_ID + "dtd", null, new StringReader(""), null);
            }
            Outline from = byId(wanted.getBaseSystemId());
            String location = Text.trim(Objects.requireNonNullElse(wanted.getLiteralSystemId(), ""));
            String namespace = Objects.requireNonNullElse(description.getTargetNamespace(), "");
            Outline.Reference reference = from.references().stream()
                    .filter(each -> each.location().equals(location)
                            && (!each.imported() || each.namespace().equals(namespace)))
                    .findFirst()
                    .orElse(new Outline.Reference(location, namespace, true, 0));
            Optional<Outline> target = target(from, reference);
            if (target.isEmpty() && !location.isEmpty()) {
                throw new RefusedException(Problem.of(
                                Code.NOT_FETCHED,
                                "the schema refers to a file that is not loaded, and nothing is fetched")
                        .withFound(location)
                        .in(from.file().name())
                        .at(reference.line()));
            }
            return target.map(outline -> source(outline, "")).orElseGet(() -> new XMLInputSource(null, null, null));
        }

        @Override
        public void warning(String domain, String key, XMLParseException e) {
            report.warn(problem(Code.IRREGULAR_SCHEMA, e));
        }

        @Override
        public void error(String domain, String key, XMLParseException e) {
            report.error(problem(Code.BAD_SCHEMA, e));
        }

        @Override
        public void fatalError(String domain, String key, XMLParseException e) {
            report.error(problem(Code.MALFORMED, e));
        }

        private Problem problem(Code code, XMLParseException e) {
            String message = Pattern.compile(SYSTEM_ID + "\\d+")
                    .matcher(String.valueOf(e.getMessage()).replaceFirst("^[\\w.-]+: ", ""))
                    .replaceAll(id ->
                            Matcher.quoteReplacement(byId(id.group()).file().name()));
            return Problem.of(code, message)
                    .in(byId(e.getExpandedSystemId()).file().name())
                    .at(e.getLineNumber());
        }

        private Outline byId(@Nullable String id) {
            return opened.get(
                    id != null && id.matches(SYSTEM_ID + "\\d+")
                            ? Integer.parseInt(id.substring(SYSTEM_ID.length()))
                            : 0);
        }
    }
}
