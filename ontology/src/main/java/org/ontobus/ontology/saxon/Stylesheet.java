package org.ontobus.ontology.saxon;

import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.Source;
import javax.xml.transform.sax.SAXSource;
import net.sf.saxon.expr.parser.OptimizerOptions;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.s9api.DocumentBuilder;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmDestination;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.streams.Steps;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.DateTimeValue;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.XmlInput;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.CutOff;
import org.ontobus.ontology.xpath.XPathFailure;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** A compiled XSLT stylesheet that can read nothing but its input and itself. Safe for any thread. */
public final class Stylesheet {
    private static final String BASE = "urn:ontobus:stylesheet";

    /** These read files whatever the configuration says, or lead to functions that do. */
    private static final Pattern ESCAPES = Pattern.compile(
            "(?<![\\w.-])(parse-xml|parse-xml-fragment|transform|function-lookup|load-xquery-module)\\s*[(#]");

    /** Saxon numbers each name that it meets, in events too. It forgets none, and fails for good at about a million. */
    static final int MOST_NAMES = 50_000;

    private final SchemaFile file;
    private volatile XsltExecutable executable;

    private Stylesheet(SchemaFile file) {
        this.file = file;
        executable = bySaxon(file);
    }

    public static Stylesheet compile(SchemaFile file) {
        return new Stylesheet(file);
    }

    /** On a configuration of its own, with which its names can be thrown away. */
    private static XsltExecutable bySaxon(SchemaFile file) {
        return file.naming(() -> {
            Processor processor = Engine.newProcessor();
            XdmNode document = parse(file.text(), processor);
            document.select(Steps.descendant()).forEach(Stylesheet::check);
            List<XmlProcessingError> errors = new ArrayList<>();
            XsltCompiler compiler = processor.newXsltCompiler();
            compiler.getUnderlyingCompilerInfo().setOptimizerOptions(OptimizerOptions.FULL_HE_OPTIMIZATION);
            compiler.getUnderlyingCompilerInfo().setCodeInjector(StylesheetMeter.INJECTOR);
            compiler.setErrorList(errors);
            compiler.setResourceResolver(Stylesheet::refuse);
            try {
                return compiler.compile(document.asSource());
            } catch (SaxonApiException e) {
                throw new RefusedException(errors.stream()
                        .filter(error -> !error.isWarning())
                        .findFirst()
                        .map(error ->
                                wrong(error.getMessage(), error.getLocation().getLineNumber()))
                        .orElse(wrong(String.valueOf(e.getMessage()), e.getLineNumber())));
            }
        });
    }

    /**
     * Each element at the top of the result as a document, or the result's text if it has no elements. Throws an {@link
     * XPathFailure} if the stylesheet fails or is cut off.
     */
    public List<String> apply(String xml, Instant now, Budget budget) {
        try {
            try {
                return transform(xml, now, budget);
            } finally {
                // Saxon wraps a cut-off in one error or another.
                budget.check();
            }
        } catch (CutOff e) {
            throw new XPathFailure(String.valueOf(e.getMessage()));
        }
    }

    private List<String> transform(String xml, Instant now, Budget budget) {
        XsltExecutable running = executable;
        Processor processor = running.getProcessor();
        try {
            Xslt30Transformer transformer = running.load30();
            transformer.setTraceListener(new StylesheetMeter(budget));
            transformer.setMessageHandler(message -> {});
            transformer.setResourceResolver(Stylesheet::refuse);
            transformer.getUnderlyingController().setCurrentDateTime(DateTimeValue.fromJavaInstant(now));
            XdmNode input = parse(xml, processor);
            XdmDestination result = new XdmDestination();
            transformer.setGlobalContextItem(input);
            transformer.applyTemplates(input, result);
            return documents(result.getXdmNode(), processor);
        } catch (SaxonApiException | XPathException | UncheckedXPathException | NamePool.NamePoolLimitException e) {
            throw new XPathFailure(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw new XPathFailure("the stylesheet recursed too deeply");
        } finally {
            if (names().getUnprefixedQName(MOST_NAMES) != null) {
                executable = bySaxon(file);
            }
        }
    }

    NamePool names() {
        return executable.getProcessor().getUnderlyingConfiguration().getNamePool();
    }

    private static List<String> documents(@Nullable XdmNode result, Processor processor) throws SaxonApiException {
        if (result == null) {
            return List.of();
        }
        List<String> documents = new ArrayList<>();
        for (XdmNode element : result.children(node -> node.getNodeKind() == XdmNodeKind.ELEMENT)) {
            Serializer serializer = processor.newSerializer();
            serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
            documents.add(serializer.serializeNodeToString(element));
        }
        return documents.isEmpty() && !result.getStringValue().isBlank() ? List.of(result.getStringValue()) : documents;
    }

    /** Through our own parser, which fetches nothing. */
    private static XdmNode parse(String text, Processor processor) {
        XmlInput.read(text, xml -> {
            while (xml.hasNext()) {
                xml.next();
            }
            return text;
        });
        try {
            XMLReader parser =
                    SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
            parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            InputSource source = new InputSource(new StringReader(text));
            source.setSystemId(BASE);
            DocumentBuilder builder = processor.newDocumentBuilder();
            builder.setLineNumbering(true);
            return builder.build(new SAXSource(parser, source));
        } catch (SaxonApiException | SAXException | ParserConfigurationException e) {
            throw new RefusedException(Code.MALFORMED, "the XML is malformed: " + e.getMessage());
        }
    }

    private static void check(XdmNode node) {
        String what = node.getNodeKind() == XdmNodeKind.TEXT ? escape(node) : null;
        if (node.getNodeKind() == XdmNodeKind.ELEMENT) {
            boolean instruction = node.getNodeName().getNamespace().equals(NamespaceUri.XSLT.toString());
            if (instruction && node.getNodeName().getLocalName().equals("evaluate")) {
                what = "xsl:evaluate";
            }
            for (XdmNode attribute : node.select(Steps.attribute()).asListOfNodes()) {
                boolean shadow =
                        instruction && attribute.getNodeName().getLocalName().startsWith("_");
                what = what != null ? what : shadow ? "a shadow attribute" : escape(attribute);
            }
        }
        if (what != null) {
            throw new RefusedException(
                    Problem.of(Code.NOT_FETCHED, "a stylesheet cannot use " + what + ", which could read files")
                            .at(node.getLineNumber()));
        }
    }

    private static @Nullable String escape(XdmNode node) {
        Matcher call = ESCAPES.matcher(node.getStringValue());
        return call.find() ? call.group(1) + "()" : null;
    }

    private static Source refuse(ResourceRequest request) throws XPathException {
        throw new XPathException("nothing is fetched, and so neither is "
                + Objects.requireNonNullElse(request.relativeUri, request.uri));
    }

    private static Problem wrong(String reason, int line) {
        return Problem.of(Code.BAD_MAPPING, "the stylesheet is wrong: " + reason)
                .at(line);
    }
}
