package org.ontobus.cli.shell;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.types.EventType;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options by which an offline command is told what a message's topic and properties would say. */
public final class PublishedAs {
    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description =
                    "Read the events as if published to events.TYPE. Plain JSON that names no type takes this one.")
    @Nullable
    String type;

    @Option(
            names = "--content-type",
            paramLabel = "MEDIA-TYPE",
            converter = ContentType.class,
            description = "The syntax, and perhaps the charset, as in ob_contentType (default: detected).")
    public @Nullable String contentType;

    public Function<byte[], EventReader.Result> reader(SchemaOptions schemas, Ontology ontology) {
        EventType expected = expected(ontology);
        EventReader reader = schemas.reader(ontology);
        return document -> reader.read(document, contentType, expected);
    }

    public EventType expected(Ontology ontology) {
        return type == null ? ontology.baseEvent() : ontology.type(type);
    }

    public static final class ContentType implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            try {
                Syntax.of(text);
                return text;
            } catch (RefusedException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not one of " + e.problems().get(0).allowed());
            }
        }
    }
}
