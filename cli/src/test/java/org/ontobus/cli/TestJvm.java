package org.ontobus.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** How a test starts a JVM with its own class path. */
public final class TestJvm {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Such a JVM is too short-lived to gain from the optimizing compiler, which would take a core from other tests. */
    private static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final List<String> ENTRIES =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));
    private static final List<String> JARS =
            ENTRIES.stream().filter(entry -> entry.endsWith(".jar")).toList();

    /** The jars come first, since an archive is good only for a class path that begins with its own. */
    private static final String CLASS_PATH =
            Stream.concat(JARS.stream(), ENTRIES.stream()).distinct().collect(joining(File.pathSeparator));

    /** Making one costs as much as it saves in a dozen starts, so only a whole run does. */
    private static final List<String> SHARING =
            "true".equals(System.getenv("CI")) ? List.of("-XX:SharedArchiveFile=" + archive()) : List.of();

    private TestJvm() {}

    /** The command up to its main class, to be added to. */
    public static List<String> command(List<String> options) {
        List<String> command = new ArrayList<>(List.of(JAVA, "-cp", CLASS_PATH));
        Stream.of(QUICK, SHARING, options).forEach(command::addAll);
        return command;
    }

    /** The classes that the demo loads, ready to be mapped. The first of the tests' JVMs to ask makes it. */
    private static Path archive() {
        try {
            Path folder = Path.of(TestJvm.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .getParent();
            Path archive = folder.resolve("classes.jsa");
            try (FileChannel lock = FileChannel.open(
                    folder.resolve("classes.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                long made = archive.toFile().lastModified();
                if (JARS.stream().anyMatch(jar -> new File(jar).lastModified() > made)) {
                    Path list = folder.resolve("classes.list");
                    run(folder, "-XX:DumpLoadedClassList=" + list, "-cp", CLASS_PATH, Main.class.getName(), "demo");
                    run(
                            folder,
                            "-Xshare:dump",
                            "-XX:SharedClassListFile=" + list,
                            "-XX:SharedArchiveFile=" + archive,
                            "-cp",
                            String.join(File.pathSeparator, JARS));
                }
            }
            return archive;
        } catch (IOException | InterruptedException | URISyntaxException e) {
            throw new IllegalStateException("the archive of classes could not be made", e);
        }
    }

    private static void run(Path folder, String... arguments) throws IOException, InterruptedException {
        File log = folder.resolve("classes.log").toFile();
        List<String> command = Stream.of(List.of(JAVA), QUICK, List.of(arguments))
                .flatMap(List::stream)
                .toList();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log)
                .start();
        if (!process.waitFor(4, TimeUnit.MINUTES) || process.exitValue() != 0) {
            process.destroyForcibly();
            throw new IOException("see " + log);
        }
    }
}
