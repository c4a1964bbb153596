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
    JSON_LD("application/ld+json"),
    JSON("application/json"),
    JSON_LINES("application/jsonl"),
    CLOUD_EVENT("application/cloudevents+json"),
    CLOUD_EVENTS("application/cloudevents-batch+json");

    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([^\\s;\"]+)");

    private final String mediaType;

    Syntax(String mediaType) {
        this.mediaType = mediaType;
    }

    public String mediaType() {
        return mediaType;
    }

    public boolean isJson() {
        return switch (this) {
            case XML, RDF_XML, TURTLE, N_TRIPLES -> false;
            case JSON_LD, JSON, JSON_LINES, CLOUD_EVENT, CLOUD_EVENTS -> true;
        };
    }

    /** The syntax that a media type, or the name of a format, stands for; null if it leaves that open. */
    public static @Nullable Syntax of(String contentType) {
        String name = contentType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
        return switch (name) {
            case "application/xml", "text/xml", "xml", "hermes", "ecco" -> XML;
            case "application/rdf+xml", "rdfxml" -> RDF_XML;
            case "text/turtle", "application/x-turtle", "turtle" -> TURTLE;
            case "application/n-triples", "ntriples" -> N_TRIPLES;
            case "application/ld+json", "jsonld" -> JSON_LD;
            case "application/json", "text/json", "json" -> JSON;
            case "application/jsonl",
                    "application/jsonlines",
                    "application/x-jsonlines",
                    "application/ndjson",
                    "application/x-ndjson",
                    "jsonl" -> JSON_LINES;
            case "application/cloudevents+json" -> CLOUD_EVENT;
            case "application/cloudevents-batch+json" -> CLOUD_EVENTS;
            case "", "text/plain", "application/octet-stream" -> null;
            default -> {
                if (name.endsWith("+xml") || name.endsWith("+json")) {
                    yield name.endsWith("+xml") ? XML : JSON;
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

    /** Tells by the first characters. RDF/XML is reported as XML, N-Triples as Turtle, and all that is JSON as JSON. */
    public static Syntax detect(String text) {
        int start = Text.firstNonSpace(text, 0);
        if (start == text.length()) {
            throw new RefusedException(Code.MALFORMED, "the document is empty");
        }
        return switch (text.charAt(start)) {
            case '<' -> opensWithIri(text, start) ? TURTLE : XML;
            case '{', '/' -> JSON;
            case '[' -> opensArray(text, Text.firstNonSpace(text, start + 1)) ? JSON : TURTLE;
            default -> TURTLE;
        };
    }

    /** In Turtle a bracket is followed by a property, or is closed and then followed by one. */
    private static boolean opensArray(String text, int next) {
        if (text.startsWith("]", next)) {
            return Text.firstNonSpace(text, next + 1) == text.length();
        }
        return next == text.length() || "{[\"/-0123456789".indexOf(text.charAt(next)) >= 0;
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
