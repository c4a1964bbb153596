package org.ontobus.ontology.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;

/** An XSD loaded both ways: as it is, and as the Turtle that importing it prints. */
record Imports(Schemas xsd, String turtle) {
    static final String STRICT = Fixtures.PREFIXES + "ob:BaseEvent ob:validation 'strict' .";

    static Imports of(Schemas xsd) {
        return new Imports(xsd, ImportedSchema.of(xsd).turtle());
    }

    static Imports of(String... xsds) {
        return of(Fixtures.schemas(xsds));
    }

    Ontology fromXsd(String... more) {
        return compile(xsd.files(), more);
    }

    Ontology fromTurtle(String... more) {
        return compile(List.of(new SchemaFile("imported.ttl", turtle)), more);
    }

    List<Ontology> bothWays(String... more) {
        return List.of(fromXsd(more), fromTurtle(more));
    }

    /** Why the document is refused; empty if it is not. */
    static List<Problem> errors(Ontology ontology, String document) {
        try {
            Fixtures.reader(ontology).read(document);
            return List.of();
        } catch (RefusedException e) {
            return e.problems();
        }
    }

    /** Holds that both ways give the same types, and the same declarations in each at any depth. */
    void assertSameBothWays() {
        Ontology expected = fromXsd();
        Ontology actual = fromTurtle();
        assertThat(actual.warnings()).isEmpty();
        assertThat(actual.types())
                .extracting(EventType::lineageIris)
                .containsExactlyInAnyOrderElementsOf(
                        expected.types().stream().map(EventType::lineageIris).toList());
        assertThat(actual.typeSystem().placeless())
                .isEqualTo(expected.typeSystem().placeless());

        Deque<List<Content>> open = new ArrayDeque<>();
        BiConsumer<Declaration, Declaration> compare = (one, other) -> {
            assertThat(describe(other)).isEqualTo(describe(one));
            open.add(List.of(one.content(), other.content()));
        };
        expected.types().stream()
                .filter(type -> type.source() != null)
                .forEach(type ->
                        compare.accept(type.source(), actual.typeSystem().source(type.iri())));
        Set<List<Content>> seen = new HashSet<>();
        while (!open.isEmpty()) {
            List<Content> pair = open.remove();
            if (seen.add(pair)) {
                assertThat(describe(pair.get(1))).isEqualTo(describe(pair.get(0)));
                for (int i = 0; i < pair.get(0).children().size(); i++) {
                    compare.accept(
                            pair.get(0).children().get(i),
                            pair.get(1).children().get(i));
                }
                pair.get(0)
                        .variants()
                        .forEach(
                                variant -> open.add(List.of(variant, pair.get(1).variant(variant.typeName()))));
            }
        }
    }

    private static String describe(Declaration child) {
        return Arrays.asList(
                        child.namespace(),
                        child.step(),
                        child.iri(),
                        child.max(),
                        child.firstRank(),
                        child.lastRank(),
                        child.fallback(),
                        child.fixed(),
                        child.nillable())
                .toString();
    }

    private static List<Object> describe(Content content) {
        Content.Model model = content.model();
        List<List<Integer>> required = new ArrayList<>();
        model.required().check(new int[model.children().size()], required::add);
        ValueType text = model.text();
        return Arrays.asList(
                content.children().stream().map(Declaration::step).toList(),
                required,
                text == null ? null : text.datatype() + " " + text.keepsWhitespace() + " " + words(text),
                model.mixed(),
                model.anyElement(),
                model.anyAttribute(),
                content.isValue() ? null : content.typeName(),
                content.isAbstract(),
                content.automaton() == null ? null : content.automaton().start().expected(),
                content.variants().stream().map(Content::typeName).toList());
    }

    /** Without what import may spell another way: an exact length, and brackets and escapes in patterns. */
    private static String words(ValueType type) {
        return type.toString()
                .replaceAll("of length (\\d+) or more, of length \\1 or less", "of length $1")
                .replaceAll("[()\\\\]", "");
    }

    private static Ontology compile(List<SchemaFile> files, String... more) {
        return new Schemas(Stream.concat(files.stream(), Stream.of(more).map(text -> new SchemaFile("more.ttl", text)))
                        .toList())
                .compile();
    }
}
