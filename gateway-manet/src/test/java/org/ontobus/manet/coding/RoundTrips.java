package org.ontobus.manet.coding;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.Property;
import org.ontobus.testing.Fixtures;

/** Holds a decoded event against the one that was coded. */
public final class RoundTrips {
    static final Instant LATER = Fixtures.NOON.plusSeconds(77);
    static final Set<Format> FORMATS = EnumSet.complementOf(EnumSet.of(Format.ORIGINAL));

    private RoundTrips() {}

    /** Returns the bytes. */
    public static byte[] assertSurvives(Codebook codebook, Event event) {
        byte[] coded = codebook.encode(Envelope.of(event));
        Event decoded = codebook.decode(coded, LATER).event();
        assertThat(dump(decoded)).isEqualTo(dump(event));
        assertThat(decoded.types()).isEqualTo(event.types());
        assertThat(decoded.arrival()).isEqualTo(LATER);
        return coded;
    }

    static void assertWrittenAlike(Codebook codebook, Event event) {
        Event decoded = codebook.decode(assertSurvives(codebook, event), event.arrival())
                .event();
        for (Format format : FORMATS) {
            assertThat(written(format, decoded)).as("%s", format).isEqualTo(written(format, event));
        }
    }

    /** RDF/XML cannot write every property. */
    static String written(Format format, Event event) {
        try {
            return format.write(event);
        } catch (RefusedException e) {
            return e.getMessage();
        }
    }

    /** All that an event holds but its lines and its arrival. */
    static String dump(Event event) {
        StringBuilder out = new StringBuilder(
                List.of(event.id(), event.type(), event.sourceType(), event.start(), event.end()) + "\n");
        dump(event.root(), "", out);
        return out.toString();
    }

    private static void dump(Field field, String indent, StringBuilder out) {
        Property property = field.property();
        out.append(indent)
                .append(List.of(
                        property,
                        property.namespace(),
                        property.name(),
                        new TreeSet<>(property.facts().terms())))
                .append(List.of(field.role(), field.datatype(), field.lexical(), field.trimmed()))
                .append(field.line() == Field.STAMPED ? " stamped\n" : "\n");
        field.children().forEach(child -> dump(child, indent + " ", out));
    }
}
