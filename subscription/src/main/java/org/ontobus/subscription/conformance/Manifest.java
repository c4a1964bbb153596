package org.ontobus.subscription.conformance;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.subscription.yaml.Yaml;

/**
 * A file of cases, with the schemas that they run under.
 *
 * @param file where it is
 * @param cases one or more
 * @param warnings what was irregular in its schemas and selectors
 */
@ApiStatus.Internal
public record Manifest(Path file, List<Case> cases, List<Problem> warnings) {
    private static final Pattern FILE_NAME = Pattern.compile("(?i)(.*\\.)?conform\\.ya?ml");
    private static final List<String> KEYS =
            List.of("version", "schemas", "clock", "prefixes", "subscriptions", "cases");

    /**
     * The file itself, or the manifests in and below a folder, in name order.
     *
     * @throws RefusedException if there is none
     */
    public static List<Path> find(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> found = Folders.list(path).stream()
                .filter(file ->
                        FILE_NAME.matcher(String.valueOf(file.getFileName())).matches())
                .toList();
        if (found.isEmpty()) {
            throw new RefusedException(Problem.of(Code.MISSING, "the folder holds no manifest, and so no case")
                    .withAllowed("files named conform.yaml or NAME.conform.yaml")
                    .in(path.toString()));
        }
        return found;
    }

    /**
     * Reads a manifest and compiles its schemas. No case runs yet.
     *
     * @throws RefusedException with the line and the reason, for each case that is written wrongly
     */
    public static Manifest read(Path file) {
        try {
            Yaml manifest = Yaml.read(file, "manifest");
            manifest.requireVersion("the manifest");
            manifest.entries(KEYS);
            Yaml cases = manifest.required("cases");
            if (cases.isText() || cases.items().isEmpty()) {
                throw cases.wrong("the manifest has no case");
            }
            Setting setting = new Setting(file, manifest);
            return new Manifest(file, cases(cases.items(), setting), List.copyOf(setting.warnings));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.file().isEmpty() ? problem.in(file.toString()) : problem);
        }
    }

    private static List<Case> cases(List<Yaml> written, Setting setting) {
        Map<String, Case> cases = new LinkedHashMap<>();
        Report report = new Report();
        for (Yaml each : written) {
            try {
                Case read = new Case(new Yaml("a case", each.node()), setting);
                if (cases.putIfAbsent(read.name(), read) != null) {
                    throw each.wrong("another case is called \"" + read.name() + "\"; give each a name of its own");
                }
            } catch (RefusedException e) {
                e.problems().forEach(report::error);
            }
        }
        report.refuseOnErrors();
        return List.copyOf(cases.values());
    }
}
