package org.ontobus.correlation.authoring.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.subscription.yaml.Yaml;

/**
 * A file of rule tests, with its schemas and rules compiled.
 *
 * @param warnings what is irregular in those
 */
public record TestFile(Path file, List<RuleTest> tests, List<Problem> warnings) {
    private static final Pattern FILE_NAME = Pattern.compile("(?i)(.*)\\.test\\.ya?ml");
    private static final Pattern RULE_NAME = Pattern.compile("(?i)(.*)\\.(epl|pattern|incidents)");
    private static final List<String> KEYS = List.of("version", "schemas", "rules", "start", "defaults", "tests");

    /** What every file has beside what it names itself. */
    public record Shared(List<Path> schemas, List<Path> rules, Limits limits) {
        public static final Shared NOTHING = new Shared(List.of(), List.of(), Limits.DEFAULT);
    }

    /**
     * The file itself, the tests beside a rule, or the files of tests in and below a folder, in name order.
     *
     * @throws RefusedException if there is none
     */
    public static List<Path> find(Path path) {
        if (!Files.isDirectory(path)) {
            Matcher rule = RULE_NAME.matcher(String.valueOf(path.getFileName()));
            return List.of(rule.matches() && Files.exists(path) ? beside(path, rule.group(1)) : path);
        }
        List<Path> found = Folders.list(path).stream()
                .filter(file ->
                        FILE_NAME.matcher(String.valueOf(file.getFileName())).matches())
                .toList();
        if (found.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, "the folder holds no test")
                    .withAllowed("files named NAME.test.yaml")
                    .in(path.toString()));
        }
        return found;
    }

    private static Path beside(Path rule, String name) {
        return Stream.of(".test.yaml", ".test.yml")
                .map(ending -> rule.resolveSibling(name + ending))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new RefusedException(Problem.of(Code.MISSING, "the rule has no tests beside it")
                        .withAllowed("a file named " + name + ".test.yaml")
                        .in(rule.toString())));
    }

    /**
     * No test runs yet.
     *
     * @throws RefusedException with the line and the reason, for each test that is written wrongly
     */
    public static TestFile read(Path file, Shared shared) {
        try {
            Yaml written = Yaml.read(file, "file of tests");
            written.requireVersion("the file of tests");
            Map<String, Yaml> keys = written.entries(KEYS);
            Yaml tests = written.required("tests");
            if (tests.isText() || tests.items().isEmpty()) {
                throw tests.wrong("the file has no test");
            }
            RuleSet rules = compile(file, written, shared);
            List<Problem> warnings = Stream.concat(rules.ontology().warnings().stream(), rules.warnings().stream())
                    .toList();
            return new TestFile(file, tests(tests.items(), Scene.of(file, rules, shared.limits, keys)), warnings);
        } catch (RefusedException e) {
            throw e.map(problem -> problem.file().isEmpty() ? problem.in(file.toString()) : problem);
        }
    }

    private static RuleSet compile(Path file, Yaml written, Shared shared) {
        List<Path> schemas = paths(file, written.entries().get("schemas"), shared.schemas);
        if (schemas.isEmpty()) {
            throw written.wrong("the key schemas is required, but missing");
        }
        List<Path> rules = paths(file, written.entries().get("rules"), shared.rules);
        List<RuleFile> files = Rules.read(rules.isEmpty() ? List.of(namesake(file, written)) : rules);
        return Rules.compile(files, Schemas.read(schemas).compile(), shared.limits);
    }

    private static List<Path> paths(Path file, @Nullable Yaml named, List<Path> more) {
        Stream<Path> own =
                named == null ? Stream.of() : named.someItems().stream().map(each -> each.path(file));
        return Stream.concat(own, more.stream()).toList();
    }

    private static Path namesake(Path file, Yaml written) {
        Matcher name = FILE_NAME.matcher(String.valueOf(file.getFileName()));
        return Rules.extensions().stream()
                .filter(extension -> name.matches())
                .map(extension -> file.resolveSibling(name.group(1) + "." + extension))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> written.wrong("no rule beside the file has its name, so the key rules is required"));
    }

    private static List<RuleTest> tests(List<Yaml> written, Scene scene) {
        Map<String, RuleTest> tests = new LinkedHashMap<>();
        Report report = new Report();
        for (Yaml each : written) {
            try {
                RuleTest test = new RuleTest(each.called("a test"), scene);
                if (tests.putIfAbsent(test.name(), test) != null) {
                    throw each.wrong("another test is called \"" + test.name() + "\"; give each a name of its own");
                }
            } catch (RefusedException e) {
                e.problems().forEach(report::error);
            }
        }
        report.refuseOnErrors();
        return List.copyOf(tests.values());
    }
}
