package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs Jazzer on each target in turn. Only the profile {@code fuzz} runs it, and brings Jazzer. */
class FuzzRun {
    private static final String JAZZER = "com.code_intelligence.jazzer.";

    @TestFactory
    Stream<DynamicTest> nothingIsFound() {
        String names = System.getProperty("fuzz.targets", "all");
        List<String> targets = names.equals("all") ? List.copyOf(Target.ALL.keySet()) : List.of(names.split(",", -1));
        assertThat(targets).isSubsetOf(Target.ALL.keySet());
        assertThat(Runtime.version().feature())
                .as("the version of Java, for the sandbox")
                .isLessThan(24);
        return targets.stream().map(name -> DynamicTest.dynamicTest(name, () -> fuzz(name)));
    }

    private static void fuzz(String name) throws IOException, InterruptedException, ReflectiveOperationException {
        Path folder = Path.of("target", "fuzz", name).toAbsolutePath();
        for (String part : List.of("corpus", "findings", "temp")) {
            Files.createDirectories(folder.resolve(part));
        }
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(command(name, folder))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jazzer.waitFor())
                    .as("Jazzer's status; see %s, and last-input beside it", log)
                    .isZero();
        } finally {
            jazzer.destroyForcibly();
        }
        System.out.println(name + ": "
                + new String(Files.readAllBytes(log), UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("Done ") || line.startsWith("stat::accepted"))
                        .collect(joining("; ")));
        assertThat(list(folder.resolve("findings"))).isEmpty();
    }

    private static List<String> command(String name, Path folder) throws ReflectiveOperationException {
        // The sanitizers steer inputs towards hosts, commands and files. The sandbox stands in for them.
        Collection<?> sanitizers = (Collection<?>) Class.forName(JAZZER + "sanitizers.Constants")
                .getField("SANITIZER_HOOK_NAMES")
                .get(null);
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea:org.ontobus...",
                "-Xms512m",
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-OmitStackTraceInFastThrow",
                "-Djava.security.manager=allow",
                "-Djava.io.tmpdir=" + folder.resolve("temp"),
                "-Dfuzz.folder=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                JAZZER + "Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--target_args=" + name,
                "--instrumentation_includes=org.ontobus.**",
                "--instrumentation_excludes=org.ontobus.cli.fuzzing.**",
                "--custom_hook_includes=org.ontobus.**",
                "--custom_hook_excludes=org.ontobus.cli.fuzzing.**",
                "--disabled_hooks=" + sanitizers.stream().map(String::valueOf).collect(joining(File.pathSeparator)),
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + File.separator,
                "-max_total_time=" + Math.round(60 * Double.parseDouble(System.getProperty("fuzz.minutes", "5"))),
                "-max_len=16384",
                "-timeout=90",
                folder.resolve("corpus").toString());
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
