package org.ontobus.ontology.checking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.loading.SchemaCompiler;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.reasoning.Satisfiability;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** Looks for the mistakes with which an ontology still loads. */
public final class Checks {
    private static final Set<String> PLACING =
            Set.of("rdfs:subClassOf", "owl:equivalentClass", "owl:intersectionOf", "owl:unionOf");

    private Checks() {}

    /**
     * The outcome of one kind of check.
     *
     * @param check its name
     * @param problems what it found, which is nothing where it passes
     */
    public record Finding(String check, List<Problem> problems) {}

    /** One finding for each kind of check. */
    public static List<Finding> run(TypeSystem types, Statements statements) {
        Definitions definitions = types.definitions();
        Satisfiability satisfiability = new Satisfiability(types);
        return List.of(
                new Finding(
                        "cycles",
                        Stream.concat(definitions.classes.cycles().stream(), definitions.properties.cycles().stream())
                                .toList()),
                new Finding("unsatisfiable types", unsatisfiable(types, statements, satisfiability)),
                new Finding("clashing ranges", Ranges.clashes(types, statements, satisfiability)),
                new Finding("dangling terms", DanglingTerms.find(types, statements)));
    }

    /**
     * As {@link #run}, for files that may not compile: a cycle can stop them, and should not hide what else is wrong.
     *
     * @throws RefusedException if not even their types can be made out
     */
    public static List<Finding> run(List<SchemaFile> files) {
        SchemaCompiler.Loaded loaded = SchemaCompiler.load(SchemaCompiler.CORE, files, new Report());
        return run(loaded.types(), loaded.statements());
    }

    private static List<Problem> unsatisfiable(TypeSystem types, Statements statements, Satisfiability satisfiability) {
        List<Problem> problems = new ArrayList<>();
        for (EventType type : types.types()) {
            satisfiability.contradiction(type).ifPresent(reason -> {
                Problem problem =
                        Problem.of(Code.UNSATISFIABLE, "nothing can be of the type " + type.name() + ": " + reason);
                problems.add(place(type, statements)
                        .map(statement -> statement.place(problem))
                        .orElse(problem));
            });
        }
        return problems;
    }

    /** The statement that places the type, or else the first that names it or the nearest of its ancestors. */
    private static Optional<Stated> place(EventType type, Statements statements) {
        return type.lineage().stream()
                .flatMap(each -> statements.all().stream()
                        .filter(statement -> each.terms()
                                        .contains(statement.subject().toString())
                                || each.terms().contains(statement.object().toString()))
                        .min(Comparator.comparing(statement -> !PLACING.contains(statement.predicate())
                                || !each.terms().contains(statement.subject().toString())))
                        .stream())
                .findFirst();
    }
}
