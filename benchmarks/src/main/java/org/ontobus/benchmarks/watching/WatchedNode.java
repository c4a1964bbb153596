package org.ontobus.benchmarks.watching;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.util.internal.PlatformDependent;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.ontobus.benchmarks.harness.Jvm;
import org.ontobus.broker.Node;

/** The node's own process. It prints its two addresses, answers each line with a sample or a diagnosis, and stops when its input ends. */
public final class WatchedNode {
    static final String SAMPLE = "sample";
    static final String HISTOGRAM = "gcClassHistogram";
    static final String THREADS = "threadPrint";

    /** The system property that fixes its port, with the next for HTTP, so that its console can be looked at. */
    static final String PORT = "benchmarks.port";

    private WatchedNode() {}

    /** Never returns. */
    public static void serve(Node.Builder builder, Path data) throws IOException, JMException {
        int port = Integer.getInteger(PORT, 0);
        try (Node node = builder.port(port).httpPort(port == 0 ? 0 : port + 1).start()) {
            System.out.println(node.url() + " " + node.httpUrl());
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String question = in.readLine(); question != null; question = in.readLine()) {
                System.out.println(
                        question.equals(SAMPLE)
                                ? sample(data)
                                : diagnosis(question).replaceAll("\n+", "\n").strip() + "\n");
            }
        }
        System.exit(0);
    }

    private static String sample(Path data) {
        long heap = Jvm.retainedHeap();
        List<File> files = filesIn(data.toFile());
        return Stream.of(Measure.values())
                .map(measure -> switch (measure) {
                    case HEAP -> heap;
                    case METASPACE ->
                        ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getName().equals("Metaspace"))
                                .mapToLong(pool -> pool.getUsage().getUsed())
                                .sum();
                    // Netty keeps its own count of what it takes behind the JVM's back.
                    case DIRECT ->
                        Math.max(0, PlatformDependent.usedDirectMemory())
                                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                                        .sum();
                    case THREADS -> (long) ManagementFactory.getThreadMXBean().getThreadCount();
                    case FILES ->
                        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                                ? unix.getOpenFileDescriptorCount()
                                : 0L;
                    case DISK -> files.stream().mapToLong(File::length).sum();
                    case STORED_FILES -> (long) files.size();
                })
                .map(String::valueOf)
                .collect(joining(" "));
    }

    /** Unlike {@code Files.walk}, this bears files that go while it looks. */
    private static List<File> filesIn(File folder) {
        List<File> files = new ArrayList<>();
        for (File each : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            files.add(each);
            files.addAll(filesIn(each));
        }
        return files;
    }

    private static String diagnosis(String command) throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        command,
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
    }
}
