package org.ontobus.benchmarks.importing;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jmh;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.types.EventType;
import org.openjdk.jmh.runner.RunnerException;

/** Printing SIRI as Turtle, beside the JDK compiling it: in a fresh JVM, as a command runs, and warmed up. */
public final class ImportComparison {
    private static final double TIMES_AS_LONG = 10;
    private static final int FRESH_JVMS = 7;
    private static final int WARM_UP_SECONDS = 15;
    private static final int MEASURED_SECONDS = 5;

    private ImportComparison() {}

    public static Table run(Effort effort) throws RunnerException {
        Table table = new Table(
                "import: SIRI from its files, in milliseconds", "", "JDK compiles", "Ontobus imports", "as long");
        if (!Files.isRegularFile(ImportBenchmark.SIRI)) {
            System.err.println("benchmarks: skipping import, which needs the shared folder beside the project");
            return table;
        }
        checkSameTypes();
        int jvms = effort == Effort.FULL ? FRESH_JVMS : 1;
        row(
                table,
                "in a fresh JVM",
                Jmh.firstCallMillis(ImportBenchmark.class, "jdk", jvms),
                Jmh.firstCallMillis(ImportBenchmark.class, "ontobus", jvms));
        row(table, "warmed up", warmMillis("jdk", effort), warmMillis("ontobus", effort));
        return table;
    }

    private static void row(Table table, String name, double jdk, double ontobus) {
        table.row(name, Table.rate(jdk), Table.rate(ontobus), Table.ratio(ontobus / jdk))
                .target("the JDK's speed, " + name, 1 / TIMES_AS_LONG, jdk / ontobus);
    }

    private static double warmMillis(String method, Effort effort) throws RunnerException {
        return 1000
                / Jmh.rate(
                        ImportBenchmark.class,
                        method,
                        Map.of(),
                        effort.seconds(WARM_UP_SECONDS),
                        effort.seconds(MEASURED_SECONDS));
    }

    private static void checkSameTypes() {
        Schemas turtle = new Schemas(List.of(new SchemaFile("siri.ttl", new ImportBenchmark().ontobus())));
        if (!types(turtle).equals(types(Schemas.read(List.of(ImportBenchmark.SIRI))))) {
            throw new CheckFailure("the imported Turtle does not give the types of the XSD");
        }
    }

    private static Set<String> types(Schemas schemas) {
        return schemas.compile().types().stream().map(EventType::lineageIris).collect(Collectors.toSet());
    }
}
