package org.ontobus.ontology.loading;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Statements;

/**
 * The first stage of loading, in which each file stands by itself, or with what it includes. So one run reports every
 * bad file, but nothing that only follows from another's fault.
 *
 * @param outlines every file
 * @param xsds the XSD files
 * @param compiled those that no other takes in, compiled
 * @param statements what the RDF files say
 */
record ParsedFiles(List<Outline> outlines, XsdFiles xsds, List<XsdFiles.Compiled> compiled, Statements statements) {
    static ParsedFiles of(List<SchemaFile> files, Report report) {
        return parse(files, Set.of(), report);
    }

    /** What is wrong with the files, along with the problems of others that could not even be read. */
    static List<Problem> problems(List<SchemaFile> files, Set<Problem> unread) {
        try {
            parse(files, unread, new Report());
            return List.copyOf(unread);
        } catch (RefusedException e) {
            return e.problems();
        }
    }

    List<SchemaFile> files(Outline.Kind kind) {
        return ofKind(outlines, kind).stream().map(Outline::file).toList();
    }

    private static ParsedFiles parse(List<SchemaFile> files, Set<Problem> unread, Report report) {
        Set<Problem> problems = new LinkedHashSet<>(unread);
        List<Outline> outlines = files.stream()
                .flatMap(file -> attempt(() -> Outline.of(file), problems).stream())
                .toList();
        for (Outline outline : ofKind(outlines, Outline.Kind.OTHER_XML)) {
            problems.add(Problem.of(Code.BAD_SCHEMA, "the file is XML, but no schema")
                    .withAllowed("XSD, Turtle, RDF/XML, JSON-LD, a Hermes type message")
                    .in(outline.file().name()));
        }
        XsdFiles xsds = new XsdFiles(ofKind(outlines, Outline.Kind.XSD), report);
        List<XsdFiles.Compiled> compiled = xsds.roots().stream()
                .flatMap(root -> attempt(() -> xsds.compile(root), problems).stream())
                .toList();
        Optional<Statements> statements = attempt(
                () -> new Statements(
                        ofKind(outlines, Outline.Kind.RDF).stream()
                                .map(Outline::file)
                                .toList(),
                        report),
                problems);
        if (!problems.isEmpty()) {
            Set<String> bad = new HashSet<>();
            problems.stream()
                    .filter(problem -> problem.code() != Code.NOT_FETCHED)
                    .forEach(problem -> bad.add(lastStep(problem.file())));
            Report refusal = new Report();
            problems.stream()
                    .filter(problem -> problem.code() != Code.MORE_PROBLEMS)
                    .filter(problem -> problem.code() != Code.NOT_FETCHED
                            || !bad.contains(lastStep(String.valueOf(problem.found()))))
                    .sorted(Comparator.comparing(Problem::file))
                    .forEach(refusal::error);
            refusal.refuseOnErrors();
        }
        return new ParsedFiles(outlines, xsds, compiled, statements.orElseThrow());
    }

    private static <T> Optional<T> attempt(Supplier<T> work, Set<Problem> problems) {
        try {
            return Optional.of(work.get());
        } catch (RefusedException e) {
            problems.addAll(e.problems());
            return Optional.empty();
        }
    }

    private static List<Outline> ofKind(List<Outline> outlines, Outline.Kind kind) {
        return outlines.stream().filter(outline -> outline.kind() == kind).toList();
    }

    private static String lastStep(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
