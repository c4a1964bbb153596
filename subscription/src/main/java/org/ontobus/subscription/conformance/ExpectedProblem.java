package org.ontobus.subscription.conformance;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.subscription.yaml.Yaml;

/**
 * A refusal or a warning that a case expects.
 *
 * @param code its code
 * @param path its place in the event, if that matters
 * @param line its line, or 0 if that does not matter
 * @param says some of its text, if that matters
 */
record ExpectedProblem(
        Code code,
        @Nullable String path,
        int line,
        @Nullable String says) {
    static ExpectedProblem of(Yaml written) {
        if (written.isText()) {
            return new ExpectedProblem(code(written), null, 0, null);
        }
        Map<String, Yaml> keys = written.entries(List.of("code", "path", "line", "says"));
        return new ExpectedProblem(
                code(written.required("code")),
                keys.containsKey("path") ? keys.get("path").word() : null,
                keys.containsKey("line") ? keys.get("line").count() : 0,
                keys.containsKey("says") ? keys.get("says").word() : null);
    }

    /** Each expected warning must be given, and no other. */
    static List<String> checkWarnings(List<ExpectedProblem> expected, List<Problem> given) {
        Stream<String> missing = expected.stream()
                .filter(each -> given.stream().noneMatch(each::fits))
                .map(each -> "- " + each);
        Stream<String> surplus = given.stream()
                .filter(warning -> expected.stream().noneMatch(each -> each.fits(warning)))
                .map(warning -> "+ " + warning);
        return Case.under(
                "warnings: (- expected, + found)",
                Stream.concat(missing, surplus).toList());
    }

    boolean fits(Problem problem) {
        return problem.code() == code
                && (path == null || path.equals(problem.path()))
                && (line == 0 || line == problem.line())
                && (says == null || problem.toString().contains(says));
    }

    @Override
    public String toString() {
        return code
                + (path == null ? "" : " at " + path)
                + (line == 0 ? "" : " on line " + line)
                + (says == null ? "" : " that says \"" + says + "\"");
    }

    private static Code code(Yaml written) {
        Map<String, Code> codes = Stream.of(Code.values()).collect(Collectors.toMap(Code::toString, code -> code));
        Code code = codes.get(written.word());
        if (code == null) {
            throw written.refusal(Problem.of(Code.BAD_MANIFEST, "no problem has this code")
                    .withFound(written.word())
                    .withAllowed(Spelling.nearest(written.word(), codes.keySet())));
        }
        return code;
    }
}
