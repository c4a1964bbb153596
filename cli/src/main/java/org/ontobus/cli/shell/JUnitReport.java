package org.ontobus.cli.shell;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Folders;

/** Results in the XML that build servers know from JUnit, with a suite for each manifest. */
final class JUnitReport {
    private static final String FAILURE = "failure";
    private static final String ERROR = "error";

    private record Result(String name, Duration time, String kind, List<String> lines) {}

    private final Map<Path, List<Result>> suites = new LinkedHashMap<>();

    void addCase(Path manifest, String name, Duration time, List<String> differences) {
        add(manifest, new Result(name, time, FAILURE, differences));
    }

    /** A manifest that could not be run, which a build server must see as well. */
    void addError(Path manifest, List<String> problems) {
        add(manifest, new Result("the manifest loads", Duration.ZERO, ERROR, problems));
    }

    void write(Path file) {
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
        totals(suites.values().stream().flatMap(List::stream).toList(), xml);
        suites.forEach((manifest, results) -> {
            totals(results, Escapes.attribute("name", manifest.toString(), xml.append("  <testsuite")));
            results.forEach(result -> testCase(manifest, result, xml));
            xml.append("  </testsuite>\n");
        });
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(file, xml.append("</testsuites>\n"));
        } catch (IOException e) {
            throw new RefusedException(Problem.of(Code.UNAVAILABLE, "cannot be written: " + Folders.reason(e))
                    .in(file.toString()));
        }
    }

    private void add(Path manifest, Result result) {
        suites.computeIfAbsent(manifest, unused -> new ArrayList<>()).add(result);
    }

    private static void totals(List<Result> results, StringBuilder xml) {
        xml.append(" tests=\"" + results.size() + "\"");
        for (String kind : List.of(FAILURE, ERROR)) {
            long count = results.stream()
                    .filter(result -> result.kind.equals(kind) && !result.lines.isEmpty())
                    .count();
            xml.append(" " + kind + "s=\"" + count + "\"");
        }
        time(results.stream().map(Result::time).reduce(Duration.ZERO, Duration::plus), xml)
                .append(">\n");
    }

    private static void testCase(Path manifest, Result result, StringBuilder xml) {
        Escapes.attribute("classname", manifest.toString(), xml.append("    <testcase"));
        time(result.time, Escapes.attribute("name", result.name, xml));
        if (result.lines.isEmpty()) {
            xml.append("/>\n");
            return;
        }
        Escapes.attribute("message", result.lines.get(0), xml.append(">\n      <" + result.kind))
                .append('>');
        Escapes.xml(String.join("\n", result.lines), false, xml).append("</" + result.kind + ">\n    </testcase>\n");
    }

    private static StringBuilder time(Duration time, StringBuilder xml) {
        return Escapes.attribute("time", BigDecimal.valueOf(time.toMillis(), 3).toPlainString(), xml);
    }
}
