package org.ontobus.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** Reads the files that lie beside a benchmark's classes. */
public final class Resources {
    private Resources() {}

    public static String text(Class<?> neighbour, String name) {
        try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Schemas schemas(Class<?> neighbour, String... names) {
        return new Schemas(Stream.of(names)
                .map(name -> new SchemaFile(name, text(neighbour, name)))
                .toList());
    }
}
