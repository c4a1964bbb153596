package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.reader;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.shacl.ShaclValidator;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.testing.Graphs;

/** Holds the plan against Jena's validator, which is given the same shapes and the published document. */
class ShapesPropertyTest {

    private static final String CLASSES = "ex:B rdfs:subClassOf ex:A . ex:C a rdfs:Class . \n";
    private static final List<String> PROPERTIES = List.of("ex:p", "ex:q", "ex:r");
    private static final List<String> ORDERED = List.of(
            "0",
            "1",
            "01",
            "5",
            "-3",
            "5.0",
            "4.99",
            "5e0",
            "0.1",
            "'0.1'^^xsd:float",
            "'0.1'^^xsd:double",
            "'5'^^xsd:int",
            "'NaN'^^xsd:double",
            "'-INF'^^xsd:double",
            "'-0'^^xsd:double",
            "12345678901234567890",
            "12345678901234567891",
            "'b'",
            "'5'",
            "true",
            "'2030-01-01T12:00:00Z'^^xsd:dateTime",
            "'2030-01-01T13:00:00+01:00'^^xsd:dateTime",
            "'2030-01-01T12:00:00'^^xsd:dateTime",
            "'2031-06-01T00:00:00Z'^^xsd:dateTime",
            "'2030-01-01'^^xsd:date",
            "'PT1H'^^xsd:duration");
    private static final List<String> OTHERS = List.of(
            "''",
            "'a'",
            "' a'",
            "'Abc'",
            "'a\\nb'",
            "'😀😀'",
            "'a'@en",
            "'b'@en",
            "'a'@EN-gb",
            "'c'@en-GB",
            "'a'@de",
            "'a'^^xsd:token",
            "'x'^^xsd:time",
            "'12:00:00'^^xsd:time",
            "'a'^^ex:own",
            "ex:code1",
            "ex:code2",
            "ex:n0",
            "ex:n1",
            "ex:e");

    @Property(seed = "20311", tries = 240)
    void givesJenasResults(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder shapes = new StringBuilder(CLASSES + "ex:Event a rdfs:Class ; ob:validation 'report' .\n");
        for (int i = 0; i < 3; i++) {
            String target = pick(
                    random,
                    List.of(
                            "sh:targetClass ex:Event",
                            "sh:targetClass ex:Event",
                            "sh:targetClass ex:A",
                            "sh:targetSubjectsOf ex:q",
                            "sh:targetObjectsOf ex:p"));
            shapes.append("ex:S")
                    .append(i)
                    .append(" a sh:NodeShape ; ")
                    .append(target)
                    .append(" ; ")
                    .append(nodeShape(random, 2))
                    .append(" .\n");
        }
        Ontology ontology = ontology(shapes.toString());
        var reference = org.apache.jena.shacl.Shapes.parse(Graphs.parse(PREFIXES + shapes, Lang.TURTLE));
        assertThat(ontology.warnings()).isEmpty();

        for (int i = 0; i < 5; i++) {
            String document = PREFIXES + "ex:e a ex:Event ; ex:r ex:n0, ex:n1 ; ex:s ex:code1 ; " + content(random, 2)
                    + " .\nex:n0 a ex:B ; " + content(random, 1) + " .\nex:n1 " + content(random, 0)
                    + " . ex:code1 a ex:B .";
            Graph data = Graphs.parse(document + " ex:B rdfs:subClassOf ex:A .", Lang.TURTLE);
            EventNodes nodes =
                    new EventNodes(reader(ontology).read(document).events().get(0), iri -> List.of());

            assertThat(ontology.shapes.violations(nodes).stream()
                            .map(each -> result(
                                    each.component(),
                                    nodes.term(each.focus()),
                                    each.value() == null ? null : nodes.term(each.value()))))
                    .as("%s%n%s", shapes, document)
                    .containsExactlyInAnyOrderElementsOf(
                            ShaclValidator.get().validate(reference, data).getEntries().stream()
                                    .map(entry -> result(
                                            entry.sourceConstraintComponent()
                                                    .getLocalName()
                                                    .replace("ConstraintComponent", ""),
                                            entry.focusNode(),
                                            entry.value()))
                                    .toList());
        }
    }

    private static String result(String component, Node focus, @Nullable Node value) {
        // Jena names a value for sh:uniqueLang, where the standard names none.
        String found = value == null || component.equals("UniqueLang") ? "-" : value.isBlank() ? "_" : value.toString();
        return component + " " + (focus.isBlank() ? "_" : focus) + " " + found;
    }

    private static String content(Random random, int depth) {
        StringJoiner content = new StringJoiner(" ; ").add("ex:s 1");
        for (int i = random.nextInt(6); i > 0; i--) {
            String nested = "[ " + pick(random, List.of("", "a ex:A ; ", "a ex:B ; ", "a ex:C ; "));
            content.add(pick(random, PROPERTIES) + " "
                    + (depth > 0 && random.nextInt(4) == 0
                            ? nested + content(random, depth - 1) + " ]"
                            : term(random)));
        }
        return content.toString();
    }

    private static String nodeShape(Random random, int depth) {
        StringJoiner shape = new StringJoiner(" ; ");
        for (int i = random.nextInt(3); i > 0; i--) {
            shape.add("sh:property [ " + propertyShape(random, depth) + " ]");
        }
        return shape.add(
                        random.nextInt(8) == 0
                                ? "sh:closed true ; sh:ignoredProperties ( ex:s ex:r )"
                                : constraint(random, depth))
                .toString();
    }

    private static String propertyShape(Random random, int depth) {
        String property = pick(random, PROPERTIES);
        String path = random.nextInt(6) > 0
                ? property
                : pick(random, List.of("( ex:r %s )", "[ sh:inversePath %s ]", "[ sh:oneOrMorePath %s ]"))
                        .formatted(property);
        String counted = switch (random.nextInt(8)) {
            case 0, 1 -> "sh:minCount " + random.nextInt(3);
            case 2, 3 -> "sh:maxCount " + random.nextInt(3);
            case 4 -> "sh:uniqueLang true";
            case 5 -> pick(random, List.of("sh:lessThan ", "sh:lessThanOrEquals ")) + pick(random, PROPERTIES);
            case 6 -> "sh:qualifiedMinCount 1 ; sh:qualifiedValueShape [ " + constraint(random, 0) + " ]";
            default -> "sh:deactivated " + random.nextBoolean();
        };
        return "sh:path " + path + " ; " + counted + " ; " + constraint(random, depth);
    }

    private static String constraint(Random random, int depth) {
        return switch (random.nextInt(depth > 0 ? 15 : 11)) {
            case 0 -> "sh:class " + pick(random, List.of("ex:A", "ex:B", "ex:C", "ex:Event"));
            case 1 ->
                "sh:datatype "
                        + pick(
                                random,
                                List.of(
                                        "xsd:string",
                                        "xsd:integer",
                                        "xsd:decimal",
                                        "xsd:double",
                                        "xsd:dateTime",
                                        "xsd:date",
                                        "xsd:time",
                                        "rdf:langString",
                                        "ex:own"));
            case 2 ->
                "sh:nodeKind sh:"
                        + pick(
                                random,
                                List.of(
                                        "IRI",
                                        "BlankNode",
                                        "Literal",
                                        "BlankNodeOrIRI",
                                        "BlankNodeOrLiteral",
                                        "IRIOrLiteral"));
            case 3, 4 ->
                pick(random, List.of("sh:minInclusive ", "sh:minExclusive ", "sh:maxInclusive ", "sh:maxExclusive "))
                        + pick(random, ORDERED);
            case 5 -> pick(random, List.of("sh:minLength ", "sh:maxLength ")) + random.nextInt(4);
            case 6 ->
                "sh:pattern "
                        + pick(
                                random,
                                List.of("'^a'", "'^a' ; sh:flags 'i'", "'a.b' ; sh:flags 's'", "'^[0-9]+$'", "'code'"));
            case 7 -> "sh:languageIn " + pick(random, List.of("( 'en' )", "( 'en-gb' 'de' )", "( '*' )"));
            case 8 -> "sh:in ( " + term(random) + " " + term(random) + " " + term(random) + " )";
            case 9 -> "sh:hasValue " + term(random);
            case 10 -> pick(random, List.of("sh:equals ", "sh:disjoint ")) + pick(random, PROPERTIES);
            case 11 -> "sh:node [ " + nodeShape(random, depth - 1) + " ]";
            case 12 -> "sh:not [ " + nodeShape(random, depth - 1) + " ]";
            default ->
                pick(random, List.of("sh:and", "sh:or", "sh:xone")) + " ( [ " + nodeShape(random, depth - 1) + " ] [ "
                        + propertyShape(random, depth - 1) + " ] )";
        };
    }

    private static String term(Random random) {
        return pick(random, random.nextBoolean() ? ORDERED : OTHERS);
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
