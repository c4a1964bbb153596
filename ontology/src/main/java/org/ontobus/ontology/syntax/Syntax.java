package org.ontobus.ontology.syntax;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The syntaxes that events and schemas arrive in. */
public enum Syntax {
    XML("application/xml"),
    RDF_XML("application/rdf+xml"),
    TURTLE("text/turtle"),
    N_TRIPLES("application/n-triples"),
    JSON_LD("application/ld+json");

    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)");

    private final String mediaType;

    Syntax(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    /** The syntax that a media type, or the name of a format, stands for; null if it leaves that open. */
    public static @Nullable Syntax of(String contentType) {
        String name = contentType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
        return switch (name) {
            case "application/xml", "text/xml", "xml", "hermes", "ecco" -> XML;
            case "application/rdf+xml", "rdfxml" -> RDF_XML;
            case "text/turtle", "application/x-turtle", "turtle" -> TURTLE;
            case "application/n-triples", "ntriples" -> N_TRIPLES;
            case "application/ld+json", "application/json", "jsonld" -> JSON_LD;
            case "", "text/plain", "application/octet-stream" -> null;
            default -> {
                if (name.endsWith("+xml")) {
                    yield XML;
                }
                throw new RefusedException(Problem.of(Code.UNSUPPORTED, "the content type is not one that can be read")
                        .withFound(contentType)
                        .withAllowed(Stream.of(values()).map(Syntax::mediaType).collect(joining(", "))));
            }
        };
    }

    public static @Nullable String charsetOf(String contentType) {
        Matcher charset = CHARSET.matcher(contentType);
        return charset.find() ? charset.group(1) : null;
    }

    /** Tells by the first characters. RDF/XML is reported as XML, and N-Triples as the Turtle that it also is. */
    public static Syntax detect(String text) {
        int start = Text.firstNonSpace(text, 0);
        if (start == text.length()) {
            throw new RefusedException(Code.MALFORMED, "the document is empty");
        }
        return switch (text.charAt(start)) {
            case '<' -> opensWithIri(text, start) ? TURTLE : XML;
            case '{' -> JSON_LD;
            case '[' -> text.startsWith("{", Text.firstNonSpace(text, start + 1)) ? JSON_LD : TURTLE;
            default -> TURTLE;
        };
    }

    /** A root element with a prefix needs a namespace attribute, so a colon with no space after it means an IRI. */
    private static boolean opensWithIri(String text, int start) {
        if (text.startsWith("<?", start) || text.startsWith("<!", start)) {
            return false;
        }
        boolean iriCharacters = false;
        for (int at = start + 1; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Text.isSpace(c)) {
                return false;
            }
            if (c == '>') {
                return at == start + 1 || iriCharacters || Text.trim(text).endsWith(".");
            }
            iriCharacters |= c == ':' || c == '#';
        }
        return false;
    }
}
