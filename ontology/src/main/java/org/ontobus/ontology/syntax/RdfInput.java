package org.ontobus.ontology.syntax;

import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdErrorCode;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.document.JsonDocument;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.IllegalFormatCodePointException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamConstants;
import org.apache.jena.atlas.AtlasException;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParserRegistry;
import org.apache.jena.riot.lang.LangJSONLD11;
import org.apache.jena.riot.system.ErrorHandler;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.ParserProfileStd;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.riot.system.RiotLib;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The statements of one RDF document, in document order and with their lines, as Jena's parsers read them. */
public final class RdfInput {
    /** Relative IRIs resolve against this, so that the caller can recognize them. */
    public static final String BASE = "http://document.invalid/";

    static {
        JenaSystem.init();
    }

    /**
     * A triple and its line, which is 0 for the rarer forms of JSON-LD.
     *
     * @param counts whether it is a further value even if it equals an earlier one, as in a JSON array
     */
    public record Statement(Node subject, String predicate, Node object, int line, boolean counts) {
        public Statement(Node subject, String predicate, Node object, int line) {
            this(subject, predicate, object, line, false);
        }
    }

    private final List<Statement> statements = new ArrayList<>();
    private final Map<String, String> prefixes = new LinkedHashMap<>();
    private final Footprint footprint = new Footprint();
    private @Nullable Problem failure;
    private ContextFiles contexts = ContextFiles.NONE;
    private int line;
    private boolean exactLiterals;

    private RdfInput() {}

    public static RdfInput of(List<Statement> statements) {
        RdfInput input = new RdfInput();
        input.statements.addAll(statements);
        return input;
    }

    public static RdfInput parse(String text, Syntax syntax, Limits limits, Consumer<Problem> warnings) {
        if (syntax.isJson()) {
            return jsonLd(JsonInput.one(text, limits), ContextFiles.NONE, limits, warnings);
        }
        RdfInput input = new RdfInput();
        if (syntax == Syntax.XML || syntax == Syntax.RDF_XML) {
            input.run(checkedXml(text, limits), Lang.RDFXML, limits);
        } else {
            input.run(text, Lang.TURTLE, limits);
            input.exactLiterals = true;
        }
        return input;
    }

    /** By the full JSON-LD processor, with the loaded contexts answering for their URLs. */
    public static RdfInput jsonLd(Json document, ContextFiles contexts, Limits limits, Consumer<Problem> warnings) {
        UndefinedKeys.report(document, contexts, warnings);
        RdfInput input = new RdfInput();
        input.contexts = contexts;
        input.reckon(document);
        input.run(document.toString(), Lang.JSONLD, limits);
        return input;
    }

    /** Whether its syntax makes every literal's datatype a choice, as JSON's numbers and XML's text are not. */
    public boolean hasExactLiterals() {
        return exactLiterals;
    }

    public List<Statement> statements() {
        return statements;
    }

    public Map<String, String> prefixes() {
        return prefixes;
    }

    /** The JSON-LD processor has several copies of the whole document before it gives the first statement. */
    private void reckon(Json value) {
        footprint.add(Footprint.STATEMENT, value.line());
        value.children().forEach(this::reckon);
    }

    private void run(String text, Lang lang, Limits limits) {
        Context context = new Context();
        context.set(LangJSONLD11.JSONLD_OPTIONS, new JsonLdOptions((url, options) -> {
            try {
                Json loaded = contexts.context(contexts.fileFor(url.toString().replace(BASE, ""), 0));
                JsonDocument document = JsonDocument.of(new StringReader("{\"@context\":" + loaded + "}"));
                document.setDocumentUrl(url);
                return document;
            } catch (RefusedException e) {
                failure = e.problems().get(0);
                throw new JsonLdError(JsonLdErrorCode.LOADING_REMOTE_CONTEXT_FAILED);
            }
        }));
        try {
            RDFParserRegistry.getFactory(lang)
                    .create(lang, profile(lang, context))
                    .read(new StringReader(text), BASE, lang.getContentType(), new Collector(), context);
        } catch (JenaException | AtlasException e) {
            throw malformed(lang, String.valueOf(e.getMessage()), line);
        } catch (IllegalFormatCodePointException e) {
            // Jena fails to show the character that it did not expect, where that is the end of the text.
            throw malformed(
                    lang, "it ends in the middle of a term", text.lines().count());
        } catch (StackOverflowError e) {
            // Jena's Turtle parser recurses and has no limit of its own; what it builds is measured later.
            throw limits.eventTooDeep(line);
        }
    }

    private RefusedException malformed(Lang lang, String reason, long at) {
        if (failure == null) {
            failure = Problem.of(Code.MALFORMED, "the " + lang.getLabel() + " is malformed: " + reason)
                    .at(lang.equals(Lang.JSONLD) ? 0 : (int) at);
        }
        return new RefusedException(failure);
    }

    private ParserProfile profile(Lang lang, Context context) {
        ErrorHandler errors = new ErrorHandler() {
            @Override
            public void warning(String message, long at, long column) {
                // Jena warns of unusual IRIs and ill-formed values; the first are kept and the second validated later.
            }

            @Override
            public void error(String message, long at, long column) {
                throw malformed(lang, message, at);
            }

            @Override
            public void fatal(String message, long at, long column) {
                throw malformed(lang, message, at);
            }
        };
        IRIxResolver resolver = IRIxResolver.create(BASE).build();
        return new ParserProfileStd(
                RiotLib.factoryRDF(), errors, resolver, PrefixMapFactory.create(), context, false, false) {
            @Override
            public Triple createTriple(Node subject, Node predicate, Node object, long at, long column) {
                line = (int) Math.max(at, 0);
                return super.createTriple(subject, predicate, object, at, column);
            }

            // The RDF/XML parser makes its triples itself, so the line is that of their last term.
            @Override
            public Node createURI(String iri, long at, long column) {
                line = (int) Math.max(at, 0);
                Node node = super.createURI(iri, at, column);
                // Jena keeps many copies of the latest IRIs, which tells only for long ones.
                long chars = node.isURI() ? node.getURI().length() : 0;
                footprint.add(Math.max(chars, 32 * (chars - 1000)), line);
                return node;
            }

            @Override
            public Node createStringLiteral(String lexical, long at, long column) {
                line = (int) Math.max(at, 0);
                return super.createStringLiteral(lexical, at, column);
            }

            @Override
            public Node createTypedLiteral(String lexical, RDFDatatype datatype, long at, long column) {
                line = (int) Math.max(at, 0);
                if (datatype.getClass() == BaseDatatype.class) {
                    // The parser has just registered it, and Jena would keep each datatype that a document makes up.
                    TypeMapper.getInstance().unregisterDatatype(datatype);
                }
                return Literals.typed(lexical, datatype.getURI());
            }
        };
    }

    /** Has our own reader check entities and depth first. */
    private static String checkedXml(String text, Limits limits) {
        return XmlInput.read(text, xml -> {
            // RDF/XML spends two elements on each level, inside one for the document.
            for (int depth = 1; xml.hasNext(); ) {
                int token = xml.next();
                depth += token == XMLStreamConstants.START_ELEMENT
                        ? 1
                        : token == XMLStreamConstants.END_ELEMENT ? -1 : 0;
                if (depth > 2 * limits.eventDepth() + 1) {
                    throw limits.eventTooDeep(XmlInput.line(xml));
                }
            }
            return XmlInput.declarationFirst(text);
        });
    }

    private final class Collector extends StreamRDFBase {
        @Override
        public void triple(Triple triple) {
            if (triple.getObject().isTripleTerm()) {
                throw new RefusedException(Problem.of(Code.UNSUPPORTED, "triple terms are not read")
                        .at(line));
            }
            footprint.add(Footprint.STATEMENT, line);
            statements.add(
                    new Statement(triple.getSubject(), triple.getPredicate().getURI(), triple.getObject(), line));
        }

        @Override
        public void quad(Quad quad) {
            triple(quad.asTriple());
        }

        @Override
        public void prefix(String prefix, String iri) {
            prefixes.put(prefix, iri);
        }
    }
}
