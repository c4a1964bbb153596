package org.ontobus.broker;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ontobus.correlation.Rules;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Finds what a start would refuse in a node's settings, without touching its folder or ports. */
final class Preflight {
    private Preflight() {}

    /** Returns the warnings, or throws a {@link RefusedException} with all that is wrong. */
    static List<Problem> check(Node.Builder settings) {
        List<Problem> warnings = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        List<Runnable> checks = List.of(
                () -> Exposure.check(settings).forEach(text -> warnings.add(Problem.of(Code.BAD_CONFIGURATION, text))),
                () -> new Admitting(settings).close(),
                () -> checkPlaces(settings),
                () -> compile(settings, warnings));
        for (Runnable check : checks) {
            try {
                check.run();
            } catch (RefusedException e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new RefusedException(problems);
        }
        return warnings;
    }

    private static void checkPlaces(Node.Builder settings) {
        if (Files.exists(settings.data) && !Files.isDirectory(settings.data)) {
            throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "--data must be a folder")
                    .in(settings.data.toString()));
        } else if (settings.port != 0
                && settings.port == settings.httpPort
                && settings.host.equals(settings.web.host)) {
            throw new RefusedException(Code.BAD_CONFIGURATION, "--port and --http-port are both " + settings.port);
        }
    }

    private static void compile(Node.Builder settings, List<Problem> warnings) {
        Ontology ontology =
                Objects.requireNonNullElse(settings.schemas, Schemas.NONE).compile();
        warnings.addAll(ontology.warnings());
        if (settings.rules != null) {
            warnings.addAll(
                    Rules.compile(settings.rules, ontology, settings.limits).warnings());
        }
    }
}
