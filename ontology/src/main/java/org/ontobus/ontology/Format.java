package org.ontobus.ontology;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.writing.JsonLdWriter;
import org.ontobus.ontology.writing.RdfXmlWriter;
import org.ontobus.ontology.writing.TurtleWriter;
import org.ontobus.ontology.writing.XmlWriter;

/** The forms in which an event can be delivered. */
public enum Format {
    JSONLD(Syntax.JSON_LD.mediaType()),
    TURTLE(Syntax.TURTLE.mediaType()),
    NTRIPLES(Syntax.N_TRIPLES.mediaType()),
    RDFXML(Syntax.RDF_XML.mediaType()),
    /** A Hermes publication. */
    HERMES(Syntax.XML.mediaType()),
    /** Plain XML. */
    ECCO(Syntax.XML.mediaType()),
    /** The document as it was published, which only whoever still has it can deliver. */
    ORIGINAL("");

    private final String mediaType;

    Format(String mediaType) {
        this.mediaType = mediaType;
    }

    /** Throws a {@link RefusedException} if no format has this name. */
    public static Format named(String name) {
        return Stream.of(values())
                .filter(format -> format.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new RefusedException(Problem.of(Code.UNSUPPORTED, "there is no such format")
                        .withFound(name)
                        .withAllowed(Stream.of(values()).map(Format::toString).collect(joining(", ")))));
    }

    /** Empty for {@link #ORIGINAL}, which has its document's. */
    public String mediaType() {
        return mediaType;
    }

    /** Throws a {@link RefusedException} if this format has no way to write the event. */
    public String write(Event event) {
        return switch (this) {
            case JSONLD -> JsonLdWriter.write(event);
            case TURTLE -> TurtleWriter.turtle(event);
            case NTRIPLES -> TurtleWriter.nTriples(event);
            case RDFXML -> RdfXmlWriter.write(event);
            case HERMES -> XmlWriter.hermes(event);
            case ECCO -> XmlWriter.ecco(event);
            case ORIGINAL ->
                throw new IllegalStateException(
                        "an event does not keep its document, so it cannot be written as the original");
        };
    }

    /** Its name in {@code ob_format} and on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
