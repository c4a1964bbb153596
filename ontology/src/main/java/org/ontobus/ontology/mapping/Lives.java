package org.ontobus.ontology.mapping;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Focus;
import org.ontobus.ontology.xpath.Located;

/** Gives events themselves the expiry and the references that their types' {@code ob:life} computes. Safe for any thread. */
final class Lives {
    private final List<Rule> rules = new ArrayList<>();

    private record Rule(EventType type, Block block) {}

    Lives(TypeSystem types, Statements statements, Report report) {
        for (Stated statement : statements.with("ob:life")) {
            try {
                Rule rule = compile(statements.take(statement), types, statements);
                if (!rule.block.parts().isEmpty()) {
                    rules.add(rule);
                }
            } catch (RefusedException e) {
                e.problems().forEach(report::error);
                MappingCompiler.takeAll(statement.object(), statements, new HashSet<>());
            }
        }
    }

    /** The event with what it does not say itself. One that is read again therefore stays as it is. */
    Event apply(Event event, Reading reading, Mappings.Reader reader) {
        Event result = event;
        for (int i = 0; i < rules.size(); i++) {
            if (event.types().contains(rules.get(i).type)) {
                result = apply(rules.get(i).block, new Source(result, reading, reader));
            }
        }
        return result;
    }

    private static Event apply(Block block, Source source) {
        Event event = source.event;
        List<Field> computed = new ArrayList<>();
        source.reading.enter(event.type().name(), 0);
        Filling filling = new Filling(source, true);
        for (Located item : block.items(source.root, source)) {
            if (block.admits(item, source)) {
                computed.addAll(filling.fields(block, item, ""));
            }
        }
        source.reading.leave();
        event.root().children().stream()
                .filter(stated -> stated.property().lifePart() != null)
                .forEach(stated -> computed.removeIf(field -> field.property().equals(stated.property())));
        return computed.isEmpty() ? event : with(event, computed, source.reading);
    }

    private static Event with(Event event, List<Field> computed, Reading reading) {
        Field latest = null;
        Map<List<Object>, Field> added = new LinkedHashMap<>();
        for (Field field : computed) {
            Draft.checkLife(field, event.type(), event.root().line(), reading);
            if (field.property().lifePart() != Property.LifePart.EXPIRES) {
                added.putIfAbsent(List.of(field.property(), field.lexical()), field);
            } else if (latest == null || timeIn(field).isAfter(timeIn(latest))) {
                latest = field;
            }
        }
        Field root = event.root();
        List<Field> fields = new ArrayList<>(root.children());
        // The link to a source stays last.
        int at = !fields.isEmpty() && Provenance.isLink(fields.get(fields.size() - 1))
                ? fields.size() - 1
                : fields.size();
        fields.addAll(
                at,
                Stream.concat(Stream.ofNullable(latest), added.values().stream())
                        .map(field -> Field.value(
                                field.property(), Field.Role.ELEMENT, field.datatype(), field.lexical(), Field.STAMPED))
                        .toList());
        return new Event(
                event.id(),
                event.types(),
                event.sourceType(),
                Field.node(root.property(), root.lexical(), fields, root.line()),
                event.start(),
                event.end(),
                event.arrival());
    }

    private static Instant timeIn(Field field) {
        return Objects.requireNonNullElse(Life.timeIn(field), Instant.MIN);
    }

    private static Rule compile(Stated statement, TypeSystem types, Statements statements) {
        EventType type = types.typeWithIri(statement.subject().toString());
        if (type == null) {
            throw MappingCompiler.unknownType(statement, statement.subject().toString(), types);
        } else if (statement.object().isLiteral()) {
            throw BlockCompiler.wrong(
                    statement, Problem.of(Code.BAD_MAPPING, "ob:life needs properties, in square brackets"));
        }
        Block block = new BlockCompiler(statements, types, type)
                .block(statement.object(), Focus.on(type, types), type.shape(), List.of());
        checkOnlyLife(block, statement);
        return new Rule(type, block);
    }

    private static void checkOnlyLife(Block block, Stated statement) {
        for (Block.Part part : block.parts()) {
            if (part instanceof Block.With with) {
                checkOnlyLife(with.block(), statement);
            } else if (part instanceof Block.Giving giving
                    && giving.member().property().lifePart() == null) {
                throw BlockCompiler.wrong(
                        statement,
                        Problem.of(Code.BAD_MAPPING, "ob:life cannot give this property")
                                .withFound(giving.member().property().name())
                                .withAllowed("ob:expires, ob:supersedes, ob:cancels"));
            }
        }
    }
}
