package org.ontobus.ontology.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.shacl.Shapes;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Graphs;
import org.xml.sax.SAXException;

/** Holds strict reading to Xerces' validator, on random content models and random children. */
class ContentModelPropertyTest {
    private static final int SCHEMAS = 150;
    private static final int DOCUMENTS = 40;
    private static final String FOREIGN = "o:x";
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "head", "sub", FOREIGN);

    /** A particle as XSD, and a way to make children that it accepts. */
    private record Model(String xsd, Consumer<List<String>> sample) {}

    private final List<String> groups = new ArrayList<>();
    private Random random = new Random(0);

    @Test
    void strictAcceptsWhatTheValidatorAcceptsAndTolerantAnyOrderOfIt() throws Exception {
        int valid = 0;
        int invalid = 0;
        for (int seed = 0; seed < SCHEMAS; seed++) {
            random = new Random(seed * 7919L);
            groups.clear();
            Model base = group(1);
            Model added = random.nextInt(3) == 0 ? group(2) : new Model("", children -> {});
            String xsd = schema(base, added);
            Reference reference;
            try {
                reference = Reference.of(xsd);
            } catch (SAXException ambiguous) {
                continue;
            }
            Imports imports = Imports.of(xsd);
            imports.assertSameBothWays();
            List<Ontology> strict = imports.bothWays(Imports.STRICT);
            Ontology tolerant = imports.fromTurtle();
            Shapes shapes = Shapes.parse(Graphs.parse(imports.turtle(), Lang.TURTLE));
            for (int i = 0; i < DOCUMENTS; i++) {
                List<String> children = new ArrayList<>();
                base.sample.accept(children);
                added.sample.accept(children);
                mutate(children);
                String document = document(children);
                boolean accepted = reference.accepts(document);
                for (Ontology ontology : strict) {
                    List<Problem> errors = Imports.errors(ontology, document);
                    assertThat(errors.isEmpty())
                            .as("seed %d: %s: %s in %s", seed, children, errors, xsd)
                            .isEqualTo(accepted);
                }
                if (accepted) {
                    valid++;
                    Reference.assertConforms(shapes, Fixtures.event(tolerant, document));
                    reference.assertSurvivesRdf(tolerant, document, i);
                    assertThat(rivals(tolerant, children))
                            .as("seed %d: %s in %s", seed, children, xsd)
                            .isEmpty();
                    Collections.shuffle(children, random);
                    assertThat(Imports.errors(tolerant, document(children)))
                            .as("seed %d: %s in %s", seed, children, xsd)
                            .isEmpty();
                } else {
                    invalid++;
                }
            }
        }
        assertThat(List.of(valid, invalid)).allMatch(count -> count > 1000);
    }

    private static List<Declaration> rivals(Ontology ontology, List<String> present) {
        Content content = ontology.typeSystem().source("urn:shop#r").content();
        return content.automaton() == null
                ? List.of()
                : content.automaton()
                        .rivals(index ->
                                present.contains(content.children().get(index).name()));
    }

    private String schema(Model base, Model added) {
        return Fixtures.xsd(
                "<xs:element name='head' type='xs:int'/><xs:element name='sub' type='xs:int' substitutionGroup='shop:head'/>"
                        + String.join("", groups)
                        + "<xs:complexType name='Base'>" + base.xsd + "</xs:complexType>"
                        + "<xs:element name='r'><xs:complexType><xs:complexContent><xs:extension base='shop:Base'>"
                        + added.xsd
                        + "</xs:extension></xs:complexContent></xs:complexType></xs:element>");
    }

    /** Each child has a value of its own, since a graph keeps equal ones only once. */
    private static String document(List<String> children) {
        return IntStream.range(0, children.size())
                .mapToObj(i -> "<" + children.get(i) + ">" + i + "</" + children.get(i) + ">")
                .collect(joining("", "<r xmlns='urn:shop' xmlns:o='urn:other'>", "</r>"));
    }

    private void mutate(List<String> children) {
        int at = random.nextInt(children.size() + 1);
        switch (random.nextInt(at == children.size() ? 2 : 5)) {
            case 0 -> children.add(at, NAMES.get(random.nextInt(NAMES.size())));
            case 2 -> children.remove(at);
            case 3 -> Collections.swap(children, at, random.nextInt(children.size()));
            default -> {}
        }
    }

    private Model particle(int depth) {
        int kind = random.nextInt(depth > 2 ? 8 : 12);
        String name = NAMES.get(random.nextInt(5));
        return switch (kind) {
            case 0 ->
                counted("<xs:any namespace='##other' processContents='skip' %s/>", children -> children.add(FOREIGN));
            case 1 ->
                counted(
                        "<xs:element ref='shop:head' %s/>",
                        children -> children.add(random.nextBoolean() ? "head" : "sub"));
            case 8, 9, 10, 11 -> group(depth + 1);
            default -> counted("<xs:element name='" + name + "' type='xs:int' %s/>", children -> children.add(name));
        };
    }

    private Model group(int depth) {
        List<Model> members = Stream.generate(() -> particle(depth))
                .limit(1 + random.nextInt(3))
                .toList();
        boolean choice = random.nextBoolean();
        String tag = choice ? "xs:choice" : "xs:sequence";
        String xsd = members.stream().map(Model::xsd).collect(joining("", "<" + tag + " %s>", "</" + tag + ">"));
        if (random.nextInt(4) == 0) {
            groups.add("<xs:group name='g" + groups.size() + "'>" + xsd.replace("%s", "") + "</xs:group>");
            xsd = "<xs:group ref='shop:g" + (groups.size() - 1) + "' %s/>";
        }
        return counted(
                xsd,
                children -> (choice ? List.of(members.get(random.nextInt(members.size()))) : members)
                        .forEach(member -> member.sample.accept(children)));
    }

    private Model counted(String xsd, Consumer<List<String>> once) {
        int min = List.of(0, 0, 1, 1, 1, 1, 2).get(random.nextInt(7));
        int max = Math.max(min, List.of(1, 1, 1, 1, 2, 3).get(random.nextInt(6)));
        String counts = "minOccurs='" + min + "' maxOccurs='" + (max == 3 ? "unbounded" : max) + "'";
        return new Model(xsd.replace("%s", counts), children -> {
            for (int rounds = min + random.nextInt(max - min + 1); rounds > 0; rounds--) {
                once.accept(children);
            }
        });
    }
}
