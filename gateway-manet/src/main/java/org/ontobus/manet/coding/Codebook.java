package org.ontobus.manet.coding;

import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.events.Field;
import java.util.Collections;
import java.util.stream.Stream;
import java.time.Instant;
import org.ontobus.manet.wire.Packer;
import java.util.List;
import java.util.Map;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.Ontology;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.constraints.Datatype;
import java.util.LinkedHashMap;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.events.Event;

/** Codes envelopes against one ontology, so that no declared name goes on the air. Safe for any thread. */
public final class Codebook {
    private static final int MAX_DEPTH = 256;
    private static final int MAX_COUNT = 1 << 20;

    private final TypeSystem system;
    private final List<String> words;

    public Codebook(Ontology ontology) {
        system = ontology.typeSystem();
        words = Stream.of(system.propertyIris().stream(),
                        system.types().stream().flatMap(type -> type.terms().stream()),
                        Stream.of("", "string", "dateTime", "date", "int", "integer", "float", "double", "decimal", "boolean")
                                .map(name -> name.isEmpty() ? "" : Names.XSD_TYPES + name))
                .flatMap(each -> each).distinct().sorted().toList();
    }

    public byte[] encode(Envelope envelope) {
        Event event = envelope.event();
        Packer out = new Packer().text(event.id()).list(event.types(), (type, to) -> word(type.iri(), to));
        word(event.sourceType(), out);
        field(event.root(), out);
        for (Instant time : List.of(event.start(), event.end())) {
            out.signed(time.getEpochSecond()).number(time.getNano());
        }
        out.text(envelope.channel()).text(envelope.publisher());
        out.list(envelope.properties().entrySet(), (entry, to) -> to.text(entry.getKey())
                .u8(entry.getValue().getClass().getSimpleName().charAt(0)).text(entry.getValue().toString()));
        Instant expires = envelope.expires();
        return out.u8(envelope.priority()).signed(expires == null ? 0 : expires.toEpochMilli()).u8(envelope.abridged() ? 1 : 0).toBytes();
    }

    /** @throws Garbage if the bytes are not what {@link #encode} gives */
    public Envelope decode(byte[] coded, Instant arrival) {
        try {
            Unpacker in = new Unpacker(coded);
            String id = in.text();
            List<EventType> types = in.list(MAX_COUNT, from -> system.type(word(from)));
            String source = word(in);
            Field root = field(in, 0);
            Event event = new Event(id, types, source, Field.node(types.get(0).element(), root.lexical(), root.children(), 0),
                    Instant.ofEpochSecond(in.signed(), in.number()), Instant.ofEpochSecond(in.signed(), in.number()), arrival);
            String channel = in.text();
            String publisher = in.text();
            Map<String, Object> properties = new LinkedHashMap<>();
            for (int left = in.upTo(MAX_COUNT); left > 0; left--) {
                properties.put(in.text(), switch (in.u8()) {
                    case 'L' -> Long.valueOf(in.text());
                    case 'D' -> Double.valueOf(in.text());
                    case 'B' -> Boolean.valueOf(in.text());
                    default -> in.text();
                });
            }
            int priority = in.upTo(9);
            long expires = in.signed();
            return new Envelope(event, channel, publisher, properties, priority, expires == 0 ? null : Instant.ofEpochMilli(expires), in.u8() == 1);
        } catch (RuntimeException e) {
            throw new Garbage("it is no event: " + e.getMessage());
        }
    }

    private void field(Field field, Packer out) {
        word(field.property().iri(), out);
        out.u8(field.role().ordinal() << 5 | field.datatype().kind().ordinal() << 1 | (field.trimmed().isEmpty() ? 1 : 0));
        word(field.datatype().iri(), out);
        out.text(field.datatype().language()).text(field.lexical()).signed(Math.min(0, field.line())).list(field.children(), this::field);
    }

    private Field field(Unpacker in, int depth) {
        if (depth > MAX_DEPTH) {
            throw new Garbage("it is nested too deeply");
        }
        Property property = system.property(word(in));
        int bits = in.u8();
        Datatype datatype = new Datatype(Datatype.Kind.values()[bits >> 1 & 15], word(in), in.text());
        String lexical = in.text();
        int line = (int) in.signed();
        return new Field(property, Field.Role.values()[bits >> 5], datatype, lexical, (bits & 1) == 1 ? "" : Text.trim(lexical),
                in.list(MAX_COUNT, from -> field(from, depth + 1)), line);
    }

    private void word(String word, Packer out) {
        int index = Collections.binarySearch(words, word);
        out.number(Math.max(0, index + 1));
        if (index < 0) {
            out.text(word);
        }
    }

    private String word(Unpacker in) {
        int index = in.upTo(words.size());
        return index == 0 ? in.text() : words.get(index - 1);
    }
}
