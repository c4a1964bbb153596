package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.checking.CodeList;
import org.ontobus.ontology.checking.CodeLists;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/** Compares the mappings from one type. A mapping belongs to whoever wrote it, so none of this alters the type. */
final class MappingDiff {
    private final OntologyDiff diff;
    private final Descriptions saidBefore;
    private final Descriptions saidAfter;
    private final Map<EventType, List<Unmapped>> unmapped = new HashMap<>();

    private final Map<EventType, List<CodeList>> codesBefore;
    private final Map<EventType, List<CodeList>> codesAfter;

    MappingDiff(OntologyDiff diff, Descriptions saidBefore, Descriptions saidAfter) {
        codesBefore = codeLists(diff.before());
        codesAfter = codeLists(diff.after());
        this.diff = diff;
        this.saidBefore = saidBefore;
        this.saidAfter = saidAfter;
    }

    /** The properties that the comparisons so far have found mappings to stop giving an earlier type. */
    List<Unmapped> unmapped(EventType target) {
        return unmapped.getOrDefault(target, List.of());
    }

    List<Finding> compare(EventType was, EventType now) {
        List<Finding> found = new ArrayList<>();
        Set<EventType> yieldedNow = targets(diff.after(), saidAfter, now);
        Set<EventType> added = new LinkedHashSet<>(yieldedNow);
        for (EventType target : targets(diff.before(), saidBefore, was)) {
            EventType still = diff.successor(target);
            if (still == null || yieldedNow.stream().noneMatch(type -> type.isA(still))) {
                found.add(Finding.reshaping("", "is no longer mapped to " + target.name()));
                continue;
            }
            added.remove(still);
            if (mappings(diff.before(), saidBefore, was, target).allMatch(mapping -> isOptional(diff.before(), mapping))
                    && mappings(diff.after(), saidAfter, now, still)
                            .anyMatch(mapping -> !isOptional(diff.after(), mapping))) {
                found.add(Finding.refusing("", "is now refused if it yields no " + target.name())
                        .validated(still.validation()));
            }
            if (mappings(diff.after(), saidAfter, now, still).noneMatch(mapping -> isProgram(diff.after(), mapping))) {
                Set<Property> given = given(diff.after(), saidAfter, now, still);
                given(diff.before(), saidBefore, was, target).stream()
                        .filter(property ->
                                !given.contains(diff.after().typeSystem().property(property.iri())))
                        .forEach(property -> {
                            found.add(Finding.reshaping(
                                    "", "no longer gives " + target.name() + " its " + property.name()));
                            unmapped.computeIfAbsent(target, unused -> new ArrayList<>())
                                    .add(new Unmapped(was, property, ""));
                        });
            }
        }
        added.forEach(target -> found.add(Finding.compatible("", "is now mapped to " + target.name())));
        CodeDiff codes =
                new CodeDiff(diff, codesBefore.getOrDefault(was, List.of()), codesAfter.getOrDefault(now, List.of()));
        codes.findings.stream().distinct().forEach(found::add);
        codes.lost.forEach((list, values) ->
                values.forEach(value -> unmapped.computeIfAbsent(list.to(), unused -> new ArrayList<>())
                        .add(new Unmapped(was, list.property(), value))));
        if (found.isEmpty() && !texts(diff.before(), saidBefore, was).equals(texts(diff.after(), saidAfter, now))) {
            found.add(Finding.compatible("", "is mapped in another way; try real events on it"));
        }
        return found;
    }

    /** Those of its own mappings, and not of the ones that it inherits. */
    private static Set<EventType> targets(Ontology ontology, Descriptions said, EventType source) {
        return said.mappings(source).stream()
                .flatMap(mapping -> targets(ontology, mapping))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Stream<EventType> targets(Ontology ontology, Node mapping) {
        return ontology.statements().about(mapping, "ob:to").stream()
                .map(to -> ontology.typeSystem().typeWithIri(to.text()))
                .filter(Objects::nonNull);
    }

    private static Stream<Node> mappings(Ontology ontology, Descriptions said, EventType source, EventType target) {
        return said.mappings(source).stream()
                .filter(mapping -> targets(ontology, mapping).anyMatch(type -> type.isA(target)));
    }

    private static Set<Property> given(Ontology ontology, Descriptions said, EventType source, EventType target) {
        return mappings(ontology, said, source, target)
                .flatMap(mapping -> ontology.statements().about(mapping).stream())
                .map(statement -> ontology.typeSystem().property(Statements.fullName(statement.predicate())))
                .filter(property -> target.shape().member(property) != null)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Map<EventType, List<CodeList>> codeLists(Ontology ontology) {
        return CodeLists.all(ontology.typeSystem(), ontology.statements()).stream()
                .collect(Collectors.groupingBy(CodeList::from));
    }

    private static boolean isOptional(Ontology ontology, Node mapping) {
        return ontology.statements()
                .first(mapping, "ob:optional")
                .filter(Stated::isTrue)
                .isPresent();
    }

    private static boolean isProgram(Ontology ontology, Node mapping) {
        return programs(ontology, mapping).findAny().isPresent();
    }

    private static Stream<Stated> programs(Ontology ontology, Node mapping) {
        return ontology.statements().about(mapping).stream()
                .filter(each -> each.predicate().matches("ob:(xslt|sparql)"));
    }

    /** The mappings as they are written, and the files of their programs. */
    private static Set<String> texts(Ontology ontology, Descriptions said, EventType source) {
        Set<String> texts = new HashSet<>();
        for (Node mapping : said.mappings(source)) {
            texts.add(said.whole(mapping));
            programs(ontology, mapping)
                    .map(each -> new SchemaFile(each.file(), "").sibling(each.text()))
                    .forEach(name -> ontology.schemas().files().stream()
                            .filter(file -> file.name().equals(name))
                            .forEach(file -> texts.add(file.text())));
        }
        return texts;
    }
}
